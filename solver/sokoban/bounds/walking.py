"""A lower bound on the moves that counts walking.

Give each floor square a height, so that neighbours differ by exactly 1. Every move then goes up or
down by 1, so for any solution

    moves = 2 * (moves downhill) + height(end) - height(start)

Count only the downhill moves that push. Those can be bounded box by box, as pushes are. If the
goals lie low, each push towards them counts twice: it pays for the walk back.

Any heights give a true bound. Good ones are found in rounds. The boxes take their cheapest routes,
and the heights change so that the walks between those pushes lead uphill. This is a Lagrangian
relaxation, and the heights are the dual of a minimum-cost flow of the player's walks.
"""

from __future__ import annotations

from collections import Counter

from ...search import Progress, Steps
from ..board import Bitboard, Board, bits, shift
from .assignment import NEVER
from .push_graph import PushGraph

ROUNDS = 10
"""On a sample of 32 levels, 80 rounds raised the bound by 0.2% more."""

Heights = dict[Bitboard, int]


def last_squares(board: Board) -> Bitboard:
    """Where the player can stand after the last push: beside a goal, with floor behind."""
    free, squares = board.floor ^ board.goals, 0
    for offset in board.offsets.values():
        squares |= free & shift(board.goals, offset) & shift(free, -offset)
    return squares


def downhill_pushes(graph: PushGraph, heights: Heights) -> list[int]:
    """For each edge, 1 if the player's step leads down, else 0."""
    return [int(heights[edge.box] < heights[edge.stand]) for edge in graph.edges]


def find_heights(graph: PushGraph, progress: Progress) -> Steps[Heights | None]:
    """The heights with the best bound, to which it raises `progress.depth` as it goes.

    None proves that there is no solution. The level must not be solved already.
    """
    board, walks = graph.board, _Walks(graph.board)
    if not (ends := list(bits(last_squares(board)))):
        return None
    best, best_bound = walks.heights(), -NEVER
    for _ in range(ROUNDS):
        heights = walks.heights()
        routes = yield from graph.cheapest_routes(downhill_pushes(graph, heights))
        if routes.cost >= NEVER:
            return None
        end = min(ends, key=heights.__getitem__)
        if (bound := 2 * routes.cost + heights[end] - heights[board.player]) > best_bound:
            best, best_bound = heights, bound
            progress.depth = max(progress.depth, bound)
        # A walk begins at the start or after a push, and stops before a push or at the end.
        pushes = [graph.edges[edge] for edge in routes.edges]
        begins = Counter([board.player, *(push.box for push in pushes)])
        stops = Counter([end, *(push.stand for push in pushes)])
        yield from walks.add(begins - stops, stops - begins, graph)
    return best


class _Walks:
    """The shortest walks that link up the pushes of all rounds so far, as a minimum-cost flow.

    Every walk leads uphill all the way. Squares are numbered in reading order.
    """

    def __init__(self, board: Board) -> None:
        self._numbers = {square: number for number, square in enumerate(bits(board.floor))}
        self._neighbours = [
            [self._numbers[near] for near in bits(board.around(square) & board.floor)]
            for square in self._numbers
        ]
        places = (square.bit_length() - 1 + board.origin for square in self._numbers)
        self._heights = [sum(divmod(place, board.stride)) % 2 for place in places]
        self._arrivals: list[Counter[int]] = [Counter() for _ in self._numbers]
        """For each square, how many walks come from each neighbour."""

    def heights(self) -> Heights:
        return dict(zip(self._numbers, self._heights, strict=True))

    def add(
        self, begins: Counter[Bitboard], stops: Counter[Bitboard], graph: PushGraph
    ) -> Steps[None]:
        wanted = Counter({self._numbers[square]: count for square, count in stops.items()})
        for square in begins.elements():
            first = self._numbers[square]
            while True:
                parents, last = self._search(first, wanted)
                yield from graph.spend(len(parents))
                if last is not None:
                    break
                # Every step out of these squares leads down. Sink them, and it leads up.
                for number in parents:
                    self._heights[number] -= 2
            wanted[last] -= 1
            while last != first:
                before = parents[last]
                if self._arrivals[before][last]:
                    self._arrivals[before][last] -= 1
                else:
                    self._arrivals[last][before] += 1
                last = before

    def _search(self, first: int, wanted: Counter[int]) -> tuple[dict[int, int], int | None]:
        """Look for a wanted square, going uphill or back along an earlier walk."""
        parents, queue, heights = {first: first}, [first], self._heights
        for here in queue:
            if wanted.get(here):
                return parents, here
            for near in self._neighbours[here]:
                if near not in parents and (
                    heights[near] > heights[here] or self._arrivals[here].get(near)
                ):
                    parents[near] = here
                    queue.append(near)
        return parents, None
