"""The grids that a picture may have been drawn on. What they show decides between them."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import product
from math import ceil, floor, log

import numpy as np

from ..arrays.colours import NumArray
from .canvas import Canvas, Ruler, TileGrid

LEAST_PITCH = 7
MOST_SQUARES = 8_000
"""In the whole picture."""
MOST_STRETCH = 1.9
SQUARE_PITCHES, STRETCHED_PITCHES = 6, 3
TEETH = 10
"""How many multiples of a pitch are looked at."""
LEAST_SEEN = 0.3
"""A square that the picture's edge cuts off counts if this share of it shows."""


def likely_pitches(canvas: Canvas) -> Generator[None, None, list[tuple[float, float]]]:
    """The height and the width of a tile, the likeliest first."""
    least = max(LEAST_PITCH, (canvas.height * canvas.width / MOST_SQUARES) ** 0.5)
    most = min(canvas.height, canvas.width) / 2.9
    if most <= least * 1.1:
        return []
    pitches = np.exp(np.arange(log(least) - 0.02, log(most), 0.0005))
    fits = []
    for axis in 0, 1:
        fits.append(_comb(_echoes(canvas, axis), pitches))
        yield
    down, across = fits

    def near(fit: NumArray, at: int) -> int:
        first = max(at - 16, 0)
        return first + int(fit[first : at + 17].argmax())

    both = np.sqrt(np.maximum(down, 0)) + np.sqrt(np.maximum(across, 0))
    pairs = [(near(down, at), near(across, at)) for at in _peaks(both, SQUARE_PITCHES)]
    stretched = product(_peaks(down, STRETCHED_PITCHES), _peaks(across, STRETCHED_PITCHES))
    for rank, (y, x) in enumerate(stretched):
        is_new = all(abs(y - known[0]) + abs(x - known[1]) > 10 for known in pairs)
        if is_new and 1 / MOST_STRETCH < pitches[y] / pitches[x] < MOST_STRETCH:
            pairs.insert(len(pairs) if rank else 1, (y, x))
    return [(float(pitches[y]), float(pitches[x])) for y, x in pairs]


def grids_with(canvas: Canvas, height: float, width: float) -> Iterator[TileGrid]:
    """The likeliest ways to lay tiles of this size over the picture."""
    downs, acrosses = _rulers(canvas, 0, height, width), _rulers(canvas, 1, width, height)
    yield from (TileGrid(down, acrosses[0]) for down in downs)
    yield from (TileGrid(downs[0], across) for across in acrosses[1:])


def _echoes(canvas: Canvas, axis: int) -> NumArray:
    """For each distance along the axis, how much the picture's edges repeat at it."""
    breadth = (canvas.width, canvas.height)[axis]
    strips = canvas.strips(1 - axis, np.arange(0, breadth + 1, max(3, breadth // 200)))
    steps = np.diff(strips, axis=1)
    strength = np.sqrt(np.square(steps).sum(2))
    edges = np.sqrt(np.maximum(strength - 2, 0))
    # Like tiles repeat with their signs. Flat tiles only share where their edges are.
    signed = steps.sum(2) * edges / (strength + 1)
    total = np.zeros(edges.shape[1])
    for signal in signed, edges, np.sqrt(edges.sum(0, keepdims=True)):
        echo = _autocorrelation(signal)
        echo = _smoothed(echo, 0.7) - _smoothed(echo, 3)
        total += echo / (np.sqrt(np.square(echo[LEAST_PITCH - 1 :]).mean()) + 1e-9)
    return total


def _autocorrelation(rows: NumArray) -> NumArray:
    length = rows.shape[1]
    spectra = np.fft.rfft(rows - rows.mean(1, keepdims=True), 1 << (2 * length).bit_length())
    return np.fft.irfft((spectra.real**2 + spectra.imag**2).sum(0))[:length]


def _smoothed(values: NumArray, spread: float) -> NumArray:
    reach = ceil(3 * spread)
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / spread) ** 2)
    return np.convolve(np.pad(values, reach, "reflect"), bell / bell.sum(), "valid")


def _comb(echoes: NumArray, pitches: NumArray) -> NumArray:
    """How strong the echoes are at each pitch's first multiples."""
    teeth = np.arange(1, TEETH + 1)
    heard = np.interp(pitches[:, None] * teeth, np.arange(len(echoes)), echoes, right=0)
    fit: NumArray = (heard * (1 - teeth / (TEETH + 3))).sum(1)
    return fit


def _peaks(fit: NumArray, count: int) -> list[int]:
    """The highest local maxima, at least 4% of a pitch apart."""
    left, found = fit.copy(), list[int]()
    left[1:-1] *= (fit[1:-1] >= fit[:-2]) & (fit[1:-1] >= fit[2:])
    while len(found) < count and left[best := int(left.argmax())] > 0:
        found.append(best)
        left[max(best - 80, 0) : best + 80] = 0
    return found


def _rulers(canvas: Canvas, axis: int, pitch: float, other_pitch: float) -> list[Ruler]:
    """Where the grid's lines lie along this axis: the best offset, and a close second.

    Subtract the picture from itself, moved sideways by one tile. The patches that are left end at
    the tiles' edges, so the best offset is the one whose lines cut through them least. The
    picture's strongest edges would not do: they may be a brick's joints, or a toolbar.
    """
    length, breadth = (canvas.height, canvas.width)[axis], (canvas.width, canvas.height)[axis]
    strips = canvas.strips(1 - axis, np.arange(0, breadth, other_pitch / 4))
    differs = np.sqrt(np.clip(np.abs(strips[4:] - strips[:-4]).sum(2) - 6, 0, 90))
    phases = np.arange(0, pitch, 0.25)
    lines = phases[:, None] + pitch * np.arange(-1, length / pitch + 1)
    broken = np.zeros(len(phases))
    for gap in {1, *(round(pitch * share) | 1 for share in (0.1, 0.2, 0.35))}:
        before, after = differs[:, :-gap], differs[:, gap:]
        places = np.arange(length - gap) + (gap + 1) / 2
        either = np.interp(lines, places, np.maximum(before, after).sum(0), 0, 0).sum(1)
        shared = np.interp(lines, places, np.minimum(before, after).sum(0), 0, 0).sum(1)
        slack = 0.2 * either.mean() + 1e-9
        broken += 1 - shared / (either + slack) - 0.5 * either / (5 * slack)
    best = int(broken.argmax())
    apart = np.abs((phases - phases[best] + pitch / 2) % pitch - pitch / 2) > pitch / 6
    is_peak = (broken >= np.roll(broken, 1)) & (broken >= np.roll(broken, -1))
    second = int(np.where(apart & is_peak, broken, -np.inf).argmax())
    is_close = broken[best] - broken[second] < 0.4 * (broken[best] - broken.min())
    chosen = [best, second] if is_close and apart[second] else [best]
    return [_covering(length, pitch, float(phases[at])) for at in chosen]


def _covering(length: int, pitch: float, phase: float) -> Ruler:
    start = phase - pitch if phase > LEAST_SEEN * pitch else phase
    return Ruler(start, pitch, floor((length - start) / pitch + 1 - LEAST_SEEN))
