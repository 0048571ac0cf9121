"""The jobs that find the way on a picture of a maze.

A worker holds the last picture's `Tracer`, so a correction needs neither the pixels nor the work on
them again. That is only a cache: a worker that lacks it says so, and is then sent the pixels.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple

from solver import rules
from solver.pictures.pixels import Pixels
from solver.pictures.traced import Corrections, Overlay, TraceStatus, Tracing

from .job import in_slices
from .solving import Solve, finish

if TYPE_CHECKING:
    from solver.pictures.maze import GridMaze
    from solver.pictures.tracing.tracer import Tracer

WALLS, FLOOD = "walls", "flood"

held: dict[str, Tracer] = {}


def hold(key: str, pixels: Pixels) -> Tracer:
    from solver.pictures.tracing.tracer import Tracer

    held.clear()
    held[key] = Tracer(pixels)
    return held[key]


class Traced(NamedTuple):
    tracing: Tracing
    overlay: Overlay | None = None


class TracePicture(NamedTuple):
    """Gives None if it has no `pixels`, and its worker does not hold them."""

    key: str
    corrections: Corrections
    layer: str = ""
    """The overlay that is wanted: `WALLS`, `FLOOD` or none."""
    pixels: Pixels | None = None

    def run(self) -> Generator[None, None, Traced | None]:
        tracer = hold(self.key, self.pixels) if self.pixels else held.get(self.key)
        if not tracer:
            return None
        tracing = yield from in_slices(tracer.trace(self.corrections))
        if not self.layer:
            return Traced(tracing)
        overlay_of = tracer.walls if self.layer == WALLS else tracer.flood
        return Traced(tracing, (yield from in_slices(overlay_of(self.corrections))))


class FollowGrid(NamedTuple):
    """The shortest path through a checked grid, as a route on its picture. It needs no NumPy."""

    maze: GridMaze
    scale: float
    """From the pixels that the grid was read in to those on show."""

    def run(self) -> Generator[None, None, Traced]:
        level, xs, ys, _ = self.maze
        result = yield from finish(Solve(level).begin())
        moves = result.solution

        def middle(square: int) -> tuple[float, float]:
            row, column = divmod(square, level.width)
            return xs[column] * self.scale, ys[row] * self.scale

        start = level.players[0]
        corridor = (xs[-1] - xs[0]) / (len(xs) - 1) * self.scale
        if moves is None:
            ends = middle(start), middle(min(level.goals))
            return Traced(Tracing(TraceStatus.NO_WAY, None, *ends, corridor=corridor))
        route = [*map(middle, rules.squares_along(level, start, moves))]
        return Traced(Tracing(TraceStatus.FOUND, route, route[0], route[-1], corridor=corridor))
