"""What every search shares.

A search is a generator. It does a millisecond or two of work, yields its `Progress`, and knows
nothing of clocks or limits: whoever drives it decides whether to go on.
"""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeVar

from .level import Level, Point
from .messages import Message
from .rules import squares_along

T = TypeVar("T")


@dataclass(frozen=True)
class Answer:
    """What a search has found. A later answer replaces an earlier one."""

    solution: str | None
    """None is a proof that there is no solution."""
    optimal: str | None = None
    count: int | None = None
    solutions: tuple[str, ...] | None = None


NO_SOLUTION = Answer(None)


@dataclass(slots=True)
class Progress:
    """A search's running totals. It yields the same object each time."""

    nodes: int = 0
    memory: int = 0
    """Bytes, estimated from the sizes of the search's tables."""
    depth: int = 0
    """No solution is shorter than this."""
    answer: Answer | None = None


Steps = Generator[Progress, None, T]
"""Part of a search, with a value at its end."""

Search = Steps[None]


def finish(steps: Generator[object, None, T]) -> T:
    """Run to the end, without a limit."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            value: T = end.value
            return value


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    LIMIT = "limit"
    INVALID = "invalid"


@dataclass(frozen=True)
class Result:
    """The outcome of solving one level. A field that does not apply is None."""

    # The level and the path are no fields: equality, `repr`, `asdict` and `vars` pass them over.
    __slots__ = "__dict__", "__weakref__", "_level", "_path"

    status: Status
    message: Message
    solution: str | None = None
    moves: int | None = None
    pushes: int | None = None
    optimal: str | None = None
    """What was proven smallest: "moves", "pushes" or "cost"."""
    nodes: int = 0
    seconds: float = 0.0
    count: int | None = None
    """How many shortest solutions there are."""
    solutions: tuple[str, ...] | None = None
    """The first of them, in tie order."""
    cost: int | None = None
    """The path's cost, in a maze that has costs."""
    lower_bound: int | None = None
    """No solution has less of what was optimised; for "none", fewer pushes."""

    @property
    def path(self) -> list[Point] | None:
        """The player's squares as (row, column), start included. Worked out on first use."""
        path: list[Point] | None = getattr(self, "_path", None)
        if path is None and self.solution is not None and (level := _level_of(self)):
            squares = squares_along(level, level.players[0], self.solution)
            path = [divmod(square, level.width) for square in squares]
            object.__setattr__(self, "_path", path)
        return path

    def _repr_svg_(self) -> str | None:
        from .formats.notebook import to_figure  # Here, so that the page starts without it.

        level = _level_of(self)
        return to_figure(level, self.solution or "", self.message) if level else None

    def __reduce__(self) -> tuple[Any, ...]:
        if level := _level_of(self):
            return with_level, (replace(self), replace(level))
        return type(self), tuple(vars(self).values())


def with_level(result: Result, level: Level) -> Result:
    """Lets a new result tell its path and draw itself. It keeps none of the level's tables."""
    object.__setattr__(result, "_level", replace(level))
    return result


def _level_of(result: Result) -> Level | None:
    return getattr(result, "_level", None)
