"""The pushes of a box that is alone on the board, as a graph whose edges can have any costs."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from ...search import Progress, Steps
from ..board import Bitboard, Board, bits, regions, shift
from .assignment import NEVER, Assignment

WORK_PER_YIELD = 2000
"""A unit is one node of one shortest-path search."""
NODE_BYTES = 1200

Links = list[list[tuple[int, int]]]
"""For each node, the (node, edge) at the other end of each of its edges."""


class Edge(NamedTuple):
    """One push. The player steps from `stand` to `box`, and the box goes to `target`."""

    before: int
    after: int
    stand: Bitboard
    box: Bitboard
    target: Bitboard


class Routes(NamedTuple):
    """The cheapest way to take each box to a goal of its own."""

    cost: int
    edges: list[int]
    table: list[tuple[int, ...]]
    """For each box, its cost to each goal."""


class PushGraph:
    """A node is a box's square, together with the part of the floor that the player is in.

    A box in a doorway has two nodes. Only a push of that box leads from one of its nodes to
    another, so this holds among other boxes too.
    """

    def __init__(self, board: Board, progress: Progress) -> None:
        self.board, self._progress, self._work = board, progress, 0
        self.edges: list[Edge] = []
        self._nodes: dict[Bitboard, list[tuple[int, Bitboard]]] = {}
        self._into: Links = []
        self._out_of: Links = []

    def build(self) -> Steps[None]:
        board = self.board
        for box in bits(board.live | board.boxes):
            self._nodes[box] = []
            for region in regions(board.floor ^ box, board.stride):
                self._nodes[box].append((len(self._into), region))
                self._into.append([])
                self._out_of.append([])
            self._progress.memory += NODE_BYTES + 6 * board.int_bytes
            yield from self.spend(10 + board.floor.bit_count() // 10)
        for box in self._nodes:
            for offset in board.offsets.values():
                stand, target = shift(box, -offset), shift(box, offset)
                if stand & board.floor and target & board.live:
                    before, after = self.node(box, stand), self.node(target, box)
                    self._out_of[before].append((after, len(self.edges)))
                    self._into[after].append((before, len(self.edges)))
                    self.edges.append(Edge(before, after, stand, box, target))
            yield from self.spend(15)

    def node(self, box: Bitboard, player: Bitboard) -> int:
        return next(node for node, region in self._nodes[box] if region & player)

    def cheapest_routes(self, costs: Sequence[int]) -> Steps[Routes]:
        """`costs` has one for each edge. The result costs `NEVER` or more if there is no way."""
        starts, searches = self._starts(), []
        for goal in bits(self.board.goals):
            searches.append(
                _dijkstra({node: 0 for node, _ in self._nodes[goal]}, self._into, costs)
            )
            yield from self.spend(len(self._into))
        table = [tuple(distances[start] for distances, _ in searches) for start in starts]
        assignment = yield from self._assign(table)
        start_of = {id(row): start for row, start in zip(table, starts, strict=True)}
        edges = []
        for row, (_, next_edges) in zip(assignment.holders, searches, strict=True):
            node = start_of[id(row)]
            while (edge := next_edges[node]) is not None:
                edges.append(edge)
                node = self.edges[edge].after
        return Routes(assignment.cost, edges, table)

    def potentials(self, costs: Sequence[int]) -> Steps[tuple[list[int], list[int]]]:
        """For each node, estimates of the cost still to come and of the cost so far.

        Along an edge, the first falls by at most the edge's cost, and the second rises by at most
        that. The assignment's prices keep all boxes from counting on the same goal or start.
        """
        table = (yield from self.cheapest_routes(costs)).table
        goal_prices = (yield from self._assign(table)).prices
        start_prices = (yield from self._assign(list(zip(*table, strict=True)))).prices
        goals = zip(bits(self.board.goals), goal_prices, strict=True)
        at_goals = {node: price for goal, price in goals for node, _ in self._nodes[goal]}
        at_starts = dict(zip(self._starts(), start_prices, strict=True))
        to_come, _ = _dijkstra(at_goals, self._into, costs)
        so_far, _ = _dijkstra(at_starts, self._out_of, costs)
        return to_come, so_far

    def spend(self, work: int) -> Steps[None]:
        self._work += work
        if self._work >= WORK_PER_YIELD:
            self._work = 0
            self._progress.nodes += self.board.batch  # The exact search's turns go by its nodes.
            yield self._progress

    def _starts(self) -> list[int]:
        return [self.node(box, self.board.player) for box in bits(self.board.boxes)]

    def _assign(self, table: list[tuple[int, ...]]) -> Steps[Assignment]:
        assignment = Assignment(len(table))
        for row in table:
            assignment.add(row)
            yield from self.spend(len(row) ** 2 // 16)
        return assignment


def _dijkstra(
    roots: dict[int, int], links: Links, costs: Sequence[int]
) -> tuple[list[int], list[int | None]]:
    """Each node's distance, and the edge that leads from it towards its root."""
    distances = [roots.get(node, NEVER) for node in range(len(links))]
    last_edges: list[int | None] = [None] * len(links)
    queue = [(distance, node) for node, distance in roots.items()]
    heapify(queue)
    while queue:
        distance, node = heappop(queue)
        if distance == distances[node]:
            for other, edge in links[node]:
                if (through := distance + costs[edge]) < distances[other]:
                    distances[other], last_edges[other] = through, edge
                    heappush(queue, (through, other))
    return distances, last_edges
