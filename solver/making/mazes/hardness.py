"""How hard a maze is: the forks on its way, and how deep the wrong branches go."""

from __future__ import annotations

from collections.abc import Container
from math import sqrt
from typing import NamedTuple

from ...drawing.thin_view import has_thin_walls, room_at
from ...level import Level
from ...search import Progress, Steps
from .graph import STEPS_PER_YIELD, Neighbours, RoomId, flood, way_to


class Hardness(NamedTuple):
    forks: int
    """The rooms on the shortest way at which a wrong branch begins."""
    depths: tuple[int, ...]
    """For each wrong branch, the steps to its farthest room."""

    @property
    def score(self) -> float:
        """By the root, several wrong branches count for more than one as deep as them all."""
        return sum(map(sqrt, self.depths))


def measure(start: RoomId, exits: Container[RoomId], doors: Neighbours) -> Steps[Hardness | None]:
    """None if there is no way. With loops, a room counts to the branch that reaches it first."""
    parents = yield from flood([start], doors)
    exit = next((room for room in parents if room in exits), None)
    if exit is None:
        return None
    way = set(way_to(exit, parents))
    below = dict.fromkeys(parents, 0)
    forks, depths = set(), []
    # Farthest rooms first, so that a room's depth is known before its parent needs it.
    for done, (room, parent) in enumerate(reversed(parents.items()), 1):
        depth = below[room] + 1
        if room in way or parent == exit:
            pass
        elif parent in way:
            forks.add(parent)
            depths.append(depth)
        elif depth > below[parent]:
            below[parent] = depth
        if done % STEPS_PER_YIELD == 0:
            yield Progress()
    return Hardness(len(forks), tuple(depths))


def measure_level(level: Level) -> Steps[Hardness | None]:
    """In rooms if the maze has thin walls, else in squares. None if it cannot be solved."""
    if level.problems:
        return None
    start, exits, pitch = level.players[0], set(level.goals), 1
    if has_thin_walls(level):
        start, exits, pitch = room_at(level, start), {room_at(level, it) for it in exits}, 2
    walls = level.fenced_walls
    offsets = 1, level.width + 1, -1, -level.width - 1

    def doors(room: RoomId) -> list[RoomId]:
        open_sides = [offset for offset in offsets if not walls[room + offset]]
        return [room + pitch * side for side in open_sides if not walls[room + pitch * side]]

    fenced_exits = set(map(level.fenced_index, exits))
    return (yield from measure(level.fenced_index(start), fenced_exits, doors))
