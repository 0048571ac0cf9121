"""Tells a picture's two main colours, walls and floor, from each other and from coloured marks."""

from __future__ import annotations

from collections import Counter
from itertools import product
from math import dist, gcd, inf
from statistics import median_low
from typing import NamedTuple

from .grid import Extent
from .pixels import Pixels

LIGHT, DARK, RED, GREEN, BLUE = range(5)
LEAST_CONTRAST = 60
LEAST_TINT = 55
"""How far a mark's colour lies from every mixture of the two main colours."""
PALE = 0.15
"""A line that is this far from the floor's colour towards the walls' may be a wall."""
SAMPLES = 50_000

Colour = tuple[int, ...]

# Six steps of each channel make a code that fits a byte, so that `translate` can look it up.
_CODES = [bytes((shade + 25) // 51 * weight for shade in range(256)) for weight in (36, 6, 1)]
_IS_UNMARKED = bytes(tone in (LIGHT, DARK) for tone in range(256))


class Tones(NamedTuple):
    rows: list[bytes]
    grey_share: float
    """Of the pixels that lie well between the two main colours."""
    is_sharp: bool
    """Whether there are only the two, with no trace of smoothing."""
    shades: bytes
    """The channel in which the two differ most."""
    dark: int
    light: int

    def pale_ink(self, wall: int, extent: Extent) -> list[bytes]:
        """1 where a pixel has even a little of the walls' tone, unless it is a coloured mark."""
        floor = self.light if wall == DARK else self.dark
        least = PALE * (self.light - self.dark)
        is_inked = bytes(abs(shade - floor) > least for shade in range(256))
        ys, xs = extent
        found = []
        for y in ys:
            first = y * len(self.rows[0]) + xs.start
            inked = self.shades[first : first + len(xs)].translate(is_inked)
            unmarked = self.rows[y][xs.start : xs.stop].translate(_IS_UNMARKED)
            found.append((int.from_bytes(inked) & int.from_bytes(unmarked)).to_bytes(len(xs)))
        return found


def tones_of(pixels: Pixels) -> Tones | None:
    """None if the picture is all of one shade."""
    size, width = len(pixels.channels[0]), pixels.width
    step = sample_step(pixels)
    sample = Counter(zip(*(channel[::step] for channel in pixels.channels), strict=True))
    dark, light = sorted(_main_colours(sample), key=sum)
    clearest = max(range(3), key=lambda at: light[at] - dark[at])
    if (contrast := light[clearest] - dark[clearest]) < LEAST_CONTRAST:
        return None
    marks = _marks(sample, dark, light)
    lightness: Counter[float] = Counter()
    for colour, count in sample.items():
        if not marks[_code(colour)]:
            lightness[(colour[clearest] - dark[clearest]) / contrast] += count

    def between(low: float, high: float) -> int:
        return sum(count for shade, count in lightness.items() if low < shade < high)

    darks, lights = between(-inf, 1 / 3), between(2 / 3, inf)
    halo = between(1 / 3, 0.9) if darks < lights else between(0.1, 2 / 3)
    ink, ground = sorted((darks, lights))
    cut_share = 0.5
    if 5 * ink < ground and 2 * halo > ink:  # Thin lines, which smoothing has made grey.
        cut_share = 0.72 if darks < lights else 0.28
    cut = dark[clearest] + contrast * cut_share
    shades = pixels.channels[clearest]
    tones = shades.translate(bytes(shade < cut for shade in range(256)))
    if len(set(pixels.channels)) > 1:
        tones = _with_marks(tones, pixels, marks)
    rows = [tones[at : at + width] for at in range(0, size, width)]
    grey_share = between(1 / 3, 2 / 3) / sample.total()
    is_sharp = between(PALE, 1 - PALE) < 0.002 * sample.total()
    return Tones(rows, grey_share, is_sharp, shades, dark[clearest], light[clearest])


def sample_step(pixels: Pixels) -> int:
    step = len(pixels.channels[0]) // SAMPLES | 1
    # A step that divides the width would see the same few columns in every row.
    while step > 1 and gcd(step, pixels.width) > 1:
        step += 2
    return step


def _main_colours(sample: Counter[Colour]) -> tuple[Colour, Colour]:
    """The commonest colour, and the middle one of those that are far from it."""
    ((first, _),) = sample.most_common(1)
    furthest = max(dist(colour, first) for colour in sample)
    far = Counter({key: n for key, n in sample.items() if 2 * dist(key, first) >= furthest})
    return first, tuple(map(median_low, zip(*far.elements(), strict=True)))


def _code(colour: Colour) -> int:
    return sum(codes[shade] for codes, shade in zip(_CODES, colour, strict=True))


def _marks(sample: Counter[Colour], dark: Colour, light: Colour) -> bytes:
    """For each code, the tone of its mark, or 0. It goes by the commonest colour with the code."""
    marks = bytearray(256)
    colours = [*product(range(0, 256, 51), repeat=3), *sorted(sample, key=sample.__getitem__)]
    span = dist(dark, light)
    for code, colour in {_code(colour): colour for colour in colours}.items():
        along = (dist(colour, dark) ** 2 - dist(colour, light) ** 2 + span**2) / (2 * span)
        tinted = dist(colour, dark) ** 2 - along**2 > LEAST_TINT**2
        # JPEG spreads a main colour's hue over other shades.
        if tinted and hue_of(colour) not in (hue_of(dark), hue_of(light)):
            marks[code] = hue_of(colour)
    return bytes(marks)


def hue_of(colour: Colour) -> int:
    return RED + colour.index(max(colour)) if max(colour) - min(colour) > LEAST_TINT else 0


def _with_marks(tones: bytes, pixels: Pixels, marks: bytes) -> bytes:
    # Adding whole pictures as ints adds each pixel's three parts, with no loop over pixels.
    parts = map(bytes.translate, pixels.channels, _CODES)
    marked = sum(map(int.from_bytes, parts)).to_bytes(len(tones)).translate(marks)
    # Each byte gets its mark in the high bits and its tone in the lowest. A mark wins.
    both = (int.from_bytes(marked) << 1 | int.from_bytes(tones)).to_bytes(len(tones))
    return both.translate(bytes(pair >> 1 or pair for pair in range(256)))
