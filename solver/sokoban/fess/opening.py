"""A view that follows the other half's plan out of a crowded start.

Read from this end, that plan solves an easier level, in which a box vanishes at a target. So it
tells which box can go next, and which must step aside first.
"""

from __future__ import annotations

from heapq import heappush

from ...search import Steps
from .cells import MOVE_BYTES, Cells, Node, turns_by_rank
from .features import Outlook
from .macro import Position
from .mover import Mover
from .plan import Plan


class Opening:
    def __init__(self, mover: Mover, their_plan: Plan) -> None:
        self._mover, self._plan = mover, their_plan
        self.cells: Cells[Position] = Cells(turns_by_rank)

    def add(self, node: Node[Position], now: Outlook) -> Steps[None]:
        """A position that is on the plan also gets its next step, as a move without weight."""
        mover, plan, boxes = self._mover, self._plan, node.state[0]
        loose = boxes & ~mover.targets & ~now.stage.placed
        left = next((at for at, stage in enumerate(plan) if not loose & ~stage), len(plan))
        if 0 < left < len(plan) and node.untried:
            before, after = plan[left], plan[left - 1]
            squares = after & ~before or now.stage.wanted
            for option in (yield from mover.options(before & ~after, node.state, now.parts)):
                for move, _, _ in mover.moves(option.only(squares)):
                    heappush(node.untried, move)
                    mover.progress.memory += MOVE_BYTES
        self.cells.add(node, (left, now.features.unpacked))
