"""Moves a grid that is a few pixels off to where its tiles repeat best."""

from __future__ import annotations

from collections.abc import Generator
from itertools import product

import numpy as np

from .canvas import Canvas, Ruler, TileGrid
from .looks import layouts

STEPS = (0.12, 3), (0.05, 1), (0.025, 1), (0.012, 1)
"""For each round: the size of a step in tiles, and how many steps an edge may take each way."""
LOOKS = 7
"""About as many looks as a board has. A grid that is out of step shows more."""
MOST_TILES = 150


def snapped(canvas: Canvas, grid: TileGrid) -> Generator[None, None, TileGrid]:
    rulers = list(grid)
    for (step, reach), axis in product((STEPS[0], *STEPS), (0, 1)):
        old, spreads = rulers[axis], {}
        for first, last in product(range(-reach, reach + 1), repeat=2):
            start, end = old.start + first * step * old.pitch, old.end + last * step * old.pitch
            given = grid[axis]
            if max(abs(start - given.start), abs(end - given.end)) < 0.45 * given.pitch:
                rulers[axis] = Ruler(start, (end - start) / old.squares, old.squares)
                # Where it makes no difference, the edges stay.
                slack = 1 + 0.002 * (abs(first) + abs(last))
                spreads[rulers[axis]] = _spread(canvas, TileGrid(*rulers)) * slack
                yield
        rulers[axis] = min(spreads, key=spreads.__getitem__)
    return TileGrid(*rulers)


def _spread(canvas: Canvas, grid: TileGrid) -> float:
    """How far the tiles lie from the few that stand for them best."""
    tiles = canvas.tiles(grid)
    features = layouts(tiles[:: 1 + len(tiles) // MOST_TILES])
    lengths = np.square(features).sum(1)
    squares = lengths[:, None] + lengths - 2 * features @ features.T
    # The root favours tiles that are exactly alike over many that are roughly so.
    gaps = np.maximum(squares / features.shape[1], 1) ** 0.25
    nearest = np.full(len(gaps), gaps.max())
    for _ in range(min(LOOKS, 1 + len(gaps) // 4)):
        with_each = np.minimum(nearest, gaps)
        nearest = with_each[with_each.sum(1).argmin()]
    return float(nearest.mean())
