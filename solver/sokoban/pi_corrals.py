"""Corrals that may as well be dealt with at once, known as PI-corrals.

Suppose that a corral must be opened at some time, that its fence can only be pushed inwards, and
that the player can make all of those pushes now. Then no other push can help with it, so some
solution with the fewest pushes begins with one of them.
"""

from __future__ import annotations

from .board import Bitboard, Board, reachable

MOST_WORK = 10_000_000
"""Rounds of widening a corral, times the board's bits. Thousands of corrals would take seconds."""


def pi_corral_fence(board: Board, boxes: Bitboard, region: Bitboard) -> Bitboard:
    """The fence of such a corral, or all the boxes if none is found.

    Any such fence will do, so it is safe to stop looking for the smallest.
    """
    floor, live, goals, stride = board.floor, board.live, board.goals, board.stride
    hidden = untried = floor ^ boxes ^ region
    best = boxes
    rounds_left = MOST_WORK // floor.bit_length()
    while untried:
        corral = reachable(untried & -untried, hidden, stride)
        untried ^= corral
        while True:
            if not rounds_left:
                return best
            rounds_left -= 1
            fence = (corral << 1 | corral >> 1 | corral << stride | corral >> stride) & boxes
            # Until the fence has moved, the player can at most stand outside it.
            outside, room = floor ^ corral ^ fence, live & ~fence
            late, out = outside ^ region, room & ~corral
            doubtful = fence & (
                late << 1 & room >> 1 | region << 1 & out >> 1
                | late >> 1 & room << 1 | region >> 1 & out << 1
                | late << stride & room >> stride | region << stride & out >> stride
                | late >> stride & room << stride | region >> stride & out << stride
            )  # fmt: skip
            if not doubtful:
                if (fence & ~goals or corral & goals) and fence.bit_count() < best.bit_count():
                    best = fence
                break
            if not (behind := board.around(doubtful) & hidden & ~corral):
                break
            corral |= reachable(behind, hidden, stride)
    return best
