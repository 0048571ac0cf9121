"""Solve to the end: one level, or many, here or on an executor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, as_completed
from contextlib import AbstractContextManager, nullcontext

from .level import Level
from .messages import Message
from .options import Options
from .search import Result, Status, with_level
from .solving import Solving


def solving_with(level: Level, options: Options) -> AbstractContextManager[Solving]:
    if options.cores == 1:
        return nullcontext(Solving(level, options))
    from .cores import solving_on_cores  # Here, as the page does not have this module.

    return solving_on_cores(level, options)


def solve_with(level: Level, options: Options) -> Result:
    return with_level(_bare_result(level, options), level)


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
        for future in as_completed(futures):
            try:
                result = future.result()
            except Exception as error:  # Each executor has its own errors for a lost worker.
                message = Message("worker_failed", error=type(error).__name__, detail=str(error))
                result = Result(Status.LIMIT, message)
            at, level = futures[future]
            yield at, with_level(result, level)
    finally:
        for future in futures:
            future.cancel()
