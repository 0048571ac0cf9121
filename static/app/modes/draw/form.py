"""Edits of the whole level: its size, its name, and turning it about."""

from __future__ import annotations

from dataclasses import replace

from app.common import drawing, rooms
from app.common.words import tell, word
from app.visit.visit import Visit
from solver.drawing.thin_view import has_thin_walls, shown_size, shows_thin_walls, size_in_squares
from solver.formats.plain import one_line
from solver.formats.scan.ends import swap_walls
from solver.level import MAX_SIDE, Kind, Level

from .editor import Editor

_TRANSFORMS = {"rotate": drawing.rotate, "mirror": drawing.mirror, "trim": drawing.trim}
LEAST_THIN_SIDE = 5


class Form:
    def __init__(self, visit: Visit, editor: Editor) -> None:
        self._notices, self._edits, self._editor = visit.context.notices, visit.edits, editor
        self._view = visit.walls

    @property
    def problems(self) -> list[str]:
        return [tell(problem.coded) for problem in self._edits.level.problems]

    @property
    def swap_offered(self) -> bool:
        level = self._edits.level
        return level.kind is Kind.MAZE and bool(level.basis.swap_hint or level.doubt)

    @property
    def largest_side(self) -> int:
        squares = MAX_SIDE[self._edits.level.kind]
        return squares // 2 if self._is_thin else squares

    @property
    def walls(self) -> str:
        return "thin" if self._is_thin else "blocks"

    @walls.setter
    def walls(self, walls: str) -> None:
        """A drawing without the posts of thin walls gets them, as a step for Undo."""
        level = self._edits.level
        if walls == "blocks" or has_thin_walls(level):
            self._view.are_thin = walls == "thin"
        elif level.has_costs:
            self._notices.complain(word("costs_need_blocks"))
        else:
            width, height = (max(LEAST_THIN_SIDE, side | 1) for side in (level.width, level.height))
            grown = drawing.resize(level, width, height)
            self._make(replace(rooms.with_posts(grown), shows_blocks=False))

    @property
    def width(self) -> int:
        return shown_size(self._edits.level)[0]

    @width.setter
    def width(self, width: int) -> None:
        self._resize(width, self.height)

    @property
    def height(self) -> int:
        return shown_size(self._edits.level)[1]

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
        empty = replace(level, cells=drawing.blank(level.kind, level.width, level.height).cells)
        self._make(rooms.with_posts(empty) if self._is_thin else empty)

    @property
    def _is_thin(self) -> bool:
        return shows_thin_walls(self._edits.level)

    def _resize(self, width: int, height: int) -> None:
        if (width, height) == (self.width, self.height):
            return
        level, least, most = self._edits.level, LEAST_THIN_SIDE // 2, self.largest_side
        if self._is_thin and least <= min(width, height) and max(width, height) <= most:
            self._make(rooms.resize(level, *size_in_squares(width, height)))
        elif self._is_thin:
            self._notices.complain(word("bad_rooms", least=least, most=most))
        elif min(width, height) >= 1 and max(width, height) <= most:
            self._make(drawing.resize(level, width, height))
        else:
            self._notices.complain(word("bad_size", most=most))

    def _make(self, level: Level) -> None:
        self._editor.cancel()
        self._editor.route.clear()
        self._edits.make(level)
