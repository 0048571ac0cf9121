"""From a hand's unsteady way over the board to the squares that it meant to draw."""

from __future__ import annotations

from itertools import pairwise

from app.common import drawing
from solver.level import Point

Step = tuple[int, int]
"""Down and right."""


class Pen:
    """By itself it marks every square that it passes."""

    def __init__(self, first: Point) -> None:
        self._path = [first]

    @property
    def squares(self) -> list[Point]:
        return self._path

    def move_to(self, point: Point) -> None:
        self._path += [*drawing.line(self._path[-1], point)][1:]


class BlockPen(Pen):
    """Its line is one square wide."""

    def __init__(self, first: Point) -> None:
        super().__init__(first)
        self._ironed: set[tuple[Point, Step]] = set()
        """Each square that took the place of a bump, and the side on which that bump lay."""

    @property
    def squares(self) -> list[Point]:
        """Without those that would make the line thick, as where it runs back beside itself."""
        passed: set[Point] = set()
        kept = []
        for square in self._path:
            if not _completes_block(square, passed):
                kept.append(square)
            passed.add(square)
        return kept

    def move_to(self, point: Point) -> None:
        for square in [*drawing.line(self._path[-1], point)][1:]:
            self._path.append(square)
            self._iron()

    def _iron(self) -> None:
        """Straightens a bump: one step out of a line, a stretch beside it, and one step back.

        The last step is taken to be the one back, and the path is read backwards from there.
        """
        path = self._path
        if len(path) < 4:
            return
        out = _step(path[-1], path[-2])
        back = _step(path[-2], path[-1])
        along = _step(path[-3], path[-2])
        if along in (out, back):
            return
        left_at = len(path) - 3  # Ends at the square where the path left the line.
        while left_at > 0 and _step(path[left_at], path[left_at + 1]) == along:
            left_at -= 1
        if _step(path[left_at], path[left_at + 1]) != out:
            return
        if left_at and _step(path[left_at - 1], path[left_at]) == out:
            return  # The top of an arc.
        bump = path[left_at + 1 : -1]
        if any((square, out) in self._ironed for square in bump):
            return  # The hand has been two squares out, which is no wobble.
        path[left_at:] = drawing.line(path[left_at], path[-1])
        self._ironed.update((square, out) for square in path[left_at:])


class LinePen(Pen):
    """For thin walls. It goes from post to post, once the hand has come that far."""

    def __init__(self, first: Point) -> None:
        super().__init__(first)
        self._post: Point | None = None
        self._heading: Step | None = None
        self._last_wall: list[Point] = []
        """The wall that the hand is on, though it has not reached the post at its end."""

    @property
    def squares(self) -> list[Point]:
        return [it for it in self._path + self._last_wall if not _is_room(it)]

    def move_to(self, point: Point) -> None:
        if not self._post and not self._set_off(point):
            return
        assert self._post
        row, column = self._post
        far = row + int((point[0] - row) / 2) * 2, column + int((point[1] - column) / 2) * 2
        for one, other in pairwise(posts_between(self._post, far)):
            self._path += drawing.line(one, other)
            self._heading = (other[0] - one[0]) // 2, (other[1] - one[1]) // 2
        self._post = far
        goes_on = _step(far, point) == self._heading or not self._heading
        self._last_wall = [point] if goes_on else []

    def _set_off(self, point: Point) -> bool:
        """Finds the first post. It lies on the side to which the hand has moved."""
        first = self._path[0]
        if _is_room(first):
            self._path = [[*drawing.line(first, point)][:2][-1]]
            return point != first and self._set_off(point)
        toward = (
            _sign(point[0] - first[0]) * (first[0] % 2),
            _sign(point[1] - first[1]) * (first[1] % 2),
        )
        post = first[0] + toward[0], first[1] + toward[1]
        if post[0] % 2 or post[1] % 2:
            return False
        self._post, self._heading = post, toward if any(toward) else None
        self._path.append(post)
        return True


def posts_between(first: Point, last: Point) -> list[Point]:
    halved = drawing.line((first[0] // 2, first[1] // 2), (last[0] // 2, last[1] // 2))
    return [(2 * row, 2 * column) for row, column in halved]


def _is_room(point: Point) -> bool:
    return point[0] % 2 == point[1] % 2 == 1


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _step(one: Point, other: Point) -> Step:
    return other[0] - one[0], other[1] - one[1]


def _completes_block(square: Point, passed: set[Point]) -> bool:
    row, column = square
    return any(
        {(other_row, column), (row, other_column), (other_row, other_column)} <= passed
        for other_row in (row - 1, row + 1)
        for other_column in (column - 1, column + 1)
    )
