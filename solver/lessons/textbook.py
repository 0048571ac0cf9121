"""Breadth-first search, A* and greedy search of a Sokoban level, a move at a time, in one loop."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from itertools import count

from ..level import Point
from .methods import ALGORITHMS, Method
from .trace import Finding
from .warehouse import Boxes, Position, Warehouse


@dataclass(slots=True)
class Node:
    position: Position
    parent: Node | None
    move: str
    g: int
    h: int


Children = list[tuple[Node, Finding, Point | None]]
"""Each with what the search found it to be, and the box at fault if it is dead."""


def search(
    warehouse: Warehouse, method: Method
) -> Generator[tuple[Node, Children], None, str | None]:
    """Yields each position that it expands. Returns a solution, or None if there is none."""
    rank, is_informed, _ = ALGORITHMS[method.algorithm]
    estimate = cache(warehouse.matching_bound) if is_informed else lambda boxes: 0
    dead_squares = warehouse.dead_squares() if method.dead_squares else set()

    def deadlock(boxes: Boxes) -> tuple[Finding, Point] | None:
        if stranded := boxes & dead_squares:
            return Finding.DEAD_SQUARE, min(stranded)
        if method.frozen_boxes and (stuck := warehouse.frozen(boxes) - warehouse.goals):
            return Finding.FROZEN, min(stuck)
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

        children: Children = []
        for move, position in warehouse.moves(node.position):
            if move.isupper() and (dead := deadlock(position[1])):
                children.append((Node(position, node, move, node.g + 1, 0), *dead))
                continue
            child = Node(position, node, move, node.g + 1, estimate(position[1]))
            earlier = seen.get(position)
            if earlier and rank(earlier.g, earlier.h) <= rank(child.g, child.h):
                children.append((child, Finding.SEEN, None))
                continue
            seen[position] = child
            heappush(queue, (rank(child.g, child.h), next(age), child))
            children.append((child, Finding.SHORTER if earlier else Finding.NEW, None))
        yield node, children
    return None


def moves_to(node: Node) -> str:
    moves = []
    while node.parent:
        moves.append(node.move)
        node = node.parent
    return "".join(reversed(moves))
