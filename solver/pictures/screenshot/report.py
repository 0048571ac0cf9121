"""From the best reading to what the person sees: the board, its doubtful squares, and notes."""

from __future__ import annotations

import numpy as np

from ...level import BOX, FLOOR, GOAL, PLAYER, WALL
from ...messages import Message
from ..arrays.colours import NumArray
from ..sighting import BoardFrame, Sighting
from .areas import BitGrid, SquareSet
from .canvas import Canvas
from .looks import between, grouped, layouts
from .naming import stuck_boxes, with_boxes_for_goals
from .readings import ALIKE, Reading
from .rooms import Room, wall_distances

CLOSE_CALL = 3.5
"""A naming or a room that is no more than this behind the best one is worth a doubt."""
LEGAL_CALL = 9
"""A wider margin for a rival naming whose pieces add up, since no count would expose it."""
SURE_ODDS = 4


def sighting_of(canvas: Canvas, readings: list[Reading], is_framed: bool) -> Sighting:
    """The first reading is the best, and the others are its rivals."""
    best = readings[0]
    tiling, inside = best.room.tiling, best.cells()
    cells, doubts = _with_surroundings(best.room, inside), _doubts(readings)
    guessed = tiling.bits.mask(_covered_goals(tiling.bits, inside))
    cells[guessed] |= GOAL
    doubts |= guessed
    shape = tiling.bits.rows, tiling.bits.columns
    rows, columns = np.nonzero((cells.reshape(shape) != FLOOR) | is_framed)
    top, bottom = int(rows.min()), int(rows.max()) + 1
    left, right = int(columns.min()), int(columns.max()) + 1
    shown = np.arange(len(cells)).reshape(shape)[top:bottom, left:right].ravel()
    down, across = tiling.grid.down.part(top, bottom), tiling.grid.across.part(left, right)
    height, width = canvas.size
    edges = across.start / width, down.start / height, across.end / width, down.end / height
    # With only two marks, it may as well be a maze with its ends.
    is_sure = best.odds >= SURE_ODDS and (inside > WALL).sum() > 2
    return Sighting(
        BoardFrame(*edges, down.squares, across.squares),
        cells[shown].tobytes(),
        _looks(best.room, cells, inside != WALL, shown),
        frozenset(np.flatnonzero(doubts[shown]).tolist()),
        () if is_sure else (Message("unsure_board"),),
    )


def _with_surroundings(room: Room, inside: NumArray) -> NumArray:
    """Outside, only what looks like the walls is wall."""
    tiling, bits = room.tiling, room.tiling.bits
    free = bits.area(inside != WALL)
    ring = bits.beside(free) & ~free
    like_walls = bits.area(wall_distances(tiling.tiles, room.walls.tiles).min(1) < ALIKE) & ~free
    near = ring | like_walls & bits.around(free)
    walls = bits.flood(near, like_walls | near)
    if (walls & ~near & bits.rim).bit_count() > 0.5 * bits.rim.bit_count():
        walls = near  # The walls look like the backdrop.
    cells = inside.copy()
    cells[~bits.mask(free | walls)] = FLOOR
    return cells


def _doubts(readings: list[Reading]) -> NumArray:
    best = readings[0]
    room, cells, bits = best.room, best.cells(), best.room.tiling.bits
    doubts = cells == PLAYER | GOAL
    for rank, naming in enumerate(best.namings):
        margin = CLOSE_CALL if naming.by_numbers else LEGAL_CALL
        if naming.cost < best.namings[0].cost + margin:
            doubts |= best.cells(rank) != cells
    for rival in readings:
        if rival.room.tiling is room.tiling and rival.odds > best.odds - CLOSE_CALL:
            doubts |= rival.cells() != cells
    if _may_be_exchanged(best):
        doubts |= (cells == BOX) | (cells == GOAL)
    doubts[room.mask] |= _is_odd(room, best.namings[0].cells)[room.looks.labels]
    return np.asarray(doubts | bits.mask(stuck_boxes(bits, *_free_boxes_goals(bits, cells))))


def _may_be_exchanged(reading: Reading) -> bool:
    """Whether the board plays as well with boxes for goals, and its looks allow that."""
    best = reading.namings[0]
    rival = with_boxes_for_goals(reading.room, best)
    # Two looks change, so the margin is twice that of one.
    return bool(
        rival and rival.by_rules <= best.by_rules and rival.cost < best.cost + 2 * LEGAL_CALL
    )


def _covered_goals(bits: BitGrid, cells: NumArray) -> SquareSet:
    """Where a box on a goal looks like any other, its place may give it away."""
    free, boxes, goals = _free_boxes_goals(bits, cells)
    stuck, beside = stuck_boxes(bits, free, boxes, goals), boxes & bits.beside(goals)
    missing = boxes.bit_count() - goals.bit_count()
    guesses = () if boxes & goals else (stuck, stuck | beside)
    return next((it for it in guesses if it.bit_count() == missing), 0)


def _free_boxes_goals(bits: BitGrid, cells: NumArray) -> tuple[SquareSet, SquareSet, SquareSet]:
    return bits.area(cells != WALL), bits.area(cells & BOX > 0), bits.area(cells & GOAL > 0)


def _is_odd(room: Room, cells: NumArray) -> NumArray:
    """For each look, whether it is far from the commonest look of its piece."""
    features = layouts(room.looks.tiles)
    usual = (cells[:, None] == cells).argmax(1)
    gaps = between(features, features)[np.arange(len(cells)), usual]
    unlike_walls = wall_distances(room.looks.tiles, room.walls.tiles).min(1)
    return np.asarray(np.where(cells == WALL, unlike_walls, gaps) > 1.3 * ALIKE)


def _looks(room: Room, cells: NumArray, inside: NumArray, shown: NumArray) -> tuple[int, ...]:
    """Squares share a look only if they were read alike, and lie on the same side of the wall."""
    tiling = room.tiling
    kinds, looks = (cells * 2 + inside)[shown], np.zeros(len(shown), np.intp)
    for kind in np.unique(kinds):
        squares = shown[kinds == kind]
        found = grouped(tiling.tiles[squares], tiling.layouts[squares], ALIKE, ALIKE)
        looks[kinds == kind] = looks.max() + 1 + found.labels
    return tuple(looks.tolist())
