"""One Solve on several workers: a lead, and helpers once the level has proved hard."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from .job import Failure
from .pool import LONG_JOB_SLICES, Pool
from .slot import Slot

if TYPE_CHECKING:
    from solver.search import Result
    from solver.sokoban.lanes import Lane, LaneReport
    from solver.solving.crew import Crew

    from .solving import Solve, SolveProgress


@dataclass
class _Task:
    job: Solve
    done: Callable[[Result], None]
    update: Callable[[SolveProgress], None] | None
    crew: Crew
    lead_report: LaneReport | None = None
    slices: int = 0
    has_lost_a_lead: bool = False


class _HelpingWorker:
    def __init__(self, pool: Pool, job: Solve, reported: Callable[[], None]) -> None:
        from .solving import Help

        self.report: LaneReport | None = None
        self._reported = reported
        # The lead does all that a helper does, so a helper's failure is nobody's concern.
        self._slot = Slot(pool, lambda _: self.end())
        self._slot.start(Help(job), self._take, self._take, apart=True)

    def tell(self, news: LaneReport) -> None:
        self._slot.tell((news,))

    def end(self) -> None:
        self._slot.cancel()
        if self.report and not self.report.is_last:
            self._take(self.report.as_last())

    def _take(self, report: LaneReport) -> None:
        self.report = report
        self._reported()


class Team:
    """Used like a `Slot`. Workers cannot call each other, so their reports pass through here."""

    def __init__(self, pool: Pool, failed: Callable[[Failure], None]) -> None:
        self._pool, self._failed = pool, failed
        self._lead = Slot(pool, self._lose_lead)
        self._task: _Task | None = None

    @property
    def running(self) -> bool:
        return self._lead.running

    def start(
        self,
        job: Solve,
        done: Callable[[Result], None],
        update: Callable[[SolveProgress], None] | None = None,
    ) -> None:
        from solver.sokoban.lanes import Lane
        from solver.solving.crew import Crew

        self.cancel()
        job = job._replace(lane=Lane(0, self._pool.most_workers))
        crew = Crew(job.lane.lanes, partial(self._start_helper, job))
        self._task = _Task(job, done, update, crew)
        self._start_lead(self._task)

    def cancel(self) -> None:
        self._lead.cancel()
        if self._task:
            self._task.crew.end()
        self._task = None

    def _start_lead(self, task: _Task) -> None:
        former_lead = (task.lead_report,) if task.lead_report else ()
        job = task.job._replace(heard=former_lead + task.crew.reports)
        done, update = partial(self._finish, task), partial(self._take_progress, task)
        self._lead.start(job, done, update, apart=task.has_lost_a_lead)

    def _finish(self, task: _Task, result: Result) -> None:
        self.cancel()
        task.done(result)

    def _take_progress(self, task: _Task, progress: SolveProgress) -> None:
        task.slices += 1
        task.lead_report = progress.report or task.lead_report
        task.crew.follow(progress.report, is_hard=task.slices > LONG_JOB_SLICES)
        if task.update:
            task.update(progress)

    def _start_helper(self, job: Solve, lane: Lane, news: LaneReport) -> _HelpingWorker | None:
        if not self._pool.spare_workers:
            return None
        return _HelpingWorker(self._pool, job._replace(lane=lane, heard=(news,)), self._tell_lead)

    def _tell_lead(self) -> None:
        if self._task:
            self._lead.tell(self._task.crew.reports)

    def _lose_lead(self, failure: Failure) -> None:
        """A new lead takes up what all have found. Only once, as the level may be the cause."""
        task = self._task
        if task and task.lead_report and task.crew.helpers and not task.has_lost_a_lead:
            task.has_lost_a_lead = True
            # Its count includes the helpers' nodes, which the new lead will count again.
            task.lead_report = task.lead_report.as_last()._replace(nodes=0)
            self._start_lead(task)
        else:
            self.cancel()
            self._failed(failure)
