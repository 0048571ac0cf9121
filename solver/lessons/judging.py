"""Pushpath's verdict on what a learner's function returned."""

from __future__ import annotations

import re
from enum import StrEnum
from typing import NamedTuple

from .. import rules
from ..level import Kind, Level
from ..messages import Message
from ..search import Result, Status
from ..verdict import compare, replay_answer
from .outcome import WrongType, plain_answer

_LETTERS = {Kind.MAZE: "NSEW", Kind.SOKOBAN: "LURD"}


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
    if not answer and not is_solved:
        return _judge_none(answer, shortest)
    judgement = _judge_moves(level, answer or "", shortest)
    if shortest and shortest.status is Status.UNSOLVABLE:
        return judgement._replace(message=Message("wrong_as_unsolvable", fault=judgement.message))
    return judgement


def _judge_none(answer: str | None, shortest: Result | None) -> Judgement:
    if shortest and shortest.status is Status.UNSOLVABLE:
        return Judgement(Grade.BEST, Message("rightly_none"))
    if shortest and shortest.solution is not None:
        moves = Message("moves", n=len(shortest.solution))
        code = "wrongly_returned_none" if answer is None else "wrongly_none"
        return Judgement(Grade.WRONG, Message(code, moves=moves))
    return Judgement(Grade.UNKNOWN, Message("perhaps_none"))


def _judge_moves(level: Level, answer: str, shortest: Result | None) -> Judgement:
    letters = _LETTERS[level.kind]
    stray = re.search(f"[^{letters}{letters.lower()}]", answer)
    verdict = replay_answer(level, answer[: stray.start()] if stray else answer)
    if stray and not verdict.step:
        step = stray.start() + 1
        message = Message("no_such_move", text=stray[0], step=step, letters=tuple(letters))
        return Judgement(Grade.WRONG, message, verdict.solution, step)
    if not verdict.valid:
        return Judgement(Grade.WRONG, verdict.message, verdict.solution, verdict.step)
    if shortest is None or shortest.solution is None:
        return Judgement(Grade.VALID, Message("valid_unproven"), verdict.solution)
    message = compare(level, verdict, shortest).message
    if message.code in ("valid_longer", "valid_longer_at_least", "valid_dearer"):
        grade = Grade.LONGER
    else:
        grade = Grade.VALID if message.code == "valid_unproven" else Grade.BEST
    return Judgement(grade, message, verdict.solution)
