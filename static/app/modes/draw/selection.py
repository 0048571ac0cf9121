"""A selected part of the board. Once moved or pasted, it floats over what it covers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from app.common import drawing
from app.common.drawing import Area
from app.common.words import word
from app.visit.visit import Visit
from solver.level import Level, Point


class Floating(NamedTuple):
    piece: Level
    under: Level
    """The board without the piece."""
    laid: bytes = b""
    """The cells with the piece in its place. After any other edit, it floats no more."""


class Selection:
    def __init__(self, visit: Visit) -> None:
        self._notices, self._choices = visit.context.notices, visit.context.choices
        self._edits = visit.edits
        self._area: Area | None = None
        """A pasted part may hang over the edge."""
        self._floating: Floating | None = None

    @property
    def area(self) -> Area | None:
        if not self._area:
            return None
        top, left, height, width = self._area
        far = drawing.nearest(self._edits.level, (top + height - 1, left + width - 1))
        return Area.between((top, left), far)

    def drop(self) -> None:
        self._area = self._floating = None

    def press(self, first: Point) -> Callable[[Point], None]:
        """Gives what to do as the pointer moves: carry the selection, or make a new one."""
        level, area = self._edits.level, self._area

        def select(point: Point) -> None:
            self._area = Area.between(first, drawing.nearest(level, point))

        if not (area and area.holds(first)):
            self.drop()
            return select
        self._floating = self._lifted(area)
        lowest = max(area.top, level.height - area.height)
        rightmost = max(area.left, level.width - area.width)

        def carry(point: Point) -> None:
            top = max(0, min(area.top + point[0] - first[0], lowest))
            left = max(0, min(area.left + point[1] - first[1], rightmost))
            self._lay(area._replace(top=top, left=left))

        return carry

    def copy(self) -> None:
        if self._area:
            self._choices.copied_part = self._lifted(self._area).piece
            self._notices.say(word("selection_copied"))

    def erase(self) -> None:
        if self._area:
            self._edits.make(replace(self._edits.level, cells=self._lifted(self._area).under.cells))
            self._area, self._floating = self.area, None

    def paste(self, corner: Point) -> bool:
        if not (clip := self._choices.copied_part):
            return False
        if clip.kind is not self._edits.level.kind:
            self._notices.complain(word("other_kind"))
            return False
        self._floating = Floating(clip, self._edits.level)
        self._lay(Area(*(self._area[:2] if self._area else corner), clip.height, clip.width))
        self._edits.commit()
        return True

    def _lifted(self, area: Area) -> Floating:
        level = self._edits.level
        if self._floating and self._floating.laid == level.cells:
            return self._floating
        return Floating(drawing.crop(level, area), drawing.erase(level, area))

    def _lay(self, area: Area) -> None:
        assert self._floating
        piece, under, _ = self._floating
        cells = drawing.stamp(under, piece, (area.top, area.left)).cells
        self._edits.preview(replace(self._edits.level, cells=cells))
        self._area, self._floating = area, Floating(piece, under, cells)
