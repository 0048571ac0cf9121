"""Breadth-first search, A* and greedy search of a Sokoban level, a move at a time, in one loop."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from itertools import count

from ..level import Point
from .methods import ALGORITHMS, Method
from .trace import FateCode
from .warehouse import Boxes, PointPosition, Warehouse


@dataclass(slots=True)
class Node:
    position: PointPosition
    parent: Node | None
    move: str
    g: int
    h: int


Successors = list[tuple[Node, FateCode, Point | None]]
"""Each with what the search found it to be, and the box at fault if it is dead."""


def search(
    warehouse: Warehouse, method: Method
) -> Generator[tuple[Node, Successors], None, str | None]:
    """Yields each position that it expands. Returns a solution, or None if there is none."""
    rank, is_informed, _ = ALGORITHMS[method.algorithm]
    estimate = cache(warehouse.matching_bound) if is_informed else lambda boxes: 0
    dead_squares = warehouse.dead_squares() if method.dead_squares else set()

    def deadlock(boxes: Boxes) -> tuple[FateCode, Point] | None:
        if stranded := boxes & dead_squares:
            return FateCode.DEAD_SQUARE, min(stranded)
        if method.frozen_boxes and (stuck := warehouse.frozen(boxes) - warehouse.goals):
            return FateCode.FROZEN, min(stuck)
        return None

    start = Node(warehouse.start, None, "", 0, estimate(warehouse.start[1]))
    seen, age = {start.position: start}, count()
    queue = [(rank(start.g, start.h), next(age), start)]
    while queue:
        _, _, node = heappop(queue)
        if seen[node.position] is not node:
            continue  # A shorter way to it has gone first.
        if node.position[1] == warehouse.goals:
            yield node, []
            return moves_to(node)

        children: Successors = []
        for move, position in warehouse.moves(node.position):
            if move.isupper() and (dead := deadlock(position[1])):
                children.append((Node(position, node, move, node.g + 1, 0), *dead))
                continue
            child = Node(position, node, move, node.g + 1, estimate(position[1]))
            earlier = seen.get(position)
            if earlier and rank(earlier.g, earlier.h) <= rank(child.g, child.h):
                children.append((child, FateCode.SEEN, None))
                continue
            seen[position] = child
            heappush(queue, (rank(child.g, child.h), next(age), child))
            children.append((child, FateCode.SHORTER if earlier else FateCode.NEW, None))
        yield node, children
    return None


def moves_to(node: Node) -> str:
    moves = []
    while node.parent:
        moves.append(node.move)
        node = node.parent
    return "".join(reversed(moves))
