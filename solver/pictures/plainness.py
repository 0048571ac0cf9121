"""Whether a maze is all that a picture shows. Many Sokoban screenshots would also read as one."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise
from math import dist

from ..level import Level
from .maze import GridMaze
from .pixels import Pixels
from .tones import DARK, Colour, Tones, sample_step

MOST_COLOURS = 4
"""Walls, floor, a start and an exit."""
SAME_COLOUR = 36
CAPTION_LINES = 16
_INK = bytes(tone == DARK for tone in range(256))
_CLEARING = re.compile(b"\0{12,}")


def solid_colours(pixels: Pixels) -> int:
    """How many colours fill some area, unlike those of a smoothed edge. It stops past the most."""
    width, step = pixels.width, sample_step(pixels)
    shifts = 0, 2, 2 * width, 2 * width + 2
    corners = (zip(*(it[shift::step] for it in pixels.channels), strict=True) for shift in shifts)
    found: list[Colour] = []
    for (colour, *others), _ in Counter(zip(*corners, strict=False)).most_common():
        is_solid = all(dist(colour, other) < SAME_COLOUR / 3 for other in others)
        if is_solid and all(dist(colour, known) > SAME_COLOUR for known in found):
            found.append(colour)
            if len(found) > MOST_COLOURS:
                break
    return len(found)


def is_plain(maze: GridMaze, tones: Tones, colours: int) -> bool:
    """A third colour may be a margin or a drawn path, and two more may be the ends."""
    has_pieces = colours > (MOST_COLOURS if maze.has_coloured_ends else 3)
    return not (has_pieces or _has_details(maze.level, tones))


def is_line_drawing(maze: Level) -> bool:
    """Whether the squares are only the pixels of a drawing: thin lines, with wide spaces between.

    Such a grid matches its picture, but a count of its steps would mean nothing.
    """
    if min(maze.width, maze.height) < 48:
        return False
    cells = maze.cells
    in_clearings = len(cells) - len(_CLEARING.sub(b"", cells))
    thin_strokes = sum(cells.count(b"\0" + b"\1" * width + b"\0") for width in (1, 2, 3))
    are_lines = 2 * cells.count(1) > 3 * cells.count(b"\0\1")  # Scattered blocks are shorter.
    return are_lines and 2 * in_clearings > cells.count(0) and thin_strokes > 2 * maze.height


def _has_details(maze: Level, tones: Tones) -> bool:
    """Whether the ink changes within the squares."""
    lines = (int.from_bytes(row.translate(_INK)) for row in tones.rows)
    changes = sum((above ^ below).bit_count() > 3 for above, below in pairwise(lines))
    return changes > 2 * maze.height + CAPTION_LINES
