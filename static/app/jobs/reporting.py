"""The jobs that report on a level, and on a collection."""

from __future__ import annotations

from collections.abc import Generator
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from solver.level import Level

from .job import SLICE_SECONDS, in_slices

if TYPE_CHECKING:
    from solver.report.contents import Report


class Analyze(NamedTuple):
    """Its updates are the report so far."""

    level: Level

    def run(self) -> Generator[Report | None, None, Report]:
        from solver.report.analysis import analyze

        told, began = None, perf_counter()
        for report in analyze(self.level):
            if perf_counter() - began > SLICE_SECONDS:
                yield None if report is told else report
                told, began = report, perf_counter()
        return report


class Rate(NamedTuple):
    """Gives None if no solution is found."""

    level: Level

    def run(self) -> Generator[None, None, float | None]:
        from solver.report.difficulty import difficulty

        found = None if self.level.problems else (yield from in_slices(difficulty(self.level)))
        return found.score if found else None
