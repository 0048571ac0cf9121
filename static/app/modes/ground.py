"""What is coloured into the floor in Draw and Play: dead squares, or all that a search reached."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from app.jobs.pool import Pool
from app.jobs.slot import Query
from app.jobs.solving import FindDeadSquares, is_small
from solver.level import WALL, Level, Square

from ..common.notices import Notices
from ..common.scene import DEAD_INK, VISITED_INK, ground_of, inked, overlay
from ..state.session import Session
from ..visit.edits import Edits
from ..visit.solver import SolvePanel

if TYPE_CHECKING:
    from app.jobs.watching import DistanceMap, MeasureDistances


class Ground:
    def __init__(
        self, pool: Pool, notices: Notices, session: Session, edits: Edits, solver: SolvePanel
    ) -> None:
        self._session, self._edits, self._solver = session, edits, solver
        self._dead: Query[None, list[Square]] = Query(pool, notices.report)
        self._reached: Query[None, DistanceMap] = Query(pool, notices.report)
        self.shows_dead_squares = False

    def of(self, hide_outside: bool) -> bytes:
        level = self._edits.level
        if self._reached.reply:
            return _with_reached(level, self._reached.reply)
        ground = ground_of(level, hide_outside)
        return inked(ground, self._dead.reply, DEAD_INK) if self._dead.reply else ground

    def follow(self) -> None:
        level, has_boxes = self._edits.level, self._session.kind.has_boxes
        dead = self.shows_dead_squares and has_boxes and _has_free_player(level)
        self._dead.ask(level if dead else None, lambda: FindDeadSquares(level), is_small(level))
        no_path = not has_boxes and self._solver.found_none and not self._edits.is_previewing
        self._reached.ask(level if no_path else None, lambda: _flooding(level))


def _flooding(level: Level) -> MeasureDistances:
    from app.jobs.watching import MeasureDistances

    return MeasureDistances(level, with_costs=False)


def _has_free_player(level: Level) -> bool:
    return len(level.players) == 1 and not level.cells[level.players[0]] & WALL


@lru_cache(maxsize=1)
def _with_reached(level: Level, found: DistanceMap) -> bytes:
    return overlay(level, (found.shades.translate(b"\0" + b"\1" * 255), VISITED_INK))
