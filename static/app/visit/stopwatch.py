"""How long a maze took, from the first move to the exit."""

from __future__ import annotations

from time import monotonic

from app.common.words import word

from .board import GameBoard

LONGEST = 2**28 - 1
"""In tenths of a second: what a link holds."""


class Stopwatch:
    """Only a run that it has seen whole has a time, and only without help."""

    def __init__(self, board: GameBoard) -> None:
        self._board, self._game = board, board.game
        self._was_at_start = not board.game.made
        self._began: float | None = None
        self.tenths = 0
        """Of a second, for the game as it stands. 0 unless that is won and timed."""
        self.best: dict[int, int] = {}
        """By the count of moves, the quickest run."""
        if not board.kind.has_boxes:
            board.scope.on_change(lambda: (board.game.made, board.on_track), self._take_move)

    def _take_move(self) -> None:
        line, now = self._game.line, monotonic()
        if self._was_at_start and line.step:
            self._began = now
        self._was_at_start, self.tenths = not line.step, 0
        if self._board.playback.answer or line.hints or not line.is_own_work:
            self._began = None
        if self._began is not None and self._board.finished:
            self.tenths = max(1, min(round(10 * (now - self._began)), LONGEST))
            self.best[line.step] = min(self.tenths, self.best.get(line.step, LONGEST))
            self._began = None


def with_time(length: str, tenths: int) -> str:
    minutes, rest = divmod(tenths, 600)
    time = word("n_seconds", seconds=f"{rest / 10:.1f}")
    if minutes:
        time = word("n_minutes", minutes=minutes, seconds=rest // 10)
    return word("in_time", length=length, time=time) if tenths else length
