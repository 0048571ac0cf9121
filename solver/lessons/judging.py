"""Pushpath's verdict on what a learner's function returned."""

from __future__ import annotations

import re
from enum import StrEnum
from typing import NamedTuple

from .. import rules
from ..level import Kind, Level
from ..messages import Message
from ..search import Result
from ..solving.verdict import compare, replay_answer
from ..status import Status
from .outcome import MAX_TEXT, WrongType, plain_answer

_LETTERS = {Kind.MAZE: "NSEW", Kind.SOKOBAN: "LURD"}
_SAYS_NONE = re.compile(
    r"""
      \b no [ _-]? (?:path|way|route|solution|exit)
    | \b (?:no|not|none|cannot|can't|impossible|unreachable|unsolvable) \b
    | 无 | 没有 | 不
    """,
    re.VERBOSE | re.IGNORECASE,
)
"""The mission's own program returns "No path". Others say the same in their own words."""
MOST_STRAYS_NAMED = 5


class Grade(StrEnum):
    BEST = "best"
    """A shortest solution, or rightly none."""
    VALID = "valid"
    """A solution, which may be the shortest."""
    LONGER = "longer"
    WRONG = "wrong"
    UNKNOWN = "unknown"
    """It says that there is no solution, and Pushpath cannot tell."""


class Judgement(NamedTuple):
    grade: Grade
    message: Message
    moves: str = ""
    """To replay: those that could be made, spelled as solutions are."""
    step: int | None = None
    """The faulty one, counted from 1."""


def judge(level: Level, answer: object, shortest: Result | None) -> Judgement:
    """`shortest` is what a search for the fewest moves, or the least cost, has found so far."""
    answer, letters = plain_answer(answer), _LETTERS[level.kind]
    if isinstance(answer, WrongType):
        message = Message("answer_of_wrong_type", type=answer.name, letters=tuple(letters))
        return Judgement(Grade.WRONG, message)
    is_solved = rules.is_solved(level, rules.start(level))
    if answer is None and is_solved:
        return Judgement(Grade.WRONG, Message("none_but_solved"))
    says_none = answer is not None and _says_none(answer)
    if says_none and is_solved:
        return Judgement(Grade.WRONG, Message("says_none_but_solved"))
    if says_none or not (answer or is_solved):
        return _judge_none(answer, shortest)
    judgement = _judge_moves(level, answer or "", shortest)
    if shortest and shortest.status is Status.UNSOLVABLE:
        return judgement._replace(message=Message("wrong_as_unsolvable", fault=judgement.message))
    return judgement


def _says_none(answer: str) -> bool:
    return len(answer) <= MAX_TEXT and bool(_SAYS_NONE.search(answer))


def _judge_none(answer: str | None, shortest: Result | None) -> Judgement:
    if shortest and shortest.status is Status.UNSOLVABLE:
        return Judgement(Grade.BEST, Message("rightly_none"))
    if shortest and shortest.solution is not None:
        moves = Message("moves", n=len(shortest.solution))
        code = {None: "wrongly_returned_none", "": "wrongly_none"}.get(answer, "wrongly_says_none")
        return Judgement(Grade.WRONG, Message(code, moves=moves))
    return Judgement(Grade.UNKNOWN, Message("perhaps_none"))


def _judge_moves(level: Level, answer: str, shortest: Result | None) -> Judgement:
    letters = _LETTERS[level.kind]
    if strays := re.sub(f"[{letters}{letters.lower()}]+", "", answer):
        # Nothing is replayed: the letters that happen to be moves were hardly meant as such.
        step = answer.index(strays[0]) + 1
        named = tuple(map(repr, dict.fromkeys(strays)))[:MOST_STRAYS_NAMED]
        message = Message(
            "no_such_move", n=len(named), strays=named, step=step, letters=tuple(letters)
        )
        return Judgement(Grade.WRONG, message, step=step)
    verdict = replay_answer(level, answer)
    if not verdict.valid:
        return Judgement(Grade.WRONG, verdict.coded, verdict.solution, verdict.step)
    if shortest is None or shortest.solution is None:
        return Judgement(Grade.VALID, Message("valid_unproven"), verdict.solution)
    message = compare(level, verdict, shortest).coded
    if message.code in ("valid_longer", "valid_longer_at_least", "valid_dearer"):
        grade = Grade.LONGER
    else:
        grade = Grade.VALID if message.code == "valid_unproven" else Grade.BEST
    return Judgement(grade, message, verdict.solution)
