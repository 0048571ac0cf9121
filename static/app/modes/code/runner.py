"""The page's end of the worker that runs a learner's code, and the clock that ends it."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from app.common.host import CodeWorker, Host
from app.jobs.own_code import request_for
from solver.lessons.outcome import MAX_OUTPUT, Outcome
from solver.level import Level
from solver.messages import Message

SECONDS = 10
"""For one board. Python's own start does not count."""
_SPOILS_THE_WORKER = "code_out_of_memory", "code_out_of_space", "code_garbled"


class _Run(NamedTuple):
    source: str
    level: Level
    done: Callable[[Outcome], None]


class CodeRunner:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._worker: CodeWorker | None = None
        self._is_ready = False
        self._run: _Run | None = None
        self.output = ""
        """What the last run has printed so far."""

    @property
    def running(self) -> bool:
        return self._run is not None

    @property
    def is_starting(self) -> bool:
        return self.running and not self._is_ready

    def warm_up(self) -> None:
        self._worker = self._worker or self._host.start_code_worker(self._hear)

    def run(self, source: str, level: Level, done: Callable[[Outcome], None]) -> None:
        self.stop()
        self.warm_up()
        self._run, self.output = _Run(source, level, done), ""
        self._send()

    def stop(self) -> None:
        """Code that is running can only be stopped with its worker."""
        if self._run and self._is_ready:
            self.close()
        self._run = None

    def clear_output(self) -> None:
        self.output = ""

    def close(self) -> None:
        if self._worker:
            self._worker.end()
        self._worker, self._is_ready, self._run = None, False, None

    def _send(self) -> None:
        if self._worker and self._is_ready and (run := self._run):
            self._worker.run(request_for(run.source, run.level))
            self._host.after(SECONDS, partial(self._time_out, run))

    def _time_out(self, run: _Run) -> None:
        if self._run is run:
            self._abandon(Message("code_too_slow", seconds=SECONDS))

    def _hear(self, news: str, text: str) -> None:
        if news == "ready" and not self._is_ready:
            self._is_ready = True
            self._send()
        elif news == "died":
            code = "code_crashed" if self._is_ready else "code_cannot_start"
            self._abandon(Message(code, cause=text))
        elif news == "printed" and self._run:
            self.output = (self.output + text)[:MAX_OUTPUT]
        elif news == "outcome" and (run := self._run):
            outcome, self._run = _parsed(text, run.level), None
            if outcome.error and outcome.error.code in _SPOILS_THE_WORKER:
                self.close()
            run.done(outcome)

    def _abandon(self, error: Message) -> None:
        run = self._run
        self.close()
        if run:
            run.done(Outcome(error=error, output=self.output))


def _parsed(text: str, level: Level) -> Outcome:
    try:
        return Outcome.from_data(json.loads(text), level)
    except ValueError:
        return Outcome.from_data(None, level)
