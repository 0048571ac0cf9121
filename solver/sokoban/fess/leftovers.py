"""A view for a tree that has stalled.

The boxes still unpacked in the best position are often the cause: they were jammed early, and every
later position inherits them. This view blames their squares, and prefers positions where those are
clear. It only reorders the search.
"""

from __future__ import annotations

from collections import deque

from ...search import Steps
from ..board import Bitboard
from .cells import Cell, Cells, TreeNode, turns_by_rank
from .features import Features
from .macro import MacroPosition
from .mover import Mover

FIRST_STALL, PATIENCE, GROWTH = 150, 60, 1.2
"""A tree has stalled at 150 nodes, if the last 60 brought no better position. It can stall again
once it has grown by a fifth.
"""
MOST_BLAMED = 6


class Leftovers:
    def __init__(self, mover: Mover) -> None:
        self._mover = mover
        self.cells: Cells[MacroPosition] = Cells(turns_by_rank)
        """Empty until the first stall."""
        self._nodes: list[tuple[TreeNode[MacroPosition], Features]] = []
        self._blamed: deque[Bitboard] = deque(maxlen=MOST_BLAMED)
        self._best: tuple[Cell, Bitboard] | None = None
        self._next_stall = FIRST_STALL

    def add(self, node: TreeNode[MacroPosition], features: Features) -> None:
        self._nodes.append((node, features))
        self._file(node, features)

    def learn(self) -> Steps[None]:
        """If the tree has stalled, blame the best position's boxes, and sort all nodes anew."""
        if len(self._nodes) < self._next_stall or not self._best:
            return
        self._blamed.append(self._best[1] & ~self._mover.targets)
        self.cells, self._best = Cells(turns_by_rank), None
        for node, features in self._nodes:
            self._file(node, features)
            if self._mover.spend(4):
                yield self._mover.progress
        self._next_stall = int(len(self._nodes) * GROWTH) + PATIENCE

    def _file(self, node: TreeNode[MacroPosition], it: Features) -> None:
        boxes, left = node.state[0], it.unpacked + it.stranded
        blamed = sum([(boxes & squares).bit_count() for squares in self._blamed])
        if self._blamed:
            self.cells.add(node, (blamed, left, it.regions))
        rank = blamed + left, it.regions, it.cuts
        if not self._best or rank < self._best[0]:
            self._best = rank, boxes
            self._next_stall = max(self._next_stall, len(self._nodes) + PATIENCE)
