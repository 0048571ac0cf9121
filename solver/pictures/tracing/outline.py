"""Finds the maze among the ink, the width of its corridors, and what lies outside it."""

from __future__ import annotations

from collections.abc import Generator

import numpy as np

from ..arrays.colours import NumArray
from .masks import Blobs, box_of, distances_to, edge_of, grown

DISC = 3
"""The radius of the disc that rolls round the maze, in half corridors. No opening lets it in."""
MOST_ROUNDS = 8


def main_walls(ink: NumArray) -> NumArray:
    """The blob that is most like a maze's walls: long, and spread wide. The ink is not empty."""
    blobs = Blobs(ink, diagonal=True)
    scores = blobs.counts_in(edge_of(ink)) * np.sqrt(blobs.sides().prod(1))
    main: NumArray = blobs.labels == scores[1:].argmax() + 1
    return main


def half_corridor(ink: NumArray, main: NumArray) -> float:
    """The median distance from the middle of a corridor to the ink."""
    box = box_of(main)
    clearance = distances_to(ink[box])
    middle = clearance[1:-1, 1:-1]
    is_ridge = np.zeros(middle.shape, bool)
    for before, after in (
        (clearance[:-2, 1:-1], clearance[2:, 1:-1]),
        (clearance[1:-1, :-2], clearance[1:-1, 2:]),
    ):
        is_ridge |= (middle >= before) & (middle >= after) & (2 * middle - before - after > 0.9)
    ridges = middle[is_ridge]
    if not len(ridges):
        return 1
    # Specks make many narrow ridges, so the wider ones count for more.
    ridges = np.sort(ridges)
    weights = np.cumsum(np.sqrt(ridges))
    return float(ridges[np.searchsorted(weights, weights[-1] / 2)])


def whole_maze(ink: NumArray, half: float) -> Generator[None, None, NumArray]:
    """The main walls, and those that run beside them. The way through parts a maze in two."""
    # A hairline between the tiles of a wall does not part them.
    blobs = Blobs(grown(ink, 1) if half > 4 else ink, diagonal=True)
    outlines, sides = blobs.counts_in(edge_of(ink)), blobs.sides()
    areas, middles = blobs.counts_in(ink), blobs.middles()
    main = (outlines * np.sqrt(sides.prod(1))).argmax()
    chosen = np.arange(blobs.count + 1) == main
    # A table or a solid arrow is far thicker than the walls.
    thickness = areas / np.maximum(outlines, 1)
    is_line = (sides.max(1) > 3 * half) & (thickness < 2.5 * thickness[main])
    is_large = outlines > 0.15 * outlines[main]
    maze = blobs.mask_of(chosen) & ink
    for _ in range(MOST_ROUNDS):
        yield
        if not maze.any():
            break
        near = blobs.counts_in(ink & grown(maze, round(3 * half)))
        rows, columns = box_of(maze)
        is_within = (middles >= (rows.start, columns.start)) & (middles < (rows.stop, columns.stop))
        runs_beside = (near > 0) & (is_large | is_within.all(1)) | (near > 0.7 * areas)
        if not (added := is_line & runs_beside & ~chosen).any():
            break
        chosen |= added
        maze = blobs.mask_of(chosen) & ink
    return maze


def outside_of(maze: NumArray, half: float) -> NumArray:
    """All that a disc covers as it rolls in from the frame. Else a route could go round."""
    radius = DISC * half
    margin = int(radius) + 2
    centres = Blobs(distances_to(np.pad(maze, margin)) > radius)
    covered = distances_to(centres.labels == centres.labels[0, 0]) <= radius + 1
    return covered[margin:-margin, margin:-margin]
