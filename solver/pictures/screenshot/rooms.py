"""The areas of a grid that may be a board's inside: those that one kind of tile walls in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator
from functools import cached_property
from math import inf, log, log1p

import numpy as np

from ..arrays.colours import NumArray
from .areas import BitGrid, SquareSet
from .canvas import TileGrid
from .looks import (
    Looks,
    between,
    centres,
    distances,
    grouped,
    joining_costs,
    layouts,
    palettes,
    surprise,
)

WALL_GUESSES = 7
TOLERANCES = 4, 7, 11, 16, 23, 32, 45, 64
LEAST_ROOM, MOST_ROOM = 3, 2500
ROOMS_WEIGHED = 11


class Tiling:
    """A picture cut into tiles."""

    def __init__(self, grid: TileGrid, tiles: NumArray, rank: int = 0) -> None:
        self.rank = rank
        """How many grids were thought likelier."""
        self.grid, self.bits = grid, BitGrid(grid.down.squares, grid.across.squares)
        self.tiles = tiles
        self.layouts, self.palettes = layouts(self.tiles), palettes(self.tiles)

    @cached_property
    def is_at_edge(self) -> NumArray:
        """For each square, whether it differs from one beside it, as a wall does."""
        shades = self.palettes.reshape(self.bits.rows, self.bits.columns, -1)
        found = np.zeros(shades.shape[:2], bool)
        for lines, marks in (shades, found), (shades.transpose(1, 0, 2), found.T):
            differs = distances(lines[1:], lines[:-1]) > TOLERANCES[0]
            marks[1:] |= differs
            marks[:-1] |= differs
        return found.ravel()

    def looks(self, mask: NumArray) -> Looks:
        return grouped(self.tiles[mask], self.layouts[mask])


class Room:
    def __init__(self, tiling: Tiling, area: SquareSet) -> None:
        self.tiling, self.area = tiling, area
        self.mask = tiling.bits.mask(area)
        self.looks = tiling.looks(self.mask)

    @cached_property
    def areas(self) -> list[SquareSet]:
        """For each look, its squares."""
        labels = np.full(len(self.mask), -1)
        labels[self.mask] = self.looks.labels
        return [self.tiling.bits.area(labels == look) for look in range(len(self.looks.counts))]

    @cached_property
    def walls(self) -> Looks:
        return self.tiling.looks(self._ring)

    @cached_property
    def _ring(self) -> NumArray:
        bits = self.tiling.bits
        return bits.mask(bits.beside(self.area) & ~self.area or bits.rim)

    @cached_property
    def wall_variety(self) -> float:
        walls = self.walls.tiles
        return float(joining_costs(surprise(wall_distances(walls, walls))).sum())

    @cached_property
    def promise(self) -> float:
        """How much it is like a board's inside: a quick guess, before its looks are named."""
        bits, size = self.tiling.bits, self.area.bit_count()
        features = layouts(self.looks.tiles)
        costs = np.sort(joining_costs(surprise(between(features, features))))[::-1]
        # A player, a box and a goal must differ from the floor, and a box on a goal may.
        missing, surplus = 3 - np.minimum(costs[:3], 1).sum(), costs[4:].sum()
        return float(
            log(size / (1 + size / 60))
            + 2 * log(size / len(self.mask))
            + (self.looks.counts == 1).any()
            - missing
            - 2 * log1p(surplus)
            - 2.5 * log1p(self.wall_variety)
            - 0.8 * log1p(self.looks.spread)
            - 3.5 * log1p((self.area & bits.rim).bit_count())
            - 1.5 * bits.is_magnified(self.area)
            - 1.5 * log1p(self.tiling.rank)
        )


def wall_distances(tiles: NumArray, walls: NumArray) -> NumArray:
    """Walls that join up differ in layout, but share their shades or their middle."""
    by_layout = between(layouts(tiles), layouts(walls))
    by_shades = between(palettes(tiles), palettes(walls))
    by_middle = between(centres(tiles), centres(walls))
    found: NumArray = np.minimum(
        by_layout, 0.25 * by_layout + 0.75 * np.minimum(by_shades, by_middle)
    )
    return found


def likely_rooms(tiling: Tiling) -> Generator[None, None, list[Room]]:
    bits, seen = tiling.bits, set[SquareSet]()
    tightness = defaultdict[SquareSet, float](lambda: -inf)
    for features in tiling.layouts, tiling.palettes, centres(tiling.tiles):
        for wall in _common(features, tiling.is_at_edge):
            gaps = distances(features, features[wall])
            for tolerance in TOLERANCES:
                walls = gaps <= tolerance
                if (free := bits.area(~walls)) in seen:
                    continue
                seen.add(free)
                for area in bits.rooms(free):
                    if LEAST_ROOM <= area.bit_count() <= MOST_ROOM:
                        tightness[area] = max(_tightness(bits, area, tolerance), tightness[area])
        yield
    rooms = []
    for area in sorted(tightness, key=tightness.__getitem__, reverse=True)[:ROOMS_WEIGHED]:
        rooms.append(Room(tiling, area))
        yield
    return rooms


def _tightness(bits: BitGrid, area: SquareSet, tolerance: int) -> float:
    """How well an area is walled in. Size counts for little, since backdrops are large too."""
    open_edges = (area & bits.rim).bit_count()
    return log(min(area.bit_count(), 15)) - log(tolerance) / 2 - log1p(open_edges)


def _common(features: NumArray, counted: NumArray) -> list[int]:
    """A tile of each of the commonest kinds."""
    brief = features[:, ::7] if features.shape[1] > 12 else features
    # A hash of the rounded features, so that tiles which are alike share a key.
    multipliers = (np.arange(brief.shape[1], dtype=np.int64) * 7919 + 1) ** 3
    keys = (brief // 16).astype(np.int64) @ multipliers
    kinds = np.unique(keys, return_inverse=True)[1]
    left, found = np.bincount(kinds, counted)[kinds], list[int]()
    while len(found) < WALL_GUESSES and left[tile := int(left.argmax())] > 1:
        found.append(tile)
        left[(distances(brief, brief[tile]) < 10) | (kinds == kinds[tile])] = 0
    return found
