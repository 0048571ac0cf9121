"""A maze before it has a look: rooms, and which of them share a wall."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress, count
from math import dist
from typing import NamedTuple, Protocol

from ...drawing.figures import PaperPoint
from ...search import Progress, Steps

RoomId = int
NOWHERE: RoomId = -1
"""What lies beyond an outer wall."""

Door = tuple[RoomId, RoomId]
"""Two rooms with no wall between them."""

Neighbours = Callable[[RoomId], Sequence[RoomId]]

STEPS_PER_YIELD = 1000


class RoomGraph(NamedTuple):
    is_room: bytes
    """1 for each number that is a room. The last entry is 0, so that it stands for NOWHERE."""
    neighbours: Neighbours
    """What lies beyond each wall of a room. Not all of that need be a room."""

    def rooms(self) -> Iterator[RoomId]:
        return compress(count(), self.is_room)


class Geometry(Protocol):
    """How rooms tile the paper. They are numbered from 0, and about one unit across."""

    room_count: int

    def neighbours(self, room: RoomId) -> Sequence[RoomId]:
        """The room beyond each side, or NOWHERE."""

    def centre(self, room: RoomId) -> PaperPoint: ...

    def wall(self, room: RoomId, side: int) -> list[PaperPoint]:
        """Points along a side. Their number is odd, and the middle one is where a door goes."""


def far_apart(centres: Mapping[RoomId, PaperPoint]) -> tuple[RoomId, RoomId]:
    """A start and an exit among these rooms. The start is the nearer to the top left."""

    def farthest_from(room: RoomId) -> RoomId:
        return max(centres, key=lambda other: dist(centres[room], centres[other]))

    one = farthest_from(next(iter(centres)))
    other = farthest_from(one)
    start, exit = sorted([one, other], key=lambda room: sum(centres[room]))
    return start, exit


def flood(roots: Iterable[RoomId], neighbours: Neighbours) -> Steps[dict[RoomId, RoomId]]:
    """Breadth-first: every room reached, nearest first, with the room that it was reached from."""
    parents = dict.fromkeys(roots, NOWHERE)
    queue = list(parents)
    for done, room in enumerate(queue, 1):
        for other in neighbours(room):
            if other not in parents:
                parents[other] = room
                queue.append(other)
        if done % STEPS_PER_YIELD == 0:
            yield Progress()
    return parents


def way_to(room: RoomId, parents: Mapping[RoomId, RoomId]) -> list[RoomId]:
    """The rooms from a flood's root to this one."""
    way = []
    while room != NOWHERE:
        way.append(room)
        room = parents[room]
    return way[::-1]


def only_rooms(graph: RoomGraph) -> Neighbours:
    is_room, neighbours = graph
    return lambda room: [other for other in neighbours(room) if is_room[other]]


def pieces_of(graph: RoomGraph) -> Steps[list[list[RoomId]]]:
    """The connected components, largest first."""
    seen: set[RoomId] = set()
    pieces = []
    for done, room in enumerate(graph.rooms(), 1):
        if room not in seen:
            piece = yield from flood([room], only_rooms(graph))
            seen.update(piece)
            pieces.append(list(piece))
        if done % STEPS_PER_YIELD == 0:
            yield Progress()
    return sorted(pieces, key=len, reverse=True)
