"""Weighs the moves by which a plan takes a box aside, when none can leave the board."""

from __future__ import annotations

from typing import NamedTuple

from ...search import Steps
from ..board import Bitboard
from ..pi_corrals import pi_corral_fence
from .cells import Node
from .mover import MOVE_BITS, Mover, Option
from .sinks import State

PER_DOUBLING = 3
"""The weight for each doubling of a move's rank."""
UNRELATED = 8
"""For a box that the last move has neither come near nor brought within reach."""


class _Score(NamedTuple):
    """Less is better in each, and the first counts most."""

    onto_targets: int
    regions: int
    nearer: int
    """To the targets, which the boxes should spread out from."""
    move: int
    box_weight: int


class Parking:
    def __init__(self, mover: Mover, depth: bytearray) -> None:
        """`depth` has the distances to the targets."""
        self._mover, self._depth = mover, depth

    def moves(self, node: Node[State], options: list[Option], parts: int) -> Steps[list[int]]:
        """Lightest first. The best move and the one that leaves fewest regions weigh nothing."""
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
        return sorted(
            (0 if it in advised else it.box_weight + PER_DOUBLING * rank.bit_length()) << MOVE_BITS
            | it.move
            for rank, it in enumerate(scores)
        )

    def _related(self, node: Node[State]) -> Bitboard:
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
