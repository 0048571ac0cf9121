"""What the styles of search share: one half of it pushes, and the other pulls."""

from __future__ import annotations

from ...search import Steps
from ..deadlocks.detector import Deadlocks
from .cells import Node
from .features import Features
from .macro import Position
from .mover import Mover
from .plan import Plan, find_plan
from .sinks import Rule
from .terrain import Terrain

VERDICT_BYTES = 120


class Half:
    def __init__(self, mover: Mover) -> None:
        self.mover = mover
        self.terrain = Terrain(mover)
        self.deadlocks = Deadlocks(mover.board, mover.pulling)
        self.reached: dict[Position, Node[Position]] = {}
        for region in mover.first_regions:
            self.reached[mover.origins, region] = Node((mover.origins, region), None, 0)
        self.features: dict[Position, Features] = {}
        self._alive: dict[Position, bool] = {}
        self._preparing = self.terrain.prepare()
        self._planning: dict[Rule, Steps[None]] = {}
        self._plans: dict[Rule, Plan] = {}

    def prepare(self) -> Steps[None]:
        """Whichever style has the turn takes this further."""
        for progress in self._preparing:  # noqa: UP028 (delegating would let one style close it)
            yield progress

    def plan(self, rule: Rule) -> Steps[Plan]:
        """Found once, in the turns of all styles that wait for it."""
        yield from self.prepare()
        planning = self._planning.setdefault(rule, _find_plan(self.mover, rule, self._plans))
        for progress in planning:  # noqa: UP028
            yield progress
        return self._plans[rule]

    def towards(self, position: Position) -> Half:
        """A fresh half from the same end, for which this position is the other end."""
        mover, board = self.mover, self.mover.board
        board = board.with_start(*position) if mover.pulling else board.with_goals(position[0])
        mover = Mover(board, mover.progress, mover.pulling)
        mover.last_regions = [position[1]]
        return Half(mover)

    def path_through(self, meeting: Position, other: Half) -> list[Position]:
        """From the start to the goal."""
        path = self.reached[meeting].path()[::-1] + other.reached[meeting].path()[1:]
        return path[::-1] if self.mover.pulling else path

    def is_alive(self, position: Position) -> Steps[bool]:
        mover, deadlocks = self.mover, self.deadlocks
        work, memory = deadlocks.work, deadlocks.memory
        if position not in self._alive:
            self._alive[position] = not deadlocks.is_dead(*position)
            work -= 40
            memory -= VERDICT_BYTES + 2 * mover.board.int_bytes
        mover.progress.memory += deadlocks.memory - memory
        yield from mover.pay(15 + deadlocks.work - work)
        return self._alive[position]


def _find_plan(mover: Mover, rule: Rule, plans: dict[Rule, Plan]) -> Steps[None]:
    """Not a method: left unfinished, that would hold its half in a cycle, and all its tables."""
    plans[rule] = yield from find_plan(mover, rule)
