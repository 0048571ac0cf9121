"""What all searches in one direction share: tables, plans and the positions reached."""

from __future__ import annotations

from ...search import Steps
from ..deadlocks.detector import Deadlocks
from .cells import TreeNode
from .features import Features
from .macro import MacroPosition
from .mover import Mover
from .plan import PackingPlan, find_plan
from .sinks import SinkRule
from .terrain import Terrain

VERDICT_BYTES = 120


class Half:
    def __init__(self, mover: Mover) -> None:
        self.mover = mover
        self.terrain = Terrain(mover)
        self.deadlocks = Deadlocks(mover.board, mover.pulling)
        self.reached: dict[MacroPosition, TreeNode[MacroPosition]] = {}
        for region in mover.first_regions:
            self.reached[mover.origins, region] = TreeNode((mover.origins, region), None, 0)
        self.features: dict[MacroPosition, Features] = {}
        self._alive: dict[MacroPosition, bool] = {}
        self._preparing = self.terrain.prepare()
        self._planning: dict[SinkRule, Steps[None]] = {}
        self._plans: dict[SinkRule, PackingPlan] = {}

    def prepare(self) -> Steps[None]:
        """Build the terrain tables. Every style that waits for them continues the same work."""
        for progress in self._preparing:  # noqa: UP028 (delegating would let one style close it)
            yield progress

    def plan(self, rule: SinkRule) -> Steps[PackingPlan]:
        """The packing plan. Every style that waits for it continues the same search."""
        yield from self.prepare()
        planning = self._planning.setdefault(rule, _find_plan(self.mover, rule, self._plans))
        for progress in planning:  # noqa: UP028
            yield progress
        return self._plans[rule]

    def towards(self, position: MacroPosition) -> Half:
        """A new half in the same direction, with `position` as its target."""
        mover, board = self.mover, self.mover.board
        board = board.with_start(*position) if mover.pulling else board.with_goals(position[0])
        mover = Mover(board, mover.progress, mover.pulling)
        mover.last_regions = [position[1]]
        return Half(mover)

    def path_through(self, meeting: MacroPosition, other: Half) -> list[MacroPosition]:
        """From the start to the goal."""
        path = self.reached[meeting].path()[::-1] + other.reached[meeting].path()[1:]
        return path[::-1] if self.mover.pulling else path

    def is_alive(self, position: MacroPosition) -> Steps[bool]:
        mover, deadlocks = self.mover, self.deadlocks
        work, memory = deadlocks.work, deadlocks.memory
        if position not in self._alive:
            self._alive[position] = not deadlocks.is_dead(*position)
            work -= 40
            memory -= VERDICT_BYTES + 2 * mover.board.int_bytes
        mover.progress.memory += deadlocks.memory - memory
        yield from mover.pay(15 + deadlocks.work - work)
        return self._alive[position]


def _find_plan(mover: Mover, rule: SinkRule, plans: dict[SinkRule, PackingPlan]) -> Steps[None]:
    """As a method, an unfinished generator would keep its Half alive in a reference cycle."""
    plans[rule] = yield from find_plan(mover, rule)
