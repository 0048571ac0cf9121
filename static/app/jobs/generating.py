"""The jobs that make a level from a seed."""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

from solver.level import Level
from solver.making.mazes import generate_maze

from .job import in_slices


class GenerateMaze(NamedTuple):
    method: str
    width: int
    height: int
    loops: float
    seed: int

    def run(self) -> Generator[None, None, Level]:
        return in_slices(generate_maze(self.method, self.width, self.height, self.loops, self.seed))


class GenerateSokoban(NamedTuple):
    width: int
    height: int
    boxes: int
    difficulty: str
    seed: int

    def run(self) -> Generator[None, None, Level]:
        from solver.making.sokoban import generate_sokoban

        steps = generate_sokoban(self.width, self.height, self.boxes, self.difficulty, self.seed)
        return in_slices(steps)
