"""A player's moves on one board, with the steps that Undo and Redo take through them."""

from __future__ import annotations

from typing import NamedTuple

from app.store.schema import Data


class Line(NamedTuple):
    moves: str = ""
    step: int = 0
    """The moves up to here are made. The rest can be redone."""
    borrowed: int | None = None
    """The step from which moves were taken over from a solution."""
    hints: int = 0
    """How many were taken since the last restart."""

    @property
    def made(self) -> str:
        return self.moves[: self.step]

    @property
    def is_own_work(self) -> bool:
        return self.borrowed is None or self.step <= self.borrowed

    @property
    def before_last_push(self) -> int:
        return max(0, len(self.made.rstrip("lurd")) - 1)

    @property
    def after_next_push(self) -> int:
        """The line's end, if no push is left."""
        from_push = self.moves[self.step :].lstrip("lurd")
        return len(self.moves) - len(from_push[1:])

    @classmethod
    def from_data(cls, data: Data) -> Line:
        step = max(0, min(data["step"], len(data["moves"])))
        return cls(data["moves"], step, data["borrowed"], data.get("hints", 0))

    def at(self, step: int) -> Line:
        return self._replace(step=max(0, min(step, len(self.moves))))

    def beyond(self, other: Line) -> str:
        """Its moves from where it parts with the other line."""
        if other.moves.startswith(self.moves):
            return ""
        pairs = enumerate(zip(self.moves, other.moves, strict=False))
        parting = next((at for at, (own, its) in pairs if own != its), len(other.moves))
        return self.moves[parting:]

    def continued_by(self, other: Line) -> Line:
        """With the other line's further moves to redo, if that one goes on from this."""
        goes_on = other.moves.startswith(self.moves) and other.borrowed == self.borrowed
        return self._replace(moves=other.moves) if goes_on else self

    def extended(self, moves: str) -> Line:
        """Following the moves ahead keeps them; leaving them drops them."""
        end = self.step + len(moves)
        borrowed = None if self.is_own_work else self.borrowed
        if self.moves.startswith(moves, self.step) and borrowed == self.borrowed:
            return self.at(end)
        return Line(self.made + moves, end, borrowed, self.hints)


class Leap(NamedTuple):
    """Several moves, or another line, as one step for Undo."""

    before: Line
    after: Line
    left_solution_at: int | None = None


class Trail:
    def __init__(self, line: Line, went_back_from: int = 0) -> None:
        self.line = line
        self._leaps: list[Leap] = []
        self._undone: list[Leap] = []
        if line.step < went_back_from <= len(line.moves):
            self._leaps.append(Leap(line.at(went_back_from), line))

    @property
    def went_back_from(self) -> int:
        """The step that Undo returns to, if the last thing done was to go back, as Restart does."""
        if not self._ends_in_leap:
            return 0
        before = self._leaps[-1].before
        return (
            before.step if before.moves == self.line.moves and before.step > self.line.step else 0
        )

    @property
    def can_undo(self) -> bool:
        return self.line.step > 0 or self._ends_in_leap

    @property
    def can_redo(self) -> bool:
        return self.line.step < len(self.line.moves) or self._faces_leap

    def step_to(self, line: Line) -> None:
        self.line, self._undone = line, []

    def leap_to(self, line: Line, left_solution_at: int | None = None) -> None:
        self._leaps.append(Leap(self.line, line, left_solution_at))
        self.step_to(line)

    def undo(self) -> Leap | None:
        if not self._ends_in_leap:
            self.line = self.line.at(self.line.step - 1)
            return None
        leap = self._leaps.pop()
        self._undone.append(leap._replace(after=self.line))
        self.line = leap.before.continued_by(self.line)
        return leap

    def redo(self) -> None:
        if self._faces_leap:
            self._leaps.append(self._undone.pop())
            self.line = self._leaps[-1].after
        else:
            self.line = self.line.at(self.line.step + 1)

    @property
    def _ends_in_leap(self) -> bool:
        return bool(self._leaps) and self._leaps[-1].after.made == self.line.made

    @property
    def _faces_leap(self) -> bool:
        return bool(self._undone) and self._undone[-1].before.made == self.line.made
