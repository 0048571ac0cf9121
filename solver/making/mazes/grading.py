"""Mazes of a wanted difficulty: several are carved and measured, and one is kept."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from math import sqrt
from random import Random
from typing import NamedTuple

from ...messages import Message, Refusal
from ...search import Steps
from .carvers import CARVERS, branch_out, carve, wander
from .graph import RoomGraph, RoomId, flood, only_rooms
from .hardness import measure

GRADES = "easy", "medium", "hard"

# What each setting is in the easiest candidate, and in the hardest.
PULL = 0.4, 0.05
FORK_SHARE = 0.1, 0.5
WINDING = 0.6, 1.0

ROOM_BUDGET = 10_000
"""Small mazes vary most and cost least, so candidates are carved until they total this."""
LEAST_CANDIDATES, MOST_CANDIDATES = 3, 24
LEAST_TRIES = 5
"""To come near a given score."""
STEP_UP, LEAST_STEP_UP = 1.15, 1.05
"""What "slightly harder" multiplies a score by: the aim, and the least that will do."""

Doors = dict[RoomId, list[RoomId]]
"""For each room, the rooms that it is open to."""


class MazeCandidate(NamedTuple):
    doors: Doors
    score: float


class Grader:
    """Carves mazes between two given ends. With a `method`, every candidate is carved by it."""

    def __init__(
        self, graph: RoomGraph, start: RoomId, exit: RoomId, method: str | None, random: Random
    ) -> None:
        self._graph, self._start, self._exit = graph, start, exit
        self._method, self._random = method, random
        self._affordable = min(MOST_CANDIDATES, ROOM_BUDGET // graph.is_room.count(1))
        self._nearness: dict[RoomId, int] = {}

    def of_grade(self, grade: str) -> Steps[Doors]:
        """Every grade chooses among the same candidates, so none is easier than the one before."""
        if grade not in GRADES:
            raise Refusal(Message("unknown_maze_grade", name=grade, choices=GRADES))
        total = max(LEAST_CANDIDATES, self._affordable)
        candidates = []
        for number in range(total):
            candidates.append((yield from self._candidate(effort=number / (total - 1))))
        easy, *others, hard = sorted(candidates, key=lambda it: it.score)
        between = [it for it in others if easy.score < it.score < hard.score] or others
        halfway = sqrt(easy.score * hard.score)
        medium = min(between, key=lambda it: abs(it.score - halfway))
        return (easy, medium, hard)[GRADES.index(grade)].doors

    def harder_than(self, score: float) -> Steps[Doors | None]:
        """None if no candidate beats the score: the maze then needs more rooms."""
        wanted = score * STEP_UP
        harder = []
        effort, change = 0.5, 0.25
        for _ in range(max(LEAST_TRIES, self._affordable)):
            candidate = yield from self._candidate(effort)
            if candidate.score > score * LEAST_STEP_UP:
                harder.append(candidate)
            # Bisection. Scores are noisy, so the change never shrinks to nothing.
            effort += change if candidate.score < wanted else -change
            effort = min(1, max(0, effort))
            change = max(change / 2, 0.07)
        if not harder:
            return None
        return min(harder, key=lambda it: abs(it.score - wanted)).doors

    def _candidate(self, effort: float) -> Steps[MazeCandidate]:
        """`effort` runs from 0 to 1. More gives a longer way, more forks and deeper branches."""
        graph, random = self._graph, self._random
        doors: Doors = defaultdict(list)

        def open_door(room: RoomId, other: RoomId) -> None:
            doors[room].append(other)
            doors[other].append(room)

        if self._method:
            carving = CARVERS[self._method](graph, self._start, random)
        else:
            pull, fork_share, winding = (
                easiest + effort * (hardest - easiest)
                for easiest, hardest in (PULL, FORK_SHARE, WINDING)
            )
            if not self._nearness:
                nearest_first = yield from flood([self._exit], only_rooms(graph))
                self._nearness = {room: rank for rank, room in enumerate(nearest_first)}
            way = yield from wander(graph, self._start, self._nearness, pull, random)
            for room, onward in pairwise(way):
                open_door(room, onward)
            carving = branch_out(graph, way, fork_share, winding, random)
        yield from carve(carving, open_door)
        hardness = yield from measure(self._start, {self._exit}, doors.__getitem__)
        assert hardness, "a spanning tree joins the ends"
        return MazeCandidate(doors, hardness.score)
