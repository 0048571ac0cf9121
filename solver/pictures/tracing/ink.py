"""Tells ink from paper, in any light."""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ..arrays.colours import NumArray, shrunk
from ..pixels import Pixels
from ..traced import XY, Crop
from .masks import closed, pooled

WORKING_PIXELS = 1_400_000
WIDEST_WALL = 1 / 8
"""As a share of the picture. A darker area that is wider than this is a shadow."""
DEEPEST_SHADOW = 0.35
"""As a share of the paper's brightness. What is darker still is ink, however wide."""
TINTED, VIVID = 24, 70
"""The least differences between a colour's channels."""
SAME_COLOUR = 40
HUES = 6


class ArrayPlace(NamedTuple):
    """Where an array lies in the picture. A spot is a row and a column of the array."""

    left: int
    top: int
    step: int

    def spot(self, position: XY) -> NumArray:
        x, y = position
        spot: NumArray = (np.array([y - self.top, x - self.left]) + 0.5) / self.step - 0.5
        return spot

    def positions(self, spots: NumArray) -> list[XY]:
        found = (spots[:, ::-1] + 0.5) * self.step - 0.5 + (self.left, self.top)
        return [(x, y) for x, y in found.round(1).tolist()]

    def covered(self, array: NumArray) -> Crop:
        height, width = (side * self.step for side in array.shape)
        return Crop(self.left, self.top, self.left + width, self.top + height)


class Ink(NamedTuple):
    darkness: NumArray
    """How much darker than the paper each pixel is, from 0 to 255."""
    hues: NumArray
    """0 for grey, 1 to `HUES` around the colour wheel, and `HUES` more for a vivid colour."""
    threshold: float
    """The darkness that best parts ink from paper."""
    place: ArrayPlace

    def part(self, rows: slice, columns: slice, step: int) -> Ink:
        """Cut to these rows and columns, and made coarser by the step."""
        left, top, old = self.place
        place = ArrayPlace(left + columns.start * old, top + rows.start * old, old * step)
        darkness, hues = (pooled(it[rows, columns], step) for it in (self.darkness, self.hues))
        return Ink(darkness, hues, self.threshold, place)


def ink_of(pixels: Pixels, crop: Crop, light_walls: bool | None) -> Generator[None, None, Ink]:
    means, step = yield from shrunk(pixels, crop, WORKING_PIXELS)
    if _is_noisy(means[1]):
        _blur(means)
        yield
    colours = means.astype(np.uint8)
    del means
    if light_walls is None:
        light_walls = _has_light_lines(colours[1])
    hues = _hues(colours)
    yield
    darkness = yield from _darkness(~colours if light_walls else colours)
    _clear_backdrops(darkness, colours, hues)
    threshold = _otsu_threshold(_middle(darkness))
    return Ink(darkness, hues, threshold, ArrayPlace(crop.left, crop.top, step))


def _middle(values: NumArray) -> NumArray:
    height, width = values.shape
    return values[height // 5 : height - height // 5, width // 5 : width - width // 5]


def _is_noisy(shades: NumArray) -> bool:
    """Whether neighbouring pixels differ even in the calmest stretches. Fine lines are no noise."""
    changes = np.abs(np.diff(shades[::4])).ravel()
    stretches = changes[: len(changes) // 32 * 32].reshape(-1, 32)
    return bool(len(stretches) and np.percentile(stretches.mean(1), 2) > 4)


def _blur(colours: NumArray) -> None:
    for lines in colours.swapaxes(0, 1), colours.swapaxes(0, 2):
        lines[1:-1] = (lines[:-2] + 2 * lines[1:-1] + lines[2:]) / 4


def _has_light_lines(shades: NumArray) -> bool:
    """Whether most of the middle is darker than what lies near it. A shadow does not count so."""
    rim = np.median(np.concatenate([shades[0], shades[-1], shades[:, 0], shades[:, -1]]))
    shades = _middle(shades)
    has_dark_ground = rim < np.percentile(shades[::2, ::2], (5, 95)).mean()
    reach = max(shades.shape) // 12 + 1
    below_light = closed(shades, reach) - shades
    above_dark = shades - ~closed(~shades, reach)
    dark, light = (below_light > above_dark).sum(), (below_light < above_dark).sum()
    return bool(dark > (1.4 if has_dark_ground else 2) * light)


def _darkness(colours: NumArray) -> Generator[None, None, NumArray]:
    """Half goes by the channel that is darkened most, so that yellow on white counts too."""
    reach = int(WIDEST_WALL * max(colours.shape) / 2) + 1
    papers = []
    for channel in colours:
        papers.append(closed(channel, reach))
        yield
    brightness = np.maximum.reduce(papers)
    least = np.uint8(max(DEEPEST_SHADOW * np.percentile(brightness[::4, ::4], 90), 1))
    is_black = brightness < least
    losses = [
        np.where(is_black, least, paper) - channel
        for paper, channel in zip(papers, colours, strict=True)
    ]
    yield
    loss = np.add.reduce(losses, dtype=np.float32) / 3 + np.maximum.reduce(losses)
    darkness: NumArray = (loss * 127.5 / np.maximum(brightness, least)).astype(np.uint8)
    # Grain makes all the paper a little darker than its brightest specks.
    grain = np.uint8(np.percentile(_middle(darkness)[::2, ::2], 20))
    return np.maximum(darkness, grain) - grain


def _hues(colours: NumArray) -> NumArray:
    chroma = colours.max(0) - colours.min(0)
    is_tinted = chroma > TINTED
    red, green, blue = (channel[is_tinted].astype(np.float32) for channel in colours)
    turns = np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue) / (2 * np.pi)
    hues = np.zeros(chroma.shape, np.uint8)
    hues[is_tinted] = np.rint(turns * HUES + HUES).astype(np.uint8) % HUES + 1
    hues[chroma > VIVID] += HUES
    return hues


def _clear_backdrops(darkness: NumArray, colours: NumArray, hues: NumArray) -> None:
    """A vivid colour that is paper where it is wide is paper in the narrow corners too."""
    sample = np.s_[::4, ::4]
    counts = np.bincount(hues[sample].ravel(), minlength=2 * HUES + 1)
    for hue in range(HUES + 1, 2 * HUES + 1):
        is_paper = (hues[sample] == hue) & (darkness[sample] < 10)
        if is_paper.sum() > max(counts[hue] / 2, is_paper.size / 20):
            is_backdrop = hues == hue
            for channel in colours:
                usual = np.int16(np.median(channel[sample][is_paper]))
                is_backdrop &= np.abs(channel - usual) < SAME_COLOUR
            darkness[is_backdrop] = 0
            hues[(hues == hue) | (hues == hue - HUES)] = 0  # It tints the lines beside it.


def _otsu_threshold(darkness: NumArray) -> float:
    counts = np.bincount(darkness.ravel(), minlength=256).astype(float)
    below, sums = np.cumsum(counts), np.cumsum(counts * np.arange(256))
    spread = (sums[-1] * below - sums * below[-1]) ** 2 / (below * (below[-1] - below) + 1)
    # In a picture of two shades, every threshold between them is as good.
    return float(np.flatnonzero(spread >= 0.999 * spread.max()).mean())
