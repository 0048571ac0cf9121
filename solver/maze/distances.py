"""How far each square is from somewhere, and the shortest paths that this lets one count."""

from __future__ import annotations

from array import array
from collections.abc import Iterable

from ..level import Level
from ..search import Progress, Search, Steps
from ..ties import all_shortest
from .grid import Grid

UNREACHED = -1
SQUARES_PER_YIELD = 2000


def distances(
    grid: Grid, progress: Progress, roots: Iterable[int], costs: bytes, below: int = 2**31
) -> Steps[array[int]]:
    """Dijkstra's search with a bucket for each distance.

    All steps into a square cost the same, so the first way to it is the cheapest.
    """
    found = array("i", [UNREACHED]) * len(grid.walls)
    progress.memory += len(found) * (found.itemsize + 1)
    seen, offsets = bytearray(grid.walls), list(grid.offsets.values())
    layers = {0: list(roots)}
    for root in layers[0]:
        seen[root] = 1
    done = 0
    while layers and (distance := min(layers)) < below:
        for square in (layer := layers.pop(distance)):
            found[square] = distance
            for offset in offsets:
                if not seen[ahead := square + offset]:
                    seen[ahead] = 1
                    layers.setdefault(distance + costs[ahead], []).append(ahead)
        if (done := done + len(layer) + 4) > SQUARES_PER_YIELD:
            done = 0
            yield progress
    return found


def counting_ties(grid: Grid, search: Search) -> Search:
    """Runs a breadth-first search, and then counts the paths as short as the one it found."""
    for progress in search:
        yield progress
    if not (progress.answer and progress.answer.solution):
        return
    length = len(progress.answer.solution)
    to_go = yield from distances(grid, progress, grid.exits, b"\1" * len(grid.walls), length)
    directions = grid.offsets.items()

    def onward(square: int, depth: int) -> list[tuple[str, int]]:
        left = length - depth - 1
        return [(letter, square + d) for letter, d in directions if to_go[square + d] == left >= 0]

    yield from all_shortest(progress, grid.start, onward, "moves")


def distances_from_start(level: Level, with_costs: bool = True) -> Steps[array[int]]:
    """For each of the level's squares, the least that it costs to get there, or the moves."""
    grid = Grid(level)
    costs = grid.costs if with_costs else b"\1" * len(grid.walls)
    padded = yield from distances(grid, Progress(), [grid.start], costs)
    found = array("i")
    for row in range(1, level.height + 1):
        found += padded[row * grid.stride : row * grid.stride + level.width]
    return found
