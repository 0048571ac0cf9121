"""A number to sort levels by. It has not been compared with how hard people find them."""

from __future__ import annotations

from itertools import groupby
from math import log2

from ..level import Kind, Level
from ..messages import Message
from ..search import Result, Steps
from .contents import DEFAULT_WORK, Difficulty
from .measures import exact_measures, measures_of_result
from .work import first_answer, limited

FINDING_SHARE = 3
"""Most of a report needs a solution, so finding one may take the work of this many stages."""


def difficulty(level: Level, work: int = DEFAULT_WORK) -> Steps[Difficulty | None]:
    """What the level's report would say, without its other stages."""
    first = yield from first_result(level, work)
    if first is None or first.solution is None:
        return None
    if level.kind is Kind.MAZE:
        return maze_difficulty(first)
    return (yield from sokoban_difficulty(level, first, work))


def first_result(level: Level, work: int) -> Steps[Result | None]:
    """A maze takes time in step with its size, so it needs no limit."""
    if level.kind is Kind.MAZE:
        return (yield from first_answer(level))
    return (yield from limited(first_answer(level), FINDING_SHARE * work))


def maze_difficulty(first: Result) -> Difficulty:
    straight_runs = len(list(groupby(first.solution or "")))
    turns = max(0, straight_runs - 1)
    score = round(turns + log2(1 + first.nodes), 1)
    searched = Message("squares", n=first.nodes)
    return Difficulty(score, Message("maze_difficulty", score=score, n=turns, searched=searched))


def sokoban_difficulty(level: Level, first: Result, work: int) -> Steps[Difficulty]:
    """By all the level's positions if they are few enough, or else by the first solution."""
    exact = yield from limited(exact_measures(level), work)
    measures = exact or measures_of_result(level, first)
    return Difficulty(measures.score, measures.message)
