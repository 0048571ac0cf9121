"""Fill with a maze: the person's walls and route stay, and the rest is carved round them."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from app.common import drawing
from app.common.words import word
from app.jobs.generating import FillWithMaze
from app.jobs.scope import Scope
from app.state.made_mazes import new_seed
from app.visit.visit import Visit
from solver.drawing.thin_view import shows_thin_walls
from solver.level import GOAL, PLAYER, WALL, Level

from .route import Route


class Fill(NamedTuple):
    job: FillWithMaze
    cells: bytes


class Filler:
    def __init__(self, visit: Visit, route: Route, scope: Scope) -> None:
        self._notices, self._edits, self._route = visit.context.notices, visit.edits, route
        self._slot = scope.slot()
        self._last: Fill | None = None
        visit.context.tasks.add(self, scope)
        scope.on_change(lambda: self._edits.level.cells, self.stop)

    @property
    def activity(self) -> str:
        return word("making_maze") if self._slot.running else ""

    @property
    def label(self) -> str:
        return word("label_fill_again" if self._again else "label_fill_with_maze")

    def fill(self) -> None:
        """Straight after a fill, it makes another maze of the same drawing."""
        self._notices.clear()
        if self._again:
            job = self._again._replace(seed=new_seed())
        else:
            level, route = self._edits.level, self._route.squares
            job = FillWithMaze(_to_fill(level), new_seed(), tuple(route) if route[1:] else ())
        self._slot.start(job, lambda filled: self._take(job, filled))

    def stop(self) -> None:
        self._slot.cancel()

    @property
    def _again(self) -> FillWithMaze | None:
        is_untouched = self._last and self._last.cells == self._edits.level.cells
        return self._last.job if self._last and is_untouched and not self._route.squares else None

    def _take(self, job: FillWithMaze, filled: Level) -> None:
        level = self._edits.level
        if filled.cells == level.cells:
            self._notices.say(word("nothing_to_fill"))
            return
        self._route.clear()
        self._last = Fill(job, filled.cells)
        shows_blocks = not shows_thin_walls(level)
        self._edits.make(replace(level, cells=filled.cells, shows_blocks=shows_blocks))


def _to_fill(level: Level) -> Level:
    """A new maze has its ends in its corners. Left there, they would lie outside an outline."""
    from solver.making.mazes.filling import LEAST_OUTLINE

    corners = drawing.blank(level.kind, level.width, level.height)
    floor = level.mask(WALL).count(0)
    if drawing.reached(level).count(1) > (1 - LEAST_OUTLINE) * floor:
        return level
    for flag in PLAYER, GOAL:
        if level.find(flag) == corners.find(flag):
            level = drawing.remove(level, level.find(flag), flag)
    return level
