"""Editing a maze in Watch. A finger cannot hover, so on the distance map it points instead."""

from __future__ import annotations

from collections.abc import Callable

from app.common import drawing
from app.common.controls import Gesture
from app.jobs.scope import Scope
from app.modes.draw.controls import EditControls, StrokeGesture
from app.visit.visit import Visit
from solver.level import GOAL, PLAYER, Point


class MapControls(EditControls):
    def __init__(self, visit: Visit, scope: Scope) -> None:
        super().__init__(visit, scope)
        self._choices = visit.context.choices
        self._touched: Point | None = None

    @property
    def pointed_at(self) -> Point | None:
        if self._cursor.point or not (self._touched and self._choices.shows_map):
            return self._cursor.point
        return drawing.nearest(self._edits.level, self._touched)

    def gesture(self, point: Point, touch: bool) -> Gesture:
        level, self._touched = self._edits.level, None
        if not (touch and self._choices.shows_map):
            return super().gesture(point, touch)
        if level.cells[level.square(point)] & (PLAYER | GOAL):
            return StrokeGesture(self.editor, self.editor.pick_up, point, waits=True)
        return _Pointing(self._touch, point)

    def _touch(self, point: Point) -> None:
        self._touched = point


class _Pointing(Gesture):
    def __init__(self, touch: Callable[[Point], None], first: Point) -> None:
        self._touch = touch
        touch(first)

    def drag(self, point: Point, travelled: bool) -> None:
        self._touch(point)
