"""What every reader returns or raises, and the checks that they share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import overload

from ..level import Level
from ..messages import Message, Refusal
from ..messages import ReadError as ReadError
from .limits import MAX_BYTES, MAX_LEVELS, MAX_SQUARES, TOO_MANY_LEVELS
from .scan.boards import MAX_LINES as MAX_LINES
from .scan.boards import broken as broken
from .scan.boards import level_from_rows as level_from_rows
from .scan.choices import BoardQuestion as BoardQuestion


@dataclass(frozen=True)
class Collection(Sequence[Level]):
    """The levels of one file or link, in their order."""

    levels: tuple[Level, ...]
    title: str = ""
    author: str = ""
    comment: str = ""
    coded_notes: tuple[Message, ...] = ()
    """What the reader guessed about the file as a whole."""
    questions: dict[int, BoardQuestion] = field(default_factory=dict, repr=False, compare=False)
    """By the level's place, from 0. Such a level has the question as its fault."""

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(map(str, self.coded_notes))

    def __len__(self) -> int:
        return len(self.levels)

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Level]: ...
    def __getitem__(self, index: int | slice) -> Level | Sequence[Level]:
        return self.levels[index]


class MendableError(ReadError):
    """Another format or legend may read it."""


class NoLevelError(MendableError):
    """The text holds nothing like a board. It may be a script."""


class AmbiguousError(ReadError):
    """The input can be read in more than one way, or says something that was not understood.

    `readings` has a collection for each of the question's alternatives.
    """

    def __init__(self, question: BoardQuestion, readings: tuple[Collection, ...]) -> None:
        super().__init__(question.message)
        self.question, self.readings = question, readings

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.question, self.readings)


class Unwritable(Exception):
    """A level, and why a format cannot hold it."""

    def __init__(self, level: Level, cause: Message) -> None:
        super().__init__(level, cause)
        self.level, self.cause = level, cause


class Tally:
    """Stops a reader as soon as its levels pass the limits."""

    def __init__(self) -> None:
        self._levels = self._squares = 0

    def add(self, level: Level) -> Level:
        self._levels += 1
        self._squares += len(level.cells)
        if self._levels > MAX_LEVELS:
            raise ReadError(TOO_MANY_LEVELS)
        if self._squares > MAX_SQUARES:
            raise ReadError(Message("too_many_squares", n=MAX_SQUARES))
        return level


def overfull(limit: Message) -> Refusal:
    """For a file that would pass one of the readers' limits."""
    return Refusal(Message("overfull_file", limit=limit))


def check_amount(levels: int, squares: int) -> None:
    """Refuses what no file may hold, in any format."""
    if levels > MAX_LEVELS:
        raise overfull(Message("file_levels", n=MAX_LEVELS))
    if squares > MAX_SQUARES:
        raise overfull(Message("file_squares", n=MAX_SQUARES))


def file_text(parts: Iterable[str]) -> str:
    """Joins a writer's parts, and stops it as soon as the file could not be read back."""
    kept = []
    size = lines = 0
    for part in parts:
        size += len(part.encode(errors="replace"))
        lines += part.count("\n")
        if size > MAX_BYTES:
            raise overfull(Message("file_megabytes", n=MAX_BYTES >> 20))
        if lines > MAX_LINES:
            raise overfull(Message("file_lines", n=MAX_LINES))
        kept.append(part)
    return "".join(kept)
