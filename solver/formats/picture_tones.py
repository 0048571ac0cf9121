"""Tells a picture's two main colours, walls and floor, from each other and from coloured marks."""

from __future__ import annotations

from collections import Counter
from math import dist, gcd, inf
from statistics import median_low
from typing import NamedTuple

from .picture import Pixels

# A tone has a bit for each of red, green and blue that is dark.
LIGHT, BLUE, GREEN, RED, DARK = 0, 3, 5, 6, 7
LEAST_CONTRAST = 60
SAMPLES = 50_000

Colour = tuple[int, ...]


class Tones(NamedTuple):
    rows: list[bytes]
    grey_share: float
    """Of the pixels that lie well between the two main colours."""
    faint: bool
    """Whether the ink is thin lines that smoothing has made grey."""


def tones_of(pixels: Pixels) -> Tones | None:
    """None if the picture is all of one shade."""
    size, width = len(pixels.channels[0]), pixels.width
    step = size // SAMPLES | 1
    # A step that divides the width would see the same few columns in every row.
    while step > 1 and gcd(step, width) > 1:
        step += 2
    sample = Counter(zip(*(channel[::step] for channel in pixels.channels), strict=True))
    dark, light = sorted(_main_colours(sample), key=sum)
    contrasts = [high - low for low, high in zip(dark, light, strict=True)]
    if max(contrasts) < LEAST_CONTRAST:
        return None
    clearest = contrasts.index(max(contrasts))
    telling = [at if contrasts[at] > 0.55 * contrasts[clearest] else clearest for at in range(3)]
    lightness: Counter[float] = Counter()
    for colour, count in sample.items():
        shades = [(colour[at] - dark[at]) / contrasts[at] for at in telling]
        if max(shades) - min(shades) < 1 / 3:  # Else it is a mark.
            lightness[shades[clearest]] += count

    def between(low: float, high: float) -> int:
        return sum(count for shade, count in lightness.items() if low < shade < high)

    darks, lights = between(-inf, 1 / 3), between(2 / 3, inf)
    halo = between(1 / 3, 0.9) if darks < lights else between(0.1, 2 / 3)
    faint = 5 * min(darks, lights) < max(darks, lights) and 2 * halo > min(darks, lights)
    cut = 0.5 if not faint else 0.72 if darks < lights else 0.28
    bits = 0
    for bit, at in enumerate(telling):
        table = bytes((shade < dark[at] + cut * contrasts[at]) << bit for shade in range(256))
        bits |= int.from_bytes(pixels.channels[at].translate(table))
    tones = bits.to_bytes(size)
    rows = [tones[at : at + width] for at in range(0, size, width)]
    return Tones(rows, between(1 / 3, 2 / 3) / sample.total(), faint)


def _main_colours(sample: Counter[Colour]) -> tuple[Colour, Colour]:
    """The commonest colour, and the middle one of those that are far from it."""
    ((first, _),) = sample.most_common(1)
    furthest = max(dist(colour, first) for colour in sample)
    far = Counter({key: n for key, n in sample.items() if 2 * dist(key, first) >= furthest})
    return first, tuple(map(median_low, zip(*far.elements(), strict=True)))
