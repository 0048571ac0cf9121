"""Mouse, pen and fingers on the board, all as pointers. Positions are in canvas pixels."""

from __future__ import annotations

import math
from dataclasses import dataclass

from app.common import drawing
from app.common.controls import Controls, Gesture
from app.visit.visit import Visit
from solver.level import Point

TAP_SLOP = 18
"""In CSS pixels. A pointer that travels further is dragging or swiping."""
SLIP = 6
"""Until a pointer has moved further, it counts as being where it went down."""


@dataclass
class Pointer:
    start: tuple[float, float]
    now: tuple[float, float]
    gesture: Gesture | None
    """None pans and zooms."""
    has_slipped: bool = False

    @property
    def direction(self) -> str:
        right, down = self.now[0] - self.start[0], self.now[1] - self.start[1]
        if abs(right) > abs(down):
            return "r" if right > 0 else "l"
        return "d" if down > 0 else "u"


class Pointers:
    def __init__(self, visit: Visit, controls: Controls) -> None:
        self._edits, self._viewport, self._cursor = visit.edits, visit.viewport, visit.cursor
        self._controls = controls
        self._down: dict[int, Pointer] = {}

    def press(
        self, pointer: int, x: float, y: float, pans: bool = False, touch: bool = False
    ) -> None:
        self._cursor.follows_keys, level = False, self._edits.level
        if sorted(self._viewport.board) != sorted((level.width, level.height)):
            return  # This very click ended the typing of a size: it aimed at the old board.
        if self._down:
            # A second finger means zoom and pan: the first one's mark was not meant.
            self._cancel_gestures()
            pans = True
        gesture = None if pans else self._gesture_at(self._point_at(x, y), touch)
        self._down[pointer] = Pointer((x, y), (x, y), gesture)

    def move(self, pointer: int, x: float, y: float) -> None:
        viewport, point = self._viewport, self._point_at(x, y)
        self._cursor.hover = point if point == self._square_at(x, y) else None
        if not (held := self._down.get(pointer)):
            return
        if not held.has_slipped and math.dist(held.start, (x, y)) <= SLIP * viewport.ratio:
            return
        before, held.now, held.has_slipped = held.now, (x, y), True
        if not held.gesture:
            self._pan(held, before)
        elif held.gesture.pans_when_zoomed and viewport.zoomed and self._travelled(held):
            held.gesture = None
        else:
            held.gesture.drag(point, self._travelled(held))

    def release(self, pointer: int) -> None:
        if (held := self._down.pop(pointer, None)) and held.gesture:
            swipe = self._viewport.moves_on_board(held.direction) if self._travelled(held) else ""
            held.gesture.release(self._square_at(*held.now), swipe)

    def cancel(self, pointer: int) -> None:
        self._cancel_gestures()
        self._down.pop(pointer, None)

    def leave(self) -> None:
        self._cursor.hover = None

    def _gesture_at(self, point: Point, touch: bool) -> Gesture:
        if point == drawing.nearest(self._edits.level, point):
            return self._controls.gesture(point, touch)
        return self._controls.gesture_beside_board(point)

    def _point_at(self, x: float, y: float) -> Point:
        return self._viewport.on_board(self._viewport.point_at(x, y))

    def _square_at(self, x: float, y: float) -> Point:
        return drawing.nearest(self._edits.level, self._point_at(x, y))

    def _pan(self, held: Pointer, before: tuple[float, float]) -> None:
        (x, y), fingers = held.now, len(self._down)
        self._viewport.pan((x - before[0]) / fingers, (y - before[1]) / fingers)
        for other in self._down.values():
            if other is not held and (gap := math.dist(before, other.now)):
                middle = (x + other.now[0]) / 2, (y + other.now[1]) / 2
                self._viewport.zoom(math.dist(held.now, other.now) / gap, *middle)

    def _cancel_gestures(self) -> None:
        for held in self._down.values():
            if held.gesture:
                held.gesture.cancel()
            held.gesture = None

    def _travelled(self, held: Pointer) -> bool:
        return math.dist(held.start, held.now) > TAP_SLOP * self._viewport.ratio
