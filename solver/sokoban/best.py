"""The best answer and the highest bound so far. Where they meet, the answer is proven."""

from __future__ import annotations

from ..rules import length
from ..search import Answer, Progress
from .board import Board
from .bounds.pushes import push_parity


class Best:
    """Keeps them in `total`, as its `answer` and `depth`. The unit is "moves" or "pushes"."""

    def __init__(self, board: Board, unit: str, total: Progress) -> None:
        self._unit, self._total = unit, total
        self._parity = push_parity(board) if unit == "pushes" else None
        self.is_settled = False

    @property
    def solution(self) -> str | None:
        return self._total.answer.solution if self._total.answer else None

    @property
    def is_proven(self) -> bool:
        answer = self._total.answer
        return answer is not None and (answer.solution is None or answer.optimal is not None)

    def settle(self, answer: Answer) -> None:
        """Set a final answer: the first shortest in tie order, or the proof that there is none."""
        self._total.answer, self.is_settled = answer, True

    def offer(self, solution: str) -> None:
        best, unit = self.solution, self._unit
        if not self.is_settled and (best is None or length(solution, unit) < length(best, unit)):
            self._total.answer = Answer(solution)
            self._prove()

    def raise_bound(self, bound: int) -> None:
        if bound > self._total.depth:
            odd_one = 0 if self._parity is None else (bound + self._parity) % 2
            self._total.depth = bound + odd_one
            self._prove()

    def _prove(self) -> None:
        solution, unit = self.solution, self._unit
        if solution and not self.is_proven and length(solution, unit)[0] <= self._total.depth:
            self._total.answer = Answer(solution, unit)
