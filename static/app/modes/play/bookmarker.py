"""The bookmarks in the card My game, and the replaced lines that could become ones."""

from __future__ import annotations

from typing import NamedTuple

from app.common.words import word
from app.state.bookmarks import Bookmark
from app.state.line import Line
from app.visit.board import GameBoard
from solver.formats.plain import one_line

from .player import Player


class Row(NamedTuple):
    id: str
    name: str
    length: str
    is_kept: bool
    """False for a replaced line."""
    is_current: bool


class Bookmarker:
    def __init__(self, board: GameBoard, player: Player) -> None:
        self._board, self._player, self._notices = board, player, board.context.notices
        self._game = board.game
        self._deleted: Bookmark | None = None
        self.name = ""
        """As typed, for the next bookmark."""

    @property
    def rows(self) -> list[Row]:
        """The latest first."""
        replaced = [self._row(it, is_kept=False) for it in self._replaced]
        return replaced + [self._row(it, is_kept=True) for it in reversed(self._game.bookmarks.all)]

    @property
    def undelete_label(self) -> str:
        return word("bring_back_bookmark", name=_name_of(self._deleted)) if self._deleted else ""

    def add(self) -> None:
        if (line := self._player.line_on_board).moves:
            self._add(line)
        else:
            self._notices.say(word("nothing_to_bookmark"))

    def keep(self, id: str) -> None:
        if replaced := self._find(id):
            self._add(replaced.line)

    def go(self, id: str) -> None:
        if not (bookmark := self._find(id)):
            return
        if not self._player.take_up(bookmark.line):
            self._notices.complain(word("bookmark_unfit"))
        elif not self._player.won:
            self._notices.say(word("at_bookmark", name=_name_of(bookmark)))

    def delete(self, id: str) -> None:
        if bookmark := self._find(id):
            self._game.bookmarks.delete(bookmark)
            self._deleted = bookmark
            self._notices.say(word("deleted", title=_name_of(bookmark)))

    def undelete(self) -> None:
        if bookmark := self._deleted:
            self._game.bookmarks.add(bookmark.name, bookmark.line)
            self._deleted = None
            self._notices.say(word("undeleted"))

    @property
    def _replaced(self) -> list[Bookmark]:
        lines = enumerate(self._game.replaced)
        return [Bookmark(f"replaced-{at}", word("replaced_line"), line) for at, line in lines]

    def _find(self, id: str) -> Bookmark | None:
        """None if another tab has just deleted it."""
        return next(
            (it for it in [*self._replaced, *self._game.bookmarks.all] if it.id == id), None
        )

    def _add(self, line: Line) -> None:
        name = one_line(self.name) or word("bookmark_name", n=line.step)
        self._game.bookmarks.add(name, line)
        self.name = ""
        self._notices.say(word("bookmarked", name=name))

    def _row(self, bookmark: Bookmark, is_kept: bool) -> Row:
        board, made = self._board, bookmark.line.made
        length = board.kind.length_of(board.level, made, None)
        return Row(bookmark.id, _name_of(bookmark), length, is_kept, made == board.made)


def _name_of(bookmark: Bookmark) -> str:
    """A file's snapshot may have none."""
    return bookmark.name or word("bookmark_name", n=bookmark.line.step)
