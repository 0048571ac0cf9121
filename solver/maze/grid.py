"""A maze as a flat array with a wall all round, so that no step needs a bounds check."""

from __future__ import annotations

from functools import cached_property

from ..level import WALL, Level, Square

Marks = bytearray | list[int]

DEFAULT_ORDER = "ESWN"
_COST_OF_CELL = bytes(1 + (cell >> 4) for cell in range(256))


class Grid:
    def __init__(self, level: Level, order: str = DEFAULT_ORDER) -> None:
        self.level = level
        self.stride = stride = level.width + 1
        offsets = {"E": 1, "S": stride, "W": -1, "N": -stride}
        self.offsets = {letter: offsets[letter] for letter in order}
        """The directions, in the order in which neighbours are tried."""
        self.walls = self.padded(level.mask(WALL))
        self.start = self.index(level.players[0])
        self.exits = frozenset(map(self.index, level.goals))

    @cached_property
    def costs(self) -> bytes:
        return self.padded(self.level.cells.translate(_COST_OF_CELL))

    def padded(self, squares: bytes) -> bytes:
        width = self.level.width
        rows = (squares[start : start + width] for start in range(0, len(squares), width))
        return b"\1".join([b"\1" * width, *rows, b"\1" * self.stride])

    def index(self, square: Square) -> int:
        return square + square // self.level.width + self.stride

    def square(self, index: int) -> Square:
        return index - self.level.width - index // self.stride

    def path_to(self, index: int, marks: Marks) -> str:
        """Follows the marks back: each is the letter that led to its square, and 1 the start."""
        offsets = [0] * 128
        for letter, offset in self.offsets.items():
            offsets[ord(letter)] = offset
        letters = []
        while (mark := marks[index]) != 1:
            letters.append(mark)
            index -= offsets[mark]
        return bytes(letters)[::-1].decode()
