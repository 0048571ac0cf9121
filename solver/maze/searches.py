"""Every maze search, under the name that `--algorithm` knows it by."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..level import Level
from ..search import Search
from .best_first import a_star, depth_first, dijkstra, greedy
from .breadth_first import breadth_first
from .grid import Grid
from .trace import MazeTrace
from .two_ended import two_ended


class Algorithm(NamedTuple):
    search: Callable[[Grid, MazeTrace | None], Search]
    minds_costs: bool = False


ALGORITHMS = {
    "bfs": Algorithm(breadth_first),
    "bibfs": Algorithm(two_ended),
    "dijkstra": Algorithm(dijkstra, minds_costs=True),
    "astar": Algorithm(a_star, minds_costs=True),
    "greedy": Algorithm(greedy),
    "dfs": Algorithm(depth_first),
}


def default_algorithm(level: Level) -> str:
    return "dijkstra" if level.has_costs else "bfs"
