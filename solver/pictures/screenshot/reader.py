"""Tries grids, rooms and namings, and keeps the reading that explains the picture best."""

from __future__ import annotations

from collections.abc import Generator
from itertools import islice

from ..pixels import Pixels
from ..sighting import BoardFrame, Sighting
from .canvas import Canvas, Ruler, TileGrid, canvas_of
from .grids import grids_with, likely_pitches
from .readings import Reading
from .report import sighting_of
from .rooms import Room, Tiling, likely_rooms
from .snapping import snapped

THOROUGH_PITCHES = 2
"""Less likely tile sizes are laid over the picture in one way only."""
ROOMS_NAMED = 14


def read_screenshot(
    pixels: Pixels, frame: BoardFrame | None
) -> Generator[None, None, Sighting | None]:
    """None if the picture shows no board."""
    canvas = yield from canvas_of(pixels)
    rooms = yield from (_rooms_in(canvas, frame) if frame else rooms_anywhere(canvas))
    readings = yield from readings_of(rooms)
    readings.sort(key=lambda reading: -reading.odds)
    if not frame and (not readings or readings[0].odds < 0):
        return None
    return sighting_of(canvas, readings, is_framed=bool(frame))


def readings_of(rooms: list[Room]) -> Generator[None, None, list[Reading]]:
    """Of the rooms that promise most."""
    promises, readings = {}, []
    for room in rooms:
        promises[room] = room.promise
        yield
    for room in sorted(rooms, key=promises.__getitem__, reverse=True)[:ROOMS_NAMED]:
        readings.append(Reading(room))
        yield
    return readings


def rooms_anywhere(canvas: Canvas) -> Generator[None, None, list[Room]]:
    rooms = []
    for rank, (height, width) in enumerate((yield from likely_pitches(canvas))):
        grids = grids_with(canvas, height, width)
        for grid in grids if rank < THOROUGH_PITCHES else islice(grids, 1):
            yield
            rooms += yield from likely_rooms(Tiling(grid, canvas.tiles(grid), rank))
    return rooms


def _rooms_in(canvas: Canvas, frame: BoardFrame) -> Generator[None, None, list[Room]]:
    height, width = canvas.size
    down = Ruler(frame.top * height, (frame.bottom - frame.top) * height / frame.rows, frame.rows)
    pitch = (frame.right - frame.left) * width / frame.columns
    grid = yield from snapped(
        canvas, TileGrid(down, Ruler(frame.left * width, pitch, frame.columns))
    )
    tiling = Tiling(grid, canvas.tiles(grid))
    bits = tiling.bits
    rooms = yield from likely_rooms(tiling)
    return [*rooms, Room(tiling, bits.everything & ~bits.rim or bits.everything)]
