"""A picture at working size, which gives the mean colour of any rectangle."""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ..arrays.colours import NumArray, shrunk
from ..pixels import Pixels
from ..traced import Crop

WORKING_PIXELS = 1_200_000
PATCHES = 8
"""A tile is seen as this many patches each way."""
INSET = 0.02
"""The share of a tile that is left out on each side, where its neighbours bleed in."""


class Ruler(NamedTuple):
    """Where squares lie along one axis, in the canvas's pixels."""

    start: float
    pitch: float
    squares: int

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.squares

    def part(self, first: int, stop: int) -> Ruler:
        return Ruler(self.start + first * self.pitch, self.pitch, stop - first)


class TileGrid(NamedTuple):
    down: Ruler
    across: Ruler


class Canvas:
    def __init__(self, colours: NumArray, size: tuple[float, float]) -> None:
        self.height, self.width = colours.shape[:2]
        self.size = size
        """The picture's height and width, with the odd pixels that scaling down has dropped."""
        self._sums = _running(colours), _running(colours.transpose(1, 0, 2))

    def strips(self, axis: int, edges: NumArray) -> NumArray:
        """The mean colours between these lines across the axis: [strip, place, channel]."""
        return _means(self._sums[axis], edges)

    def tiles(self, grid: TileGrid) -> NumArray:
        """[square, patch row, patch column, channel]"""
        rows, columns = grid.down.squares, grid.across.squares
        strips = _means(self._sums[0], _patch_edges(grid.down)).reshape(-1, self.width, 3)
        patches = _means(_running(strips.transpose(1, 0, 2)), _patch_edges(grid.across))
        patches = patches.reshape(columns, PATCHES, rows, PATCHES, 3).transpose(2, 0, 3, 1, 4)
        return patches.reshape(-1, PATCHES, PATCHES, 3)


def canvas_of(pixels: Pixels) -> Generator[None, None, Canvas]:
    whole = Crop(0, 0, pixels.width, pixels.height)
    colours, step = yield from shrunk(pixels, whole, WORKING_PIXELS)
    return Canvas(colours.transpose(1, 2, 0), (pixels.height / step, pixels.width / step))


def _patch_edges(ruler: Ruler) -> NumArray:
    within = np.linspace(INSET, 1 - INSET, PATCHES + 1)
    return ruler.start + ruler.pitch * (np.arange(ruler.squares)[:, None] + within)


def _running(colours: NumArray) -> NumArray:
    sums = np.zeros((len(colours) + 1, *colours.shape[1:]), np.float32)
    np.cumsum(colours, 0, out=sums[1:])
    return sums


def _means(sums: NumArray, edges: NumArray) -> NumArray:
    """Between neighbours along the last axis of `edges`. Past the picture, its rim goes on."""
    last = len(sums) - 1
    whole = np.clip(np.floor(edges), 0, last - 1).astype(np.intp)
    part = (edges - whole).astype(np.float32)[..., None, None]
    below = sums[whole]
    at_edges = below + part * (sums[whole + 1] - below)
    means: NumArray = (
        np.diff(at_edges, axis=-3) / np.diff(edges).astype(np.float32)[..., None, None]
    )
    return means
