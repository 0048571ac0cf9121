"""The jobs that read and label pictures."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple

from solver.level import Kind, Level
from solver.pictures.pixels import Pixels

from .job import in_slices

if TYPE_CHECKING:
    from solver.pictures.maze import GridMaze
    from solver.pictures.sighting import BoardFrame, Sighting
    from solver.pictures.traced import Corrections, Tracing


class ReadPicture(NamedTuple):
    key: str
    """Names these pixels, so that `TracePicture` can go on with them."""
    pixels: Pixels
    kind: Kind | None = None
    frame: BoardFrame | None = None
    is_from_camera: bool = False

    def run(self) -> Generator[None, None, GridMaze | Sighting | Tracing]:
        from solver.pictures.reading import read_picture

        from .tracing import hold

        def trace(pixels: Pixels, corrections: Corrections) -> Generator[None, None, Tracing]:
            return hold(self.key, pixels).trace(corrections)

        steps = read_picture(self.pixels, self.kind, self.frame, trace, self.is_from_camera)
        return (yield from in_slices(steps))


class LabelPng(NamedTuple):
    png: bytes
    level: Level

    def run(self) -> Generator[None, None, bytes]:
        from solver.formats.png_label import labelled

        yield None
        has_link = self.level.kind is not Kind.OTHER and not self.level.faults
        return labelled(self.png, self.level) if has_link else self.png
