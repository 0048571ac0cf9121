"""With thin walls, the bar goes through a solution room by room."""

from __future__ import annotations

from bisect import bisect_right

from app.visit.board import GameBoard


class RoomTrack:
    def __init__(self, board: GameBoard) -> None:
        self._board = board

    @property
    def length(self) -> int:
        return self._steps(self._board.length)

    @property
    def step(self) -> int:
        return self._steps(self._board.step)

    def go(self, step: int) -> None:
        """A door counts with the room beyond it, so the last move of a step ends in that room."""
        moves = range(self._board.length + 1)
        self._board.go(bisect_right(moves, step, key=self._steps) - 1)

    def _steps(self, moves: int) -> int:
        return self._board.steps(moves, after=len(self._board.playback.base))
