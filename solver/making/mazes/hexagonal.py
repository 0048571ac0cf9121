"""Six-sided rooms that fill a six-sided outline."""

from __future__ import annotations

from math import cos, sin, sqrt, tau

from ...drawing.figures import PaperPoint
from .graph import NOWHERE, RoomId

_STEPS = (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)
"""In axial coordinates, clockwise from the east."""
_CORNERS = [
    (cos(tau * (n - 0.5) / 6) / sqrt(3), sin(tau * (n - 0.5) / 6) / sqrt(3)) for n in range(7)
]
"""From a room's centre. Side n runs from corner n to the next."""


class HexagonalGeometry:
    def __init__(self, across: int) -> None:
        radius = across // 2
        span = range(-radius, radius + 1)
        self._places = [(q, r) for r in span for q in span if abs(q + r) <= radius]
        self._rooms = {place: room for room, place in enumerate(self._places)}
        self.room_count = len(self._places)

    def neighbours(self, room: RoomId) -> list[RoomId]:
        q, r = self._places[room]
        return [self._rooms.get((q + dq, r + dr), NOWHERE) for dq, dr in _STEPS]

    def centre(self, room: RoomId) -> PaperPoint:
        q, r = self._places[room]
        return q + r / 2, r * sqrt(3) / 2

    def wall(self, room: RoomId, side: int) -> list[PaperPoint]:
        x, y = self.centre(room)
        (x1, y1), (x2, y2) = _CORNERS[side : side + 2]
        return [(x + x1, y + y1), (x + (x1 + x2) / 2, y + (y1 + y2) / 2), (x + x2, y + y2)]
