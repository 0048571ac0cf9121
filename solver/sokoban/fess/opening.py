"""A view that gets a tree out of a crowded start, by following the other half's plan.

Read backwards, that plan solves an easier level, in which a box vanishes when it reaches a target.
So it says which box can leave next, and which must step aside first.
"""

from __future__ import annotations

from heapq import heappush

from ...search import Steps
from .cells import MOVE_BYTES, Cells, TreeNode, turns_by_rank
from .features import Outlook
from .macro import MacroPosition
from .mover import Mover
from .plan import PackingPlan


class Opening:
    def __init__(self, mover: Mover, their_plan: PackingPlan) -> None:
        self._mover, self._plan = mover, their_plan
        self.cells: Cells[MacroPosition] = Cells(turns_by_rank)

    def add(self, node: TreeNode[MacroPosition], now: Outlook) -> Steps[None]:
        """File a node. If it is on the plan, add the plan's next step as a move of weight 0."""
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
