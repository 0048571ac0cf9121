"""Solving a whole shelf: any solution for each level first, then better ones or longer tries."""

from __future__ import annotations

from enum import Enum, auto

from app.common.kinds import KINDS
from app.common.results import blames_the_reading
from app.common.words import word
from app.jobs.solving import Solve
from app.state.context import Context
from app.state.solutions import Origin, Solution
from app.store import entries
from app.store.entries import Entry
from solver.search import Result
from solver.status import Status

from .shelf_runner import ShelfRunner

FIRST_SECONDS = 3
LONGER = 4


class BoardOutcome(Enum):
    PROVEN = auto()
    SOLVED = auto()
    MISSED = auto()
    UNSOLVABLE = auto()
    MISREAD = auto()
    INVALID = auto()


_REMARKS = {
    BoardOutcome.PROVEN: "remark_proven",
    BoardOutcome.MISSED: "remark_limit",
    BoardOutcome.UNSOLVABLE: "badge_unsolvable",
    BoardOutcome.MISREAD: "unsolvable_as_read",
}


class SolveAll:
    """Only outcomes are kept, by board. Counts follow from the levels that the shelf has now."""

    def __init__(self, context: Context) -> None:
        self._library, self._solutions = context.library, context.solutions
        self.runner = ShelfRunner(context, self._solving, self._take)
        self._outcomes: dict[str, BoardOutcome] = {}
        self._seconds = FIRST_SECONDS
        self._optimize = "none"

    @property
    def can_retry(self) -> bool:
        return not self.runner.running and bool(self._count(BoardOutcome.MISSED, None))

    @property
    def can_improve(self) -> bool:
        return not self.runner.running and bool(self._count(BoardOutcome.SOLVED))

    @property
    def summary(self) -> str:
        solved = self._count(BoardOutcome.SOLVED, BoardOutcome.PROVEN)
        if self.runner.running:
            at, total = self.runner.progress
            return word("solving_all", at=at, total=total, solved=solved)
        total = len(self._library.levels(self.runner.shelf))
        return word(
            "solved_all", solved=solved, total=total, proven=self._count(BoardOutcome.PROVEN)
        )

    def remark(self, entry: Entry) -> str:
        outcome = self._outcomes.get(entry["key"])
        return word(_REMARKS[outcome], seconds=self._seconds) if outcome in _REMARKS else ""

    def start(self, shelf: str) -> None:
        self._seconds, self._outcomes = FIRST_SECONDS, {}
        self._run(shelf, "none", None)

    def retry(self) -> None:
        self._seconds *= LONGER
        self._run(self.runner.shelf, "none", BoardOutcome.MISSED, None)

    def improve(self) -> None:
        self._run(self.runner.shelf, "moves", BoardOutcome.SOLVED)

    def _count(self, *outcomes: BoardOutcome | None) -> int:
        levels = self._library.levels(self.runner.shelf)
        return sum(self._outcomes.get(entry["key"]) in outcomes for entry in levels)

    def _run(self, shelf: str, optimize: str, *outcomes: BoardOutcome | None) -> None:
        """On the boards that have one of these outcomes so far."""
        self._optimize = optimize
        self.runner.start(shelf, lambda board: self._outcomes.get(board) in outcomes)

    def _solving(self, entry: Entry) -> Solve:
        best = self._solutions.best(entry) if KINDS[entry["kind"]].can_shorten else None
        known = best.whole if best else None
        return Solve(entries.to_level(entry), self._optimize, self._seconds, shorten=known)

    def _take(self, board: str, result: Result | None) -> None:
        if result is None:
            self._outcomes.setdefault(board, BoardOutcome.MISSED)
            return
        if result.solution is not None:
            self._solutions.add(board, Solution.found(Origin.SOLVER, result))
        self._outcomes[board] = _outcome_of(result)


def _outcome_of(result: Result) -> BoardOutcome:
    if result.solution is not None:
        return BoardOutcome.PROVEN if result.optimal in ("moves", "cost") else BoardOutcome.SOLVED
    if blames_the_reading(result):
        return BoardOutcome.MISREAD
    outcomes = {Status.LIMIT: BoardOutcome.MISSED, Status.UNSOLVABLE: BoardOutcome.UNSOLVABLE}
    return outcomes.get(result.status, BoardOutcome.INVALID)
