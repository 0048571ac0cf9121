"""Sets of squares as the bits of an int, and what Sokoban's rules say about them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from math import gcd
from operator import ne, or_

import numpy as np

from ..arrays.colours import NumArray

SquareSet = int


class BitGrid:
    """A grid's squares. A spare bit ends each row, so that sideways shifts never wrap."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns, self.stride = rows, columns, columns + 1
        self.everything = self.area(np.ones(rows * columns, bool))
        self.rim = self.everything & ~self._inner(self.everything)

    def area(self, mask: NumArray) -> SquareSet:
        padded = np.zeros((self.rows, self.stride), bool)
        padded[:, :-1] = mask.reshape(self.rows, self.columns)
        return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")

    def mask(self, area: SquareSet) -> NumArray:
        size = self.rows * self.stride
        packed = np.frombuffer(area.to_bytes(size // 8 + 1, "little"), np.uint8)
        unpacked = np.unpackbits(packed, count=size, bitorder="little")
        return unpacked.reshape(self.rows, self.stride)[:, :-1].ravel().astype(bool)

    def beside(self, area: SquareSet) -> SquareSet:
        return (area << 1 | area >> 1 | area << self.stride | area >> self.stride) & self.everything

    def around(self, area: SquareSet) -> SquareSet:
        """The area, and what touches it even at a corner."""
        area = (area | area << 1 | area >> 1) & self.everything
        return (area | area << self.stride | area >> self.stride) & self.everything

    def flood(self, seeds: SquareSet, free: SquareSet) -> SquareSet:
        stride = self.stride
        while True:
            grown = (seeds | seeds << 1 | seeds >> 1 | seeds << stride | seeds >> stride) & free
            if grown == seeds:
                return seeds
            seeds = grown

    def rooms(self, free: SquareSet) -> Iterator[SquareSet]:
        """The connected parts in which a box could be pushed at all."""
        stride = self.stride
        left = free & (free << 1 & free >> 1 | free << stride & free >> stride)
        while left:
            yield (room := self.flood(left & -left, free))
            left &= ~room

    def corners(self, free: SquareSet) -> SquareSet:
        stride = self.stride
        return free & ~(free << 1 & free >> 1) & ~(free << stride & free >> stride)

    def pulled_from(self, goals: SquareSet, free: SquareSet) -> SquareSet:
        """Where a box that is alone can stand, and still be pushed to a goal."""
        before = 0
        while goals != before:
            before = goals
            for step in 1, self.stride:
                goals |= goals << step & free & free >> step | goals >> step & free & free << step
        return goals

    def pushed_from(self, boxes: SquareSet, free: SquareSet) -> SquareSet:
        """Where one of these boxes could be pushed, if it were alone."""
        before = 0
        while boxes != before:
            before = boxes
            for step in 1, self.stride:
                movable = boxes & free << step & free >> step
                boxes |= movable << step | movable >> step
        return boxes

    def in_blocks(self, solid: SquareSet) -> SquareSet:
        """The squares that belong to a full block of two by two."""
        pairs = solid & solid >> 1
        firsts = pairs & pairs >> self.stride
        firsts |= firsts << 1
        return firsts | firsts << self.stride

    def is_magnified(self, area: SquareSet) -> bool:
        """Whether its outline turns only at every second or third line, as on too fine a grid."""
        stride, row = self.stride, (1 << self.stride) - 1
        rows = [area >> at * stride & row for at in range(self.rows)]
        sides = reduce(or_, (it ^ it << 1 for it in rows))
        down = [at for at, pair in enumerate(pairwise([0, *rows, 0])) if ne(*pair)]
        across = [at for at in range(stride) if sides >> at & 1]
        return any(len(it) > 3 and gcd(*(at - it[0] for at in it)) > 1 for it in (down, across))

    def _inner(self, area: SquareSet) -> SquareSet:
        return area & area << 1 & area >> 1 & area << self.stride & area >> self.stride
