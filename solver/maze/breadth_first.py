"""Breadth-first search of a maze."""

from __future__ import annotations

from itertools import islice

from ..search import NO_SOLUTION, Answer, Progress, Search
from .grid import Grid
from .trace import MazeTrace

LARGEST_BATCH = 8192


def breadth_first(grid: Grid, trace: MazeTrace | None = None) -> Search:
    """Finds the first shortest path in the grid's order of directions.

    Neighbours join the queue in that order, so the queue is always sorted by the squares' paths.
    """
    progress = Progress(memory=8 * len(grid.walls))
    (a, to_a), (b, to_b), (c, to_c), (d, to_d) = grid.directions
    # One list holds it all: 0 is unseen, 1 a wall or the start, else the letter that led here.
    marks = list(grid.walls)
    marks[grid.start] = 1
    queue = [grid.start]
    if trace:
        trace.queue(grid.start, grid.start)
    batch = 1
    while queue:
        for square in islice(queue, batch):
            if not marks[square + to_a]:
                marks[ahead := square + to_a] = a
                queue.append(ahead)
            if not marks[square + to_b]:
                marks[ahead := square + to_b] = b
                queue.append(ahead)
            if not marks[square + to_c]:
                marks[ahead := square + to_c] = c
                queue.append(ahead)
            if not marks[square + to_d]:
                marks[ahead := square + to_d] = d
                queue.append(ahead)
        visited = queue[:batch]
        if trace:
            _retell(grid, marks, visited, trace)
        if not grid.exits.isdisjoint(visited):
            square = next(filter(grid.exits.__contains__, visited))
            progress.nodes += visited.index(square) + 1
            progress.answer = Answer(grid.path_to(square, marks), "moves")
            break
        batch = min(batch + batch // 2 + 1, LARGEST_BATCH)
        del queue[: len(visited)]
        progress.nodes += len(visited)
        yield progress
    else:
        progress.answer = NO_SOLUTION
    yield progress


def _retell(grid: Grid, marks: list[int], visited: list[int], trace: MazeTrace) -> None:
    """Record a batch of visits from the marks, so that the hot loop has no tracing in it."""
    directions = grid.directions
    for square in visited:
        trace.visit(square)
        if square in grid.exits:
            return
        for letter, offset in directions:
            if marks[square + offset] == letter:
                trace.queue(square + offset, square)
