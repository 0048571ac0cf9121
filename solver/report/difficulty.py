"""A number to sort levels by. It has not been compared with how hard people find them."""

from __future__ import annotations

from itertools import groupby
from math import log2

from ..level import Kind, Level
from ..making.sokoban import box_lines, hardness
from ..messages import Message
from ..search import Result, Steps
from .contents import DEFAULT_WORK, Difficulty
from .work import first_answer, limited

FINDING_SHARE = 3
"""Most of a report needs a solution, so finding one may take the work of this many stages."""


def difficulty(level: Level, work: int = DEFAULT_WORK) -> Steps[Difficulty | None]:
    """What the level's report would say, without its other stages."""
    result = yield from first_result(level, work)
    return difficulty_of(level, result) if result else None


def first_result(level: Level, work: int) -> Steps[Result | None]:
    """A maze takes time in step with its size, so it needs no limit."""
    steps = first_answer(level)
    return (yield from steps if level.kind is Kind.MAZE else limited(steps, FINDING_SHARE * work))


def difficulty_of(level: Level, first: Result) -> Difficulty | None:
    if first.solution is None:
        return None
    if level.kind is Kind.MAZE:
        turns = max(0, sum(1 for _ in groupby(first.solution)) - 1)
        score, searched = round(turns + log2(1 + first.nodes), 1), Message("squares", n=first.nodes)
        return Difficulty(
            score, Message("maze_difficulty", score=score, n=turns, searched=searched)
        )
    score = round(max(0.0, hardness(level, first.solution, first.nodes)), 1)
    message = Message(
        "sokoban_difficulty",
        score=score,
        n=box_lines(first.solution),
        boxes=Message("boxes", n=len(level.boxes)),
        searched=Message("positions", n=first.nodes),
    )
    return Difficulty(score, message)
