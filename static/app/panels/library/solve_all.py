"""Solving a whole shelf: any solution for each level first, then better ones or longer tries."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from app.jobs.job import Failure
from app.jobs.pool import LONG_JOB_SLICES, Pool
from app.jobs.slot import Slot
from app.jobs.solving import Progress, Solve
from solver.search import Result, Status

from ...common.kinds import KINDS
from ...common.notices import Notices
from ...common.words import word
from ...state.library import Library
from ...state.solutions import Origin, Solution, Solutions
from ...store import entries
from ...store.entries import Entry
from ...visit.solver import blames_the_reading

FIRST_SECONDS = 3
LONGER = 4


class Outcome(Enum):
    PROVEN = auto()
    SOLVED = auto()
    MISSED = auto()
    UNSOLVABLE = auto()
    MISREAD = auto()
    INVALID = auto()


class SolveAll:
    """Only outcomes are kept, by board. Counts follow from the levels that the shelf has now."""

    def __init__(
        self, pool: Pool, notices: Notices, library: Library, solutions: Solutions
    ) -> None:
        self._notices, self._library, self._solutions = notices, library, solutions
        self._pool = pool
        self.shelf = ""
        self._outcomes: dict[str, Outcome] = {}
        self._round: set[str] = set()
        self._waiting: dict[str, Entry] = {}
        """The boards of this round that have no outcome yet, those under way too."""
        self._under_way: dict[str, Slot] = {}
        self._lost: set[str] = set()
        self._slices = 0
        self._seconds = FIRST_SECONDS
        self._optimize = "none"
        self._counted: tuple[object, Counter[object]] = None, Counter()

    @property
    def running(self) -> bool:
        return bool(self._under_way)

    @property
    def can_retry(self) -> bool:
        return not self.running and bool(self._counts[Outcome.MISSED] or self._counts[None])

    @property
    def can_improve(self) -> bool:
        return not self.running and bool(self._counts[Outcome.SOLVED])

    @property
    def summary(self) -> str:
        counts = self._counts
        solved = counts[Outcome.SOLVED] + counts[Outcome.PROVEN]
        if self.running:
            total = counts["in round"]
            at = min(total, total - counts["waiting"] + 1)
            return word("solving_all", at=at, total=total, solved=solved)
        total = len(self._library.levels(self.shelf))
        return word("solved_all", solved=solved, total=total, proven=counts[Outcome.PROVEN])

    def remark(self, entry: Entry) -> str:
        remarks = {
            Outcome.PROVEN: "remark_proven",
            Outcome.MISSED: "remark_limit",
            Outcome.UNSOLVABLE: "badge_unsolvable",
            Outcome.MISREAD: "unsolvable_as_read",
        }
        outcome = self._outcomes.get(entry["key"])
        return word(remarks[outcome], seconds=self._seconds) if outcome in remarks else ""

    def start(self, shelf: str) -> None:
        self.shelf, self._seconds, self._outcomes = shelf, FIRST_SECONDS, {}
        self._run("none", lambda outcome: True)

    def retry(self) -> None:
        self._seconds *= LONGER
        self._run("none", lambda outcome: outcome in (Outcome.MISSED, None))

    def improve(self) -> None:
        self._run("moves", lambda outcome: outcome is Outcome.SOLVED)

    def stop(self) -> None:
        for slot in self._under_way.values():
            slot.cancel()
        self._waiting, self._under_way = {}, {}

    @property
    def _counts(self) -> Counter[object]:
        levels = self._library.levels(self.shelf)
        state = levels, self._round, len(self._waiting)
        if state != self._counted[0]:
            boards = [entry["key"] for entry in levels]
            counts: Counter[object] = Counter(map(self._outcomes.get, boards))
            counts["in round"] = sum(map(self._round.__contains__, boards))
            counts["waiting"] = sum(map(self._waiting.__contains__, boards))
            self._counted = state, counts
        return self._counted[1]

    def _run(self, optimize: str, wanted: Callable[[Outcome | None], bool]) -> None:
        self.stop()
        self._lost, self._slices = set(), 0
        levels = self._library.levels(self.shelf)
        self._waiting = {it["key"]: it for it in levels if wanted(self._outcomes.get(it["key"]))}
        self._round, self._optimize = set(self._waiting), optimize
        self._counted = None, Counter()
        self._next()

    def _next(self) -> None:
        """One level at a time, until the round has taken long enough to be worth more workers."""
        is_long = self._slices > LONG_JOB_SLICES
        while not self._under_way or (is_long and self._pool.spare_workers):
            board = next((it for it in self._waiting if it not in self._under_way), None)
            if board is None:
                return
            if board in self._library.shelf(self.shelf).boards:
                self._start_level(board, apart=is_long)
            else:
                del self._waiting[board]

    def _start_level(self, board: str, apart: bool) -> None:
        entry = self._waiting[board]
        best = self._solutions.best(entry) if KINDS[entry["kind"]].can_shorten else None
        level, known = entries.to_level(entry), best.whole if best else None
        job = Solve(level, self._optimize, self._seconds, shorten=known)
        slot = self._under_way[board] = Slot(self._pool, partial(self._lose_level, board))
        slot.start(job, partial(self._take, board), self._count_slice, apart=apart)

    def _count_slice(self, progress: Progress) -> None:
        self._slices += 1
        self._next()

    def _take(self, board: str, result: Result) -> None:
        if result.solution is not None:
            self._solutions.add(board, Solution.found(Origin.SOLVER, result))
            outcome = Outcome.PROVEN if result.optimal in ("moves", "cost") else Outcome.SOLVED
        elif blames_the_reading(result):
            outcome = Outcome.MISREAD
        else:
            outcomes = {Status.LIMIT: Outcome.MISSED, Status.UNSOLVABLE: Outcome.UNSOLVABLE}
            outcome = outcomes.get(result.status, Outcome.INVALID)
        self._finish_level(board, outcome)

    def _lose_level(self, board: str, failure: Failure) -> None:
        """A level whose worker dies has one more try. After that it is the likely cause."""
        if board in self._lost:
            self._notices.report(failure)
            self._finish_level(board, self._outcomes.get(board, Outcome.MISSED))
        else:
            self._lost.add(board)
            del self._under_way[board]
            self._next()

    def _finish_level(self, board: str, outcome: Outcome) -> None:
        del self._waiting[board], self._under_way[board]
        self._outcomes[board] = outcome
        self._next()
