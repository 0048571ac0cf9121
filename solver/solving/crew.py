"""When a lead's helpers start and end, and who hears what. How reports travel is not its job."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from ..sokoban.lanes import Lane, LaneReport


class Helper(Protocol):
    """A lane that runs elsewhere: in a process, or in a worker of the page."""

    report: LaneReport | None
    """Its latest. Once it has ended or died, this is marked as its last."""

    def tell(self, news: LaneReport) -> None: ...

    def end(self) -> None: ...


StartHelper = Callable[[Lane, LaneReport], Helper | None]
"""Gives None if there is no core for it now."""


class Crew:
    def __init__(self, lanes: int, start: StartHelper) -> None:
        self._lanes, self._start = lanes, start
        # One that has ended stays here, so that its lane is not started again.
        self.helpers: list[Helper] = []

    @property
    def reports(self) -> tuple[LaneReport, ...]:
        """What the lead is to hear."""
        return tuple(helper.report for helper in self.helpers if helper.report)

    def follow(self, news: LaneReport | None, is_hard: bool) -> None:
        """After each of the lead's slices. It has no news once it wants no help."""
        if news is None:
            self.end()
            return
        for helper in self.helpers:
            helper.tell(news)
        number = len(self.helpers) + 1
        if is_hard and number < self._lanes:
            added = self._start(Lane(number, self._lanes), news)
            if added:
                self.helpers.append(added)

    def end(self) -> None:
        for helper in self.helpers:
            helper.end()
