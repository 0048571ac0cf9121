"""Hints that teach. Each press gives a little more: the box, where it goes, and then the way."""

from __future__ import annotations

from collections import deque
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from app.common import drawing
from app.common.words import word
from app.visit.steps import split
from solver import rules
from solver.directions import DIRECTIONS
from solver.level import WALL, Level, Square
from solver.rules import Position

PUSHES_PLANNED = 2000
HINT_SECONDS = 1.5
"""A hint looks for any solution for as long as it takes, but for a better one only so long."""


class Depth(IntEnum):
    BOX = 1
    TARGET = 2
    WAY = 3


class Hint(NamedTuple):
    stand: Square
    """Where to walk."""
    pushes: str
    """What to do from there. In a maze, the straight stretch ahead."""
    box: Square
    target: Square
    """Where that box stands when the solution turns to another."""


HintPlan = dict[Position, Hint]
"""Each hint, by the position that the push before it left.

The boxes alone would not do: a solution may push a box away and back, only to get past it.
"""


def plan_hints(level: Level, after_last_push: Position, now: Position, solution: str) -> HintPlan:
    """The solution starts `now`. Where it comes to one position twice, the later counts."""
    hints: list[tuple[Position, Hint]] = []
    position = now
    for step in split(solution, PUSHES_PLANNED):
        pushes = step.lstrip("lurd")
        position = rules.play(level, step.removesuffix(pushes), position).position
        for made, push in enumerate(pushes[: PUSHES_PLANNED - len(hints)]):
            _, box, beyond = rules.squares_along(level, position.player, push * 2)
            hints.append((after_last_push, Hint(position.player, pushes[made:], box, beyond)))
            position = after_last_push = rules.play(level, push, position).position
        if len(hints) >= PUSHES_PLANNED:
            break
    plan: HintPlan = {}
    following: Hint | None = None
    for position, hint in reversed(hints):
        if following and following.box == hint.target:  # The same box is pushed on.
            hint = hint._replace(target=following.target)
        plan.setdefault(position, hint)
        following = hint
    return plan


def surprise(level: Level, hint: Hint) -> str:
    """Says so if the push looks like a step backwards, which is what players do not try."""
    stop = rules.squares_along(level, hint.box, hint.pushes)[-1]
    if hint.box in level.goals and stop not in level.goals:
        return word("hint_off_goal")
    distances = _distances_to_goals(level)
    return word("hint_away") if distances[stop] > distances[hint.box] else ""


@lru_cache(maxsize=1)
def _distances_to_goals(level: Level) -> dict[Square, int]:
    """On foot, as if there were no boxes."""
    distances = dict.fromkeys(level.goals, 0)
    queue = deque(distances)
    while queue:
        square = queue.popleft()
        row, column = divmod(square, level.width)
        for way in DIRECTIONS:
            point = row + way.down, column + way.right
            if point != drawing.nearest(level, point):
                continue
            neighbour = level.square(point)
            if neighbour not in distances and not level.cells[neighbour] & WALL:
                distances[neighbour] = distances[square] + 1
                queue.append(neighbour)
    return distances
