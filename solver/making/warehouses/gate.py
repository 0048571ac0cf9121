"""The gate for a well-made level: no idle floor, no easy way, and boxes in each other's way."""

from __future__ import annotations

from functools import cache
from itertools import permutations
from random import Random
from typing import NamedTuple

from ...report.positions import NODES_PER_TURN, Floorplan, PositionGraph
from ...search import Steps
from ...sokoban.board import Bitboard, bits, reachable, shift
from . import shapes

MOST_PERCENT = 10
"""Of the floor that may be spare, and that may be open."""
LEAST_COUNTER_PUSHES = 2
GREEDY_TRIES, MOST_GREEDY_WINS = 40, 1
GREED = 10
"""How many times likelier a greedy player is to choose a push towards the goals."""
OUT_OF_REACH = 1000


class Inspection(NamedTuple):
    spare: Bitboard
    """Floor that can be walled, all of it at once, with the level still solvable."""
    counter_pushes: int
    """The fewest pushes in a solution that take the boxes further from the goals."""
    greedy_wins: int


def inspect(graph: PositionGraph) -> Steps[Inspection]:
    """For a level that has a solution."""
    distance = _GoalDistance(graph)
    return Inspection(
        spare=(yield from _spare_floor(graph)),
        counter_pushes=(
            yield from graph.fewest(lambda _, push: distance(push.after) > distance(push.before))
        ),
        greedy_wins=(yield from _greedy_wins(graph, distance)),
    )


def passes(plan: Floorplan, changes: int, inspection: Inspection) -> bool:
    most_squares = plan.floor.bit_count() * MOST_PERCENT // 100
    return (
        inspection.spare.bit_count() <= most_squares
        and shapes.open_squares(plan) <= most_squares
        and not shapes.nooks(plan)
        and inspection.greedy_wins <= MOST_GREEDY_WINS
        and inspection.counter_pushes >= LEAST_COUNTER_PUSHES
        and changes > plan.boxes.bit_count()
    )


class _GoalDistance:
    """The pushes that a position would need if no box were ever in another's way."""

    def __init__(self, graph: PositionGraph) -> None:
        self._graph, plan = graph, graph.plan
        self._to_goals = {box: [OUT_OF_REACH] * plan.goals.bit_count() for box in bits(plan.floor)}
        for number, goal in enumerate(bits(plan.goals)):
            for pushes, ring in enumerate(plan.rings(goal)):
                for box in bits(ring):
                    self._to_goals[box][number] = pushes
        self._cheapest = cache(self._cheapest_assignment)

    def __call__(self, position: int) -> int:
        return self._cheapest(self._graph.positions[position][0])

    def _cheapest_assignment(self, boxes: Bitboard) -> int:
        rows = [self._to_goals[box] for box in bits(boxes)]
        totals = [
            sum([row[goal] for goal, row in enumerate(order)]) for order in permutations(rows)
        ]
        self._graph.progress.nodes += 1 + len(totals) // 4
        return min(totals)


def _greedy_wins(graph: PositionGraph, distance: _GoalDistance) -> Steps[int]:
    """Of a player who pushes at random, mostly towards the goals, and repeats no position."""
    random, wins = Random(0), 0
    for _ in range(GREEDY_TRIES):
        position, visited = 0, {0}
        while position in graph.solvable and not graph.is_solved(position):
            choices = []
            for push in graph.pushes[position]:
                if push.after not in visited:
                    is_nearer = distance(push.after) < distance(position)
                    choices += [push.after] * (GREED if is_nearer else 1)
            if not choices:
                break
            position = random.choice(choices)
            visited.add(position)
        wins += graph.is_solved(position)
        graph.progress.nodes += len(visited)
        yield graph.progress
    return wins


def _spare_floor(graph: PositionGraph) -> Steps[Bitboard]:
    """Walls one square after another, in reading order, and keeps each wall that does no harm."""
    plan = graph.plan
    # More walls allow no new push, so only the pushes of the present solutions need be tried.
    pushes: dict[Bitboard, dict[tuple[Bitboard, Bitboard], Bitboard]] = {}
    for position in sorted(graph.solvable):
        of_boxes = pushes.setdefault(graph.positions[position][0], {})
        for push in graph.pushes[position]:
            if push.after in graph.solvable:
                of_boxes[push.box, push.target] = shift(push.box, -push.offset)
        if position % NODES_PER_TURN == 0:
            yield graph.progress

    def is_solvable(floor: Bitboard) -> Steps[bool]:
        seen: dict[Bitboard, Bitboard] = {}
        stack = [(plan.boxes, plan.player)]
        while stack:
            boxes, player = stack.pop()
            if boxes == plan.goals:
                return True
            if seen.get(boxes, 0) & player:
                continue
            region = reachable(player, floor ^ boxes, plan.stride)
            seen[boxes] = seen.get(boxes, 0) | region
            for (box, target), stand in pushes[boxes].items():
                if stand & region and target & floor:
                    stack.append((boxes ^ box ^ target, box))
            graph.progress.nodes += 1
            if graph.progress.nodes % NODES_PER_TURN == 0:
                yield graph.progress
        return False

    spare = 0
    for square in bits(plan.floor & ~plan.goals & ~plan.boxes & ~plan.player):
        if (yield from is_solvable(plan.floor ^ spare ^ square)):
            spare |= square
    return spare
