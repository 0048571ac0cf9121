"""A maze of upright squares from a picture's pixels. Whoever calls this has decoded the file."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ..formats.collection import ReadError, level_from_rows
from ..formats.scan.ends import assume_ends
from ..level import GOAL, PLAYER, Kind, Level
from ..messages import Message
from . import grid
from .grid import Bands, Extent, columns_of, crop
from .redrawing import matches
from .tones import BLUE, DARK, GREEN, LIGHT, RED, Tones

SMALL_PICTURE = 64
HAIRLINE = 3
"""Smoothing can make a wall pale if it is no thicker than this, in pixels."""
_MARKS = {BLUE: Message("blue"), GREEN: Message("green"), RED: Message("red")}
"""Of two marks, the earlier here is the start."""
_INK = {wall: bytes(tone == wall for tone in range(256)) for wall in (DARK, LIGHT)}


class NoGridError(ReadError):
    """The picture is no grid of squares. It may be a maze all the same."""


class GridMaze(NamedTuple):
    """A maze that was read as a grid, and where its squares are in the picture."""

    level: Level
    xs: list[int]
    """The middle of each column, in pixels."""
    ys: list[int]
    has_coloured_ends: bool = False


class _Squares(NamedTuple):
    tones: list[bytes]
    xs: list[int]
    ys: list[int]
    wall: int
    """The walls' tone."""
    notes: tuple[Message, ...] = ()

    @property
    def walls(self) -> list[bytes]:
        return _ink(self.tones, self.wall)


def maze_from_tones(tones: Tones | None) -> GridMaze:
    """Raises `ReadError` unless some grid, drawn again, matches the picture."""
    if not tones:
        raise _no_grid(Message("one_shade"))
    if tones.grey_share > 0.25 or not (squares := _read(tones)):
        raise _no_grid(Message("uneven_edges"))
    if min(len(squares.xs), len(squares.ys)) < 3:
        raise _no_grid(Message("too_few_squares"))
    level = level_from_rows(Kind.MAZE, squares.walls)
    if level.faults:
        raise ReadError(level.faults[0])
    return _with_ends(level, squares)


def _no_grid(cause: Message) -> NoGridError:
    return NoGridError(Message("no_grid", cause=cause))


def _read(tones: Tones) -> _Squares | None:
    """An outer wall shows where the maze is, and which tone its walls have."""
    dark, light = _enclosed(tones, DARK), _enclosed(tones, LIGHT)
    if dark and light:
        # Thin light lines also fit a much finer grid of dark squares.
        return dark if len(dark.ys) <= len(light.ys) + 2 else light
    return dark or light or _unenclosed(tones)


def _enclosed(tones: Tones, wall: int) -> _Squares | None:
    """A maze that has an outer wall of this tone, with two openings at most."""
    ink = _ink(tones.rows, wall)
    extent = grid.main_extent(ink)
    squares = _scaled(tones, wall, extent)
    if not squares and tones.is_sharp and _is_fine(crop(ink, extent), pixels_per_stroke=8):
        squares = _unscaled(tones, wall, extent)
    if not squares or min(len(squares.xs), len(squares.ys)) < 3:
        return None
    squares = _without_frame(squares)
    walls = squares.walls
    has_corners = all(walls[row][column] for row in (0, -1) for column in (0, -1))
    openings = len(re.findall(b"\0+", _rim(walls)))
    # A light ground around a few dark blocks is no wall.
    least_floor = 0.4 * len(walls) * len(walls[0]) if wall == LIGHT else 0
    has_floor = sum(row.count(0) for row in walls) > least_floor
    return squares if has_corners and has_floor and openings <= 2 else None


def _unenclosed(tones: Tones) -> _Squares | None:
    """Without an outer wall, the blank space around the ink may be floor or margin."""
    ink = _ink(tones.rows, DARK)
    height, width = len(ink), len(ink[0])
    whole, inked = (range(height), range(width)), grid.inked_extent(ink)
    cropped = _scaled(tones, DARK, inked)
    if cropped and (inked == whole or _is_mostly_wall(_rim(cropped.walls))):
        return cropped
    if squares := _scaled(tones, DARK, whole):
        return squares
    if cropped:
        ys, xs = inked
        margin = max(ys.start, xs.start, height - ys.stop, width - xs.stop)
        may_hide_squares = margin >= len(xs) / len(cropped.xs)
        return cropped._replace(notes=(Message("margin_left_out"),) if may_hide_squares else ())
    return _unscaled(tones, DARK, whole) if tones.is_sharp and _may_be_unscaled(ink) else None


def _ink(rows: list[bytes], wall: int) -> list[bytes]:
    return [row.translate(_INK[wall]) for row in rows]


