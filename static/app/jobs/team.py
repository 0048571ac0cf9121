"""One Solve on several workers: a lead, and helpers once the level has proved hard."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from solver.search import Result
from solver.sokoban.lanes import Lane, LaneReport

from .job import Failure
from .pool import LONG_JOB_SLICES, Pool
from .slot import Slot
from .solving import Help, Solve, SolveProgress


@dataclass
class _Task:
    job: Solve
    done: Callable[[Result], None]
    update: Callable[[SolveProgress], None] | None
    helpers: dict[int, Slot] = field(default_factory=dict)
    """By lane. One that has ended stays here, so that it is not started again."""
    reports: dict[int, LaneReport] = field(default_factory=dict)
    slices: int = 0
    has_lost_a_lead: bool = False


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
        self.cancel()
        self._task = _Task(job._replace(lane=Lane(0, self._pool.most_workers)), done, update)
        self._start_lead(self._task)

    def cancel(self) -> None:
        self._lead.cancel()
        for helper in self._task.helpers.values() if self._task else ():
            helper.cancel()
        self._task = None

    def _start_lead(self, task: _Task) -> None:
        job = task.job._replace(heard=tuple(task.reports.values()))
        done, update = partial(self._finish, task), partial(self._take_progress, task)
        self._lead.start(job, done, update, apart=task.has_lost_a_lead)

    def _finish(self, task: _Task, result: Result) -> None:
        self.cancel()
        task.done(result)

    def _take_progress(self, task: _Task, progress: SolveProgress) -> None:
        task.slices += 1
        if progress.report:
            task.reports[0] = progress.report
            for helper in task.helpers.values():
                helper.tell((progress.report,))
            if task.slices > LONG_JOB_SLICES:
                self._add_helper(task)
        else:
            for number, helper in task.helpers.items():
                helper.cancel()
                self._end_lane(task, number)
        if task.update:
            task.update(progress)

    def _add_helper(self, task: _Task) -> None:
        number = len(task.helpers) + 1
        if number >= task.job.lane.lanes or not self._pool.spare_workers:
            return
        job = task.job._replace(lane=task.job.lane._replace(number=number))
        # The lead does all that a helper does, so a helper's failure is nobody's concern.
        task.helpers[number] = helper = Slot(self._pool, lambda _: self._end_lane(task, number))
        take = partial(self._take_report, task)
        helper.start(Help(job._replace(heard=(task.reports[0],))), take, take, apart=True)

    def _take_report(self, task: _Task, report: LaneReport) -> None:
        task.reports[report.lane] = report
        self._lead.tell(tuple(it for it in task.reports.values() if it.lane != 0))

    def _end_lane(self, task: _Task, number: int) -> None:
        if (report := task.reports.get(number)) and not report.is_last:
            self._take_report(task, report.as_last())

    def _lose_lead(self, failure: Failure) -> None:
        """A new lead takes up what all have found. Only once, as the level may be the cause."""
        task = self._task
        if task and task.helpers and not task.has_lost_a_lead:
            task.has_lost_a_lead = True
            # Its count includes the helpers' nodes, which the new lead will count again.
            task.reports[0] = task.reports[0].as_last()._replace(nodes=0)
            self._start_lead(task)
        else:
            self.cancel()
            self._failed(failure)
