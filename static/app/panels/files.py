"""The jobs that turn files into the library's entries, and entries into files."""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

from app.jobs.job import in_slices
from app.store import entries
from app.store.entries import Entry
from app.store.schema import Data
from app.store.source import Source
from solver.drawing.thin_view import shows_thin_walls
from solver.formats.collection import Collection
from solver.level import Level
from solver.messages import Message

LEVELS_PER_SLICE = 200


class Opened(NamedTuple):
    about: dict[str, str]
    """The collection's title, author and comment."""
    levels: list[Entry]
    notes: tuple[Message, ...]
    original: Data | None
    """The source, if there is reason to read it another way."""


class ReadLevels(NamedTuple):
    source: Source

    def run(self) -> Generator[None, None, Opened]:
        from solver.formats.reading import read_text

        collection = read_text(*self.source.reading)
        levels = []
        for level in collection:
            levels.append(entries.from_level(level))
            if len(levels) % LEVELS_PER_SLICE == 0:
                yield None
        about = {name: getattr(collection, name) for name in ("title", "author", "comment")}
        is_open = (
            collection.coded_notes or self.source.is_overruled or any(map(_is_open, collection))
        )
        original = self.source.to_data() if is_open else None
        return Opened(about, entries.with_ids(levels), collection.coded_notes, original)


def _is_open(level: Level) -> bool:
    """Whether its reading is open to question."""
    return bool(
        level.coded_notes or level.doubt or level.faults or (level.legend and level.problems)
    )


class PreviewLevel(NamedTuple):
    """Even one that cannot be read, with its symbols."""

    source: Source
    number: int

    def run(self) -> Generator[None, None, Level]:
        from solver.formats.reading import read_levels

        yield None
        levels = read_levels(*self.source.reading)
        return levels[min(self.number, len(levels) - 1)]


class WriteLevels(NamedTuple):
    levels: list[Entry]
    about: dict[str, str]
    format: str

    def run(self) -> Generator[None, None, bytes]:
        from solver.formats.writing import write_text

        yield from ()
        collection = Collection(
            tuple(map(entries.to_level, self.levels)), coded_notes=(), questions={}, **self.about
        )
        return write_text(collection, self.format).encode()


class SetLink(NamedTuple):
    fragment: str
    unfinished: list[int]
    """The numbers of the levels that cannot be played."""


class LinkLevels(NamedTuple):
    levels: list[Entry]
    about: dict[str, str]

    def run(self) -> Generator[None, None, SetLink]:
        from solver.formats import collection_link

        yield from ()
        levels = tuple(map(entries.to_level, self.levels))
        fragment = collection_link.encode(
            Collection(levels, coded_notes=(), questions={}, **self.about)
        )
        return SetLink(fragment, [number for number, it in enumerate(levels, 1) if it.problems])


class FindTwins(NamedTuple):
    """Gives, for the id of each level that has twins, the ids of all of them."""

    levels: list[Entry]

    def run(self) -> Generator[None, None, dict[str, list[str]]]:
        from solver.report.twins import twins

        groups = yield from in_slices(twins([*map(entries.to_level, self.levels)]))
        named = ([self.levels[place]["id"] for place in group] for group in groups)
        return {level_id: ids for ids in named for level_id in ids}


class DrawSvg(NamedTuple):
    level: Level
    moves: str

    def run(self) -> Generator[None, None, bytes]:
        from solver.drawing.boards import to_svg
        from solver.drawing.on_paper import level_figure

        yield None
        if shows_thin_walls(self.level):
            return level_figure(self.level, self.moves).to_svg(self.level.title, True).encode()
        return to_svg(self.level, self.moves).encode()
