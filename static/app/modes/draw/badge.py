"""While drawing: whether the level can be solved, worked out unasked."""

from __future__ import annotations

from app.jobs.pool import Pool
from app.jobs.slot import Query
from app.jobs.solving import Assess
from solver.search import Result, Status

from ...common.kinds import DRAW
from ...common.words import length_of, word
from ...state.session import Session
from ...visit.edits import Edits
from ...visit.solver import SolvePanel, blames_the_reading

SECONDS = 8
LARGEST_BOARD = 300_000


class Badge:
    def __init__(self, pool: Pool, session: Session, edits: Edits, solver: SolvePanel) -> None:
        self._session, self._edits, self._solver = session, edits, solver
        # Nobody asked, so a failure only leaves the answer unknown.
        self._query: Query[Result, Result] = Query(pool, lambda failure: None)

    @property
    def state(self) -> str:
        if self._session.mode != DRAW or self._edits.level.problems:
            return ""
        return self._known.status if self._known else Status.LIMIT

    @property
    def text(self) -> str:
        result = self._known
        if result and result.moves is not None:
            code = "badge_shortest" if result.optimal else "badge_solvable"
            return word(code, length=length_of(result.moves, result.pushes, result.cost))
        if result and blames_the_reading(result):
            return word("unsolvable_as_read")
        return word("badge_unsolvable" if self.state == Status.UNSOLVABLE else "badge_unknown")

    def follow(self) -> None:
        level = self._session.level
        wanted = self.state and not self._edits.is_previewing and len(level.cells) <= LARGEST_BOARD
        self._query.ask(self._session.key if wanted else None, lambda: Assess(level, SECONDS))

    @property
    def _known(self) -> Result | None:
        """Solve may have settled what this was too brief, or the board too large, to find out."""
        if self._edits.is_previewing:
            return None
        results = self._query.reply, self._solver.result_from_start, self._query.update
        settled = [result for result in results if result and result.status is not Status.LIMIT]
        return min(settled, key=lambda result: not result.optimal, default=None)
