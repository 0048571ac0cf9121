"""A picture at working size, which gives the mean colour of any rectangle."""

from __future__ import annotations

from collections.abc import Generator
from math import ceil, sqrt
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..pixels import Pixels

Array: TypeAlias = NDArray[Any]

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


class Grid(NamedTuple):
    down: Ruler
    across: Ruler


class Canvas:
    def __init__(self, colours: Array, size: tuple[float, float]) -> None:
        self.height, self.width = colours.shape[:2]
        self.size = size
        """The picture's height and width, with the odd pixels that scaling down has dropped."""
        self._sums = _running(colours), _running(colours.transpose(1, 0, 2))

    def strips(self, axis: int, edges: Array) -> Array:
        """The mean colours between these lines across the axis: [strip, place, channel]."""
        return _means(self._sums[axis], edges)

    def tiles(self, grid: Grid) -> Array:
        """[square, patch row, patch column, channel]"""
        rows, columns = grid.down.squares, grid.across.squares
        strips = _means(self._sums[0], _patch_edges(grid.down)).reshape(-1, self.width, 3)
        patches = _means(_running(strips.transpose(1, 0, 2)), _patch_edges(grid.across))
        patches = patches.reshape(columns, PATCHES, rows, PATCHES, 3).transpose(2, 0, 3, 1, 4)
        return patches.reshape(-1, PATCHES, PATCHES, 3)


def canvas_of(pixels: Pixels) -> Generator[None, None, Canvas]:
    width, height = pixels.width, pixels.height
    step = min(ceil(sqrt(width * height / WORKING_PIXELS)), width, height)
    rows, columns = height // step, width // step
    colours = np.zeros((rows, columns, 3), np.float32)
    for at, channel in enumerate(pixels.channels):
        shades = np.frombuffer(channel, np.uint8).reshape(height, width)[: rows * step]
        bands = shades.reshape(rows, step, width).sum(1, dtype=np.float32)
        for offset in range(step):
            colours[..., at] += bands[:, offset : columns * step : step]
        yield
    return Canvas(colours / step**2, (height / step, width / step))


def _patch_edges(ruler: Ruler) -> Array:
    within = np.linspace(INSET, 1 - INSET, PATCHES + 1)
    return ruler.start + ruler.pitch * (np.arange(ruler.squares)[:, None] + within)


def _running(colours: Array) -> Array:
    sums = np.zeros((len(colours) + 1, *colours.shape[1:]), np.float32)
    np.cumsum(colours, 0, out=sums[1:])
    return sums


def _means(sums: Array, edges: Array) -> Array:
    """Between neighbours along the last axis of `edges`. Past the picture, its rim goes on."""
    last = len(sums) - 1
    whole = np.clip(np.floor(edges), 0, last - 1).astype(np.intp)
    part = (edges - whole).astype(np.float32)[..., None, None]
    below = sums[whole]
    at_edges = below + part * (sums[whole + 1] - below)
    means: Array = np.diff(at_edges, axis=-3) / np.diff(edges).astype(np.float32)[..., None, None]
    return means
