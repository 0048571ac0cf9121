"""A Sokoban level as bitboards: a set of squares is one int, so one operation serves them all."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise
from math import comb

from ..directions import offsets_of
from ..level import BOX, GOAL, PLAYER, WALL, Level, Square
from ..search import Progress, Steps

Bitboard = int
"""A set of squares. Bit n is square n, in reading order."""

BitPosition = tuple[Bitboard, Bitboard]
"""The boxes, and the player's square."""

TIE_ORDER = "udrl"

WIDE_FLOOR = 300
"""A board with more floor is "wide": tables that need a flood fill per square are skipped."""

VAST_MOVES = 100_000
"""A board whose floor times boxes is above this is "vast": its moves are never all listed."""

ALLOCATION_BYTES = 16

CACHE_BYTES = 3 << 20
"""Caches of values that are cheap to recompute are emptied at this size."""

_BINARY_DIGITS = bytes.maketrans(b"\0\1", b"01")


def bits(squares: Bitboard) -> Iterator[Bitboard]:
    """Each square on its own, in reading order."""
    while squares:
        lowest = squares & -squares
        yield lowest
        squares ^= lowest


def shift(squares: Bitboard, offset: int) -> Bitboard:
    return squares << offset if offset > 0 else squares >> -offset


def reachable(player: Bitboard, free: Bitboard, stride: int) -> Bitboard:
    """Every square that the player, who stands on `free`, can walk to without pushing."""
    while True:
        # Adding the region to the free squares sends a carry along each row, to its right end.
        # A wall column pads each row, so neither the carry nor a shift wraps.
        grown = (free + player ^ free | player | player >> 1) & free
        grown = (grown | grown << stride | grown >> stride) & free
        if grown == player:
            return player
        player = grown


def regions(free: Bitboard, stride: int) -> Iterator[Bitboard]:
    while free:
        region = reachable(free & -free, free, stride)
        yield region
        free ^= region


def to_bitboard(level: Level, flag: int) -> Bitboard:
    """The squares with this flag, where a row is one bit longer than the level is wide."""
    digits = level.mask(flag).translate(_BINARY_DIGITS)
    rows = (digits[start : start + level.width] for start in range(0, len(digits), level.width))
    return int(b"0".join(rows)[::-1], 2)


