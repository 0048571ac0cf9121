"""The silhouette in a picture: whatever differs from the colour along its edge."""

from __future__ import annotations

from math import ceil
from statistics import median_low

from ...pictures.pixels import Pixels
from ...search import Progress, Steps
from .graph import flood
from .silhouettes import Silhouette

MOST_SIDE = 400
"""A larger picture is sampled."""
LEAST_CONTRAST = 24
OUTLINE_SHARE = 0.35
"""Ink that makes up less than this of what it encloses is an outline, and is filled in."""


def silhouette_in(pixels: Pixels) -> Steps[Silhouette]:
    step = ceil(max(pixels.width, pixels.height) / MOST_SIDE)
    tops = range(0, pixels.height * pixels.width, step * pixels.width)
    contrasts = []
    for channel in pixels.channels:
        rows = [channel[top : top + pixels.width : step] for top in tops]
        edge = [*rows[0], *rows[-1], *(row[0] for row in rows), *(row[-1] for row in rows)]
        background = median_low(edge)
        distances = bytes(abs(shade - background) for shade in range(256))
        contrasts.append(b"".join(rows).translate(distances))
        yield Progress()
    contrast = bytes(map(max, zip(*contrasts, strict=True)))
    threshold = max(LEAST_CONTRAST, max(contrast) // 4)
    ink = contrast.translate(bytes(shade >= threshold for shade in range(256)))
    drawn = Silhouette(ceil(pixels.width / step), ink, "picture")
    filled = yield from _filled(drawn)
    return filled if ink.count(1) < OUTLINE_SHARE * filled.ink.count(1) else drawn


def _filled(drawn: Silhouette) -> Steps[Silhouette]:
    """All that a flood from outside does not reach."""
    width = drawn.width + 2
    ink = bytes(width) + b"".join(b"\0" + row + b"\0" for row in drawn.rows()) + bytes(width)

    def blank_neighbours(pixel: int) -> list[int]:
        around = pixel - 1, pixel + 1, pixel - width, pixel + width
        return [other for other in around if 0 <= other < len(ink) and not ink[other]]

    outside = yield from flood([0], blank_neighbours)
    return Silhouette(width, bytes(pixel not in outside for pixel in range(len(ink))), drawn.name)
