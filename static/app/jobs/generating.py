"""The jobs that make a level from a seed."""

from __future__ import annotations

from collections.abc import Generator
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from solver.drawing.thin_view import size_in_squares
from solver.level import Level, Square
from solver.search import Steps

from .job import in_slices, with_updates

if TYPE_CHECKING:
    from solver.drawing.figures import Figure
    from solver.making.mazes.silhouettes import Silhouette
    from solver.pictures.pixels import Pixels

LARGEST_FIGURE = 400_000
"""In squares. The lines of a larger maze would run together on any screen or paper."""
SHAPE_BOX = 1.5
"""A shape fills about two thirds of its box, so the box gets this many times the rooms."""
LEAST_DETAIL = 1.7


class MadeMaze(NamedTuple):
    level: Level | None
    """A round or six-sided maze is no level."""
    figure: Figure | None


class MakeMaze(NamedTuple):
    seed: int
    columns: int
    rows: int
    """In rooms. A shape has its own proportions, and about as many rooms."""
    difficulty: str = "medium"
    shape: str = ""
    """The name of a shape, or of a geometry for paper."""
    word: str = ""
    silhouette: Silhouette | None = None
    method: str = ""
    loops: float = 0

    def run(self) -> Generator[None, None, MadeMaze]:
        return in_slices(self.steps())

    def steps(self) -> Steps[MadeMaze]:
        from solver.drawing.on_paper import level_figure
        from solver.making.mazes.paper import GEOMETRIES, make_paper_maze

        if self.shape in GEOMETRIES:
            across = round(sqrt(self.columns * self.rows))
            lines = yield from make_paper_maze(self.shape, across, self.seed, self.difficulty)
            return MadeMaze(None, lines.figure())
        level = yield from self._making_level()
        return MadeMaze(level, level_figure(level) if len(level.cells) <= LARGEST_FIGURE else None)

    def _making_level(self) -> Steps[Level]:
        from solver.making.mazes.recipes import make_maze, size_for

        size = size_in_squares(self.columns, self.rows)
        if outline := self._outline():
            size = size_for(outline, round(SHAPE_BOX * self.columns * self.rows), LEAST_DETAIL)
        has_rooms = self.method != "obstacles"
        return make_maze(
            self.seed,
            size=size,
            method=self.method or None,
            loops=self.loops,
            difficulty=self.difficulty if has_rooms else None,
            silhouette=outline,
            gaps=has_rooms,
        )

    def _outline(self) -> Silhouette | None:
        from solver.making.mazes.font import write_word
        from solver.making.mazes.shapes import draw_shape

        if self.silhouette:
            return self.silhouette.cropped()
        if self.word:
            return write_word(self.word)
        return draw_shape(self.shape) if self.shape else None


class FindSilhouette(NamedTuple):
    pixels: Pixels

    def run(self) -> Generator[None, None, Silhouette]:
        from solver.making.mazes.from_picture import silhouette_in

        return in_slices(silhouette_in(self.pixels))


class MakeHarder(NamedTuple):
    level: Level
    seed: int

    def run(self) -> Generator[None, None, Level]:
        from solver.making.mazes import make_harder

        return in_slices(make_harder(self.level, self.seed))


class FillWithMaze(NamedTuple):
    level: Level
    seed: int
    route: tuple[Square, ...]

    def run(self) -> Generator[None, None, Level]:
        from solver.making.mazes.filling import fill_with_maze

        return in_slices(fill_with_maze(*self))


class GenerateSokoban(NamedTuple):
    width: int
    height: int
    boxes: int
    difficulty: str
    seed: int

    def run(self) -> Generator[float, None, Level]:
        """Yields the share of the work that is done."""
        from solver.making.sokoban import generate_sokoban

        slices = with_updates(generate_sokoban(*self))
        try:
            while True:
                yield next(slices).share
        except StopIteration as end:
            level: Level = end.value
            return level
