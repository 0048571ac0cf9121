"""The jobs around a learner's code, and what that code's own worker runs."""

from __future__ import annotations

import json
import pickle
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, NamedTuple

from solver.level import Kind, Level
from solver.search import Result

from .job import in_slices
from .solving import COMPARE_SECONDS, finish, start_solving

if TYPE_CHECKING:
    from solver.lessons.exercises import Exercise
    from solver.lessons.judging import Judgement
    from solver.lessons.outcome import Returned


def request_for(source: str, level: Level) -> bytes:
    return pickle.dumps((source, level))


def answer(request: bytes, on_print: Callable[[str], object]) -> str:
    """JSON and never a pickle, as the page must not run what this worker sends."""
    from solver.lessons.running import run_code

    source, level = pickle.loads(request)
    return json.dumps(run_code(source, level, on_print).to_data())


class MakeExercises(NamedTuple):
    kind: Kind

    def run(self) -> Generator[None, None, list[Exercise]]:
        from solver.lessons.exercises import exercises

        return in_slices(exercises(self.kind))


class Judge(NamedTuple):
    """Yields what the replay alone shows, if the shortest solution has yet to be found."""

    level: Level
    answer: Returned
    shortest: Result | None

    def run(self) -> Generator[Judgement | None, None, Judgement]:
        from solver.lessons.judging import judge

        shortest = self.shortest
        if not shortest:
            replayed = judge(self.level, self.answer, None)
            yield replayed if replayed.moves or replayed.step else None
            shortest = yield from finish(start_solving(self.level, time_limit=COMPARE_SECONDS))
        return judge(self.level, self.answer, shortest)
