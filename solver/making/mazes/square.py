"""Square rooms on a level's odd rows and columns. A room's number is its square."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist
from random import Random

from ...drawing.figures import PaperPoint
from ...level import FLOOR, GOAL, PLAYER, WALL, Kind, Level, Square
from ...search import Progress, Steps
from .graph import RoomGraph, RoomId, far_apart, flood

_WALL_UNLESS_ROOM = bytes.maketrans(b"\0\1", bytes([WALL, FLOOR]))


def room_rows(width: int, height: int) -> list[range]:
    return [range(row * width + 1, (row + 1) * width - 1, 2) for row in range(1, height - 1, 2)]


def square_graph(width: int, height: int, rooms: Iterable[RoomId] | None = None) -> RoomGraph:
    """Of the given rooms, or of all that fit."""
    # Two spare rows at the end catch steps off the top and the bottom.
    is_room = bytearray(width * (height + 2))
    if rooms is None:
        for row in room_rows(width, height):
            is_room[row.start : row.stop : 2] = b"\1" * len(row)
    else:
        for room in rooms:
            is_room[room] = 1
    down = 2 * width
    return RoomGraph(bytes(is_room), lambda room: (room + 2, room + down, room - 2, room - down))


class SquareMaze:
    """A level's squares while they are carved. At first every room is closed."""

    def __init__(self, width: int, height: int, rooms: Iterable[RoomId] | None = None) -> None:
        self.width, self.height = width, height
        self.graph = square_graph(width, height, rooms)
        self.rows = room_rows(width, height)
        self.start, self.exit = self.rows[0][0], self.rows[-1][-1]
        self.cells = bytearray(self.graph.is_room[: width * height].translate(_WALL_UNLESS_ROOM))
        self._gaps = {self.start: self.start - width, self.exit: self.exit + width}
        """For each end, the square of its outer wall."""

    def move_ends_to_rim(self) -> Steps[None]:
        """For a shape, which may lack the corners. The edge of a hole is not its rim."""
        width, is_room = self.width, self.graph.is_room
        columns, rows = len(self.rows[0]), len(self.rows)
        # Flood the space around the shape, on a lattice with a margin of one room.
        stride = columns + 2
        inside = {
            (y + 1) * stride + x + 1: room
            for y, row in enumerate(self.rows)
            for x, room in enumerate(row)
            if is_room[room]
        }
        sides = {-stride: -width, stride: width, -1: -1, 1: 1}

        def onward(place: int) -> list[int]:
            around = (place + side for side in sides)
            return [it for it in around if 0 <= it < stride * (rows + 2) and it not in inside]

        outside = yield from flood([0], onward)
        outer_walls: dict[RoomId, list[Square]] = {}
        for place, room in inside.items():
            for side, offset in sides.items():
                if place + side in outside:
                    outer_walls.setdefault(room, []).append(room + offset)
        self.start, self.exit = far_apart({room: self._spot(room) for room in outer_walls})
        # Each gap faces away from the other end, where there is space for its arrow.
        self._gaps = {
            self.start: self._farthest(outer_walls[self.start], self.exit),
            self.exit: self._farthest(outer_walls[self.exit], self.start),
        }

    def open_door(self, room: RoomId, other: RoomId) -> None:
        self.cells[(room + other) // 2] = FLOOR

    def open_loops(self, share: float, random: Random) -> Steps[None]:
        """Opens about this share of the walls that still stand between rooms."""
        is_room = self.graph.is_room
        for row in self.rows if share else ():
            for offset in 2, 2 * self.width:
                for room in row:
                    if is_room[room] and is_room[room + offset] and random.random() < share:
                        self.open_door(room, room + offset)
            yield Progress()

    def to_level(self, title: str, gaps: bool = False) -> Level:
        """With `gaps`, the ends lie in the outer wall."""
        ends: list[Square] = [self._gaps[it] if gaps else it for it in (self.start, self.exit)]
        cells = self.cells.copy()
        cells[ends[0]], cells[ends[1]] = PLAYER, GOAL
        return Level(Kind.MAZE, self.width, self.height, bytes(cells), title)

    def _farthest(self, squares: list[Square], origin: Square) -> Square:
        return max(squares, key=lambda square: dist(self._spot(square), self._spot(origin)))

    def _spot(self, square: Square) -> PaperPoint:
        return square % self.width, square // self.width
