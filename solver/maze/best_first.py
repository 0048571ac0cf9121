"""Dijkstra's search, A*, greedy search and depth-first search: one loop with four priorities."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from heapq import heappop, heappush

from ..search import NO_SOLUTION, Answer, Progress, Search
from .grid import Grid
from .trace import MazeTrace

SQUARES_PER_YIELD = 500
MOST_EXITS_AIMED_AT = 8
QUEUE_ENTRY_BYTES = 160
UNSEEN = 2**31 - 1

Priority = Callable[[int, int], tuple[int, int]]
"""Makes a sort key from a square and the cost of getting there."""


def dijkstra(grid: Grid, trace: MazeTrace | None = None) -> Search:
    return _best_first(grid, trace, lambda square, cost: (cost, 0), optimal=True)


def a_star(grid: Grid, trace: MazeTrace | None = None) -> Search:
    estimate = _estimator(grid)

    def priority(square: int, cost: int) -> tuple[int, int]:
        left = estimate(square)
        return cost + left, left

    return _best_first(grid, trace, priority, optimal=True)


def greedy(grid: Grid, trace: MazeTrace | None = None) -> Search:
    estimate = _estimator(grid)
    return _best_first(grid, trace, lambda square, cost: (estimate(square), 0))


def depth_first(grid: Grid, trace: MazeTrace | None = None) -> Search:
    return _best_first(grid, trace, lambda square, depth: (-depth, 0), deepest=True)


def _estimator(grid: Grid) -> Callable[[int], int]:
    """The steps to the nearest exit if there were no walls. With many, to the box round them."""
    stride = grid.stride
    exits = [divmod(square, stride) for square in grid.exits]
    rows, columns = zip(*exits, strict=True)
    top, bottom, left, right = min(rows), max(rows), min(columns), max(columns)

    def to_box(square: int) -> int:
        row, column = divmod(square, stride)
        return max(top - row, 0, row - bottom) + max(left - column, 0, column - right)

    def to_nearest(square: int) -> int:
        row, column = divmod(square, stride)
        return min(abs(row - y) + abs(column - x) for y, x in exits)

    return to_nearest if 1 < len(exits) <= MOST_EXITS_AIMED_AT else to_box


def _best_first(
    grid: Grid,
    trace: MazeTrace | None,
    priority: Priority,
    optimal: bool = False,
    deepest: bool = False,
) -> Search:
    """A waiting square is queued again by a cheaper way or, for `deepest`, by any later one."""
    progress = Progress()
    directions = grid.directions
    costs = grid.costs if optimal else b"\1" * len(grid.walls)
    closed, marks = bytearray(grid.walls), bytearray(grid.walls)
    spent = array("i", [UNSEEN]) * len(closed)
    spent[grid.start], marks[grid.start] = 0, 1
    queue = [(priority(grid.start, 0), 0, grid.start)]
    if trace:
        trace.queue(grid.start, grid.start, *queue[0][0])
    queued = 0
    while queue:
        square = heappop(queue)[2]
        if closed[square]:
            continue
        closed[square] = 1
        progress.nodes += 1
        if trace:
            trace.visit(square)
        if square in grid.exits:
            proven = "cost" if grid.level.has_costs else "moves"
            progress.answer = Answer(grid.path_to(square, marks), proven if optimal else None)
            break
        for letter, offset in directions:
            if not closed[ahead := square + offset]:
                cost, known = spent[square] + costs[ahead], spent[ahead]
                if deepest or known == UNSEEN or (optimal and cost < known):
                    spent[ahead], marks[ahead] = cost, letter
                    queued += 1
                    heappush(queue, (rank := priority(ahead, cost), queued, ahead))
                    if trace:
                        trace.queue(ahead, square, *rank, costly=optimal)
        if progress.nodes % SQUARES_PER_YIELD == 0:
            progress.memory = 7 * len(closed) + QUEUE_ENTRY_BYTES * len(queue)
            yield progress
    else:
        progress.answer = NO_SOLUTION
    yield progress
