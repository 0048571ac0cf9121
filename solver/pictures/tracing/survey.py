"""All that is known of a maze before its ends are: the work that moving an end does not repeat."""

from __future__ import annotations

from collections.abc import Generator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays.colours import NumArray
from ..traced import PenStroke
from .corridors import Corridors
from .ends import MOST_OPENINGS, agreed_ends, likely_ends
from .ink import Ink
from .marks import coloured_marks, lone_dots, without_specks
from .masks import box_of, edge_of, grown
from .outline import half_corridor, main_walls, outside_of, whole_maze

STRICTNESS = 0.25, 0.45, 0.7, 1.0, 1.4
"""The thresholds that are tried, as shares of the usual one. The first takes most for walls."""
USUAL = STRICTNESS.index(1.0)
LEAST_DARKNESS = 10
"""Anything fainter is the paper's grain."""
WORKING_HALF = 5
"""Half a corridor needs no more pixels than this, and fewer pixels are quicker."""
LEAST_ROOMS = 12


class Survey(NamedTuple):
    ink: Ink
    """Around the maze, without its marks."""
    half: float
    """Half a corridor's width, in the pixels of `ink`."""
    views: list[Corridors]
    """For each strictness."""
    ends: list[NumArray]
    """Two spots, or none."""
    is_maze: bool


def survey_of(ink: Ink, strokes: tuple[PenStroke, ...]) -> Generator[None, None, Survey | None]:
    """None if the picture has no lines at all."""
    ink = _with_strokes(ink, strokes)
    if not (found := (yield from _around_the_maze(ink))):
        return None
    ink, half = found
    maze = yield from whole_maze(ink.darkness > 0.7 * ink.threshold, half)
    if not maze.any():
        return None
    marks = coloured_marks(ink, maze, half)
    yield
    ink.darkness[marks.mask] = 0
    outside = outside_of(maze & ~marks.mask, half)
    yield
    dots = lone_dots(ink, ~outside, half)
    ink.darkness[dots.mask] = 0

    grain = _grain(ink, outside)
    views, guesses = [], []
    for strictness in STRICTNESS:
        yield
        walls = ink.darkness > max(strictness * ink.threshold, grain)
        views.append(Corridors(without_specks(walls, half), outside, half))
        yield
        stricter = views[
            min(1, len(views) - 1)
        ]  # The very strictest often takes smudges for walls.
        guesses.append((yield from likely_ends(views[-1], stricter, marks.spots, dots.spots)))
    is_maze = sum(_looks_like_a_maze(view, maze) for view in views) >= 2
    return Survey(ink, half, views, agreed_ends(guesses, half), is_maze)


def _around_the_maze(ink: Ink) -> Generator[None, None, tuple[Ink, float] | None]:
    """The ink at working size, and half a corridor in its pixels."""
    lines = ink.darkness > max(ink.threshold, LEAST_DARKNESS)
    if not lines.any():
        return None
    main = main_walls(lines)
    yield
    half = half_corridor(lines, main)
    yield
    step = max(1, min(int(half / WORKING_HALF), *lines.shape))
    ink = ink.part(slice(0, None), slice(0, None), step)
    half = max(1, half / step - (step - 1) / step / 2)
    maze = yield from whole_maze(ink.darkness > 0.7 * ink.threshold, half)
    if not maze.any():
        return None
    return ink.part(*box_of(maze, margin=round(6 * half)), step=1), half


def _grain(ink: Ink, outside: NumArray) -> float:
    """The darkness that noise on the floor seldom reaches."""
    floor = ink.darkness[~(grown(ink.darkness > 0.7 * ink.threshold, 1) | outside)]
    middle, upper = np.percentile(floor, (50, 75)) if len(floor) else (0, 0)
    return max(LEAST_DARKNESS, min(float(middle + 4 * (upper - middle)), 0.7 * ink.threshold))


def _with_strokes(ink: Ink, strokes: tuple[PenStroke, ...]) -> Ink:
    darkness, hues = ink.darkness.copy(), ink.hues.copy()
    for stroke in strokes:
        radius = max(stroke.width / 2 / ink.place.step, 1)
        spots = [ink.place.spot(point) for point in stroke.points]
        for start, end in pairwise(spots[:1] + spots):
            top, left = np.maximum(np.minimum(start, end) - radius, 0).astype(int)
            bottom, right = np.clip(np.maximum(start, end) + radius + 1, 0, darkness.shape).astype(
                int
            )
            box = np.s_[top:bottom, left:right]
            covered = _distances_to_segment(box, start, end) <= radius
            darkness[box][covered] = 0 if stroke.erases else 255
            hues[box][covered] = 0
    return ink._replace(darkness=darkness, hues=hues)


def _distances_to_segment(box: tuple[slice, slice], start: NumArray, end: NumArray) -> NumArray:
    down = np.arange(box[0].start, box[0].stop)[:, None] - start[0]
    across = np.arange(box[1].start, box[1].stop) - start[1]
    rise, run = end - start
    along = np.clip((down * rise + across * run) / max(rise**2 + run**2, 1e-9), 0, 1)
    found: NumArray = np.hypot(down - along * rise, across - along * run)
    return found


def _looks_like_a_maze(view: Corridors, maze: NumArray) -> bool:
    """One network of corridors winds between the walls, and seldom meets the outside."""
    half, network = view.half, view.main_network
    if not network.any():
        return False
    rows, columns = box_of(network)
    around = 2 * (rows.stop - rows.start + columns.stop - columns.start)
    along_walls = (edge_of(network) & grown(maze, round(0.7 * half) + 1)).sum()
    is_corridor = (view.networks().labels > 0) & (view.clearance < 1.5 * half + 1)
    is_main = (network & is_corridor).sum() > 0.4 * is_corridor.sum()
    is_narrow = (view.clearance[network] < 3 * half).mean() > 0.75
    rooms = along_walls / (4 * half)
    is_closed = len(view.openings) <= MOST_OPENINGS + rooms / 500
    is_winding = rooms > LEAST_ROOMS and along_walls > 2.2 * around
    return bool(is_main and is_narrow and is_winding and is_closed)
