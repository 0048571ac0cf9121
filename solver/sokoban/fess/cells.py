"""Feature space search, apart from what its positions and features are.

Positions with the same features share a cell. The cells take turns, so that a promising dead end
cannot take all of the time, and each plays its lightest untried move.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from heapq import heappop, heappush, heapreplace
from itertools import count
from typing import Generic, Self, TypeVar

from .mover import MOVE_BITS

State = TypeVar("State")
Cell = tuple[int, ...]

NODE_BYTES, MOVE_BYTES, VIEW_BYTES = 450, 44, 260

INHERITED = 0.7
"""A node bears this much of its parent's weight, so that an unlikely move is forgiven in time."""
HANDICAP = 3
"""A new cell counts as having had so many turns."""
RANKINGS_PER_ROUND = 8


class Node(Generic[State]):
    __slots__ = "parent", "state", "untried", "weight"

    def __init__(self, state: State, parent: Self | None = None, weight: int = 0) -> None:
        self.state, self.parent, self.weight = state, parent, weight
        self.untried: list[int] = []
        """A heap of moves, each with its weight above `MOVE_BITS`."""

    def path(self) -> list[State]:
        """From here back to the root."""
        states = []
        node: Node[State] | None = self
        while node:
            states.append(node.state)
            node = node.parent
        return states


class Cells(Generic[State]):
    """One way to sort a tree's nodes. Several may share a tree, and play each other's moves."""

    def __init__(self, turns: Callable[[Collection[Cell]], Iterator[Cell]]) -> None:
        self._queues: dict[Cell, list[tuple[int, int, Node[State]]]] = {}
        self._cells: dict[Node[State] | None, Cell] = {}
        self._new: Cell | None = None
        """A cell that has just come to be gets the next turn."""
        self._order = count(0, -1)
        self._turns = turns(self._queues)

    def add(self, node: Node[State], features: Cell) -> None:
        """A position that is worse than its ancestor stays in the ancestor's cell."""
        if node.untried:
            cell = self._cells[node] = min(self._cells.get(node.parent, features), features)
            if cell not in self._queues:
                self._new = cell
            heappush(self._queues.setdefault(cell, []), (node.weight, next(self._order), node))

    def turn(self) -> Iterator[Node[State]]:
        """Whichever of the next cell's nodes has the lightest move. Take until one is of use."""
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
    """A cell's share falls with its rank to the power 1.5, and one that is behind catches up."""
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
