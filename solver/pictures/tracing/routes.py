"""Chooses the walls that a route keeps to, and finds the places where it may be wrong."""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ..arrays.colours import NumArray
from ..traced import DoubtfulPlace, DoubtKind
from .corridors import PASSABLE, Corridors
from .masks import nearest
from .survey import USUAL, Survey

WIDTHS = 0.6, 0.45, PASSABLE
"""The clearances that are tried, in half corridors. A wide one keeps a route out of gaps."""
NARROW = 0.45
POCKET = 12
"""A space of fewer square half corridors is the inside of a letter or a ring, and no corridor."""


class Passage(NamedTuple):
    """A network of corridors that holds both ends."""

    view: Corridors
    width: float
    number: int
    start: NumArray
    exit: NumArray

    @property
    def free(self) -> NumArray:
        free: NumArray = self.view.networks(self.width).labels == self.number
        return free


def settled(survey: Survey, spot: NumArray) -> NumArray | None:
    """The nearest spot in a corridor. From outside, that is the nearest opening."""
    view, half = survey.views[USUAL], survey.half
    row, column = np.clip(spot.round(), 0, np.array(view.outside.shape) - 1).astype(int)
    if view.outside[row, column] and (openings := view.openings):
        opening = min(openings, key=lambda it: float(np.hypot(*(it - spot))))
        if not view.walls[row, column] and np.hypot(*(opening - spot)) < 10 * half:
            return opening
    networks = view.networks()
    corridors = networks.mask_of(networks.areas > min(POCKET * half**2, networks.areas.max() / 2))
    return nearest(corridors, spot, 6 * half)


def passage_between(
    survey: Survey, start: NumArray, exit: NumArray
) -> Generator[None, None, Passage | None]:
    """By the strictest threshold that joins the ends, and then as far from walls as may be.

    That keeps a faint wall, and drops the lines of squared paper.
    """
    for view in survey.views:
        if _passage(view, PASSABLE, start, exit):
            for width in WIDTHS:
                yield
                if passage := _passage(view, width, start, exit):
                    return passage
    for view in survey.views[: USUAL + 1]:
        yield
        if passage := _passage(view, 0, start, exit):
            return passage
    return None


def _passage(view: Corridors, width: float, start: NumArray, exit: NumArray) -> Passage | None:
    labels = view.networks(width).labels
    is_free = labels > 0
    first, last = (nearest(is_free, end, view.half) for end in (start, exit))
    if first is None or last is None or labels[*first] != labels[*last]:
        return None
    return Passage(view, width, int(labels[*first]), first, last)


def doubtful_places(survey: Survey, view: Corridors, route: NumArray) -> list[DoubtfulPlace]:
    rows, columns = route.round().astype(int).T
    half = survey.half
    # An end may lie against a wall or on a letter.
    is_between = np.minimum(*(np.hypot(*(route - end).T) for end in route[[0, -1]])) > 2 * half
    suspects = {
        DoubtKind.NARROW_GAP: view.clearance[rows, columns] <= NARROW * half,
        DoubtKind.FAINT_LINE: survey.views[0].walls[rows, columns],
    }
    places = []
    for kind, is_suspect in suspects.items():
        steps = np.flatnonzero(is_suspect & is_between)
        stretches = np.split(steps, np.flatnonzero(np.diff(steps) > 2 * half) + 1)
        middles = [stretch[len(stretch) // 2] for stretch in stretches if len(stretch)]
        places += [DoubtfulPlace(kind, *it) for it in survey.ink.place.positions(route[middles])]
    return places
