"""What each move wastes: how much it adds to a solution's length beyond the lower bound.

These are the reduced costs of A*. Two estimates give them, of the cost to come and of the cost so
far. Their difference serves the searches from both ends alike, so the two can meet half-way. For
every solution, with `scale` 1 for moves and 2 for pushes:

    scale * length = base + the waste of its moves + the waste of the square where it ends
"""

from __future__ import annotations

from typing import NamedTuple

from ...search import Steps
from ..board import Bitboard, bits
from .assignment import NEVER
from .push_graph import PushGraph
from .walking import Heights, downhill_pushes, last_squares

DOWNHILL_WASTE = 2
"""Of a walking step that leads down. One that leads up wastes nothing."""


class Waste(NamedTuple):
    base: int
    scale: int
    pushes: dict[tuple[Bitboard, Bitboard], int]
    """By the box's old and new square. A push that is missing is part of no solution."""
    ends: dict[int, Bitboard]
    """For each waste, the squares where the player may end with it."""
    heights: Heights | None
    """None where walking is free."""

    def length(self, waste: int) -> int:
        """The least length of a solution that wastes this much or more."""
        return -(-(self.base + waste) // self.scale)


def find_waste(graph: PushGraph, heights: Heights | None) -> Steps[Waste]:
    """With heights the length is in moves, and without them in pushes."""
    board = graph.board
    costs = downhill_pushes(graph, heights) if heights else [1] * len(graph.edges)
    to_come, so_far = yield from graph.potentials(costs)
    values = [ahead - behind for ahead, behind in zip(to_come, so_far, strict=True)]
    is_useful = [max(both) < NEVER for both in zip(to_come, so_far, strict=True)]
    pushes = {
        (edge.box, edge.target): 2 * cost + values[edge.after] - values[edge.before]
        for edge, cost in zip(graph.edges, costs, strict=True)
        if is_useful[edge.before] and is_useful[edge.after]
    }

    def potential(boxes: Bitboard, player: Bitboard) -> int | None:
        nodes = [graph.node(box, player) for box in bits(boxes)]
        if not all(is_useful[node] for node in nodes):
            return None
        return sum(values[node] for node in nodes) - (heights[player] if heights else 0)

    totals: dict[int, Bitboard] = {}
    first = potential(board.boxes, board.player)
    for square in bits(last_squares(board)):
        if first is not None and (last := potential(board.goals, square)) is not None:
            totals[first - last] = totals.get(first - last, 0) | square
        yield from graph.spend(board.boxes.bit_count())
    base = min(totals, default=0)
    ends = {total - base: squares for total, squares in totals.items()}
    return Waste(base=base, scale=1 if heights else 2, pushes=pushes, ends=ends, heights=heights)
