"""The report on the drawing, in words and on the board.

Why a level has no solution is told unasked. The rest waits until the report is unfolded.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from app.common.scene import DEAD_INK, MOST_FAULTS_MARKED, SPARE_INK, Scene, inked
from app.common.words import tell, word
from app.jobs.reporting import Analyze
from app.jobs.scope import Scope
from app.visit.visit import Visit
from solver.report.contents import Finding, Report, Topic, with_cells, without_spare_floor
from solver.status import Status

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


class FindingLine(NamedTuple):
    sprite: str
    words: str
    basis: str


class Reporter:
    def __init__(self, visit: Visit, badge: Badge, scope: Scope) -> None:
        self._visit, self._edits, self._badge = visit, visit.edits, badge
        self._notices, self._choices = visit.context.notices, visit.context.choices
        self._query = scope.query(self._analyzing)

    @property
    def causes(self) -> list[FindingLine]:
        return [_line(it) for it in self._findings if it.kind in _CAUSES]

    @property
    def lines(self) -> list[FindingLine]:
        return [_line(it) for it in self._findings if it.kind not in (*_CAUSES, Topic.PROBLEM)]

    @property
    def activity(self) -> str:
        if self._edits.level.problems:
            return word("report_waits")
        return word("reporting") if self._query.running else ""

    @property
    def can_mend(self) -> bool:
        return bool(self._report and self._report.edit)

    @property
    def can_fill(self) -> bool:
        return bool(self._report and self._report.spare_floor)

    def mend(self) -> None:
        if self._report and (edit := self._report.edit):
            self._edits.make(with_cells(self._edits.level, bytearray(edit.level.cells)))

    def fill(self) -> None:
        if report := self._report:
            self._edits.make(without_spare_floor(self._edits.level, report))
            self._notices.say(word("filled", n=len(report.spare_floor)))

    def mark(self, scene: Scene) -> None:
        for finding in self._findings:
            if sprite := _SPRITES.get(finding.kind):
                if sprite in _INKS:
                    scene.ground = _inked(scene.ground, finding.squares, _INKS[sprite])
                if sprite not in _INKS or len(finding.squares) <= MOST_FAULTS_MARKED:
                    marked = *scene.marks.get(sprite, ()), *finding.squares[:MOST_FAULTS_MARKED]
                    scene.marks[sprite] = marked

    def _analyzing(self) -> Analyze | None:
        level = self._visit.board.level
        is_wanted = self._choices.shows_report or self._badge.state == Status.UNSOLVABLE
        is_ready = not (level.problems or self._edits.is_previewing)
        return Analyze(level) if is_wanted and is_ready else None

    @property
    def _report(self) -> Report | None:
        return None if self._edits.is_previewing else self._query.reply or self._query.update

    @property
    def _findings(self) -> list[Finding]:
        findings = self._report.findings if self._report else ()
        return [it for it in findings if self._choices.shows_report or it.kind in _CAUSES]


def _line(finding: Finding) -> FindingLine:
    sprite = _SPRITES.get(finding.kind, "") if finding.squares else ""
    is_certain = finding.basis.code == "basis_proven"  # That goes without saying.
    return FindingLine(sprite, tell(finding.message), "" if is_certain else tell(finding.basis))


_inked = lru_cache(maxsize=2)(inked)
