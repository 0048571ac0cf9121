"""The jobs that turn the library's entries into files and links. `opening/jobs.py` reads them."""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

from app.jobs.job import in_slices
from app.store import entries
from app.store.entries import Entry
from solver.drawing.thin_view import shows_thin_walls
from solver.formats.collection import Collection
from solver.level import Level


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
