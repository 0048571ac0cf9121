"""Count and list all shortest solutions, given the moves that stay on a shortest one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from .search import Answer, Progress, Search, Steps

Vertex = TypeVar("Vertex", bound=Hashable)

Onward = Callable[[Vertex, int], Sequence[tuple[str, Vertex]]]
"""Given a state and its depth, lists the (letter, next state) that stay on a shortest solution.

The list is in tie order, and is empty only for a solved state.
"""

MAX_LISTED = 100
MAX_LISTED_LETTERS = 2_000_000
STATES_PER_YIELD = 500


def all_shortest(progress: Progress, start: Vertex, onward: Onward[Vertex], optimal: str) -> Search:
    count = yield from _count(progress, start, onward)
    listed = yield from first_shortest(progress, start, onward, MAX_LISTED)
    progress.answer = Answer(listed[0], optimal, count, listed)
    yield progress


def first_shortest(
    progress: Progress, start: Vertex, onward: Onward[Vertex], most: int
) -> Steps[tuple[str, ...]]:
    """The first solutions in tie order. Every branch ends in one, so no work is wasted."""
    found: list[str] = []
    letters: list[str] = []
    untried = [(0, "", start)]
    steps = 0
    while untried and len(found) < most:
        depth, letter, state = untried.pop()
        letters[depth:] = [letter]
        if moves := onward(state, depth):
            untried += [(depth + 1, *move) for move in reversed(moves)]
        else:
            found.append("".join(letters))
            if (len(found) + 1) * depth > MAX_LISTED_LETTERS:
                break
        steps += 1
        if steps % STATES_PER_YIELD == 0:
            yield progress
    return tuple(found)


def _count(progress: Progress, start: Vertex, onward: Onward[Vertex]) -> Steps[int]:
    ways = {start: 1}
    total = depth = steps = 0
    while ways:
        following: dict[Vertex, int] = {}
        for state, count in ways.items():
            moves = onward(state, depth)
            if not moves:
                total += count
            for _, successor in moves:
                following[successor] = following.get(successor, 0) + count
            steps += 1
            if steps % STATES_PER_YIELD == 0:
                yield progress
        ways = following
        depth += 1
    return total
