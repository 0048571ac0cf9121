"""Keeps what matters in view on a board that is zoomed."""

from __future__ import annotations

from solver.level import Point

from .visit import Visit


class Camera:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._viewport = visit, visit.viewport
        visit.scope.on_change(lambda: self._subject, self._reveal)

    def zoom(self, factor: str) -> None:
        """By a button or a key. In a game it closes in on the player."""
        width, height = self._viewport.canvas
        self._viewport.zoom(float(factor), width / 2, height / 2)
        if self._visit.board.is_played:
            self._viewport.centre_on(self._player)

    @property
    def _player(self) -> Point:
        board = self._visit.board
        return divmod(board.position.player, board.level.width)

    @property
    def _subject(self) -> Point | None:
        board, cursor = self._visit.board, self._visit.cursor
        if cursor.follows_keys and not board.is_played:
            return cursor.point
        return self._player if board.made else None

    def _reveal(self) -> None:
        if (subject := self._subject) and self._viewport.zoomed:
            self._viewport.reveal(subject)
