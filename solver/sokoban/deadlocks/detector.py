"""All deadlock tests, cheapest first. None ever rejects a solvable position."""

from __future__ import annotations

from ..board import Bitboard, Board
from .corrals import Corrals
from .freeze import Freeze, cannot_be_pulled_home
from .matching import Matching


class Deadlocks:
    def __init__(self, board: Board, pulling: bool = False) -> None:
        self._board, self._pulling = board, pulling
        self.freeze = Freeze(board)
        self._matching = Matching(board, pulling)
        self._corrals = Corrals(board)

    @property
    def work(self) -> int:
        return self._matching.work + self._corrals.work

    @property
    def memory(self) -> int:
        return self._matching.memory + self._corrals.memory

    def is_dead(self, boxes: Bitboard, region: Bitboard) -> bool:
        if self._pulling:
            return cannot_be_pulled_home(self._board, boxes) or self._matching.is_dead(
                boxes, region
            )
        frozen = self.freeze.frozen(boxes)
        return (
            frozen & ~self._board.goals != 0
            or self._matching.is_dead(boxes, region, frozen)
            or self._corrals.dead_fence(boxes, region) != 0
        )

    def is_jammed(self, boxes: Bitboard, region: Bitboard) -> bool:
        """`is_dead` without the matching test, for positions with fewer boxes than goals."""
        if self._pulling:
            return cannot_be_pulled_home(self._board, boxes)
        return self.freeze.is_dead(boxes) or self._corrals.dead_fence(boxes, region) != 0
