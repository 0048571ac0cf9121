"""Changes to a maze with thin walls, which keep its posts. See `solver/drawing/thin_view.py`."""

from __future__ import annotations

from dataclasses import replace

from solver.drawing.thin_view import way_in
from solver.level import FLOOR, GOAL, PLAYER, WALL, Level, Point, Square

from . import drawing


def with_posts(level: Level) -> Level:
    """With the spare line of wall that a side of even length needs. An end steps off a post."""
    width, cells = level.width, bytearray(level.cells)
    for first in range(0, len(cells), 2 * width):
        cells[first : first + width : 2] = bytes([WALL]) * ((width + 1) // 2)
    if width % 2 == 0:
        cells[width - 1 :: width] = bytes([WALL]) * level.height
    if level.height % 2 == 0:
        cells[-width:] = bytes([WALL]) * width
    for square in *level.players, *level.goals:
        if cells[square] == WALL:
            room = level.square(nearest_room(level, divmod(square, width)))
            cells[room] = cells[room] & ~WALL | level.cells[square] & (PLAYER | GOAL)
    return replace(level, cells=bytes(cells))


def resize(level: Level, width: int, height: int) -> Level:
    """The outer wall moves. An end in a gap of it steps inside, so as not to be left behind."""
    for square in *level.players, *level.goals:
        row, column = divmod(square, level.width)
        if row == level.height - 1 or column == level.width - 1:
            cells = bytearray(level.cells)
            room = level.square(nearest_room(level, (row, column)))
            cells[room], cells[square] = cells[room] & ~WALL | cells[square], WALL
            level = replace(level, cells=bytes(cells))
    return with_posts(drawing.resize(level, width, height))


def nearest_room(level: Level, point: Point, toward: Point = (0, 0)) -> Point:
    """A wall lies between two rooms, and a post between four: the one nearest to `toward`."""

    def along(at: int, other: int, side: int) -> int:
        line = at if at % 2 else at + (1 if other > at else -1)
        return max(1, min(line, (side - 3) | 1))

    return along(point[0], toward[0], level.height), along(point[1], toward[1], level.width)


def nearest_post(level: Level, point: Point) -> Point:
    row, column = drawing.nearest(level, point)
    return row - row % 2, column - column % 2


def place_for_end(level: Level, point: Point) -> Point:
    """A room, or a piece of the outer wall, in which the end makes a gap."""
    is_wall = point[0] % 2 != point[1] % 2
    if is_wall and way_in(level, level.square(point)):
        return point
    return nearest_room(level, point)


def without_ends(level: Level, squares: list[Square], flag: int) -> Level:
    """A gap closes behind the end that leaves it."""
    cells = bytearray(drawing.remove(level, squares, flag).cells)
    for square in squares:
        if cells[square] == FLOOR and way_in(level, square):
            cells[square] = WALL
    return replace(level, cells=bytes(cells))
