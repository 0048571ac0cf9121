"""Limits on work. They count turns and not seconds, so a report is the same on every machine."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import TypeVar

from ..level import Level
from ..search import Progress, Result, Steps
from ..solving.driver import Solving
from ..solving.options import Options

T = TypeVar("T")

TURN = Progress()
"""What a stage yields when it has no totals to show."""

FIRST_ROUND, GROWTH = 40, 6


def limited(steps: Steps[T], turns: int) -> Steps[T | None]:
    """None if it needs more turns than that."""
    with closing(steps):
        for _ in range(turns):
            try:
                progress = next(steps)
            except StopIteration as end:
                value: T = end.value
                return value
            yield progress
    return None


def rounds() -> Iterator[int]:
    """The turns that each question gets, round by round, so a hard one delays no easy one."""
    turns = FIRST_ROUND
    while True:
        yield turns
        turns *= GROWTH


def first_answer(level: Level) -> Steps[Result]:
    """Any solution as it is found, or the proof that there is none."""
    solving = Solving(replace(level, doubt=None), Options(optimize="none", time_limit=0))
    while not (solving.advance(0) or solving.progress.answer):
        yield solving.progress
    return solving.result()


def to_the_end(solving: Solving) -> Steps[bool]:
    while not solving.advance(0):
        yield solving.progress
    return True
