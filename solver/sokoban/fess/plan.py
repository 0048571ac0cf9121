"""The packing plan: the order in which to fill the goals.

It is found backwards from the solved position. A box that can be pulled to a starting square is
taken off the board. When none can, a box is pulled aside. In reverse, these steps pack and park the
boxes.
"""

from __future__ import annotations

from collections.abc import Callable
from heapq import heappop
from itertools import cycle

from ...search import Progress, Steps
from ..board import Bitboard, regions
from ..deadlocks.detector import Deadlocks
from .cells import (
    INHERITED,
    MOVE_BYTES,
    NODE_BYTES,
    VIEW_BYTES,
    Cell,
    Cells,
    TreeNode,
    equal_turns,
    turns_by_rank,
)
from .mover import MOVE_BITS, Mover
from .parking import Parking
from .repeats import ENTRY_BYTES, Repeats
from .sinks import PlanState, SinkRule, Sinks
from .terrain import Terrain

PATIENCE = 1000
"""The planner gives up after this many turns without taking another box off."""

PackingPlan = list[Bitboard]
"""The squares that hold boxes after each step. Those of the first may be filled in any order."""

PlanView = Callable[[int, int, int, int], Cell]
"""Makes a cell from four counts: boxes left, boxes on targets, regions and cuts."""


def find_plan(mover: Mover, rule: SinkRule) -> Steps[PackingPlan]:
    """A plan that takes every box off the board, or else the one that leaves fewest."""
    planner = _Planner(mover, rule)
    for progress in planner.search():
        planner.turns_since_gain += 1
        yield progress
    mover.progress.memory -= planner.memory
    return [state[0] for state in planner.best.path()]


class _Planner:
    def __init__(self, mover: Mover, rule: SinkRule) -> None:
        self.best: TreeNode[PlanState] = TreeNode((mover.targets, 0, 0))
        self.turns_since_gain = self.memory = 0
        self._mover, self._terrain = mover, Terrain(mover)
        depth = mover.distances(mover.targets)
        self._sinks, self._parking = Sinks(mover, rule, depth), Parking(mover, depth)
        self._deadlocks = Deadlocks(mover.board, pulling=not mover.pulling)
        self._repeats: Repeats[PlanState] = Repeats(Progress())
        self._seen: set[PlanState] = set()
        self._is_done = False
        # The first view is thorough, and the second makes room before all else.
        self._views: list[tuple[PlanView, Cells[PlanState]]] = [
            (lambda boxes, home, parts, cuts: (boxes, home, parts), Cells(equal_turns)),
            (lambda boxes, home, parts, cuts: (parts + cuts, boxes), Cells(turns_by_rank)),
        ]

    def search(self) -> Steps[None]:
        """A small feature search. Taking boxes off never counts against its patience."""
        mover = self._mover
        yield from self._sinks.prepare()
        for region in mover.last_regions:
            if not self._is_over:
                yield from self._visit(TreeNode((mover.targets, region, mover.origins)))
        for _, cells in cycle(self._views):
            if self._is_over or not cells:
                return
            for parent in cells.turn():
                if node := (yield from self._play(parent)):
                    yield from self._visit(node)
                    break

    @property
    def _is_over(self) -> bool:
        return self._is_done or self.turns_since_gain >= PATIENCE

    def _play(self, parent: TreeNode[PlanState]) -> Steps[TreeNode[PlanState] | None]:
        mover, (boxes, _, unused) = self._mover, parent.state
        move = heappop(parent.untried)
        self._hold(ENTRY_BYTES)
        if mover.spend(6):
            yield mover.progress
        if (due := self._repeats.admit(parent, move, boxes.bit_count())) is None:
            return None
        state = *mover.after(boxes, move), unused
        if state in self._seen or (yield from self._is_jammed(state)):
            return None
        return TreeNode(state, parent, int(INHERITED * parent.weight) + (due >> MOVE_BITS))

    def _is_jammed(self, state: PlanState) -> Steps[bool]:
        """Whether some boxes can never leave. Taking off the rest would only look like progress."""
        deadlocks, (boxes, region, unused) = self._deadlocks, state
        work, memory = deadlocks.work, deadlocks.memory
        is_jammed = not self._sinks.can_take(boxes, unused) or deadlocks.is_jammed(boxes, region)
        self._hold(deadlocks.memory - memory)
        yield from self._mover.pay(30 + deadlocks.work - work)
        return is_jammed

    def _visit(self, node: TreeNode[PlanState]) -> Steps[None]:
        """Take off every box that can go, then offer the moves that pull one aside."""
        mover, board = self._mover, self._mover.board
        while node.state not in self._seen:
            self._seen.add(node.state)
            self._hold(NODE_BYTES + 3 * board.int_bytes)
            boxes, region, unused = node.state
            self._is_done = not boxes & ~unused and region & sum(mover.first_regions) != 0
            if self._is_done or boxes.bit_count() < self.best.state[0].bit_count():
                self.best, self.turns_since_gain = node, 0
            if self._is_done:
                return
            parts = list(regions(board.floor ^ boxes, board.stride))
            removal, options = yield from self._sinks.remove_one(node.state, parts)
            if removal:
                node = TreeNode(removal, node, node.weight)
            elif not board.is_vast:
                node.untried = yield from self._parking.moves(node, options, len(parts))
                self._file(node, len(parts))

    def _file(self, node: TreeNode[PlanState], parts: int) -> None:
        boxes = node.state[0]
        home, cuts = (boxes & self._mover.targets).bit_count(), self._terrain.cuts(boxes)
        for view, cells in self._views:
            cells.add(node, view(boxes.bit_count(), home, parts, cuts))
        self._hold(VIEW_BYTES * len(self._views) + MOVE_BYTES * len(node.untried))
        self._mover.progress.nodes += 1

    def _hold(self, size: int) -> None:
        self.memory += size
        self._mover.progress.memory += size
