"""Quicker ways to search a large maze. Apart from `searches.py`, which the page loads at start."""

from __future__ import annotations

from ..search import Progress, Search
from .breadth_first import breadth_first
from .corridors import follow_corridors
from .flood import flood
from .grid import Grid

LARGE_BOARD = 25_000


def quick_breadth_first(grid: Grid) -> Search:
    """Gives the path and the count of `breadth_first`, by whichever way suits the board."""
    for shortcut in (follow_corridors, flood) if len(grid.walls) >= LARGE_BOARD else ():
        progress = Progress()
        progress.answer = yield from shortcut(grid, progress)
        if progress.answer:
            yield progress
            return
    yield from breadth_first(grid)
