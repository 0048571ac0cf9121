"""A view that learns where a tree gets stuck, and then sends it to clear those squares first.

The boxes that its best position leaves over are often the cause: jammed early, and carried along
ever since. That is a guess, so it only reorders the search.
"""

from __future__ import annotations

from collections import deque

from ...search import Steps
from ..board import Bitboard
from .cells import Cell, Cells, Node, turns_by_rank
from .features import Features
from .macro import Position
from .mover import Mover

FIRST_LESSON, PATIENCE, GROWTH = 150, 60, 1.2
"""In nodes: before the first lesson, after each better position, and between lessons."""
MOST_LESSONS = 6


class Leftovers:
    def __init__(self, mover: Mover) -> None:
        self._mover = mover
        self.cells: Cells[Position] = Cells(turns_by_rank)
        """Empty until the first lesson."""
        self._nodes: list[tuple[Node[Position], Features]] = []
        self._lessons: deque[Bitboard] = deque(maxlen=MOST_LESSONS)
        self._best: tuple[Cell, Bitboard] | None = None
        self._next_lesson = FIRST_LESSON

    def add(self, node: Node[Position], features: Features) -> None:
        self._nodes.append((node, features))
        self._file(node, features)

    def learn(self) -> Steps[None]:
        """If the tree has stalled, blame the best position's boxes, and sort all nodes anew."""
        if len(self._nodes) < self._next_lesson or not self._best:
            return
        self._lessons.append(self._best[1] & ~self._mover.targets)
        self.cells, self._best = Cells(turns_by_rank), None
        for node, features in self._nodes:
            self._file(node, features)
            if self._mover.spend(4):
                yield self._mover.progress
        self._next_lesson = int(len(self._nodes) * GROWTH) + PATIENCE

    def _file(self, node: Node[Position], it: Features) -> None:
        boxes, left = node.state[0], it.unpacked + it.stranded
        blamed = sum([(boxes & squares).bit_count() for squares in self._lessons])
        if self._lessons:
            self.cells.add(node, (blamed, left, it.regions))
        rank = blamed + left, it.regions, it.cuts
        if not self._best or rank < self._best[0]:
            self._best = rank, boxes
            self._next_lesson = max(self._next_lesson, len(self._nodes) + PATIENCE)