class Board:
    """The part of a playable level that the player can ever reach."""

    def __init__(self, level: Level) -> None:
        self.stride = stride = level.width + 1
        self.offsets = offsets_of(TIE_ORDER, stride)

        everywhere = sum(((1 << level.width) - 1) << row * stride for row in range(level.height))
        player, boxes, goals = (to_bitboard(level, flag) for flag in (PLAYER, BOX, GOAL))
        floor = reachable(player, everywhere ^ to_bitboard(level, WALL), stride)
        self.walled_off = (boxes ^ goals) & ~floor != 0
        """Whether a box or a goal that needs the player lies out of reach."""

        # Drop the walls before the first floor square: shorter ints are quicker.
        self.origin = origin = (floor & -floor).bit_length() - 1
        self.floor = floor >> origin
        self.player = player >> origin
        self.boxes = (boxes & floor) >> origin
        self.goals = (goals & floor) >> origin

        self.live = self.pulled_from(self.goals, self.floor)
        """Where a box can still get to a goal."""
        self.ways = comb(self.live.bit_count(), self.boxes.bit_count())
        """How many ways there are to place the boxes: a rough size of the search space."""
        self.is_wide = self.floor.bit_count() > WIDE_FLOOR
        self.is_vast = self.floor.bit_count() * self.boxes.bit_count() > VAST_MOVES
        self.int_bytes = -(-sys.getsizeof(self.floor) // ALLOCATION_BYTES) * ALLOCATION_BYTES
        """The memory that one bitboard takes."""
        self.batch = max(1, 60_000 // (self.floor.bit_length() + 20 * self.boxes.bit_count()))
        """How many positions make a millisecond or two of work."""
        if self.is_wide:
            self.batch = max(1, self.batch // 6)

    def with_start(self, boxes: Bitboard, region: Bitboard) -> Board:
        other = copy(self)
        other.boxes, other.player = boxes, region & -region
        return other

    def with_goals(self, goals: Bitboard) -> Board:
        other = copy(self)
        other.goals, other.live = goals, self.pulled_from(goals, self.floor)
        return other

    def squares(self, squares: Bitboard) -> list[Square]:
        """The squares of a bitboard, as indices into the level."""
        places = (bit.bit_length() - 1 + self.origin for bit in bits(squares))
        return [place - place // self.stride for place in places]

    def around(self, squares: Bitboard) -> Bitboard:
        return squares << 1 | squares >> 1 | squares << self.stride | squares >> self.stride

    def block_around(self, squares: Bitboard) -> Bitboard:
        """The squares and their eight neighbours."""
        squares |= squares << 1 | squares >> 1
        return squares | squares << self.stride | squares >> self.stride

    def pushed_once(self, boxes: Bitboard, floor: Bitboard) -> Bitboard:
        """Where one push can take any of these boxes, each alone on the floor."""
        stride = self.stride
        return floor & (
            (boxes & floor << 1) << 1
            | (boxes & floor >> 1) >> 1
            | (boxes & floor << stride) << stride
            | (boxes & floor >> stride) >> stride
        )

    def pulled_once(self, boxes: Bitboard, floor: Bitboard) -> Bitboard:
        stride = self.stride
        return floor & (
            boxes << 1 & floor >> 1
            | boxes >> 1 & floor << 1
            | boxes << stride & floor >> stride
            | boxes >> stride & floor << stride
        )

    def pushed_from(self, boxes: Bitboard, floor: Bitboard) -> Bitboard:
        """Where any number of pushes can take them, if the player can always get round."""
        while (grown := boxes | self.pushed_once(boxes, floor)) != boxes:
            boxes = grown
        return boxes

    def pulled_from(self, boxes: Bitboard, floor: Bitboard) -> Bitboard:
        while (grown := boxes | self.pulled_once(boxes, floor)) != boxes:
            boxes = grown
        return boxes

    def walk(self, player: Bitboard, target: Bitboard, boxes: Bitboard) -> str:
        """The shortest walk to a target within reach, first in tie order."""
        rings, unseen = [target], self.floor ^ boxes ^ target
        while not rings[-1] & player:
            ring = self.around(rings[-1]) & unseen
            assert ring, "the target is out of reach"
            rings.append(ring)
            unseen ^= ring
        letters = []
        for ring in reversed(rings[:-1]):
            letter = next(d for d, offset in self.offsets.items() if shift(player, offset) & ring)
            letters.append(letter)
            player = shift(player, self.offsets[letter])
        return "".join(letters)

    def trail(self, solution: str) -> list[Bitboard]:
        """The boxes at the start and after each push."""
        player, trail = self.player, [self.boxes]
        for letter in solution:
            offset = self.offsets[letter.lower()]
            player = shift(player, offset)
            if letter.isupper():
                trail.append(trail[-1] ^ player ^ shift(player, offset))
        return trail

    def spell(self, progress: Progress, trail: Sequence[Bitboard]) -> Steps[str]:
        """Turn a trail (the boxes after each push) into move letters, with the shortest walks."""
        player = self.player
        moves: list[str] = []
        for number, (before, after) in enumerate(pairwise(trail), 1):
            box, target = before & ~after, after & ~before
            letter = next(d for d, offset in self.offsets.items() if shift(box, offset) == target)
            moves += self.walk(player, shift(box, -self.offsets[letter]), before), letter.upper()
            player = box
            if number % self.batch == 0:
                yield progress
        return "".join(moves)


BoxMove = tuple[Bitboard, Bitboard, Bitboard, Bitboard]
"""One push or pull, as (stand, clear, change, end).

The player must be on `stand`, and no box on `clear`. `boxes ^ change` makes the move, and leaves
the player on `end`.
"""


class BoxMoves(dict[Bitboard, list[BoxMove]]):
    """For a box's square, the pushes or pulls that walls allow. Filled on demand."""

    def __init__(self, board: Board, allowed: Bitboard, pulling: bool) -> None:
        self._board, self.allowed, self._pulling = board, allowed, pulling
        # Four moves of three new ints, each on average half as long as the board.
        self._entry_bytes = 600 + 6 * board.int_bytes

    @property
    def memory(self) -> int:
        return len(self) * self._entry_bytes

    def __missing__(self, box: Bitboard) -> list[BoxMove]:
        if self.memory > CACHE_BYTES:
            self.clear()
        moves = self[box] = []
        for offset in self._board.offsets.values():
            target = shift(box, offset) & self.allowed
            if self._pulling:
                stand, clear = target, shift(target, offset) & self._board.floor
                end = clear
            else:
                stand, clear, end = shift(box, -offset) & self._board.floor, target, box
            if stand and clear:
                moves.append((stand, clear, box | target, end))
        return moves
