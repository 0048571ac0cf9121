"""What benchmarks time. It runs unchanged in CPython and in Pyodide."""

import sys
from functools import cache
from itertools import count
from random import Random
from time import perf_counter

import reference
from app.jobs.solving import Solve
from solver import read, solve
from solver.making.mazes import generate_maze
from solver.search import finish


def pushpath(address, optimize, seconds):
    """Runs the page's own job. Gives whether the level counts, the time, and the moves."""
    job = Solve(read(address)[0], optimize, seconds).run()
    longest_slice = 0
    while True:
        began = perf_counter()
        try:
            next(job)
        except StopIteration as end:
            result = end.value
            counts = result.solution is not None and optimize in ("none", result.optimal)
            return counts, result.seconds, result.moves, longest_slice
        longest_slice = max(longest_slice, perf_counter() - began)


def textbook(address, seconds):
    level, began = read(address)[0], perf_counter()
    try:
        moves = len(reference.fewest_moves(level, seconds))
    except TimeoutError:
        moves = None
    return moves is not None, perf_counter() - began, moves


@cache
def maze_rows(kind, side, generator="backtracker", loops=0, seed=1):
    """A walled board of 0 and 1 that has a path between its inner corners."""
    if kind in ("perfect", "looped"):
        level = finish(generate_maze(generator, side, side, loops, seed))
        return [[cell & 1 for cell in row] for row in level.rows()]
    for attempt in count():
        random, share = Random(attempt).random, 0.25 * (kind == "quarter")
        inner = [[1, *(int(random() < share) for _ in range(side - 2)), 1] for _ in range(side - 2)]
        if solve(rows := [[1] * side, *inner, [1] * side]).solution:
            return rows
    raise AssertionError


def maze(*board):
    rows, began = maze_rows(*board), perf_counter()
    moves = solve(rows, algorithm="bfs").moves
    return perf_counter() - began, moves


def peak_megabytes():
    if sys.platform == "emscripten":
        import pyodide_js

        return pyodide_js._module.HEAP8.length >> 20
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)
