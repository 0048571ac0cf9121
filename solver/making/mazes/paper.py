"""Mazes whose rooms are not squares. They are no levels: they can be printed, but not played."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from random import Random

from ...drawing.figures import Gap, LineMaze, PaperPoint
from ...messages import Message, Refusal
from ...search import Progress, Steps
from .grading import Doors, Grader
from .graph import NOWHERE, Geometry, RoomGraph, RoomId, far_apart, flood, way_to
from .hexagonal import HexagonalGeometry
from .round import RoundGeometry

GEOMETRIES: dict[str, Callable[[int], Geometry]] = {
    "round": RoundGeometry,
    "hexagonal": HexagonalGeometry,
}
LEAST_ACROSS, MOST_ACROSS = 4, 200
ROOMS_PER_YIELD = 200


def make_paper_maze(
    geometry: str, across: int, seed: int, difficulty: str = "medium"
) -> Steps[LineMaze]:
    """About `across` rooms wide, with its ends in opposite sides of the outer wall."""
    if geometry not in GEOMETRIES:
        raise Refusal(Message("unknown_shape", name=geometry, choices=tuple(GEOMETRIES)))
    if not LEAST_ACROSS <= across <= MOST_ACROSS:
        raise Refusal(Message("paper_maze_size", least=LEAST_ACROSS, most=MOST_ACROSS))
    tiling = GEOMETRIES[geometry](across)
    rooms = range(tiling.room_count)
    neighbours = []
    for room in rooms:
        neighbours.append(tiling.neighbours(room))
        if room % ROOMS_PER_YIELD == 0:
            yield Progress()
    graph = RoomGraph(b"\1" * len(rooms) + b"\0", neighbours.__getitem__)
    rim = {room: tiling.centre(room) for room in rooms if NOWHERE in neighbours[room]}
    start, exit = far_apart(rim)
    doors = yield from Grader(graph, start, exit, None, Random(seed)).of_grade(difficulty)
    return (yield from _in_lines(tiling, graph, doors, start, exit))


def _in_lines(
    tiling: Geometry, graph: RoomGraph, doors: Doors, start: RoomId, exit: RoomId
) -> Steps[LineMaze]:
    def doorway(room: RoomId, other: RoomId) -> PaperPoint:
        wall = tiling.wall(room, graph.neighbours(room).index(other))
        return wall[len(wall) // 2]

    gap_sides = {(end, graph.neighbours(end).index(NOWHERE)) for end in (start, exit)}
    walls = []
    for room in graph.rooms():
        for side, other in enumerate(graph.neighbours(room)):
            # Of the two rooms that share a wall, the later draws it.
            if other < room and other not in doors[room] and (room, side) not in gap_sides:
                walls.append(tiling.wall(room, side))
        if room % ROOMS_PER_YIELD == 0:
            yield Progress()
    way = way_to(exit, (yield from flood([start], doors.__getitem__)))
    answer = [doorway(start, NOWHERE)]
    for room, onward in pairwise([*way, NOWHERE]):
        answer += tiling.centre(room), doorway(room, onward)
    return LineMaze(walls, Gap(answer[0], answer[1]), Gap(answer[-1], answer[-2]), answer)
