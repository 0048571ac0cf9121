"""The counters above the board, and the counts to measure them by."""

from __future__ import annotations

from functools import lru_cache

from app.common.words import word
from app.visit.board import GameBoard
from app.visit.stopwatch import Stopwatch, with_time
from solver import rules


class Scores:
    def __init__(self, board: GameBoard) -> None:
        self._board, self._game = board, board.game
        self.stopwatch = board.scope.part(Stopwatch, board)

    @property
    def moves(self) -> str:
        return word("counter", n=self._board.steps(len(self._board.made)))

    @property
    def moves_unit(self) -> str:
        return word("unit_moves", n=self._board.steps(len(self._board.made)))

    @property
    def second(self) -> str:
        """Pushes, or the cost where a maze has costs."""
        return "" if self._second is None else word("counter", n=self._second)

    @property
    def second_unit(self) -> str:
        code = "unit_pushes" if self._board.kind.has_boxes else "unit_cost"
        return word(code, n=self._second or 0)

    @property
    def now(self) -> str:
        return with_time(self._length(self._board.made), self.stopwatch.tenths)

    @property
    def best(self) -> str:
        best = self._game.best
        return word("your_best", length=self._length(best.whole)) if best else ""

    @property
    def best_count(self) -> int:
        """What a challenge carries. 0 if the player has no best."""
        best = self._game.best
        return self.count(best.whole) if best else 0

    @property
    def best_time(self) -> int:
        """In tenths of a second. 0 unless the best was timed since the level was opened."""
        best = self._game.best
        return self.stopwatch.best.get(len(best.whole), 0) if best else 0

    @property
    def to_beat(self) -> str:
        link = self._board.context.session.link
        return (
            word("to_beat", length=self.worded(link.to_beat, link.time_to_beat))
            if link and link.to_beat
            else ""
        )

    def count(self, moves: str) -> int:
        """The cost where there are costs, and else the moves."""
        return _cost(self._board.level, moves) or len(moves)

    def worded(self, count: int, tenths: int = 0) -> str:
        code = "a_cost" if self._board.level.has_costs else "n_moves"
        return with_time(word(code, n=self._board.steps(count)), tenths)

    @property
    def _second(self) -> int | None:
        level, made = self._board.level, self._board.made
        return rules.count_pushes(level, made) if self._board.kind.has_boxes else _cost(level, made)

    def _length(self, moves: str) -> str:
        return self._board.length_of(moves, _cost(self._board.level, moves))


_cost = lru_cache(maxsize=4)(rules.cost_of)
