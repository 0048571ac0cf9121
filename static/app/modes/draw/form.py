"""Edits of the whole level: its size, its name, and turning it about."""

from __future__ import annotations

from dataclasses import replace

from app.common import drawing
from app.common.words import tell, word
from app.visit.visit import Visit
from solver.formats.plain import one_line
from solver.formats.scan.ends import swap_walls
from solver.level import MAX_SIDE, Kind, Level

from .editor import Editor

_TRANSFORMS = {"rotate": drawing.rotate, "mirror": drawing.mirror, "trim": drawing.trim}


class Form:
    def __init__(self, visit: Visit, editor: Editor) -> None:
        self._notices, self._edits, self._editor = visit.context.notices, visit.edits, editor

    @property
    def problems(self) -> list[str]:
        return [tell(problem.coded) for problem in self._edits.level.problems]

    @property
    def swap_offered(self) -> bool:
        level = self._edits.level
        return level.kind is Kind.MAZE and bool(level.basis.swap_hint or level.doubt)

    @property
    def largest_side(self) -> int:
        return MAX_SIDE[self._edits.level.kind]

    @property
    def width(self) -> int:
        return self._edits.level.width

    @width.setter
    def width(self, width: int) -> None:
        self._resize(width, self.height)

    @property
    def height(self) -> int:
        return self._edits.level.height

    @height.setter
    def height(self, height: int) -> None:
        self._resize(self.width, height)

    @property
    def title(self) -> str:
        return self._edits.level.title

    @title.setter
    def title(self, title: str) -> None:
        self._edits.make(replace(self._edits.level, title=one_line(title)))

    @property
    def author(self) -> str:
        return self._edits.level.author

    @author.setter
    def author(self, author: str) -> None:
        self._edits.make(replace(self._edits.level, author=one_line(author)))

    def transform(self, name: str) -> None:
        self._make(_TRANSFORMS[name](self._edits.level))

    def swap_walls(self) -> None:
        swapped = swap_walls(self._edits.level)
        self._make(swapped)
        self._notices.say(tell(*swapped.coded_notes))

    def clear(self) -> None:
        level = self._edits.level
        self._make(replace(level, cells=drawing.blank(level.kind, level.width, level.height).cells))

    def _resize(self, width: int, height: int) -> None:
        if (width, height) == (self.width, self.height):
            return
        if min(width, height) >= 1 and max(width, height) <= self.largest_side:
            self._make(drawing.resize(self._edits.level, width, height))
        else:
            self._notices.complain(word("bad_size", most=self.largest_side))

    def _make(self, level: Level) -> None:
        self._editor.cancel()
        self._edits.make(level)
