"""A maze as a flat array with a wall all round, so that no step needs a bounds check."""

from __future__ import annotations

from ..level import WALL, Level, Square


class Grid:
    def __init__(self, level: Level) -> None:
        self._level = level
        self.stride = stride = level.width + 1
        self.offsets = {"E": 1, "S": stride, "W": -1, "N": -stride}
        """The directions, in tie order."""
        self.walls = self.padded(level.mask(WALL))
        self.start = self.index(level.players[0])
        self.exits = frozenset(map(self.index, level.goals))

    def padded(self, squares: bytes) -> bytes:
        width = self._level.width
        rows = (squares[start : start + width] for start in range(0, len(squares), width))
        return b"\1".join([b"\1" * width, *rows, b"\1" * self.stride])

    def index(self, square: Square) -> int:
        return square + square // self._level.width + self.stride
