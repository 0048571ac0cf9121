"""Tries grids, rooms and namings, and keeps the reading that explains the picture best."""

from __future__ import annotations

from collections.abc import Generator
from itertools import islice

from ..pixels import Pixels
from ..sighting import Frame, Sighting
from .canvas import Canvas, Grid, Ruler, canvas_of
from .grids import grids_with, likely_pitches
from .naming import namings
from .report import CLOSE_CALL, Reading, sighting_of
from .rooms import Room, Tiling, likely_rooms

ROOMS_NAMED = 10
LEAST_SCORE = 10


def read_screenshot(pixels: Pixels, frame: Frame | None) -> Generator[None, None, Sighting | None]:
    """None if the picture shows no board."""
    canvas = yield from canvas_of(pixels)
    rooms = yield from (_rooms_in(canvas, frame) if frame else _rooms_anywhere(canvas))
    readings = yield from _readings(rooms)
    if not frame and (not readings or readings[0].score < LEAST_SCORE):
        return None
    return sighting_of(canvas, readings, frame)


def _readings(rooms: list[Room]) -> Generator[None, None, list[Reading]]:
    """Of the rooms that promise most, and of those within the best. The best comes first."""
    rooms = sorted(rooms, key=lambda room: -room.promise)
    readings: list[Reading] = []
    for room in rooms[:ROOMS_NAMED]:
        if readings and room.promise < max(it.score for it in readings) - CLOSE_CALL:
            break
        readings.append(Reading(room, (yield from namings(room))))
    if best := max(readings, key=lambda reading: reading.score, default=None):
        inner = (room for room in rooms[len(readings) :] if best.room.holds(room))
        for room in islice(inner, 3):
            readings.append(Reading(room, (yield from namings(room))))
    kept = [it for it in readings if not any(_encloses(it, other) for other in readings)]
    return sorted(kept, key=lambda reading: -reading.score)


def _encloses(outer: Reading, inner: Reading) -> bool:
    """Whether it takes a whole board, walls and all, for the inside of a larger one."""
    explains_as_much = inner.namings[0].cost < outer.namings[0].cost + 3
    return explains_as_much and inner.score > LEAST_SCORE and outer.room.holds(inner.room)


def _rooms_anywhere(canvas: Canvas) -> Generator[None, None, list[Room]]:
    rooms = []
    for height, width in (yield from likely_pitches(canvas)):
        for grid in grids_with(canvas, height, width):
            yield
            rooms += yield from likely_rooms(Tiling(canvas, grid))
    return rooms


def _rooms_in(canvas: Canvas, frame: Frame) -> Generator[None, None, list[Room]]:
    height, width = canvas.size
    down = Ruler(frame.top * height, (frame.bottom - frame.top) * height / frame.rows, frame.rows)
    pitch = (frame.right - frame.left) * width / frame.columns
    tiling = Tiling(canvas, Grid(down, Ruler(frame.left * width, pitch, frame.columns)))
    plan = tiling.plan
    rooms = yield from likely_rooms(tiling)
    return [*rooms, Room(tiling, plan.everything & ~plan.rim or plan.everything)]
