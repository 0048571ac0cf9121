"""Finds a maze's start and exit, where the picture leaves no choice."""

from __future__ import annotations

from collections.abc import Generator

import numpy as np

from ..arrays.colours import NumArray
from .corridors import Corridors
from .flooding import PixelFlood, is_nearly_straight
from .masks import Blobs, box_of, nearest

SAME_END = 5
"""Spots that are nearer than this, in half corridors, are one end."""
MOST_OPENINGS = 8
ROOM = 1.35
"""The least clearance of a room, in half corridors."""


def likely_ends(
    corridors: Corridors, stricter: Corridors, marks: list[NumArray], dots: list[NumArray]
) -> Generator[None, None, list[NumArray]]:
    """Two spots, or none. Openings count most, then coloured marks, dots, and a central room."""
    half, network = corridors.half, corridors.main_network
    openings = corridors.openings
    # An opening that a stricter threshold closes, unlike most corridors, is a faint wall.
    if stricter.main_network.sum() > 0.5 * network.sum() and (sure := stricter.openings):
        openings = [it for it in openings if not _apart_from(sure, [it], half)]
    marks, dots = _in_reach(corridors, marks), _in_reach(corridors, dots)
    if len(openings) > 2:
        if len(marks) == 2:
            return marks
        openings = yield from _gates(network, openings, half)
    if len(openings) > 2:
        return []
    inner_marks = _apart_from(openings, marks, half)
    if len(inner_marks) >= 2:
        return marks if len(marks) == 2 else []
    if len(openings) == 2:
        return [] if inner_marks else openings
    others = inner_marks or _apart_from(openings, dots, half)
    if openings and not others:
        others = _central_room(corridors, network)
    ends = openings + others
    return ends if len(ends) == 2 else []


def agreed_ends(guesses: list[list[NumArray]], half: float) -> list[NumArray]:
    """The ends that most thresholds give, if at least two do and no others are as common."""
    guesses = [ends for ends in guesses if ends]
    votes = [sum(not _apart_from(ends, other, half) for other in guesses) for ends in guesses]
    most = max(votes, default=0)
    return guesses[votes.index(most)] if most >= 2 and 2 * most > len(guesses) else []


def _in_reach(corridors: Corridors, spots: list[NumArray]) -> list[NumArray]:
    """Those in the main network, or at one of its openings. A finger on the frame is neither."""
    half, found = corridors.half, []
    for spot in spots:
        if corridors.outside[*spot.astype(int)]:
            if not _apart_from(corridors.openings, [spot], half):
                found.append(spot)
        elif nearest(corridors.main_network, spot, 2 * half) is not None:
            found.append(spot)
    return found


def _gates(
    network: NumArray, openings: list[NumArray], half: float
) -> Generator[None, None, list[NumArray]]:
    """Joins the openings that are a short or straight walk from each other.

    A word or a line in front of a gate makes several openings of it. The gate itself is where the
    paths to them part, coming from inside.
    """
    if len(openings) > MOST_OPENINGS:
        return openings
    gates: list[NumArray] = []
    left = openings
    while left and len(gates) <= 2:
        flood = PixelFlood(network, left[0])
        furthest = max(np.hypot(*(opening - left[0])) for opening in left)
        steps = yield from flood.steps(most=1.5 * furthest + 4 * SAME_END * half)
        group, others = left[:1], list[NumArray]()
        for opening in left[1:]:
            is_beside = False
            if steps[*opening]:
                path = yield from flood.path_from(opening)
                is_beside = len(path) < SAME_END * half or is_nearly_straight(path)
            (group if is_beside else others).append(opening)
        deepest = np.array(np.unravel_index(steps.argmax(), steps.shape))
        gates.append((yield from _fork(PixelFlood(network, deepest), group, half)))
        left = others
    return gates


def _fork(flood: PixelFlood, spots: list[NumArray], half: float) -> Generator[None, None, NumArray]:
    """The last place that the paths from the flood's origin to all these spots share."""
    if len(spots) == 1:
        return spots[0]
    paths = []
    for spot in spots:
        paths.append((yield from flood.path_from(spot))[::-1])
    shortest = min(paths, key=len)
    spread = np.max([np.hypot(*(path[: len(shortest)] - shortest).T) for path in paths], axis=0)
    fork: NumArray = shortest[np.flatnonzero(spread < 2 * half)[-1]]
    return fork


def _apart_from(known: list[NumArray], spots: list[NumArray], half: float) -> list[NumArray]:
    return [it for it in spots if all(np.hypot(*(it - end)) > SAME_END * half for end in known)]


def _central_room(corridors: Corridors, network: NumArray) -> list[NumArray]:
    """The widest place, if it is wider than all others and lies near the maze's middle."""
    clearance = np.where(network, corridors.clearance, 0)
    widest = clearance.max()
    rooms = Blobs(clearance > 0.85 * widest)
    if widest < ROOM * corridors.half or rooms.count != 1:
        return []
    rows, columns = box_of(network)
    off_middle = np.hypot(*(rooms.middles()[1] - np.argwhere(~corridors.outside).mean(0)))
    size = min(rows.stop - rows.start, columns.stop - columns.start)
    return [rooms.middles()[1]] if off_middle < 0.15 * size else []
