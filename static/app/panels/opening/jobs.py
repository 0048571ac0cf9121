"""The jobs that read a source. They run in a worker, so the page loads no reader or decoder."""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

from app.store import entries
from app.store.entries import Entry
from app.store.schema import Data
from app.store.source import Source
from solver.formats.collection import MendableError, NoLevelError, ReadError
from solver.formats.scan.choices import BoardQuestion
from solver.level import Kind, Level
from solver.messages import Message

LEVELS_PER_SLICE = 200


class FoundCode(NamedTuple):
    """A learner's script, and the kind of level that it solves."""

    kind: Kind
    text: str


class Opened(NamedTuple):
    about: dict[str, str]
    """The collection's title, author and comment."""
    levels: list[Entry]
    notes: tuple[Message, ...]
    original: Data | None
    """The source, if there is reason to read it another way."""
    asked: list[int]
    """The places of the levels that have no board until the person has chosen one."""


class Unread(NamedTuple):
    cause: Message
    can_be_mended: bool
    has_no_level: bool


class ReadLevels(NamedTuple):
    source: Source

    def run(self) -> Generator[None, None, Opened]:
        from solver.formats.reading import read_unasked

        from .picking import with_picks

        source = self.source
        collection = with_picks(read_unasked(*source.reading), source.picks)
        levels = []
        for level in collection:
            levels.append(entries.from_level(level))
            if len(levels) % LEVELS_PER_SLICE == 0:
                yield None
        about = {name: getattr(collection, name) for name in ("title", "author", "comment")}
        notes, is_pasted = collection.coded_notes, not source.name
        is_open = is_pasted or notes or source.is_overruled or any(map(_is_open, collection))
        original = source.to_data() if is_open else None
        return Opened(about, entries.with_ids(levels), notes, original, [*collection.questions])


class OpenSource(NamedTuple):
    """What someone has pasted or opened may hold levels, a script, or both."""

    source: Source

    def run(self) -> Generator[None, None, tuple[Opened | Unread, FoundCode | None]]:
        outcome: Opened | Unread
        try:
            outcome = yield from ReadLevels(self.source).run()
        except ReadError as error:
            can_be_mended = isinstance(error, MendableError) or self.source.is_overruled
            outcome = Unread(error.message, can_be_mended, isinstance(error, NoLevelError))
        return outcome, _code_in(self.source)


class PreviewLevel(NamedTuple):
    """The boards that a level may have. Even one that cannot be read has its symbols."""

    source: Source
    place: int

    def run(self) -> Generator[None, None, tuple[BoardQuestion | None, list[Level]]]:
        from solver.formats.reading import read_levels

        from .picking import alternatives

        yield None
        collection = read_levels(*self.source.reading)
        place = min(self.place, len(collection) - 1)
        boards = [it.in_place_of(collection[place]) for it in alternatives(collection, place)]
        return collection.questions.get(place), boards


def _is_open(level: Level) -> bool:
    """Whether its reading is open to question."""
    has_remarks = level.coded_notes or level.doubt or level.faults or level.basis.message
    return bool(has_remarks or (level.legend and level.problems))


def _code_in(source: Source) -> FoundCode | None:
    from solver.formats.scan.encoding import decode
    from solver.lessons.outcome import MAX_SOURCE
    from solver.lessons.scripts import kinds_solved_by

    text = source.content
    if len(text) > 4 * MAX_SOURCE:  # No character takes more than four bytes.
        return None
    if isinstance(text, bytes):
        try:
            text, _ = decode(text, source.encoding or None)
        except ReadError:
            return None
    kinds = kinds_solved_by(text)
    return FoundCode(kinds[0], text) if kinds else None
