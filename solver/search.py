"""What every search shares.

A search is a generator. It does a millisecond or two of work, yields its `Progress`, and knows
nothing of clocks or limits: whoever drives it decides whether to go on.
"""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from .level import Level, Point
from .messages import Message
from .rules import squares_along
from .status import Status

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


@dataclass(frozen=True)
class Result:
    """The outcome of solving one level. A field that does not apply is None."""

    status: Status
    coded: Message = field(repr=False)
    message: str = field(init=False)
    """The English of `coded`. It is a field, so that `asdict` has it."""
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
    is_solvable_otherwise: bool = False
    """It has no solution, but has or may have one with its digits read the other way."""
    level: Level | None = field(default=None, repr=False, compare=False)
    """What was solved. With it, the result can tell its path and draw itself."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "message", str(self.coded))

    @cached_property
    def path(self) -> list[Point] | None:
        """The player's squares as (row, column), start included. Worked out on first use."""
        if self.solution is None or self.level is None:
            return None
        squares = squares_along(self.level, self.level.players[0], self.solution)
        return [divmod(square, self.level.width) for square in squares]

    def _repr_svg_(self) -> str | None:
        from .drawing.notebook import to_figure  # Here, so that the page starts without it.

        return to_figure(self.level, self.solution or "", self.message) if self.level else None
