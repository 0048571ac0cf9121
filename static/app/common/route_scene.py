"""What is drawn on a person's picture of a maze. Places are in that picture's pixels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from solver.pictures.pixels import Pixels
from solver.pictures.traced import XY, Crop, DoubtfulPlace, Overlay, PenStroke


class RouteScene(NamedTuple):
    pixels: Pixels
    bounds: Crop
    """The part of the picture that shows."""
    corridor: float = 0
    route: Sequence[XY] = ()
    revealed: float = 1
    """The share of the route, or of the flood, that shows."""
    is_outdated: bool = False
    """The route is from before the last correction."""
    start: XY | None = None
    exit: XY | None = None
    doubts: tuple[DoubtfulPlace, ...] = ()
    strokes: tuple[PenStroke, ...] = ()
    walls: Overlay | None = None
    flood: Overlay | None = None
    frame: Crop | None = None
    """The crop, while it is being set."""


def whole(pixels: Pixels) -> Crop:
    return Crop(0, 0, pixels.width, pixels.height)
