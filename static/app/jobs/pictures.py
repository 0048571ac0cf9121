"""The jobs that read and label pictures."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple

from solver.level import Kind, Level
from solver.messages import Message, Refusal
from solver.pictures.pixels import Pixels

from .job import in_slices

if TYPE_CHECKING:
    from solver.pictures.sighting import BoardFrame, Sighting


class ReadPicture(NamedTuple):
    pixels: Pixels
    kind: Kind | None = None
    frame: BoardFrame | None = None

    def run(self) -> Generator[None, None, Level | Sighting]:
        from solver.pictures.maze import GridMaze
        from solver.pictures.reading import read_picture
        from solver.pictures.traced import Tracing

        found = yield from in_slices(read_picture(*self))
        if isinstance(found, Tracing):  # The page cannot show a tracing yet.
            raise Refusal(Message("no_board"))
        return found.level if isinstance(found, GridMaze) else found


class LabelPng(NamedTuple):
    png: bytes
    level: Level

    def run(self) -> Generator[None, None, bytes]:
        from solver.formats.png_label import labelled

        yield None
        has_link = self.level.kind is not Kind.OTHER and not self.level.faults
        return labelled(self.png, self.level) if has_link else self.png
