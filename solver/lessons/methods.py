"""The textbook Sokoban searches by name. They differ only in which position they take next."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

Rank = tuple[int, ...]


class TextbookSearch(NamedTuple):
    rank: Callable[[int, int], Rank]
    """From g, the moves made, and h, the matching bound. The lowest goes first, then the oldest."""
    is_informed: bool
    is_shortest: bool


ALGORITHMS = {
    "bfs": TextbookSearch(lambda g, h: (g,), is_informed=False, is_shortest=True),
    "astar": TextbookSearch(lambda g, h: (g + h, h), is_informed=True, is_shortest=True),
    "greedy": TextbookSearch(lambda g, h: (h,), is_informed=True, is_shortest=False),
}


class Method(NamedTuple):
    """A search, and the dead positions that it leaves out."""

    algorithm: str = "bfs"
    dead_squares: bool = False
    frozen_boxes: bool = False
