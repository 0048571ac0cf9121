"""The puzzles of the day. They come from the date alone, so everyone has the same."""

from __future__ import annotations

from collections.abc import Generator
from datetime import date
from typing import NamedTuple

from solver.level import Kind, Level

from .job import in_slices

MAZE_SIZE = 25, 31


class MakeDaily(NamedTuple):
    kind: Kind
    day: str
    """As in 2027-01-31."""

    def run(self) -> Generator[None, None, Level]:
        from solver.making.mazes import make_maze
        from solver.making.sokoban import daily_sokoban

        day = date.fromisoformat(self.day)
        if self.kind is Kind.SOKOBAN:
            return in_slices(daily_sokoban(day))
        return in_slices(make_maze(day.toordinal(), size=MAZE_SIZE, difficulty="hard", gaps=True))
