"""The way that a person draws for Fill with a maze. It is no part of the level."""

from __future__ import annotations

from app.common import drawing, rooms
from app.visit.edits import Edits
from solver.drawing.thin_view import shows_thin_walls
from solver.level import WALL, Point, Square

from .pens import posts_between

LONGEST_WOBBLE = 5
"""A route that meets itself after so few squares takes the short cut. Else it stops."""


class Route:
    """It never touches itself or a wall, so that it can always be a maze's only solution."""

    def __init__(self, edits: Edits) -> None:
        self._edits = edits
        self._points: list[Point] = []

    @property
    def squares(self) -> list[Square]:
        """As far as later edits have left it free."""
        level, free = self._edits.level, []
        for point in self._points:
            if not self._is_free(point):
                break
            free.append(level.square(point))
        return free

    def clear(self) -> None:
        self._points = []

    def begin(self, point: Point) -> None:
        """On the route, or beside its end, it goes on from there. Elsewhere a new one begins."""
        del self._points[len(self.squares) :]
        point = self._aim(point)
        if point in self._points:
            del self._points[self._points.index(point) + 1 :]
        elif self._points and _distance(point, self._points[-1]) <= 2:
            self.extend(point)
        else:
            self._points = [point] if self._is_free(point) else []

    def extend(self, point: Point) -> None:
        if not self._points:
            self.begin(point)
            return
        for ahead in self._line_to(self._aim(point)):
            if not self._take(ahead):
                return

    def _aim(self, point: Point) -> Point:
        level = self._edits.level
        point = drawing.nearest(level, point)
        is_end = level.square(point) in (*level.players, *level.goals)
        if is_end or not shows_thin_walls(level):
            return point
        return rooms.nearest_room(level, point, self._points[-1] if self._points else point)

    def _line_to(self, point: Point) -> list[Point]:
        """With thin walls, from room to room."""
        level, head = self._edits.level, self._points[-1]
        corners = [point]
        if shows_thin_walls(level):
            first, last = (
                rooms.nearest_room(level, head, point),
                rooms.nearest_room(level, point, head),
            )
            posts = posts_between(first, last)
            corners = [*((row + 1, column + 1) for row, column in posts), point]
        line = [head]
        for corner in corners:
            line += [*drawing.line(line[-1], corner)][1:]
        return line[1:]

    def _take(self, point: Point) -> bool:
        points = self._points
        if not self._is_free(point):
            return False
        touched = next(at for at, it in enumerate(points) if _distance(it, point) <= 1)
        if len(points) - touched > LONGEST_WOBBLE:
            return False
        if points[touched] == point:
            del points[touched + 1 :]
        else:
            points[touched + 1 :] = [point]
        return True

    def _is_free(self, point: Point) -> bool:
        level = self._edits.level
        is_on_board = point == drawing.nearest(level, point)
        return is_on_board and not level.cells[level.square(point)] & WALL


def _distance(one: Point, other: Point) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
