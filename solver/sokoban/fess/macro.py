"""Macro moves: any number of pushes or pulls of one box, while the others stay."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

from ...search import Progress, Steps
from ..board import Bitboard, Board, reachable, shift

MacroPosition = tuple[Bitboard, Bitboard]
"""The boxes, and the region in which the player can walk."""

RECENT_SIDES = 4


class Meter(Protocol):
    """Counts work. `spend` returns True when it is time to yield."""

    board: Board
    progress: Progress

    def spend(self, work: int) -> bool: ...


class Destinations(NamedTuple):
    plain: Bitboard
    """Squares where the box does not split the player's area."""
    parting: list[tuple[Bitboard, Bitboard]]
    """(square, player's region) where it does. A square is listed once for each region."""
    squares: Bitboard
    """The squares of both kinds."""


def narrows(area: Bitboard, stride: int) -> Bitboard:
    """The squares where a box may split the area, as their free neighbours do not touch."""
    north, south, west, east = area << stride, area >> stride, area << 1, area >> 1
    # Going clockwise, a run of free neighbours begins where the last two squares are not free.
    a, b = north & ~(west & north << 1), east & ~(north & north >> 1)
    c, d = south & ~(east & south >> 1), west & ~(south & south << 1)
    return area & (a & b | c & d | (a | b) & (c | d))


def destinations(
    box: Bitboard, region: Bitboard, area: Bitboard, allowed: Bitboard, meter: Meter, pulling: bool
) -> Steps[Destinations]:
    """Where a box can go within `area`, which includes its own square.

    This is a breadth-first search on four bitboards, n, s, w and e. Each holds the box's squares
    with the player on that side. On an open square the player can get to every side. Only a narrow
    square needs a flood fill to tell which.

    If `box` has several bits, the result is the union for each box alone.
    """
    stride, wide = meter.board.stride, meter.board.is_wide
    allowed &= area
    narrow = narrows(area, stride)
    unseen = allowed & ~narrow & ~box
    fresh = unseen
    has_n, has_s, has_w, has_e = area << stride, area >> stride, area << 1, area >> 1
    n, s, w, e = (
        box & region << stride,
        box & region >> stride,
        box & region << 1,
        box & region >> 1,
    )
    narrow &= allowed
    new_n, new_s, new_w, new_e = narrow & ~n, narrow & ~s, narrow & ~w, narrow & ~e
    plain = squares = 0
    parting: list[MacroPosition] = []
    while n or s or w or e:
        if pulling:
            n, s, w, e = n >> stride & has_n, s << stride & has_s, w >> 1 & has_w, e << 1 & has_e
        else:
            n, s, w, e = n << stride, s >> stride, w << 1, e >> 1
        arrived = (n | s | w | e) & unseen
        unseen ^= arrived
        at_n, at_s, at_w, at_e = n & new_n, s & new_s, w & new_w, e & new_e
        n, s, w, e = arrived & has_n, arrived & has_s, arrived & has_w, arrived & has_e
        while waiting := at_n & new_n or at_s & new_s or at_w & new_w or at_e & new_e:
            square = waiting & -waiting
            if square & at_n & new_n:
                player = square >> stride
            elif square & at_s & new_s:
                player = square << stride
            else:
                player = square >> 1 if square & at_w & new_w else square << 1
            free = area ^ square
            if wide and _joined_nearby(square, player, free, stride):
                side = free
            else:
                side = _side(square, player, free, stride, parting)
            if meter.spend(10):
                yield meter.progress
            if side == free:
                plain |= square
            else:
                parting.append((square, side))
                squares |= square
            if square & side << stride:
                n, new_n = n | square, new_n & ~square
            if square & side >> stride:
                s, new_s = s | square, new_s & ~square
            if square & side << 1:
                w, new_w = w | square, new_w & ~square
            if square & side >> 1:
                e, new_e = e | square, new_e & ~square
    plain |= fresh ^ unseen
    if meter.spend(20):
        yield meter.progress
    return Destinations(plain, parting, squares | plain)


def _side(
    square: Bitboard, player: Bitboard, free: Bitboard, stride: int, earlier: list[MacroPosition]
) -> Bitboard:
    """The player's region when the box is on `square`. Without the box, the area is connected.

    This is `reachable` with two shortcuts: it starts from a region found for a recent square, and
    it stops once the player has got round the box.
    """
    beside = (square << 1 | square >> 1 | square << stride | square >> stride) & free
    side = player
    for _, known in earlier[:-RECENT_SIDES:-1]:
        # It stays connected if the box is outside it, or at a dead end of it.
        if known & player and (not known & square or known & beside == player):
            side = known & free
            break
    while side & beside != beside:
        grown = (free + side ^ free | side | side >> 1) & free
        grown = (grown | grown << stride | grown >> stride) & free
        if grown == side:
            return side
        side = grown
    return free


def _joined_nearby(square: Bitboard, player: Bitboard, free: Bitboard, stride: int) -> bool:
    """Whether the square's neighbours connect within a few rows, which spares a whole flood."""
    low = max(0, square.bit_length() - 4 * stride)
    band, square = free >> low & (1 << 8 * stride) - 1, square >> low
    missing = (square << 1 | square >> 1 | square << stride | square >> stride) & band
    player >>= low
    for _ in range(12):
        player |= (player << 1 | player >> 1 | player << stride | player >> stride) & band
        if not missing & ~player:
            return True
    return False


def spell(board: Board, progress: Progress, path: Sequence[MacroPosition]) -> Steps[str]:
    """The moves through positions that lie one macro move apart."""
    trail = [board.boxes]
    for (before, region), (after, end) in pairwise(path):
        others = before & after
        squares, _ = yield from route(
            board, progress, others, (before ^ others, region), (after ^ others, end)
        )
        trail += (others | square for square in squares)
    return (yield from board.spell(progress, trail))


def route(
    board: Board, progress: Progress, others: Bitboard, start: MacroPosition, end: MacroPosition
) -> Steps[tuple[list[Bitboard], int]]:
    """One box's route with the fewest pushes, and how many positions were searched.

    The route is the box's square after each push. It is empty if the box cannot get there.
    """
    free = board.floor ^ others
    area = reachable(start[0], free, board.stride)

    def packed(box: Bitboard, region: Bitboard) -> tuple[int, Bitboard]:
        """A small key: the box's bit number, and the floor that it shuts off (usually none)."""
        return box.bit_length() - 1, area ^ box ^ region

    if (start[0] | end[0] | end[1]) & ~area:
        return [], 0
    first, last = packed(*start), packed(*end)
    parents = {first: first}
    queue = [first]
    for number, state in enumerate(queue):
        if last in parents:
            break
        box = 1 << state[0]
        region = area ^ box ^ state[1]
        for offset in board.offsets.values():
            if shift(box, -offset) & region and (target := shift(box, offset) & free & board.live):
                rest = area ^ target
                joined = board.is_wide and _joined_nearby(target, box, rest, board.stride)
                pushed = packed(target, rest if joined else reachable(box, rest, board.stride))
                if pushed not in parents:
                    parents[pushed] = state
                    queue.append(pushed)
        if (number + 1) % (board.batch + 20) == 0:
            yield progress
    squares = []
    while last != first and last in parents:
        squares.append(1 << last[0])
        last = parents[last]
    return squares[::-1], len(queue)
