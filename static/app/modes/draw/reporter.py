"""The report on the drawing, in words and on the board.

Why a level has no solution is told unasked. The rest waits until the report is unfolded.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from app.jobs.pool import Pool
from app.jobs.reporting import Analyze
from app.jobs.slot import Query
from solver.report.contents import Finding, Report, Topic, with_cells, without_spare_floor
from solver.search import Status

from ...common.kinds import DRAW
from ...common.notices import Notices
from ...common.scene import DEAD_INK, MOST_FAULTS_MARKED, SPARE_INK, Scene, inked
from ...common.words import tell, word
from ...state.session import Session
from ...visit.edits import Edits
from .badge import Badge

_CAUSES = Topic.BOXES_AT_FAULT, Topic.UNREACHABLE_GOALS, Topic.EDIT
_SPRITES = {
    Topic.BOXES_AT_FAULT: "fault",
    Topic.UNREACHABLE_GOALS: "fault",
    Topic.EDIT: "mend",
    Topic.IDLE_BOXES: "idle",
    Topic.SPARE_FLOOR: "spare",
    Topic.UNREACHABLE_FLOOR: "spare",
    Topic.DEAD_ENDS: "dead-end",
}
_INKS = {"spare": SPARE_INK, "dead-end": DEAD_INK}
"""These still show where there are too many squares for a sprite on each."""


class Line(NamedTuple):
    sprite: str
    words: str
    basis: str


class Reporter:
    def __init__(
        self, pool: Pool, notices: Notices, session: Session, edits: Edits, badge: Badge
    ) -> None:
        self._notices, self._session, self._edits, self._badge = notices, session, edits, badge
        self._query: Query[Report, Report] = Query(pool, notices.report)
        self.unfolded = False

    @property
    def causes(self) -> list[Line]:
        return [_line(it) for it in self._findings if it.kind in _CAUSES]

    @property
    def lines(self) -> list[Line]:
        return [_line(it) for it in self._findings if it.kind not in (*_CAUSES, Topic.PROBLEM)]

    @property
    def activity(self) -> str:
        if self._edits.level.problems:
            return word("report_waits")
        return word("reporting") * self._query.running

    @property
    def can_mend(self) -> bool:
        return bool(self._report and self._report.edit)

    @property
    def can_fill(self) -> bool:
        return bool(self._report and self._report.spare_floor)

    def mend(self) -> None:
        if self._report and (edit := self._report.edit):
            self._edits.make(with_cells(self._session.level, bytearray(edit.level.cells)))

    def fill(self) -> None:
        if report := self._report:
            self._edits.make(without_spare_floor(self._session.level, report))
            self._notices.say(word("filled", n=len(report.spare_floor)))

    def mark(self, scene: Scene) -> None:
        for finding in self._findings:
            if sprite := _SPRITES.get(finding.kind):
                if sprite in _INKS:
                    scene.ground = _inked(scene.ground, finding.squares, _INKS[sprite])
                if sprite not in _INKS or len(finding.squares) <= MOST_FAULTS_MARKED:
                    marked = *scene.marks.get(sprite, ()), *finding.squares[:MOST_FAULTS_MARKED]
                    scene.marks[sprite] = marked

    def follow(self) -> None:
        session = self._session
        is_wanted = self.unfolded or self._badge.state == Status.UNSOLVABLE
        is_at_rest = session.mode == DRAW and not self._edits.is_previewing
        asks = is_wanted and is_at_rest and not session.level.problems
        self._query.ask(session.key if asks else None, lambda: Analyze(session.level))

    @property
    def _report(self) -> Report | None:
        return None if self._edits.is_previewing else self._query.reply or self._query.update

    @property
    def _findings(self) -> list[Finding]:
        findings = self._report.findings if self._report else ()
        return [it for it in findings if self.unfolded or it.kind in _CAUSES]


def _line(finding: Finding) -> Line:
    sprite = _SPRITES.get(finding.kind, "") if finding.squares else ""
    return Line(sprite, tell(finding.message), tell(finding.basis))


_inked = lru_cache(maxsize=2)(inked)
