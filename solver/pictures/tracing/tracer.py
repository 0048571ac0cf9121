"""Traces one picture, again after each correction. Only what a correction touches is redone."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import replace
from math import dist

import numpy as np

from ...formats.collection import ReadError
from ...messages import Message
from ..arrays.colours import NumArray
from ..pixels import Pixels
from ..traced import XY, Corrections, Crop, Overlay, TraceStatus, Tracing
from .ends import SAME_END
from .flooding import PixelFlood, centred, is_nearly_straight
from .ink import Ink, ink_of
from .routes import Passage, doubtful_places, passage_between, settled
from .survey import USUAL, Survey, survey_of

FLOODS_KEPT = 2
"""One from each end, so that either can be dragged."""


class Tracer:
    """Each method is a generator that yields often. One that is dropped leaves no harm."""

    def __init__(self, pixels: Pixels) -> None:
        self._pixels = pixels
        self._ink: tuple[Corrections, Ink] | None = None
        self._survey: tuple[Corrections, Survey | None] | None = None
        self._floods: dict[tuple[object, ...], PixelFlood] = {}

    def trace(self, corrections: Corrections) -> Generator[None, None, Tracing]:
        """Raises `ReadError` if an end or the crop lies outside the picture."""
        if not (survey := (yield from self._surveyed(corrections))):
            return Tracing(TraceStatus.NO_MAZE)
        start, exit = _ends(survey, corrections)
        corridor = round(2 * survey.half * survey.ink.place.step, 1)
        tracing = Tracing(TraceStatus.NEEDS_ENDS, None, start, exit, corridor=corridor)
        is_aided = bool(corrections.start and corrections.exit)
        if not (is_aided or survey.is_maze):
            return Tracing(TraceStatus.NO_MAZE)
        if not (start and exit):
            return tracing
        if not (passage := (yield from _passage(survey, start, exit))):
            return replace(tracing, status=TraceStatus.NO_WAY)
        path = yield from self._path(passage)
        route = yield from centred(path, passage.view.clearance, survey.half)
        if not (corrections.start or corrections.exit) and is_nearly_straight(route):
            return replace(tracing, start=None, exit=None)
        spacing = max(1, int(survey.half / 2))
        points = survey.ink.place.positions(np.vstack([route[:-1:spacing], route[-1:]]))
        doubts = tuple(doubtful_places(survey, passage.view, route))
        return replace(tracing, status=TraceStatus.FOUND, route=points, doubts=doubts)

    def walls(self, corrections: Corrections) -> Generator[None, None, Overlay | None]:
        """The walls that the route keeps to: 1 for a wall, 2 for the outside, and 0 for floor."""
        if not (survey := (yield from self._surveyed(corrections))):
            return None
        passage = yield from _passage(survey, *_ends(survey, corrections))
        view = passage.view if passage else survey.views[USUAL]
        return _overlay(survey, np.where(view.walls, 1, 2 * view.outside))

    def flood(self, corrections: Corrections) -> Generator[None, None, Overlay | None]:
        """When the search reaches each pixel: from 1 at the start to 255, and 0 for never.

        It stops at the exit. Where no way is found, it shows how far one can get.
        """
        survey = yield from self._surveyed(corrections)
        start, exit = _ends(survey, corrections) if survey else (None, None)
        if not (survey and start):
            return None
        passage = yield from _passage(survey, start, exit)
        if not (reach := passage or (yield from _passage(survey, start, start))):
            return None
        steps = yield from self._flood_from(reach, reach.start).steps()
        last = int(steps[*passage.exit] if passage else steps.max())
        return _overlay(survey, np.where(steps > last, 0, np.ceil(steps * 255.0 / last)))

    def _surveyed(self, corrections: Corrections) -> Generator[None, None, Survey | None]:
        _check(self._pixels, corrections)
        for_survey = replace(corrections, start=None, exit=None)
        for_ink = replace(for_survey, strokes=())
        if not self._ink or self._ink[0] != for_ink:
            crop = _crop_within(self._pixels, corrections.crop)
            self._ink = for_ink, (yield from ink_of(self._pixels, crop, corrections.light_walls))
        if not self._survey or self._survey[0] != for_survey:
            self._floods.clear()
            self._survey = for_survey, (yield from survey_of(self._ink[1], corrections.strokes))
        return self._survey[1]

    def _path(self, passage: Passage) -> Generator[None, None, NumArray]:
        """From start to exit. While the start is dragged, the flood from the exit serves."""
        has_moved_start = self._floods and _key(passage, passage.start) not in self._floods
        if has_moved_start:
            return (yield from self._flood_from(passage, passage.exit).path_from(passage.start))
        path = yield from self._flood_from(passage, passage.start).path_from(passage.exit)
        return path[::-1]

    def _flood_from(self, passage: Passage, origin: NumArray) -> PixelFlood:
        key = _key(passage, origin)
        flood = self._floods.pop(key) if key in self._floods else PixelFlood(passage.free, origin)
        self._floods[key] = flood  # The last used is the last to be dropped.
        if len(self._floods) > FLOODS_KEPT:
            del self._floods[next(iter(self._floods))]
        return flood


def _key(passage: Passage, origin: NumArray) -> tuple[object, ...]:
    return passage.view, passage.width, *origin.tolist()


def _ends(survey: Survey, corrections: Corrections) -> tuple[XY | None, XY | None]:
    """Of two ends that were found, the one nearer the top left is the start."""
    start, exit = corrections.start, corrections.exit
    if not survey.ends or (start and exit):
        return start, exit
    place = survey.ink.place
    first, second = sorted(place.positions(np.array(survey.ends)), key=sum)
    # The given end may be the one that was taken for the other.
    reach = SAME_END * survey.half * place.step
    if (start and dist(start, second) < reach) or (exit and dist(exit, first) < reach):
        first, second = second, first
    return start or first, exit or second


def _passage(
    survey: Survey, start: XY | None, exit: XY | None
) -> Generator[None, None, Passage | None]:
    if not (start and exit):
        return None
    first, last = (settled(survey, survey.ink.place.spot(end)) for end in (start, exit))
    if first is None or last is None:
        return None
    return (yield from passage_between(survey, first, last))


def _overlay(survey: Survey, values: NumArray) -> Overlay:
    covers = survey.ink.place.covered(values)
    return Overlay(covers, values.shape[1], values.astype(np.uint8).tobytes())


def _check(pixels: Pixels, corrections: Corrections) -> None:
    width, height = pixels.width, pixels.height
    for x, y in filter(None, (corrections.start, corrections.exit)):
        if not (0 <= x <= width and 0 <= y <= height):
            raise ReadError(Message("trace_end_outside", x=x, y=y, width=width, height=height))


def _crop_within(pixels: Pixels, crop: Crop | None) -> Crop:
    left, top, right, bottom = map(round, crop or (0, 0, pixels.width, pixels.height))
    crop = Crop(max(left, 0), max(top, 0), min(right, pixels.width), min(bottom, pixels.height))
    if crop.left >= crop.right or crop.top >= crop.bottom:
        raise ReadError(Message("trace_empty_crop"))
    return crop
