"""A room with its pieces named, and the odds that it is the picture's board."""

from __future__ import annotations

from functools import cached_property
from math import log, log1p

import numpy as np

from ...level import BOX, FLOOR, GOAL, PLAYER, WALL
from ..arrays.colours import NumArray
from .looks import between, distances, joining_costs, layouts, surprise
from .naming import namings
from .networks import board_odds, fitted
from .rooms import Room, wall_distances

ALIKE = 11
"""The distance within which people would call two tiles the same."""


class Reading:
    def __init__(self, room: Room) -> None:
        self.room, self.namings = room, namings(room)

    def cells(self, rank: int = 0) -> NumArray:
        """For each square of the grid. All that is walled off from the pieces is wall."""
        bits = self.room.tiling.bits
        cells = np.full(len(self.room.mask), WALL, np.uint8)
        cells[self.room.mask] = self.namings[rank].cells[self.room.looks.labels]
        free = bits.area(cells != WALL)
        cells[~bits.mask(bits.flood(bits.area(cells > WALL) or free, free))] = WALL
        return cells

    @cached_property
    def odds(self) -> float:
        """Log odds, against the picture having no board."""
        return float(board_odds(fitted("boards"), self.evidence()))

    def evidence(self) -> NumArray:
        parts = self._of_shape(), self._of_looks(), self._of_pieces(), self._of_surroundings()
        return np.array([it for part in parts for it in part], np.float32)

    def _of_shape(self) -> list[float]:
        tiling, area = self.room.tiling, self.room.area
        bits, size, (down, across) = tiling.bits, area.bit_count(), tiling.grid
        rows, columns = np.divmod(np.flatnonzero(self.room.mask), bits.columns)
        height, width = int(np.ptp(rows)) + 1, int(np.ptp(columns)) + 1
        return [
            log(size),
            log(size / len(self.room.mask)),
            log(min(height, width)),
            abs(log(height / width)),
            size / height / width,
            bits.in_blocks(area).bit_count() / size,
            bits.corners(area).bit_count() / size,
            log1p((area & bits.rim).bit_count()),
            bits.is_magnified(area),
            min(abs(log(down.pitch / across.pitch)), 0.4),
            log(min(down.pitch, across.pitch, 20)),
            log1p(tiling.rank),
        ]

    def _of_looks(self) -> list[float]:
        room, looks, walls = self.room, self.room.looks, self.room.walls
        features, cells = layouts(looks.tiles), self.namings[0].cells
        gaps = between(features, features)
        usual = (cells[:, None] == cells).argmax(1)
        strays = gaps[np.arange(len(cells)), usual]
        marks = np.abs(looks.tiles - looks.tiles[(cells == FLOOR).argmax()]).mean(3)
        # On a grid that is out of step, the pieces do not stand in the middle of their tiles.
        lines = np.linspace(-1, 1, marks.shape[1])
        pieces = marks[cells > WALL]
        offsets = [
            float(np.abs(pieces.sum(axis) @ lines / (pieces.sum((1, 2)) + 1)).sum())
            for axis in (1, 2)
        ]
        return [
            room.promise / 10,
            log1p(room.wall_variety),
            *(log1p(it.spread) for it in (looks, walls)),
            *(log(len(it.counts)) for it in (looks, walls)),
            *(it.counts[0] / it.counts.sum() for it in (looks, walls)),
            log1p(joining_costs(surprise(gaps)).sum()),
            log1p(strays.max()),
            log1p(strays @ looks.counts / looks.counts.sum()),
            log1p(wall_distances(looks.tiles, walls.tiles).min()),
            log1p(gaps[cells > WALL][:, cells == FLOOR].min(initial=60)),
            *(it / max(len(pieces), 1) for it in offsets),
        ]

    def _of_pieces(self) -> list[float]:
        best, counts = self.namings[0], self.room.looks.counts
        players, boxes, goals = (int((best.cells & it > 0) @ counts) for it in (PLAYER, BOX, GOAL))
        kinds = FLOOR, WALL, BOX, GOAL, BOX | GOAL
        return [
            *map(log1p, (best.by_looks, best.by_numbers, best.by_rules, boxes, goals)),
            log1p(self.namings[1].cost - best.cost),
            players,
            boxes == goals,
            boxes < goals,
            log(boxes) if boxes == goals > 0 else 0,
            *((best.cells == it) @ counts / counts.sum() for it in kinds),
            *((best.cells == it).any() for it in (BOX, GOAL, PLAYER | GOAL)),
        ]

    def _of_surroundings(self) -> list[float]:
        """A board's pieces are seldom seen outside it, and its walls go round the corners."""
        room, tiling, bits = self.room, self.room.tiling, self.room.tiling.bits
        cells, features = self.namings[0].cells, layouts(room.looks.tiles)
        ring, around = bits.beside(room.area) | room.area, bits.around(room.area)
        beyond = bits.beside(around) & ~around
        wall = layouts(room.walls.tiles[:1])[0]
        like_wall = bits.area(distances(tiling.layouts, wall) < 1.5 * ALIKE)

        def like(piece: int) -> int:
            looks = features[cells == piece][:1]
            return sum(bits.area(distances(tiling.layouts, it) < ALIKE) for it in looks)

        def share(found: int, area: int) -> float:
            return ((found & area).bit_count() + 0.5) / (area.bit_count() + 1)

        floor, outside = like(FLOOR), bits.everything & ~room.area
        return [
            *(share(like_wall, it) for it in (ring & outside, around & ~ring, beyond, outside)),
            *(share(floor, it) for it in (ring & outside, beyond, outside)),
            *(log1p((like(it) & outside).bit_count()) for it in (BOX, GOAL, PLAYER)),
        ]
