"""The job that draws what is to be printed, and finds its answers."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from app.jobs.generating import LARGEST_FIGURE, MakeMaze
from app.jobs.job import SLICE_SECONDS, in_slices
from app.jobs.solving import Solve
from app.panels.address import fragment_for
from solver.drawing.sheets import Puzzle, level_puzzle
from solver.formats.link import Link, can_hold
from solver.level import Level
from solver.messages import Message, Refusal
from solver.search import Progress, Steps
from solver.status import Status

ENOUGH_SECONDS, MOST_SECONDS = 1, 10
"""For one level's answer. After the first, any solution will do."""


class WantedSheets(NamedTuple):
    title: str
    source: Level | MakeMaze
    known_answer: str = ""


class Prepared(NamedTuple):
    puzzle: Puzzle
    fragment: str = ""
    """Of a link to play it."""
    no_answer: Message | None = None


class Prepare(NamedTuple):
    """Its updates count those that are ready."""

    wanted: tuple[WantedSheets, ...]
    with_answers: bool

    def run(self) -> Generator[int, None, list[Prepared]]:
        ready: list[Prepared] = []
        for _ in in_slices(self._adding_to(ready)):
            yield len(ready)
        return ready

    def _adding_to(self, ready: list[Prepared]) -> Steps[None]:
        for title, source, answer in self.wanted:
            level, figure = (
                (source, None) if isinstance(source, Level) else (yield from source.steps())
            )
            if level:
                prepared = yield from self._level(replace(level, title=title), answer)
                # A new maze was made to fit the screen, which may not be the shape of its place.
                puzzle = prepared.puzzle._replace(may_turn=isinstance(source, MakeMaze))
                ready.append(prepared._replace(puzzle=puzzle))
            elif figure:
                ready.append(Prepared(Puzzle(title, figure)))
            yield Progress()

    def _level(self, level: Level, answer: str) -> Steps[Prepared]:
        if len(level.cells) > LARGEST_FIGURE:
            raise Refusal(Message("too_large_to_print", title=level.title))
        no_answer = None
        if self.with_answers and not answer:
            answer, no_answer = yield from _find_answer(level)
        fragment = fragment_for(Link(level)) if can_hold(level) else ""
        return Prepared(level_puzzle(level, answer), fragment, no_answer)


def _find_answer(level: Level) -> Steps[tuple[str, Message | None]]:
    if level.problems:
        return "", Message("sheet_no_answer")
    solving = Solve(level, time_limit=MOST_SECONDS).begin()
    while not solving.advance(SLICE_SECONDS):
        if solving.progress.answer and solving.seconds > ENOUGH_SECONDS:
            break
        yield Progress()
    result = solving.result()
    if result.solution is not None:
        return result.solution, None
    is_unsolvable = result.status is Status.UNSOLVABLE
    return "", Message("sheet_unsolvable") if is_unsolvable else Message("sheet_no_answer")
