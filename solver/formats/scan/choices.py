"""The person's options: how a source is to be read. They outrank all that it says itself."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from ...level import Level, Point
from ...messages import Message, sentences
from ...pieces import spelled


class ReadOptions(NamedTuple):
    format: str | None = None
    encoding: str | None = None
    legend: tuple[tuple[str, str], ...] = ()
    """Pairs of a symbol and a piece."""
    swap_walls: bool = False
    start: Point | None = None
    exits: tuple[Point, ...] = ()
    reading: int = 0
    """Which of a question's boards to take, from 1. With 0, the question is asked."""

    def updated(self, answer: ReadOptions) -> ReadOptions:
        """These choices, with those that answer a question on top."""
        return self._replace(
            legend=tuple((dict(self.legend) | dict(answer.legend)).items()),
            start=answer.start or self.start,
            exits=answer.exits or self.exits,
            reading=answer.reading or self.reading,
        )

    @property
    def message(self) -> Message:
        """The options of an answer, as someone would type them."""
        parts = []
        if self.legend:
            parts.append(Message("choose_legend", legend=spelled(dict(self.legend))))
        if self.start:
            parts.append(Message("choose_start", row=self.start[0], column=self.start[1]))
        parts += (Message("choose_exit", row=row, column=column) for row, column in self.exits)
        if self.reading:
            parts.append(Message("choose_reading", number=self.reading))
        return Message("choices", parts=tuple(parts))


NO_CHOICES = ReadOptions()


class Alternative(NamedTuple):
    """One of the boards between which the person has to choose."""

    level: Level
    lines: tuple[int, ...]
    """Those that speak for it, from 1. There are none for a convention."""
    reason: Message
    """The same in words, with the lines quoted."""
    choices: ReadOptions
    """What to add to the options to get this board."""

    def in_place_of(self, level: Level) -> Level:
        """This board, with the title, author and comment of the level that was in question."""
        return replace(self.level, title=level.title, author=level.author, comment=level.comment)


class BoardQuestion(NamedTuple):
    """Why a level has no board until the person has chosen one."""

    cause: Message
    alternatives: tuple[Alternative, ...]

    @property
    def message(self) -> Message:
        offers = tuple(
            Message("alternative", reason=it.reason, choices=it.choices.message)
            for it in self.alternatives
        )
        return sentences(self.cause, *offers)
