"""The core of feature space search: which node to expand next.

Nodes with the same features share a cell. The cells take turns, and each plays its untried move
with the lowest weight. So one promising dead end cannot take all the time.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from heapq import heappop, heappush, heapreplace
from itertools import count
from typing import Generic, Self, TypeVar

from .mover import MOVE_BITS

NodeState = TypeVar("NodeState")
Cell = tuple[int, ...]

NODE_BYTES, MOVE_BYTES, VIEW_BYTES = 450, 44, 260

INHERITED = 0.7
"""A child's weight is its move's weight plus 0.7 times its parent's.

Old weights fade, so one unlikely move does not bury a line.
"""
HANDICAP = 3
"""A new cell starts as if it had had this many turns."""
RANKINGS_PER_ROUND = 8


class TreeNode(Generic[NodeState]):
    __slots__ = "parent", "state", "untried", "weight"

    def __init__(self, state: NodeState, parent: Self | None = None, weight: int = 0) -> None:
        self.state, self.parent, self.weight = state, parent, weight
        self.untried: list[int] = []
        """A heap of moves, each with its weight above `MOVE_BITS`."""

    def path(self) -> list[NodeState]:
        """From here back to the root."""
        states = []
        node: TreeNode[NodeState] | None = self
        while node:
            states.append(node.state)
            node = node.parent
        return states


class Cells(Generic[NodeState]):
    """One view's cells. Several views can hold the same nodes, and share their untried moves."""

    def __init__(self, turns: Callable[[Collection[Cell]], Iterator[Cell]]) -> None:
        self._queues: dict[Cell, list[tuple[int, int, TreeNode[NodeState]]]] = {}
        self._cells: dict[TreeNode[NodeState] | None, Cell] = {}
        self._new: Cell | None = None
        """A newly made cell, which gets the next turn."""
        self._order = count(0, -1)
        self._turns = turns(self._queues)

    def add(self, node: TreeNode[NodeState], features: Cell) -> None:
        """File a node under its features, or in its parent's cell if that one is better."""
        if node.untried:
            cell = self._cells[node] = min(self._cells.get(node.parent, features), features)
            if cell not in self._queues:
                self._new = cell
            heappush(self._queues.setdefault(cell, []), (node.weight, next(self._order), node))

    def turn(self) -> Iterator[TreeNode[NodeState]]:
        """Pick the next cell, and keep yielding its node with the lowest-weight untried move.

        The caller plays that move, and stops once a move gives a new node. An exhausted cell is
        deleted.
        """
        cell = next(self._turns) if self._new is None else self._new
        self._new = None
        queue = self._queues[cell]
        while queue:
            queued, order, node = queue[0]
            if not node.untried:
                heappop(queue)
            elif (weight := node.weight + (node.untried[0] >> MOVE_BITS)) > queued:
                heapreplace(queue, (weight, order, node))
            else:
                yield node
        del self._queues[cell]

    def __bool__(self) -> bool:
        return bool(self._queues)


def equal_turns(cells: Collection[Cell]) -> Iterator[Cell]:
    while True:
        yield from (cell for cell in sorted(cells) if cell in cells)


def turns_by_rank(cells: Collection[Cell]) -> Iterator[Cell]:
    """Choose cells for ever. The cell of rank r gets a share of turns proportional to r ** -1.5."""
    turns: dict[Cell, int] = {}
    while True:
        dues = sorted(
            (turns.get(cell, HANDICAP) ** 2 * rank**3, cell)
            for rank, cell in enumerate(sorted(cells), 2)
        )
        for _, cell in dues[: 1 + len(dues) // RANKINGS_PER_ROUND]:
            if cell in cells:
                turns[cell] = turns.get(cell, HANDICAP) + 1
                yield cell
