"""From the best reading to what the person sees: the board, its doubtful squares, and notes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...level import BOX, FLOOR, GOAL, PLAYER, WALL
from ...messages import Message
from ..sighting import Frame, Sighting
from .canvas import Array, Canvas
from .looks import between, grouped, layouts
from .naming import Naming, stuck_boxes
from .rooms import Room, wall_distances

CLOSE_CALL = 2.5
"""A reading that costs no more than this above the best one is worth a doubt."""
SURE_SCORE = 14
ALIKE = 11
"""The distance within which people would call two tiles the same."""


class Reading(NamedTuple):
    room: Room
    namings: list[Naming]

    @property
    def score(self) -> float:
        return self.room.merit - self.namings[0].cost

    def cells(self, rank: int = 0) -> Array:
        """For each square of the grid. All that the player cannot get to is wall."""
        plan = self.room.tiling.plan
        cells = np.full(len(self.room.mask), WALL, np.uint8)
        cells[self.room.mask] = self.namings[rank].cells[self.room.looks.labels]
        free = plan.area(cells != WALL)
        cells[~plan.mask(plan.flood(plan.area(cells > GOAL - 1) or free, free))] = WALL
        return cells


def sighting_of(canvas: Canvas, readings: list[Reading], frame: Frame | None) -> Sighting:
    """The first reading is the best, and the others are its rivals."""
    best = readings[0]
    tiling, inside = best.room.tiling, best.cells()
    cells, doubts = _with_surroundings(best.room, inside), _doubts(readings)
    shape = tiling.plan.rows, tiling.plan.columns
    shown: Array = np.arange(len(cells)).reshape(shape)
    if not frame:
        rows, columns = np.nonzero(cells.reshape(shape))
        top, bottom = int(rows.min()), int(rows.max()) + 1
        left, right = int(columns.min()), int(columns.max()) + 1
        shown = shown[top:bottom, left:right]
        down, across = tiling.grid.down.part(top, bottom), tiling.grid.across.part(left, right)
        (height, width) = canvas.size
        edges = across.start / width, down.start / height, across.end / width, down.end / height
        frame = Frame(*edges, down.squares, across.squares)
    shown = shown.ravel()
    return Sighting(
        frame,
        cells[shown].tobytes(),
        _looks(best.room, cells, inside != WALL, shown),
        frozenset(np.flatnonzero(doubts[shown]).tolist()),
        (Message("unsure_board"),) if _is_unsure(readings) else (),
    )


def _with_surroundings(room: Room, inside: Array) -> Array:
    """Outside, only what looks like the walls is wall."""
    tiling, plan = room.tiling, room.tiling.plan
    free = plan.area(inside != WALL)
    ring = plan.beside(free) & ~free
    like_walls = plan.area(wall_distances(tiling.tiles, room.walls.tiles).min(1) < ALIKE) & ~free
    near = ring | like_walls & plan.around(free)
    walls = plan.flood(near, like_walls | near)
    if (walls & ~near & plan.rim).bit_count() > 0.5 * plan.rim.bit_count():
        walls = near  # The walls look like the backdrop.
    cells = inside.copy()
    cells[~plan.mask(free | walls)] = FLOOR
    return cells


def _doubts(readings: list[Reading]) -> Array:
    best = readings[0]
    room, cells, plan = best.room, best.cells(), best.room.tiling.plan
    doubts = cells == PLAYER | GOAL
    for reading in readings:
        if reading.room.tiling is room.tiling:
            for rank, naming in enumerate(reading.namings):
                if reading.room.merit - naming.cost > best.score - CLOSE_CALL:
                    doubts |= reading.cells(rank) != cells
    doubts[room.mask] |= _is_odd(room, best.namings[0].cells)[room.looks.labels]
    free, boxes, goals = (
        plan.area(it) for it in (cells != WALL, cells & BOX > 0, cells & GOAL > 0)
    )
    return np.asarray(doubts | plan.mask(stuck_boxes(plan, free, boxes, goals)))


def _is_odd(room: Room, cells: Array) -> Array:
    """For each look, whether it is far from the commonest look of its piece."""
    features = layouts(room.looks.tiles)
    usual = (cells[:, None] == cells).argmax(1)
    gaps = between(features, features)[np.arange(len(cells)), usual]
    unlike_walls = wall_distances(room.looks.tiles, room.walls.tiles).min(1)
    return np.asarray(np.where(cells == WALL, unlike_walls, gaps) > 1.3 * ALIKE)


def _is_unsure(readings: list[Reading]) -> bool:
    best = readings[0]
    return (
        best.score < SURE_SCORE or 4 * best.room.looks.counts[0] < best.room.area.bit_count() > 80
    )


def _looks(room: Room, cells: Array, inside: Array, shown: Array) -> tuple[int, ...]:
    """Squares share a look only if they were read alike, and lie on the same side of the wall."""
    tiling = room.tiling
    kinds, looks = (cells * 2 + inside)[shown], np.zeros(len(shown), np.intp)
    for kind in np.unique(kinds):
        squares = shown[kinds == kind]
        found = grouped(tiling.tiles[squares], tiling.layouts[squares], same=ALIKE)
        looks[kinds == kind] = looks.max() + 1 + found.labels
    return tuple(looks.tolist())
