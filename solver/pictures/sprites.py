"""A maze that fills its picture, with a figure at the start and a sign at each exit."""

from __future__ import annotations

from collections import Counter
from itertools import product
from math import dist, gcd

from ..formats.collection import level_from_rows
from ..level import FLOOR, GOAL, PLAYER, WALL, Kind, Square
from .maze import GridMaze
from .pixels import Pixels
from .tones import Colour, hue_of

LEAST_PITCH = 6
MOST_SPRITES = 64
PROBES = 0.5, 0.28, 0.68
"""Where a square is looked at, each way: clear of grid lines and shadows."""


def maze_with_sprites(pixels: Pixels) -> GridMaze | None:
    """None unless all other squares are flat, in one of two colours."""
    width, height = pixels.width, pixels.height
    common = gcd(width, height)
    for pitch in range(min(width, height) // 3, LEAST_PITCH - 1, -1):
        sprites = None if common % pitch else _sprites(pixels, pitch)
        if sprites and (maze := _maze(pixels, pitch, sprites)):
            return maze
    return None


def _probed(pixels: Pixels, pitch: int, row: int, down: float, across: float) -> list[bytes]:
    """One pixel of each square in the row, by channel."""
    line = (row * pitch + int(down * pitch)) * pixels.width
    first, stop = line + int(across * pitch), line + pixels.width
    return [channel[first:stop:pitch] for channel in pixels.channels]


def _sprites(pixels: Pixels, pitch: int) -> dict[Square, tuple[Colour, ...]]:
    """The colours of each square that is not flat. None, if those are many."""
    found: dict[Square, tuple[Colour, ...]] = {}
    for row in range(pixels.height // pitch):
        probes = [_probed(pixels, pitch, row, *place) for place in product(PROBES, repeat=2)]
        if probes.count(probes[0]) < len(probes):
            squares = zip(*(zip(*probe, strict=True) for probe in probes), strict=True)
            numbered = enumerate(squares, row * pixels.width // pitch)
            found |= {square: colours for square, colours in numbered if len(set(colours)) > 1}
        if len(found) > MOST_SPRITES:
            return {}
    return found


def _maze(pixels: Pixels, pitch: int, sprites: dict[Square, tuple[Colour, ...]]) -> GridMaze | None:
    columns, rows = pixels.width // pitch, range(pixels.height // pitch)
    middles = [
        it for row in rows for it in zip(*_probed(pixels, pitch, row, 0.5, 0.5), strict=True)
    ]
    grounds = Counter(colour for square, colour in enumerate(middles) if square not in sprites)
    if len(grounds) != 2 or len(set(sprites.values())) != 2:
        return None
    # As among coloured squares, blue comes before green, and green before red.
    hues = {at: max(map(hue_of, {*it} - {*grounds}), default=0) for at, it in sprites.items()}
    start, *exits = sorted(hues, key=hues.__getitem__, reverse=True)
    if not hues[start] > hues[exits[0]] > 0:
        return None
    row, column = divmod(start, columns)
    beside_start = [channel[column] for channel in _probed(pixels, pitch, row, 0.5, 0.03)]
    floor = min(grounds, key=lambda colour: dist(colour, beside_start))
    cells = bytearray(FLOOR if colour == floor else WALL for colour in middles)
    for square in sprites:
        cells[square] = PLAYER if square == start else GOAL
    level = level_from_rows(Kind.MAZE, [bytes(cells[at * columns :][:columns]) for at in rows])
    xs, ys = (list(range(pitch // 2, side, pitch)) for side in (pixels.width, pixels.height))
    return GridMaze(level, xs, ys, has_coloured_ends=True)
