"""Whether a maze is all that a picture shows. Many Sokoban screenshots would also read as one."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise
from math import dist

from ..level import Level
from .pixels import Pixels
from .tones import DARK, Colour, Tones, sample_step

MOST_COLOURS = 4
"""Walls, floor, a start and an exit."""
SAME_COLOUR = 36
CAPTION_LINES = 16
_INK = bytes(tone == DARK for tone in range(256))
_LONG_RUN = re.compile(b"\0{16,}|\1{16,}")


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


def is_plain(maze: Level, tones: Tones, colours: int) -> bool:
    """A third colour may be a margin or a drawn path, and two more may be the ends."""
    has_coloured_ends = any(note.has("coloured_ends") for note in maze.coded_notes)
    has_pieces = colours > (MOST_COLOURS if has_coloured_ends else 3)
    return not (has_pieces or _has_details(maze, tones) or _is_drawing(maze))


def _has_details(maze: Level, tones: Tones) -> bool:
    """Whether the ink changes within the squares."""
    lines = (int.from_bytes(row.translate(_INK)) for row in tones.rows)
    changes = sum((above ^ below).bit_count() > 3 for above, below in pairwise(lines))
    return changes > 2 * maze.height + CAPTION_LINES


def _is_drawing(maze: Level) -> bool:
    """Pixel art, read with a square for each pixel, has both wide clearings and fine strokes."""
    if min(maze.width, maze.height) < 48:
        return False
    clear = len(maze.cells) - len(_LONG_RUN.sub(b"", maze.cells))
    return 4 * clear > len(maze.cells) and maze.cells.count(b"\0\1\0") > 2 * maze.height