def _scaled(tones: Tones, wall: int, extent: Extent) -> _Squares | None:
    """The first grid over this part of the picture that passes the check."""
    rows = crop(tones.rows, extent)
    ink = _ink(rows, wall)
    downs = grid.possible_bands(ink)
    acrosses = grid.possible_bands(columns_of(ink)) if downs else []
    for down, across in product(downs, acrosses):
        squares = [bytes(map(rows[y].__getitem__, across.middles)) for y in down.middles]
        pale_ink = ink
        if _has_thin_walls(down) and _has_thin_walls(across):
            squares = _with_posts(squares, wall)
            if min(down.wall_width, across.wall_width) <= HAIRLINE:
                pale_ink = tones.pale_ink(wall, extent)
        if matches(_ink(squares, wall), down, across, ink, pale_ink):
            ys, xs = extent
            return _Squares(
                squares, [xs[at] for at in across.middles], [ys[at] for at in down.middles], wall
            )
    return None


def _unscaled(tones: Tones, wall: int, extent: Extent) -> _Squares:
    ys, xs = extent
    return _Squares(crop(tones.rows, extent), list(xs), list(ys), wall)


def _has_thin_walls(bands: Bands) -> bool:
    return bands.wall_width + 0.5 < 0.8 * bands.corridor_width


def _with_posts(squares: list[bytes], wall: int) -> list[bytes]:
    """A line may stop just short of the corner where it ends. That corner is wall all the same."""
    rows = [bytearray(row) for row in squares]
    for y, x in product(range(0, len(rows), 2), range(0, len(rows[0]), 2)):
        if rows[y][x] != wall:
            beside = squares[y][max(x - 1, 0) : x + 2]
            above_and_below = [row[x] for row in squares[max(y - 1, 0) : y + 2]]
            if wall in beside or wall in above_and_below:
                rows[y][x] = wall
    return list(map(bytes, rows))


def _is_fine(ink: list[bytes], pixels_per_stroke: int) -> bool:
    return sum(map(len, ink)) < pixels_per_stroke * sum(map(grid.strokes_in, ink))


def _may_be_unscaled(ink: list[bytes]) -> bool:
    """Whether it may have one pixel for each square."""
    cropped, rim = crop(ink, grid.inked_extent(ink)), _rim(ink)
    if not cropped:
        return False
    strokes = sum(map(grid.strokes_in, ink))
    has_lines = 2 * sum(row.count(1) for row in ink) > 3 * strokes > 7 * len(cropped)
    has_margin = 10 * rim.count(1) < len(rim)
    if has_lines and has_margin and len(rim) > 4 * SMALL_PICTURE:
        return False  # A tilted or round maze. A path would only go around it.
    is_small = min(len(cropped), len(cropped[0])) <= SMALL_PICTURE
    return is_small or _is_fine(cropped, pixels_per_stroke=48)


def _rim(rows: list[bytes]) -> bytes:
    """Clockwise, from the top left corner back to it."""
    left, right = (bytes(row[side] for row in rows) for side in (0, -1))
    return rows[0] + right + rows[-1][::-1] + left[::-1]


def _is_mostly_wall(rim: bytes) -> bool:
    return 4 * rim.count(1) > 3 * len(rim)


def _without_frame(squares: _Squares) -> _Squares:
    """A margin in the walls' colour only adds rings of wall."""
    tones, xs, ys, wall, _ = squares
    while len(ys) > 4 and len(xs) > 4 and set(_rim(tones)) == {wall}:
        if any(tones[row][column] != wall for row in (1, -2) for column in (1, -2)):
            break
        tones, xs, ys = [row[1:-1] for row in tones[1:-1]], xs[1:-1], ys[1:-1]
    return _Squares(tones, xs, ys, wall)


def _with_ends(level: Level, squares: _Squares) -> GridMaze:
    """Two colours that each fill one square are the ends. A third may be a drawn path."""
    tones = b"".join(squares.tones)
    ends = [tone for tone in _MARKS if tones.count(tone) == 1]
    coloured = sum(map(tones.count, _MARKS))
    notes = list(squares.notes)
    if squares.wall == LIGHT:
        notes.append(Message("light_walls"))
    if has_ends := len(ends) == 2:
        cells = bytearray(level.cells)
        cells[tones.index(ends[0])], cells[tones.index(ends[1])] = PLAYER, GOAL
        level = replace(level, cells=bytes(cells))
        notes.append(Message("coloured_ends", start=_MARKS[ends[0]], exit=_MARKS[ends[1]]))
        coloured -= 2
    else:
        level = assume_ends(level, Message("swap_hint_picture") if squares.wall == DARK else None)
    if coloured:
        notes.append(Message("coloured_floor", n=coloured))
    return GridMaze(
        replace(level, coded_notes=(*notes, *level.coded_notes)), squares.xs, squares.ys, has_ends
    )
