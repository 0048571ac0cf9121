"""From a black and white mask to one connected set of rooms."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import ceil

from ...messages import Message, Refusal
from ...search import Progress, Steps
from .graph import NOWHERE, STEPS_PER_YIELD, RoomId, pieces_of, way_to
from .square import room_rows, square_graph

LEAST_COVER = 0.45
"""The share of a room that must be ink."""
LEAST_PIECE = 3
"""Fewer rooms than this, apart from the rest, are a speck."""


@dataclass(frozen=True)
class Silhouette:
    width: int
    ink: bytes
    """A byte for each pixel, row by row: 0 outside the shape, anything else inside."""
    name: str = "shaped"
    """For the maze's title."""
    least_scale: float = 0
    """With fewer rooms to a pixel than this, the shape could not be recognised."""

    def __post_init__(self) -> None:
        if self.width < 1 or len(self.ink) % self.width:
            raise ValueError(f"{len(self.ink)} pixels do not make rows of {self.width}.")

    @property
    def height(self) -> int:
        return len(self.ink) // self.width

    def rows(self) -> list[bytes]:
        return [self.ink[at : at + self.width] for at in range(0, len(self.ink), self.width)]

    def cropped(self) -> Silhouette:
        """Without its empty margins."""
        rows = self.rows()
        inked = [number for number, row in enumerate(rows) if row.strip(b"\0")]
        if not inked:
            raise Refusal(Message("empty_shape"))
        rows = rows[inked[0] : inked[-1] + 1]
        left = self.width - max(len(row.lstrip(b"\0")) for row in rows)
        right = max(len(row.rstrip(b"\0")) for row in rows)
        return replace(self, width=right - left, ink=b"".join(row[left:right] for row in rows))


def rooms_in(shape: Silhouette, width: int, height: int) -> Steps[list[RoomId]]:
    """The rooms of a level of this size that the shape covers, with bridges between its pieces."""
    covered = yield from _covered_rooms(shape, width, height)
    pieces = yield from pieces_of(square_graph(width, height, covered))
    pieces = [piece for piece in pieces if len(piece) >= LEAST_PIECE]
    if not pieces:
        raise Refusal(Message("shape_too_thin"))
    bridges = yield from _bridges(pieces, width, height)
    return [room for piece in (*pieces, bridges) for room in piece]


def _covered_rooms(shape: Silhouette, width: int, height: int) -> Steps[list[RoomId]]:
    """The shape is made as large as fits, keeps its proportions, and is centred."""
    lattice = room_rows(width, height)
    scale = min(len(lattice[0]) / shape.width, len(lattice) / shape.height)
    if scale < shape.least_scale:
        across, down = (2 * ceil(it * shape.least_scale) + 1 for it in (shape.width, shape.height))
        raise Refusal(Message("shape_needs_room", width=across, height=down))
    columns = _spans(shape.width, scale, len(lattice[0]))
    pixel_rows = shape.rows()
    covered = []
    for row, (top, bottom) in _spans(shape.height, scale, len(lattice)).items():
        band = pixel_rows[top:bottom]
        for column, (left, right) in columns.items():
            blank = sum(pixels.count(0, left, right) for pixels in band)
            if 1 - blank / (len(band) * (right - left)) >= LEAST_COVER:
                covered.append(lattice[row][column])
        yield Progress()
    return covered


def _spans(pixels: int, scale: float, rooms: int) -> dict[int, tuple[int, int]]:
    """Along one axis: each room that the shape lies over, its first pixel, and the one past it."""
    used = max(1, round(pixels * scale))
    margin = (rooms - used) // 2
    spans = {}
    for room in range(used):
        first = room * pixels // used
        spans[margin + room] = first, max(first + 1, (room + 1) * pixels // used)
    return spans


def _bridges(pieces: list[list[RoomId]], width: int, height: int) -> Steps[list[RoomId]]:
    """All pieces spread at once. Where two first meet, the rooms between them become a bridge."""
    is_room, neighbours = square_graph(width, height)
    owners = {room: number for number, piece in enumerate(pieces) for room in piece}
    parents = dict.fromkeys(owners, NOWHERE)
    # For each piece, all that it is connected to. Connected pieces share one set.
    joined = [{number} for number in range(len(pieces))]
    bridges: list[RoomId] = []
    queue = sorted(owners, reverse=True)  # From the bottom, so that letters join at their feet.
    for done, room in enumerate(queue, 1):
        if len(joined[0]) == len(pieces):
            break
        for other in neighbours(room):
            if not is_room[other]:
                continue
            if other not in owners:
                owners[other], parents[other] = owners[room], room
                queue.append(other)
            elif owners[other] not in joined[owners[room]]:
                bridges += way_to(room, parents) + way_to(other, parents)
                smaller, larger = sorted([joined[owners[room]], joined[owners[other]]], key=len)
                larger |= smaller
                for number in smaller:
                    joined[number] = larger
        if done % STEPS_PER_YIELD == 0:
            yield Progress()
    return bridges
