"""Quicker ways to search a large maze."""

from __future__ import annotations

from ...search import Progress, Search
from ..breadth_first import breadth_first
from ..grid import Grid
from .corridors import follow_corridors
from .flood import flood

LARGE_BOARD = 25_000


def quick_breadth_first(grid: Grid) -> Search:
    """Gives the path and the count of `breadth_first`, by whichever way suits the board."""
    if len(grid.walls) >= LARGE_BOARD:
        for shortcut in follow_corridors, flood:
            progress = Progress()
            progress.answer = yield from shortcut(grid, progress)
            if progress.answer:
                yield progress
                return
    yield from breadth_first(grid)
