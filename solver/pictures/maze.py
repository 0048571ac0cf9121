"""A maze from a picture's pixels. Whoever calls this has decoded the file."""

from __future__ import annotations

import re
from dataclasses import replace

from ..formats.collection import ReadError, level_from_rows
from ..formats.scan.ends import assume_ends
from ..level import GOAL, PLAYER, Kind, Level
from ..messages import Message
from .grid import Span, centres, columns_of, crop, inked_span, main_span
from .pixels import Pixels
from .tones import BLUE, DARK, GREEN, LIGHT, RED, Tones, tones_of

SMALL_PICTURE = 64
_MARKS = {BLUE: Message("blue"), GREEN: Message("green"), RED: Message("red")}
"""Of two marks, the earlier here is the start."""
_INK = {wall: bytes(tone == wall for tone in range(256)) for wall in (DARK, LIGHT)}


def maze_from_pixels(pixels: Pixels) -> Level:
    if not (tones := tones_of(pixels)):
        raise _no_grid(Message("one_shade"))
    return maze_from_tones(tones)


def maze_from_tones(tones: Tones) -> Level:
    if tones.grey_share > 0.25:
        raise _no_grid(Message("uneven_edges"))
    squares, wall = _read(tones.rows, sharp=tones.grey_share < 0.002)
    if not squares:
        raise _no_grid(Message("uneven_edges"))
    if min(len(squares), len(squares[0])) < 3:
        raise _no_grid(Message("too_few_squares"))
    level = level_from_rows(Kind.MAZE, _ink(squares, wall))
    if level.faults:
        raise ReadError(level.faults[0])
    swap_hint = Message("swap_hint_picture") if wall == DARK else None
    level = _with_ends(level, b"".join(squares), swap_hint)
    notes = [Message("light_walls")] * (wall == LIGHT)
    notes += [Message("faint_lines")] * tones.faint
    return replace(level, coded_notes=(*notes, *level.coded_notes))


def _no_grid(cause: Message) -> ReadError:
    return ReadError(Message("no_grid", cause=cause))


def _read(rows: list[bytes], sharp: bool) -> tuple[list[bytes], int]:
    """The squares' tones, and which is the walls'. An outer wall shows where the maze is."""
    dark, light = (_enclosed(rows, wall, sharp) for wall in (DARK, LIGHT))
    # Thin light lines also fit a much finer grid of dark squares.
    if light and not 0 < len(dark) <= len(light) + 2:
        return light, LIGHT
    if dark:
        return dark, DARK
    ink = _ink(rows, DARK)
    squares = _scaled(rows, ink, inked_span(ink))
    return squares or rows * (sharp and _may_be_unscaled(ink)), DARK


def _enclosed(rows: list[bytes], wall: int, sharp: bool) -> list[bytes]:
    """The squares of a maze that has an outer wall of this tone, with two openings at most."""
    span = main_span(ink := _ink(rows, wall))
    squares = _scaled(rows, ink, span)
    if not squares and sharp and _is_fine(crop(ink, span)):
        squares = crop(rows, span)
    walls = _ink(squares := _without_frame(squares, wall), wall)
    if len(walls) < 3 or len(walls[0]) < 3:
        return []
    has_corners = all(walls[row][column] for row in (0, -1) for column in (0, -1))
    # A light ground around a few dark blocks is no wall.
    least_floor = 0.4 * len(walls) * len(walls[0]) * (wall == LIGHT)
    has_floor = sum(row.count(0) for row in walls) > least_floor
    return squares if has_corners and has_floor and len(re.findall(b"\0+", _rim(walls))) < 3 else []


def _ink(rows: list[bytes], wall: int) -> list[bytes]:
    return [row.translate(_INK[wall]) for row in rows]


def _scaled(rows: list[bytes], ink: list[bytes], span: Span) -> list[bytes]:
    ink, rows = crop(ink, span), crop(rows, span)
    ys = centres(ink)
    xs = centres(columns_of(ink)) if ys else []
    return [bytes(map(rows[y].__getitem__, xs)) for y in ys] if xs else []


def _strokes(ink: list[bytes]) -> int:
    return sum(row.count(b"\0\1") + row[0] for row in ink)


def _is_fine(ink: list[bytes], pixels_per_stroke: int = 8) -> bool:
    return sum(map(len, ink)) < pixels_per_stroke * _strokes(ink)


def _may_be_unscaled(ink: list[bytes]) -> bool:
    """Whether it may have one pixel for each square."""
    cropped, rim, strokes = crop(ink, inked_span(ink)), _rim(ink), _strokes(ink)
    has_lines = 2 * sum(row.count(1) for row in ink) > 3 * strokes > 7 * len(cropped)
    if has_lines and 10 * rim.count(1) < len(rim) > 4 * SMALL_PICTURE:
        return False  # A tilted or round maze in a margin. A path would only go around it.
    small = len(cropped) > 0 and min(len(cropped), len(cropped[0])) <= SMALL_PICTURE
    return small or _is_fine(cropped, 48)


def _rim(rows: list[bytes]) -> bytes:
    """Clockwise, from the top left corner back to it."""
    left, right = (bytes(row[side] for row in rows) for side in (0, -1))
    return rows[0] + right + rows[-1][::-1] + left[::-1]


def _without_frame(squares: list[bytes], wall: int) -> list[bytes]:
    """A margin in the walls' colour only adds rings of wall."""
    while len(squares) > 4 and len(squares[0]) > 4 and set(_rim(squares)) == {wall}:
        if any(squares[row][column] != wall for row in (1, -2) for column in (1, -2)):
            break
        squares = [row[1:-1] for row in squares[1:-1]]
    return squares


def _with_ends(level: Level, tones: bytes, swap_hint: Message | None) -> Level:
    coloured = tones.translate(None, bytes([LIGHT, DARK]))
    marks = [tone for tone in _MARKS if tone in coloured]
    if len(marks) == len(coloured) == 2:
        cells = bytearray(level.cells)
        for tone, flag in zip(marks, (PLAYER, GOAL), strict=True):
            cells[tones.index(tone)] = flag
        start, exit = (_MARKS[tone] for tone in marks)
        note = Message("coloured_ends", start=start, exit=exit)
        return replace(level, cells=bytes(cells), coded_notes=(note,))
    level = assume_ends(level, swap_hint)
    note = Message("coloured_floor", n=len(coloured))
    return replace(level, coded_notes=(note, *level.coded_notes)) if coloured else level
