"""Weighs the planner's parking moves, which pull a box aside when none can leave the board."""

from __future__ import annotations

from typing import NamedTuple

from ...search import Steps
from ..board import Bitboard
from ..pi_corrals import pi_corral_fence
from .cells import TreeNode
from .mover import MOVE_BITS, Mover, Option
from .sinks import PlanState

PER_DOUBLING = 3
"""The weight for each doubling of a move's rank."""
UNRELATED = 8
"""Extra weight for a box that the last move neither came near nor made reachable."""


class _Score(NamedTuple):
    """Sorts moves, best first."""

    onto_targets: int
    regions: int
    nearer: int
    """How much nearer to the targets the box gets. Parking should take it away from them."""
    move: int
    box_weight: int


class Parking:
    def __init__(self, mover: Mover, depth: bytearray) -> None:
        """`depth` has the distances to the targets."""
        self._mover, self._depth = mover, depth

    def moves(
        self, node: TreeNode[PlanState], options: list[Option], parts: int
    ) -> Steps[list[int]]:
        """The weighted moves, sorted. The best one and the one with fewest regions weigh 0."""
        mover, (boxes, region, _) = self._mover, node.state
        if mover.pulling and parts > 1:  # Its plan is found by pushing.
            fence = pi_corral_fence(mover.board, boxes, region)
            options = [option for option in options if option.box & fence]
        related = self._related(node)
        scores: list[_Score] = []
        for option in options:
            weight = 0 if option.box & related else UNRELATED
            scores += yield from self._score(option, weight)
        if not scores:
            return []
        scores.sort()
        advised = scores[0], min(scores, key=lambda it: it[1:])
        moves = []
        for rank, score in enumerate(scores):
            weight = 0 if score in advised else score.box_weight + PER_DOUBLING * rank.bit_length()
            moves.append(weight << MOVE_BITS | score.move)
        return sorted(moves)

    def _related(self, node: TreeNode[PlanState]) -> Bitboard:
        if not node.parent:
            return 0
        board, (boxes, region, _), before = self._mover.board, node.state, node.parent.state
        return board.block_around(boxes ^ before[0]) | board.around(region & ~before[1])

    def _score(self, option: Option, weight: int) -> Steps[list[_Score]]:
        mover, depth = self._mover, self._depth
        was_home, was_deep = option.box & mover.targets != 0, depth[option.box.bit_length()]
        scores = []
        for move, square, side in mover.moves(option):
            onto = (square & mover.targets != 0) - was_home
            regions = mover.regions_after(option, square, side)
            scores.append(
                _Score(onto, regions, was_deep - depth[square.bit_length()], move, weight)
            )
            if mover.spend(4):
                yield mover.progress
        return scores
