"""Run and Test: the code on one board after another, and Pushpath's verdict on each."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from app.common.words import sentences, tell, word
from app.jobs.own_code import Judge, MakeExercises
from app.jobs.scope import Scope
from solver.lessons.exercises import Exercise
from solver.lessons.judging import Grade, Judgement
from solver.lessons.outcome import Outcome
from solver.level import Kind, Level

from .runner import CodeRunner


class Attempt(NamedTuple):
    level: Level
    exercise: Exercise | None
    """None for the open level."""
    outcome: Outcome
    judgement: Judgement | None = None
    """None after an error."""

    @property
    def has_failed(self) -> bool:
        return not self.judgement or self.judgement.grade is Grade.WRONG

    @property
    def verdict(self) -> str:
        if not self.judgement:
            return tell(self.outcome.error) if self.outcome.error else ""
        returned = word("code_returned", value=self.outcome.returned)
        verdict = word("verdict", verdict=tell(self.judgement.message).rstrip(".。"))
        return sentences([returned, verdict])


class Trial:
    def __init__(self, runner: CodeRunner, scope: Scope) -> None:
        self._runner, self._slot = runner, scope.slot()
        self.source = ""
        """The code that the verdicts are about."""
        self._made: list[Exercise] = []
        self._rerun: Exercise | None = None
        """The exercise that Run is trying once more."""
        self._exercises: list[Exercise] = []
        self._attempts: list[Attempt] = []

    @property
    def running(self) -> bool:
        return self._runner.running or self._slot.running

    @property
    def shown(self) -> Attempt | None:
        """Of a test, the board that failed, or else the first that was solved too long."""
        attempts = self._attempts
        if not self._exercises or (attempts and attempts[-1].has_failed):
            return attempts[-1] if attempts else None
        return next(iter(self._too_long), None) if self._is_passed else None

    @property
    def exercise(self) -> Exercise | None:
        """The one on show, in place of the open level."""
        return self.shown.exercise if self.shown else self._rerun

    @property
    def status(self) -> str:
        shown, total = self.shown, len(self._exercises)
        if self._runner.is_starting:
            return word("boot_starting")
        if self.running and total:
            return word("testing", at=len(self._attempts) + 1, total=total)
        if self.running and (not shown or not shown.has_failed):
            return word("running_code" if self._runner.running else "checking")
        if not shown:
            return word("all_shortest", n=total) if self._is_passed else ""
        if not (total and shown.exercise):
            return shown.verdict
        name = tell(shown.exercise.name)
        if shown.has_failed:
            passed = len(self._attempts) - 1
            return sentences([word("test_failed", name=name, n=passed, total=total), shown.verdict])
        some = word("some_too_long", total=total, n=len(self._too_long), name=name)
        return sentences([some, shown.verdict])

    def run(self, source: str, level: Level, exercise: Exercise | None) -> None:
        self.clear()
        self.source, self._rerun = source, exercise
        self._try(level, exercise)

    def test(self, source: str, kind: Kind) -> None:
        def begin(exercises: list[Exercise]) -> None:
            self._exercises = self._made = exercises
            self._go_on()

        self.clear()
        self.source = source
        if self._made:
            begin(self._made)
        else:
            self._slot.start(MakeExercises(kind), begin)

    def stop(self) -> None:
        self._runner.stop()
        self._slot.cancel()

    def clear(self) -> None:
        self.stop()
        self._exercises, self._attempts, self._rerun = [], [], None
        self._runner.clear_output()

    @property
    def _is_passed(self) -> bool:
        return 0 < len(self._attempts) == len(self._exercises)

    @property
    def _too_long(self) -> list[Attempt]:
        return [it for it in self._attempts if it.judgement and it.judgement.grade is Grade.LONGER]

    def _go_on(self) -> None:
        tried = self._attempts
        if len(tried) < len(self._exercises) and not (tried and tried[-1].has_failed):
            exercise = self._exercises[len(tried)]
            self._try(exercise.level, exercise)

    def _try(self, level: Level, exercise: Exercise | None) -> None:
        self._runner.run(self.source, level, partial(self._judge, level, exercise))

    def _judge(self, level: Level, exercise: Exercise | None, outcome: Outcome) -> None:
        earlier = self._attempts

        def take(judgement: Judgement | None) -> None:
            self._attempts = [*earlier, Attempt(level, exercise, outcome, judgement)]
            self._go_on()

        if outcome.error:
            take(None)
        else:
            shortest = exercise.shortest if exercise else None
            self._slot.start(Judge(level, outcome.answer, shortest), take, take)
