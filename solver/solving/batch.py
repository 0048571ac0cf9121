"""Solve to the end: one level, or many, here or on an executor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, as_completed
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace

from ..level import Level
from ..messages import Message
from ..search import Result
from ..status import Status
from .driver import Solving
from .options import Options

WAIT_SECONDS = 0.2
"""On Windows before Python 3.14, Ctrl-C cannot end a wait, so each wait is kept this short."""


def solving_with(level: Level, options: Options) -> AbstractContextManager[Solving]:
    if options.cores == 1:
        return nullcontext(Solving(level, options))
    from .cores import solving_on_cores  # Here, as the page does not have this module.

    return solving_on_cores(level, options)


def solve_with(level: Level, options: Options) -> Result:
    return _with_level(_bare_result(level, options), level)


def _with_level(result: Result, level: Level) -> Result:
    """The result gets a copy of the level, without the tables that the search has cached on it."""
    return replace(result, level=replace(level))


def _bare_result(level: Level, options: Options) -> Result:
    """Without its level, which a worker need not send back."""
    with solving_with(level, options) as solving:
        solving.advance()
        return solving.result()


def solve_each(
    levels: Iterable[Level], options: Options, executor: Executor | None
) -> Iterator[tuple[int, Result]]:
    """Each level's place, from 0, and its result, as soon as it has one."""
    if executor is None:
        yield from enumerate(solve_with(level, options) for level in levels)
        return
    futures = {
        executor.submit(_bare_result, level, options): (at, level)
        for at, level in enumerate(levels)
    }
    try:
        for future in _as_finished(futures):
            try:
                result = future.result()
            except Exception as error:  # Each executor has its own errors for a lost worker.
                message = Message("worker_failed", error=type(error).__name__, detail=str(error))
                result = Result(Status.LIMIT, message)
            at, level = futures[future]
            yield at, _with_level(result, level)
    finally:
        for future in futures:
            future.cancel()


def _as_finished(futures: Iterable[Future[Result]]) -> Iterator[Future[Result]]:
    """Like `as_completed`, but in short waits."""
    pending = set(futures)
    while pending:
        with suppress(TimeoutError):
            for future in as_completed(pending, timeout=WAIT_SECONDS):
                pending.remove(future)
                yield future
