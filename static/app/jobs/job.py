"""What a job is.

The page makes a job and a worker runs it. Both have this same code, so jobs and their replies
travel as pickles. A job imports the solver inside `run`, which keeps that out of the page's start.
"""

from __future__ import annotations

from collections.abc import Generator
from enum import Enum, auto
from time import perf_counter
from typing import Any, NamedTuple, Protocol, TypeVar

from solver.level import Level
from solver.messages import Message

Update = TypeVar("Update")
Reply = TypeVar("Reply")
_Update = TypeVar("_Update", covariant=True)
_Reply = TypeVar("_Reply", covariant=True)

SLICE_SECONDS = 0.03
LARGEST_QUICK_BOARD = 1000


class Job(Protocol[_Update, _Reply]):
    """Each is a `NamedTuple`: a dataclass takes five times as long to define, at every start."""

    def run(self) -> Generator[_Update | None, Any, _Reply]:
        """Yields after each slice of work: an update, or None if there is no news.

        The `yield` gives what the page has last told the job since the slice before, or None.
        """


class Refused(NamedTuple):
    """Bad input."""

    message: Message


class Crashed(NamedTuple):
    """A bug, or a worker that died."""

    cause: str


class Unavailable(NamedTuple):
    """A library that could not be fetched."""

    file: str


Failure = Refused | Crashed | Unavailable


class JobState(Enum):
    RUNNING = auto()
    DONE = auto()
    FAILED = auto()
    OUT_OF_MEMORY = auto()
    LACKS_LIBRARY = auto()
    """The value is the addresses of archives. With those, the job can start over."""


def is_small(level: Level) -> bool:
    """Whether a simple job on it is likely to be done within a frame."""
    return len(level.cells) <= LARGEST_QUICK_BOARD


def in_slices(steps: Generator[object, None, Reply]) -> Generator[None, None, Reply]:
    """Gathers a search's tiny steps into slices."""
    while True:
        began = perf_counter()
        try:
            while perf_counter() - began < SLICE_SECONDS:
                next(steps)
        except StopIteration as end:
            reply: Reply = end.value
            return reply
        yield None


def with_updates(steps: Generator[Update, None, Reply]) -> Generator[Update, None, Reply]:
    """Like `in_slices`, but each slice yields what its last step did."""
    while True:
        began = perf_counter()
        try:
            update = next(steps)
            while perf_counter() - began < SLICE_SECONDS:
                update = next(steps)
        except StopIteration as end:
            reply: Reply = end.value
            return reply
        yield update


Running = Generator[object, Any, object]
