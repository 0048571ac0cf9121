"""Drawn screenshots as the reader's networks see them, with the right answers."""

from random import Random

import numpy as np

from solver.level import WALL
from solver.pictures.screenshot.canvas import Canvas, Ruler, TileGrid
from solver.pictures.screenshot.naming import PIECES
from solver.pictures.screenshot.reader import ROOMS_NAMED, readings_of, rooms_anywhere
from solver.pictures.screenshot.rooms import Room, Tiling
from solver.pictures.screenshot.traits import traits_of
from solver.search import finish

from .levels import inside
from .screens import screenshot, without_board

VIEWS = 3


def named_rooms(seed):
    """A board's room in several colourings: its traits, and each look's shares of the pieces."""
    random, drawn = Random(seed), screenshot(seed, margins=(0, 0.5))
    level, picture = drawn.level, np.asarray(drawn.picture, np.float32)
    cells = _inner_cells(level).ravel()
    height, width = size = picture.shape[:2]
    canvas = Canvas(picture, size)
    left, top, right, bottom, rows, columns = drawn.frame
    for view in range(VIEWS):
        slip = random.choice([0, 0.01, 0.02, 0.04])
        down = _ruler(top * height, bottom * height, rows, slip, random)
        if random.random() < 0.1:  # Where walls have height, the grid may follow their tops.
            down = down._replace(start=down.start - down.pitch * random.uniform(-0.1, 0.25))
        grid = TileGrid(down, _ruler(left * width, right * width, columns, slip, random))
        tiles = canvas.tiles(grid)
        tiling = Tiling(grid, _recoloured(tiles, random) if view else tiles)
        bits = tiling.bits
        area = bits.area(cells != WALL)
        if random.random() < 0.15:  # Some walls were unlike the others.
            share = random.choice([0.03, 0.1, 0.3])
            area |= bits.beside(area) & bits.area(
                np.array([random.random() < share for _ in cells])
            )
        room = Room(tiling, area)
        is_look = room.looks.labels == np.arange(len(room.looks.counts))[:, None]
        pieces = is_look.astype(np.float32) @ (cells[room.mask, None] == PIECES)
        pieces /= pieces.sum(1, keepdims=True)
        yield tuple(it.astype(np.float16) for it in (*traits_of(room), pieces))


def judged_readings(seed):
    """The evidence of a picture's readings, and their grades. Grade -1 only fills the list up."""
    drawn = screenshot(seed) if seed % 4 else None
    picture = drawn.picture if drawn else without_board(seed)
    canvas = Canvas(np.asarray(picture, np.float32), picture.size[::-1])
    if readings := finish(readings_of(finish(rooms_anywhere(canvas)))):
        evidence = np.array([it.evidence() for it in readings])
        grades = np.array([_grade(it, drawn) if drawn else 0 for it in readings])
        spare = 0, ROOMS_NAMED - len(readings)
        yield np.pad(evidence, (spare, (0, 0))), np.pad(grades, spare, constant_values=-1)


def _grade(reading, drawn):
    """3 if it is exact, 2 if its walls are, 1 if they nearly are, and otherwise 0."""
    left, top, right, bottom, *shape = drawn.frame
    grid, firsts = reading.room.tiling.grid, []
    spans = (top, bottom), (left, right)
    for ruler, span, length, squares in zip(
        grid, spans, drawn.picture.size[::-1], shape, strict=True
    ):
        first, last = ((it * length - ruler.start) / ruler.pitch for it in span)
        firsts.append(at := round(first))
        if max(abs(first - at), abs(last - at - squares)) > 0.35:
            return 0
    found = _by_point(reading.cells().reshape(grid.down.squares, -1), 0, 0)
    wanted = _by_point(_inner_cells(drawn.level), *firsts)
    astray = len(found.keys() ^ wanted.keys())
    return (found == wanted) + (astray == 0) + (astray <= len(wanted) / 5)


def _by_point(cells, top, left):
    return {(y + top, x + left): cells[y, x] for y, x in np.argwhere(cells != WALL).tolist()}


def _inner_cells(level):
    """All that is not inside is wall."""
    cells = np.full((level.height, level.width), WALL, np.uint8)
    for y, x in inside(level):
        cells[y, x] = level.cells[y * level.width + x]
    return cells


def _ruler(start, end, squares, slip, random):
    start, end = (it + random.gauss(0, slip) * (end - start) / squares for it in (start, end))
    return Ruler(start, (end - start) / squares, squares)


def _recoloured(tiles, random):
    if random.random() < 0.6:
        tiles = tiles[..., random.sample(range(3), 3)]
    if random.random() < 0.15:
        tiles = 255 - tiles
    grey = tiles.mean(-1, keepdims=True)
    tiles = grey + (tiles - grey) * random.choice([1, 1, 1, 0.7, 0.4, 0.15])
    shares = np.clip(tiles / 255, 0, 1) ** random.uniform(0.7, 1.4)
    return 255 * shares * random.choice([1, 1, 0.8, 0.5])
