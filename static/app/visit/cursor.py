"""The square that is pointed at: by the keys, a mouse, or a finger."""

from __future__ import annotations

from app.common import drawing
from solver.level import Point

from .edits import Edits


class Cursor:
    def __init__(self, edits: Edits) -> None:
        self._edits = edits
        self._at: Point = (0, 0)
        self.hover: Point | None = None
        self.follows_keys = False

    @property
    def at(self) -> Point:
        """The last square that was clicked, or that the keys went to."""
        return drawing.nearest(self._edits.level, self._at)

    @at.setter
    def at(self, point: Point) -> None:
        self._at = drawing.nearest(self._edits.level, point)

    @property
    def point(self) -> Point | None:
        if self.follows_keys:
            return self.at
        return self.hover and drawing.nearest(self._edits.level, self.hover)
