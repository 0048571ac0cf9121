"""How the board is shown: turned if that makes it larger, and with what matters in view."""

from __future__ import annotations

from app.common.results import is_from_picture
from app.common.viewport import SMALL_SQUARE
from solver.level import Level, Point

from .visit import Visit

Size = tuple[int, int]
WORTH_TURNING = 1.1
"""How many times as large the squares must get."""


class Camera:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._viewport = visit, visit.viewport
        self._window: Size = 0, 0
        self._suits_turning: bool | None = None
        """Decided once for a window's size, so that no card that comes and goes turns the board."""
        self._wish: bool | None = None
        """The person's own choice."""
        self.can_turn = False
        visit.scope.on_change(lambda: self._subject, self._reveal)

    @property
    def needs_room(self) -> bool:
        """Whether the board is so large for the window that all else should give way."""
        level = self._visit.board.level
        return max(level.width, level.height) * SMALL_SQUARE > min(self._window) > 0

    def take_window(self, window: Size) -> None:
        """In CSS pixels."""
        if window != self._window:
            self._window, self._suits_turning = window, None

    def place(self, room: Size, level: Level, ratio: float, may_turn: bool) -> None:
        """`room` is what one board has, in the canvas's pixels."""
        may_turn = may_turn and not is_from_picture(level)
        if may_turn and self._suits_turning is None:
            upright = min(room[0] / level.width, room[1] / level.height)
            on_its_side = min(room[0] / level.height, room[1] / level.width)
            self._suits_turning = upright < min(SMALL_SQUARE * ratio, on_its_side / WORTH_TURNING)
        self.can_turn = may_turn and bool(self._suits_turning or self._wish)
        is_turned = self.can_turn and self._wish is not False
        self._viewport.place(room, (level.width, level.height), ratio, is_turned)

    def turn(self) -> None:
        self._wish = not self._viewport.is_turned

    def keep_upright(self) -> None:
        self._wish = False

    def zoom(self, factor: str) -> None:
        """By a button or a key. In a game it closes in on the player."""
        width, height = self._viewport.canvas
        self._viewport.zoom(float(factor), width / 2, height / 2)
        if self._visit.board.is_played:
            self._viewport.centre_on(self._viewport.in_view(self._player))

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
            self._viewport.reveal(self._viewport.in_view(subject))
