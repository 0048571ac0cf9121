"""PI-corral pruning.

A corral is floor that the player cannot reach, and its fence is the boxes around it. It is a
PI-corral if every push of a fence box goes into it, and the player can make all those pushes now.
If such a corral is not yet solved, some solution with the fewest pushes begins with one of those
pushes. So a search may skip all other boxes.
"""

from __future__ import annotations

from .board import Bitboard, Board, reachable

MOST_WORK = 10_000_000
"""Rounds of widening a corral, times the board's bits. Thousands of corrals would take seconds."""


def pi_corral_fence(board: Board, boxes: Bitboard, region: Bitboard) -> Bitboard:
    """The fence of the smallest PI-corral found, or all the boxes if there is none.

    Any PI-corral is correct, so the search for the smallest may stop early.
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
            # Fence boxes with a push that cannot be made yet, or that leads out of the corral.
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
