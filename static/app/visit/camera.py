"""Keeps what matters in view on a board that is zoomed."""

from __future__ import annotations

from solver.level import Point

from ..common.viewport import Viewport
from ..state.session import Session
from .board import Board
from .cursor import Cursor


class Camera:
    def __init__(self, session: Session, board: Board, cursor: Cursor, viewport: Viewport) -> None:
        self._session, self._board, self._cursor, self._viewport = session, board, cursor, viewport
        self._visit = 0
        self._subject: Point | None = None

    def zoom(self, factor: str) -> None:
        """By a button or a key. In a game it closes in on the player."""
        viewport = self._viewport
        viewport.zoom(float(factor), viewport.canvas[0] / 2, viewport.canvas[1] / 2)
        if self._board.is_played:
            viewport.centre_on(divmod(self._board.position.player, self._session.level.width))

    def follow(self) -> None:
        session, board, subject = self._session, self._board, None
        if self._visit != session.visit:
            self._visit = session.visit
            self._viewport.fit()
        if self._cursor.follows_keys and not board.is_played:
            subject = self._cursor.point
        elif board.made:
            subject = divmod(board.position.player, session.level.width)
        if subject and subject != self._subject and self._viewport.zoomed:
            self._viewport.reveal(subject)
        self._subject = subject
