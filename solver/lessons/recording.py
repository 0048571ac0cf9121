"""Runs a textbook search within its limits, and writes what it does into a trace."""

from __future__ import annotations

from sys import getsizeof

from .. import rules
from ..level import Kind, Level, Point
from ..messages import Message, Refusal, sentences
from ..search import Answer, Progress, Result, Search
from ..status import Status
from .methods import ALGORITHMS, Method
from .textbook import Node, Successors, search
from .trace import FateCode, Trace
from .warehouse import PointPosition, Warehouse

MAX_EXPANDED = 100_000
MAX_MEGABYTES = 128
MOST_BOXES_MATCHED = 50
"""The matching takes time by the cube of the boxes, for every push."""

POSITION_BYTES = 330
"""A node, its position, and its entries in the queue and among those seen. Boxes come on top."""
WORK_PER_YIELD = 200


def record(
    trace: Trace, most_expanded: int = MAX_EXPANDED, megabytes: float = MAX_MEGABYTES
) -> Search:
    """Fills a new trace, and sets its result. Raises `Refusal` if the search does not apply."""
    level, method = trace.level, trace.method
    _check(level, method)
    progress, warehouse = Progress(), Warehouse(level)
    yield progress
    if method.dead_squares:
        trace.dead_squares.extend(sorted(map(level.square, warehouse.dead_squares())))
        yield progress
    steps: dict[PointPosition, int] = {}
    expansions, limit = search(warehouse, method), None
    steps_per_yield = max(1, WORK_PER_YIELD // len(level.boxes) ** 2)
    while not limit:
        try:
            node, children = next(expansions)
        except StopIteration as end:
            trace.result = _ended(trace, end.value)
            progress.answer = Answer(trace.result.solution, trace.result.optimal)
            break
        if progress.nodes >= most_expanded:
            limit = Message("position_limit_reached", n=most_expanded)
        elif progress.memory >= megabytes * 2**20:
            limit = Message("memory_limit_reached", megabytes=megabytes)
        else:
            if progress.nodes < trace.limit:
                steps[node.position] = progress.nodes
                _detail(trace, steps[node.parent.position] if node.parent else 0, node, children)
            trace.add(node.g, [fate_code for _, fate_code, _ in children])
            progress.nodes += 1
            progress.memory += _memory(children)
            if progress.nodes % steps_per_yield == 0:
                yield progress
    if limit:
        searched = Message("positions", n=trace.length)
        message = Message("no_solution_yet", stopped=limit, searched=searched)
        trace.result = Result(Status.LIMIT, message, nodes=trace.length)
    yield progress


def _check(level: Level, method: Method) -> None:
    if level.problems:
        raise Refusal(sentences(*(problem.coded for problem in level.problems)))
    if level.kind is not Kind.SOKOBAN:
        raise ValueError("These searches are for Sokoban levels.")
    if method.algorithm not in ALGORITHMS:
        choices = tuple(ALGORITHMS)
        raise Refusal(Message("unknown_algorithm", name=method.algorithm, choices=choices))
    if ALGORITHMS[method.algorithm].is_informed and len(level.boxes) > MOST_BOXES_MATCHED:
        raise Refusal(Message("too_many_to_match", most=MOST_BOXES_MATCHED, n=len(level.boxes)))


def _detail(trace: Trace, parent: int, node: Node, children: Successors) -> None:
    def value(child: Node, box: Point | None) -> int:
        return trace.level.square(box) if box else child.h

    noted = [(child.move, value(child, box)) for child, _, box in children]
    trace.add_details(parent, node.move, node.h, noted)


def _memory(children: Successors) -> int:
    """A move that pushes nothing shares its parent's boxes."""
    return sum(
        POSITION_BYTES + (getsizeof(child.position[1]) if child.move.isupper() else 0)
        for child, fate_code, _ in children
        if fate_code is FateCode.NEW or fate_code is FateCode.SHORTER
    )


def _ended(trace: Trace, solution: str | None) -> Result:
    if solution is None:
        return Result(Status.UNSOLVABLE, Message("no_solution"), nodes=trace.length)
    moves, pushes = rules.length(solution, "moves")
    measures = Message("moves", n=moves), Message("pushes", n=pushes)
    if ALGORITHMS[trace.method.algorithm].is_shortest:
        message = Message("solved_proven", measures=measures, best=Message("fewest_moves"))
        return Result(Status.SOLVED, message, solution, moves, pushes, "moves", trace.length)
    message = Message("solved_unproven", measures=measures)
    return Result(Status.SOLVED, message, solution, moves, pushes, nodes=trace.length)
