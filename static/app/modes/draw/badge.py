"""While drawing: whether the level can be solved, worked out unasked."""

from __future__ import annotations

from app.common.results import blames_the_reading
from app.common.words import length_of, word
from app.jobs.scope import Scope
from app.jobs.solving import Assess
from app.visit.visit import Visit
from solver.search import Result
from solver.status import Status

SECONDS = 8
LARGEST_BOARD = 300_000


class Badge:
    def __init__(self, visit: Visit, scope: Scope) -> None:
        self._visit, self._edits = visit, visit.edits
        # Nobody asked, so a failure only leaves the answer unknown.
        self._query = scope.query(self._assessing, quiet=True)

    @property
    def state(self) -> str:
        if self._edits.level.problems:
            return ""
        return self._known.status if self._known else Status.LIMIT

    @property
    def text(self) -> str:
        result = self._known
        if result and result.moves is not None:
            code = "badge_shortest" if result.optimal else "badge_solvable"
            steps = self._visit.board.steps(result.moves)
            return word(code, length=length_of(steps, result.pushes, result.cost))
        if result and blames_the_reading(result):
            return word("unsolvable_as_read")
        return word("badge_unsolvable" if self.state == Status.UNSOLVABLE else "badge_unknown")

    @property
    def solution(self) -> str:
        return (self._known.solution or "") if self._known else ""

    def _assessing(self) -> Assess | None:
        level = self._visit.board.level
        if level.problems or self._edits.is_previewing or len(level.cells) > LARGEST_BOARD:
            return None
        return Assess(level, SECONDS)

    @property
    def _known(self) -> Result | None:
        """Solve may have settled what this was too brief, or the board too large, to find out."""
        if self._edits.is_previewing:
            return None
        results = self._query.reply, self._visit.solver.result_from_start, self._query.update
        settled = [result for result in results if result and result.status is not Status.LIMIT]
        return min(settled, key=lambda result: not result.optimal, default=None)
