"""Which exact search a level gets."""

from __future__ import annotations

from math import inf

from ...search import Progress, Search, Steps
from ..board import Board
from ..bounds.push_graph import PushGraph
from ..bounds.walking import find_heights
from .fewest_moves import fewest_moves
from .fewest_pushes import fewest_pushes
from .least_waste import least_waste
from .symmetry import Symmetry

QUICK_WAYS, QUICK_BATCHES = 1e9, 10
"""With fewer ways to place the boxes, breadth-first search has this many batches first.

A tiny level is then solved before the tables of A* would be ready.
"""
MOST_SQUARES = 1500
"""With more floor, or on a vast board, those tables take too much time and memory."""
MOST_WAYS_FOR_PUSHES = 5e7
"""On larger levels, A* for pushes often stalls among the pushes that waste nothing.

The guided search does better with the same bound there, and breadth-first search adds more to it.
"""
FULL_SYMMETRY = 8
"""With this many images, breadth-first search gains more by folding them than A* by its bound."""


def exact_search(board: Board, unit: str, count_ties: bool = False, plain: bool = False) -> Search:
    """The best solution, and a rising bound until then. `plain` keeps to breadth-first search."""
    total = Progress()
    breadth_first = fewest_moves(board, count_ties) if unit == "moves" else fewest_pushes(board)
    if board.ways < QUICK_WAYS:
        yield from _forward(breadth_first, total, QUICK_BATCHES * board.batch)
        if total.answer:
            return
    if not board.is_vast and board.floor.bit_count() <= MOST_SQUARES:
        is_worth_it = unit == "moves" or board.ways < MOST_WAYS_FOR_PUSHES
        if is_worth_it and not plain and Symmetry(board).order < FULL_SYMMETRY:
            breadth_first.close()
            yield from _forward(least_waste(board, unit, count_ties), total, earlier=total.nodes)
            return
        if unit == "moves":
            yield from _forward(_walking_bound(board), total)
    yield from _forward(breadth_first, total)


def _walking_bound(board: Board) -> Search:
    graph = PushGraph(board, progress := Progress())
    yield from graph.build()
    yield from find_heights(graph, progress)
    yield progress


def _forward(
    search: Search, total: Progress, most_nodes: float = inf, earlier: int = 0
) -> Steps[None]:
    """Run a search to its end, or pause it at `most_nodes` if it has no answer by then."""
    for progress in search:
        total.nodes = max(total.nodes, earlier + progress.nodes)
        total.depth = max(total.depth, progress.depth)
        total.memory, total.answer = progress.memory, progress.answer
        yield total
        if progress.nodes >= most_nodes and not progress.answer:
            return
