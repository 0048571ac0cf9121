"""One level on several cores: this process leads, and each helper is a process of its own.

A helper is a new interpreter that imports this module alone. `multiprocessing` would import the
caller's script again on Windows and macOS, and run it if it has no `__main__` guard.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import IO

from ..level import Level
from ..sokoban.lanes import Lane, LaneReport
from .crew import Crew
from .driver import Solving
from .options import Options

ALONE_SECONDS = 0.1
"""About what a helper takes to start. Most small levels are done by then."""

SLICE_SECONDS = 0.02
MOST_LANES = 16
"""More would each have too little of the memory."""

_START = f"import sys; sys.path.append(sys.argv[1]); import {__name__} as it; it.serve()"
_BROKEN_PIPE = OSError, EOFError, pickle.UnpicklingError


@contextmanager
def solving_on_cores(level: Level, options: Options) -> Iterator[Solving]:
    """No helper outlives the block."""
    lanes = min(options.cores or os.cpu_count() or 1, MOST_LANES)
    if lanes == 1 or not _can_start_python():
        yield Solving(level, options)
        return
    lead = _Lead(level, options, Lane(0, lanes))
    try:
        yield lead
    finally:
        lead.crew.end()


def _can_start_python() -> bool:
    """In a frozen or embedding program, `sys.executable` is that program."""
    if sys.platform in ("emscripten", "wasi") or getattr(sys, "frozen", False):
        return False
    return Path(sys.executable or "").name.lower().startswith(("python", "pypy"))


class _Lead(Solving):
    def __init__(self, level: Level, options: Options, lane: Lane) -> None:
        super().__init__(level, options, lane=lane)
        self.crew = Crew(lane.lanes, partial(_start_helper, level, options))

    def _advance(self, origin: float, until: float) -> None:
        while True:
            super()._advance(origin, min(until, self.seconds + SLICE_SECONDS))
            self.hear(self.crew.reports)
            news = self.report() if self.wants_help else None
            self.crew.follow(news, is_hard=self.seconds >= ALONE_SECONDS)
            if self._ended or self.seconds >= until:
                return


def _start_helper(level: Level, options: Options, lane: Lane, news: LaneReport) -> _Helper:
    helper = _Helper(news)
    try:
        helper.start(level, options, lane)
    except BaseException as error:
        helper.end()
        # With no more processes or threads, the lanes that there are will do.
        if not isinstance(error, OSError | RuntimeError):
            raise
    return helper


class _Helper:
    """The lead's end. A thread tends the pipes, so that the lead never waits for a helper."""

    def __init__(self, news: LaneReport) -> None:
        self.news = news
        self.report: LaneReport | None = None
        self._thread: Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, level: Level, options: Options, lane: Lane) -> None:
        self._process = process = subprocess.Popen(
            # Only the standard library and this package are on its path.
            [sys.executable, "-S", "-P", "-c", _START, str(Path(__file__).parents[2])],
            env=os.environ | {"PYTHONPATH": ""},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Both keep Ctrl-C from it, which is the lead's to handle.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        thread = Thread(target=self._converse, args=(process, level, options, lane), daemon=True)
        thread.start()
        self._thread = thread

    def tell(self, news: LaneReport) -> None:
        self.news = news

    def end(self) -> None:
        if not (process := self._process):
            return
        process.kill()
        if self._thread:
            self._thread.join()
        with suppress(OSError), process:  # Closes the pipes.
            pass
        process.wait()
        self._process = None

    def _converse(
        self, process: subprocess.Popen[bytes], level: Level, options: Options, lane: Lane
    ) -> None:
        to_helper, from_helper, told = process.stdin, process.stdout, self.news
        assert to_helper and from_helper
        with suppress(*_BROKEN_PIPE):
            _send(to_helper, (level, options, lane, told))
            while True:
                self.report = pickle.load(from_helper)
                if (self.news.solution, self.news.bound) != (told.solution, told.bound):
                    # If it has just ended, its last report is still to be read.
                    with suppress(OSError):
                        _send(to_helper, told := self.news)
        self.report = self.report and self.report.as_last()


def serve() -> None:
    """What a helper runs. It ends when the lead's pipe closes, however the lead has ended."""
    # Not `sys.stdin`, whose lock a waiting thread would hold against Python's exit.
    from_lead, to_lead = os.fdopen(os.dup(0), "rb"), sys.stdout.buffer
    news: LaneReport

    def listen() -> None:
        nonlocal news
        with suppress(*_BROKEN_PIPE):
            while True:
                news = pickle.load(from_lead)
        os._exit(0)

    gc.disable()
    with suppress(*_BROKEN_PIPE, MemoryError):
        level, options, lane, news = pickle.load(from_lead)
        Thread(target=listen, daemon=True).start()
        solving, has_ended = Solving(level, options, lane=lane), False
        while not has_ended:
            solving.hear([news])
            has_ended = solving.advance(SLICE_SECONDS)
            _send(to_lead, solving.report())
    os._exit(0)  # Freeing the tables one by one would take a while.


def _send(pipe: IO[bytes], value: object) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()
