"""Breadth-first search beside its peers, from the same 0/1 rows to the path. Times are medians."""

import argparse
import json
import tracemalloc
from statistics import geometric_mean, median_low
from time import perf_counter

from places import PLACES, measures

from chromium import npm_file

RUNS = {"cpython": 5, "browser": 21}
BOARDS = ("open", 513), ("quarter", 513), ("perfect", 513), ("perfect", 1025)
MORE_BOARDS = (
    *(("perfect", 513, "backtracker", 0, seed) for seed in range(2, 7)),
    ("perfect", 513, "prim"),
    ("perfect", 513, "wilson"),
    *(("looped", 513, "backtracker", loops) for loops in (0.02, 0.2)),
)
LOAD_MODULES = """sources => {
    window.PF = {};
    for (const [name, source] of sources) {
        const module = {exports: {}}, require = path => PF[path.split("/").pop()];
        Function("module", "exports", "require", source)(module, module.exports, require);
        PF[name] = module.exports;
    }
}"""
PATHFINDING_JS = """rows => {
    const began = performance.now(), end = rows.length - 2;
    const path = new PF.BreadthFirstFinder().findPath(1, 1, end, end, new PF.Grid(rows));
    return [(performance.now() - began) / 1000, path.length - 1];
}"""


def in_python(rows):
    from pathfinding.core.grid import Grid
    from pathfinding.finder.breadth_first import BreadthFirstFinder

    began, end = perf_counter(), len(rows) - 2
    grid = Grid(matrix=rows, inverse=True)
    path, _ = BreadthFirstFinder().find_path(grid.node(1, 1), grid.node(end, end), grid)
    return perf_counter() - began, len(path) - 1


def in_javascript(page):
    names = (
        "core/Node",
        "core/DiagonalMovement",
        "core/Util",
        "core/Grid",
        "finders/BreadthFirstFinder",
    )
    sources = {
        name.partition("/")[2]: npm_file(f"pathfinding/src/{name}.js").read_text() for name in names
    }
    page.evaluate(LOAD_MODULES, list(sources.items()))
    return lambda rows: page.evaluate(
        f"text => ({PATHFINDING_JS})(JSON.parse(text))", json.dumps(rows)
    )


def scaling():
    """Ten times the squares."""
    for kind in "open", "quarter", "perfect":
        costs = []
        for side in 649, 2049:
            seconds = min(measures.maze(kind, side)[0] for _ in range(3))
            tracemalloc.start()
            measures.maze(kind, side)
            costs.append((seconds, tracemalloc.get_traced_memory()[1]))
            tracemalloc.stop()
        time, memory = (large / small for small, large in zip(*costs, strict=True))
        print(f"{kind}, ten times the squares: {time:.1f} times the time, {memory:.1f} the memory")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--where", choices=PLACES, default="cpython")
parser.add_argument("--more", action="store_true", help="other mazes than the usual four")
args = parser.parse_args()
with PLACES[args.where]() as call:
    peer = in_javascript(call.page) if args.where == "browser" else in_python
    ratios = []
    for board in MORE_BOARDS if args.more else BOARDS:
        rows = measures.maze_rows(*board)
        runs = [(call("maze", *board), peer(rows)) for _ in range(RUNS[args.where])]
        (ours, moves), (theirs, their_moves) = map(median_low, zip(*runs, strict=True))
        assert moves == their_moves
        ratios.append(theirs / ours)
        print(*board, f"{1000 * ours:.0f} ms against {1000 * theirs:.0f} ms: {ratios[-1]:.2f}")
    print(f"geometric mean: {geometric_mean(ratios):.2f}")
if args.where == "cpython":
    scaling()
