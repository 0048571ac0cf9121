"""Where moves lead, without playing them all from the start each time."""

from __future__ import annotations

from solver import rules
from solver.level import Level
from solver.rules import Position

CHECKPOINT_EVERY = 256


class Positions:
    """Quick for a run of moves that begins as the last one did."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._moves = ""
        self._checkpoints = [rules.start(level)]
        self._last = "", self._checkpoints[0]

    def after(self, moves: str) -> Position:
        if moves == self._last[0]:
            return self._last[1]
        if not self._moves.startswith(moves):
            self._branch(moves)
        wanted = len(moves) // CHECKPOINT_EVERY
        while len(self._checkpoints) <= wanted:
            self._checkpoints.append(self._from_checkpoint(len(self._checkpoints) - 1, moves))
        self._last = moves, self._from_checkpoint(wanted, moves)
        return self._last[1]

    def _branch(self, moves: str) -> None:
        kept = len(self._checkpoints) - 1
        while not moves.startswith(self._moves[: kept * CHECKPOINT_EVERY]):
            kept //= 2
        del self._checkpoints[kept + 1 :]
        self._moves = moves

    def _from_checkpoint(self, index: int, moves: str) -> Position:
        first = index * CHECKPOINT_EVERY
        stretch = moves[first : first + CHECKPOINT_EVERY]
        return rules.play(self.level, stretch, self._checkpoints[index]).position


def is_legal(level: Level, moves: str) -> bool:
    return not moves or (not level.problems and rules.play(level, moves).moves == moves)


def solves(level: Level, moves: str) -> bool:
    return not level.problems and rules.is_solved(level, rules.play(level, moves).position)
