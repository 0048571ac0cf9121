"""Sets of a maze's squares as bits, so that one shift moves them all. Cut into tiles, so that a
move costs only where the squares are.

The board is turned by 45 degrees: a square's place is (row + column, row - column). A set holds
squares of one parity, counted in moves from the start, so both numbers are halved. A move then
goes to a block of 2 x 2 bits, and the front of a search across open floor fills whole rows.

A tile's int also holds a margin, which copies its neighbours' edges. That lets it make several
moves alone: errors creep in from the rim, but do not reach the core.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from math import ceil
from typing import NamedTuple

from ...directions import DIRECTIONS
from ..grid import FREE_DIGITS, Grid

TurnedPoint = tuple[int, int]
Tile = tuple[int, int]
TiledSet = dict[Tile, int]

_MOVES = {it.compass: (it.down + it.right, it.down - it.right) for it in DIRECTIONS}


class Walks(NamedTuple):
    ends: list[int]
    """Where walks of 0, 1, 2... moves end. They may turn back."""
    shift: int
    """How many low bits were left out."""


class Tiles:
    def __init__(self, grid: Grid, longest_side: int, margin: int) -> None:
        self._grid, self._margin = grid, margin
        self.reach = 2 * margin
        """How many moves a tile can make alone."""
        width, height = grid.level.width, grid.level.height
        top, left = divmod(grid.level.players[0], width)
        # Places are moved so that none is negative, and the start's are even.
        self._origin = (top + left) % 2, width + (top - left + width) % 2
        span = (width + height) // 2 + 1
        count = ceil(span / longest_side)
        self._side = side = max(ceil(span / count), self.reach)
        self.stride = stride = side + 2 * margin
        self.offsets = [
            {
                to: (odd + _MOVES[to][0]) // 2 * stride + (odd + _MOVES[to][1]) // 2
                for to in grid.offsets
            }
            for odd in (0, 1)
        ]
        """From a bit of each parity to its neighbours, in the grid's order."""
        self._on_board = set(filter(self._is_on_board, product(range(count), range(count))))
        self.core = self._block(margin, side, margin, side)
        self._left = self._block(0, stride, 0, 2 * margin)
        self._right = self._left << side
        self._top = self._block(0, 2 * margin, 0, stride)
        self._beyond = (2 * stride + 1) * (grid.stride + 1)
        nothing = b"0" * self._beyond
        self._digits = b"".join([nothing, grid.walls.translate(FREE_DIGITS), nothing])
        self._floor: dict[Tile, tuple[int, int]] = {}

    def _block(self, top: int, rows: int, left: int, columns: int) -> int:
        row = ("1" * columns + "0" * left).zfill(self.stride)
        return int(row * rows, 2) << top * self.stride

    def _point(self, down: int, across: int) -> tuple[int, int]:
        """The row and column of the even square with this halved place. The odd one is below."""
        u, v = 2 * down - self._origin[0], 2 * across - self._origin[1]
        return (u + v) // 2, (u - v) // 2

    def _is_on_board(self, tile: Tile) -> bool:
        side, level = self._side, self._grid.level
        row, column = self._point(tile[0] * side, tile[1] * side)
        return -2 * side < row < level.height and -side < column < level.width + side - 1

    def place(self, index: int) -> TurnedPoint:
        row, column = divmod(index - self._grid.stride, self._grid.stride)
        return row + column + self._origin[0], row - column + self._origin[1]

    def locate(self, place: TurnedPoint) -> tuple[Tile, int]:
        """The tile whose core has the square, and its bit."""
        (down, row), (across, column) = (divmod(axis // 2, self._side) for axis in place)
        return (down, across), (row + self._margin) * self.stride + column + self._margin

    def place_of_bit(self, tile: Tile, bit: int) -> TurnedPoint:
        """For a square of even parity."""
        row, column = divmod(bit, self.stride)
        side, margin = self._side, self._margin
        return 2 * (tile[0] * side + row - margin), 2 * (tile[1] * side + column - margin)

    def of(self, places: Iterable[TurnedPoint]) -> TiledSet:
        squares: TiledSet = {}
        for tile, bit in map(self.locate, places):
            squares[tile] = squares.get(tile, 0) | 1 << bit
        return squares

    def count(self, squares: TiledSet) -> int:
        return sum((bits & self.core).bit_count() for bits in squares.values())

    def floor(self, tile: Tile) -> tuple[int, int]:
        """The free squares of each parity. Past the board's sides lie copies of it, walled off."""
        if tile not in self._floor:
            row, column = self._point(*((at + 1) * self._side + self._margin - 1 for at in tile))
            last = self._beyond + (row + 1) * self._grid.stride + column
            self._floor[tile] = self._read_back(last), self._read_back(last + self._grid.stride)
        return self._floor[tile]

    def _read_back(self, last: int) -> int:
        digits, down, across = self._digits, self._grid.stride + 1, self._grid.stride - 1
        ends, length = range(last, last - self.stride * down, -down), self.stride * across
        return int(b"".join([digits[end : end - length : -across] for end in ends]), 2)

    def step(self, bits: int, parity: int) -> int:
        """The neighbours, free or not, of squares of this parity."""
        if parity:
            bits |= bits << 1
            return bits | bits << self.stride
        bits |= bits >> 1
        return bits | bits >> self.stride

    def near(self, bit: int) -> range:
        """The bits that a square's walks can come to, among others."""
        corner = self._margin * (self.stride + 1)
        return range(max(bit - corner, 0), bit + corner + 1)

    def walk(self, tile: Tile, bits: int, parity: int, moves: int) -> Walks:
        shift = self.near((bits & -bits).bit_length() - 1).start
        floor = [squares >> shift for squares in self.floor(tile)]
        ends = [bits := bits >> shift]
        for _ in range(moves):
            ends.append(bits := self.step(bits, parity) & floor[parity := 1 - parity])
        return Walks(ends, shift)

    def shared(self, squares: TiledSet) -> TiledSet:
        """The same set, with each square in every tile that covers it."""
        side, rows = self._side, self._side * self.stride
        found = {tile: bits for tile, bits in squares.items() if bits}

        def add(tile: Tile, bits: int) -> None:
            found[tile] = found.get(tile, 0) | bits

        for (down, across), bits in list(found.items()):
            if edge := bits & self._left:
                add((down, across - 1), edge << side)
            if edge := bits & self._right:
                add((down, across + 1), edge >> side)
        for (down, across), bits in list(found.items()):
            if edge := bits & self._top:
                add((down - 1, across), edge << rows)
            if edge := bits >> rows:
                add((down + 1, across), edge)
        return {tile: bits for tile, bits in found.items() if tile in self._on_board}
