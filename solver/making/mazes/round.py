"""Rings of rooms round one in the middle. A ring has twice the rooms of the last if they fit."""

from __future__ import annotations

from math import ceil, cos, sin, tau

from ...drawing.figures import PaperPoint
from .graph import NOWHERE, RoomId

WIDEST_ROOM = 1.5
"""Along its inner wall."""


class RoundGeometry:
    """Ring n lies between the radii n and n + 1. A room's sides: outward, then in, left, right."""

    def __init__(self, across: int) -> None:
        self._counts = [1, 6]
        for ring in range(2, across // 2):
            count = self._counts[-1]
            self._counts.append(2 * count if tau * ring / count > WIDEST_ROOM else count)
        self._places = [
            (ring, at) for ring, count in enumerate(self._counts) for at in range(count)
        ]
        self._firsts = [room for room, (_, at) in enumerate(self._places) if at == 0]
        self.room_count = len(self._places)

    def neighbours(self, room: RoomId) -> list[RoomId]:
        ring, at = self._places[room]
        count, first, split = self._counts[ring], self._firsts[ring], self._split(ring)
        if ring + 1 < len(self._counts):
            outward = [self._firsts[ring + 1] + at * split + part for part in range(split)]
        else:
            outward = [NOWHERE]
        if ring == 0:
            return outward
        inward = self._firsts[ring - 1] + at // self._split(ring - 1)
        return [*outward, inward, first + (at - 1) % count, first + (at + 1) % count]

    def centre(self, room: RoomId) -> PaperPoint:
        ring, at = self._places[room]
        return self._spot(ring, ring + 0.5, at + 0.5) if ring else (0, 0)

    def wall(self, room: RoomId, side: int) -> list[PaperPoint]:
        ring, at = self._places[room]
        split = self._split(ring)
        if side < split:
            return self._arc(ring, ring + 1, at + side / split, 1 / split)
        if side == split:
            return self._arc(ring, ring, at, 1)
        edge = at if side == split + 1 else at + 1
        return [self._spot(ring, ring + part, edge) for part in (0, 0.5, 1)]

    def _split(self, ring: int) -> int:
        """How many rooms of the next ring border on one of this."""
        is_last = ring + 1 == len(self._counts)
        return 1 if is_last else self._counts[ring + 1] // self._counts[ring]

    def _arc(self, ring: int, radius: int, first: float, length: float) -> list[PaperPoint]:
        pieces = 2 * ceil(4 / radius)
        return [self._spot(ring, radius, first + length * n / pieces) for n in range(pieces + 1)]

    def _spot(self, ring: int, radius: float, at: float) -> PaperPoint:
        """`at` counts the ring's rooms, clockwise from the top."""
        angle = tau * at / self._counts[ring]
        return radius * sin(angle), -radius * cos(angle)
