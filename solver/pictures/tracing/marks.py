"""Finds what is drawn on a maze but is no wall: coloured marks, and lone dots or letters."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..arrays.colours import NumArray
from .ink import HUES, Ink
from .masks import Blobs, box_of, grown

MOST_MARKS = 4
"""Of one hue, or of dots. More of them are a pattern, and may well be walls."""


class LiftedMarks(NamedTuple):
    mask: NumArray
    spots: list[NumArray]


def coloured_marks(ink: Ink, maze: NumArray, half: float) -> LiftedMarks:
    """Small patches of a vivid hue that the walls do not have."""
    hues = np.where(ink.darkness > 0.4 * ink.threshold, ink.hues, 0)
    counts = np.bincount(hues[maze], minlength=2 * HUES + 1)
    of_walls = counts[1 : HUES + 1] + counts[HUES + 1 :] > 0.15 * counts.sum()
    of_walls |= np.roll(of_walls, 1) | np.roll(of_walls, -1)
    rows, columns = box_of(maze)
    largest = max(8 * half, 0.1 * max(rows.stop - rows.start, columns.stop - columns.start))
    reach = round(half / 2)  # This joins the letters of a word.
    mask = np.zeros(hues.shape, bool)
    for hue in np.flatnonzero(~of_walls) + 1 + HUES:
        if (patches := hues == hue).any():
            blobs = Blobs(grown(patches, reach))
            is_mark = blobs.counts_in(patches) > 0.1 * half**2 + 2
            is_mark &= blobs.sides().max(1) < largest + 2 * reach
            if is_mark.sum() <= MOST_MARKS:
                mask |= blobs.mask_of(is_mark) & patches
    spots = list(Blobs(grown(mask, reach)).middles()[1:])
    # A mark's blurred rim goes with it, but not a wall that it touches.
    rim = grown(mask, 2) & ~grown((ink.darkness > 1.4 * ink.threshold) & ~grown(mask, 1), 1)
    return LiftedMarks(mask | rim, spots)


def lone_dots(ink: Ink, inside: NumArray, half: float) -> LiftedMarks:
    """Blobs that touch no wall, and are too small and too round to be one."""
    blobs = Blobs(ink.darkness > 0.7 * ink.threshold, diagonal=True)
    longer, shorter = blobs.sides().max(1), blobs.sides().min(1)
    is_dot = (longer > 0.4 * half + 1) & (longer < 1.6 * half) & (shorter > 0.45 * longer)
    is_dot &= blobs.counts_in(inside & (ink.darkness > 1.2 * ink.threshold)) > 0.25 * blobs.areas
    if is_dot.sum() > MOST_MARKS:
        is_dot[:] = False
    return LiftedMarks(grown(blobs.mask_of(is_dot), 1), list(blobs.middles()[is_dot]))


def without_specks(ink: NumArray, half: float) -> NumArray:
    blobs = Blobs(ink, diagonal=True)
    return blobs.mask_of(blobs.sides().max(1) > 0.4 * half)
