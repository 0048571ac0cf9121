"""A picture's pixels to a maze, or to a sighting of a Sokoban board."""

from __future__ import annotations

from collections.abc import Generator

from ..formats.collection import ReadError
from ..level import Kind, Level
from ..messages import Message
from .maze import maze_from_pixels
from .pixels import Pixels
from .sighting import Frame, Sighting


def read_picture(
    pixels: Pixels, kind: Kind | None = None, frame: Frame | None = None
) -> Generator[None, None, Level | Sighting]:
    """A `Level` is a maze. A frame says where the squares of a Sokoban board are."""
    yield
    if kind is Kind.SOKOBAN or frame:
        raise ReadError(Message("no_board"))
    return maze_from_pixels(pixels)
