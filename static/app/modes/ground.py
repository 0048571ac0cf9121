"""What is coloured into the floor in Draw and Play: dead squares, or all that a search reached."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from app.common.scene import DEAD_INK, VISITED_INK, ground_of, inked, overlay
from app.jobs.job import is_small
from app.jobs.scope import Scope
from app.jobs.slot import Query
from app.visit.visit import Visit
from solver.level import WALL, Level, Square

if TYPE_CHECKING:
    from app.jobs.solving import FindDeadSquares
    from app.jobs.watching import DistanceMap, MeasureDistances


class Ground:
    def __init__(self, visit: Visit, scope: Scope) -> None:
        self._visit, self._edits = visit, visit.edits
        self._dead: Query[None, list[Square]] = scope.query(
            self._finding_dead_squares, quick=is_small(visit.edits.level)
        )
        self._reached: Query[None, DistanceMap] = scope.query(self._flooding)

    def of(self, hide_outside: bool) -> bytes:
        level = self._edits.level
        if self._reached.reply:
            return _with_reached(level, self._reached.reply)
        ground = ground_of(level, hide_outside)
        return inked(ground, self._dead.reply, DEAD_INK) if self._dead.reply else ground

    def _finding_dead_squares(self) -> FindDeadSquares | None:
        visit, level = self._visit, self._edits.level
        is_wanted = visit.context.choices.shows_dead_squares and visit.board.kind.has_boxes
        if not (is_wanted and _has_free_player(level)):
            return None
        from app.jobs.solving import FindDeadSquares

        return FindDeadSquares(level)

    def _flooding(self) -> MeasureDistances | None:
        """In a maze without a path, to show where the start is shut in."""
        visit = self._visit
        if visit.board.kind.has_boxes or not visit.solver.found_none or visit.edits.is_previewing:
            return None
        from app.jobs.watching import MeasureDistances

        return MeasureDistances(visit.board.level, with_costs=False)


def _has_free_player(level: Level) -> bool:
    return len(level.players) == 1 and not level.cells[level.players[0]] & WALL


@lru_cache(maxsize=1)
def _with_reached(level: Level, found: DistanceMap) -> bytes:
    return overlay(level, (found.shades.translate(b"\0" + b"\1" * 255), VISITED_INK))
