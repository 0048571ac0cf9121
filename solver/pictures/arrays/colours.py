"""A picture's pixels as an array, at a size that is quick to work on."""

from __future__ import annotations

from collections.abc import Generator
from math import ceil, sqrt
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..pixels import Pixels
from ..traced import Crop

NumArray: TypeAlias = NDArray[Any]


def shrunk(
    pixels: Pixels, crop: Crop, most_pixels: int
) -> Generator[None, None, tuple[NumArray, int]]:
    """Mean colours as [channel, row, column], and how many pixels each stands for each way."""
    width, height = crop.right - crop.left, crop.bottom - crop.top
    step = min(ceil(sqrt(width * height / most_pixels)), width, height)
    rows, columns = height // step, width // step
    colours = np.zeros((3, rows, columns), np.float32)
    for sums, channel in zip(colours, pixels.channels, strict=True):
        shades = np.frombuffer(channel, np.uint8).reshape(pixels.height, pixels.width)
        shades = shades[crop.top : crop.top + rows * step, crop.left : crop.right]
        bands = shades.reshape(rows, step, width).sum(1, dtype=np.float32)
        for offset in range(step):
            sums += bands[:, offset : columns * step : step]
        yield
    colours /= step**2
    return colours, step
