"""What a search did, step by step, for people to watch. A step is one visit."""

from __future__ import annotations

from array import array
from typing import NamedTuple

from ..level import Square
from .grid import Grid

LARGEST_DETAILED = 1000
"""On boards of more squares, nobody could read distances and arrows."""


class Queued(NamedTuple):
    step: int
    square: Square
    parent: Square
    distance: int
    priority: tuple[int, ...]
    """Squares leave the queue in this order."""


class MazeTrace:
    def __init__(self, grid: Grid) -> None:
        self._square_of = grid.level.unfenced_square
        self._distances: dict[int, int] = {}
        self._detailed = len(grid.level.cells) <= LARGEST_DETAILED
        self._costs = grid.costs if self._detailed else b""
        self.visited = array("i")
        self.found = array("i")
        """The squares as they join the queue. A search may queue one again, by a better way."""
        self.found_before = array("i")
        """For each visit, how many squares had been found."""
        self.details: list[Queued] = []

    def visit(self, index: int) -> None:
        self.found_before.append(len(self.found))
        self.visited.append(self._square_of(index))

    def queue(self, index: int, parent: int, *priority: int, costly: bool = False) -> None:
        """A root is its own parent. Without a priority, it is first in, first out."""
        self.found.append(square := self._square_of(index))
        if self._detailed:
            step = self._costs[index] if costly else 1
            distance = self._distances[index] = self._distances.get(parent, -step) + step
            priority = *priority, len(self.found)
            self.details.append(
                Queued(len(self.visited), square, self._square_of(parent), distance, priority)
            )
