"""Decides what a picture shows: a maze of squares, or a Sokoban board."""

from __future__ import annotations

from collections.abc import Generator

from ..formats.collection import ReadError
from ..level import MAX_SIDE, Kind
from ..messages import Message
from .maze import GridMaze, maze_from_tones
from .pixels import Pixels
from .plainness import MOST_COLOURS, is_line_drawing, is_plain, solid_colours
from .sighting import Frame, Sighting
from .sprites import maze_with_sprites
from .tones import Tones, tones_of


def read_picture(
    pixels: Pixels, kind: Kind | None = None, frame: Frame | None = None
) -> Generator[None, None, GridMaze | Sighting]:
    """`kind` overrules the choice. A frame says where the squares of a Sokoban board are.

    A plain maze needs no NumPy. Anything else raises `ModuleNotFoundError` without it.
    """
    if frame:
        _check(frame)
    if frame or kind is Kind.SOKOBAN:
        if sighting := (yield from _sighting(pixels, frame)):
            return sighting
        raise ReadError(Message("no_board"))
    if maze := maze_with_sprites(pixels):
        return maze
    yield
    if kind is Kind.MAZE:
        return maze_from_tones(tones_of(pixels))
    return (yield from _likeliest(pixels))


def _likeliest(pixels: Pixels) -> Generator[None, None, GridMaze | Sighting]:
    colours = solid_colours(pixels)
    yield
    tones = tones_of(pixels)
    yield
    maze = _checked_grid(tones)
    yield
    if maze and tones and colours <= MOST_COLOURS and is_plain(maze, tones, colours):
        return maze
    if maze and colours <= 2:
        return maze
    sighting = yield from _sighting(pixels, None)
    if sighting and not (maze and _beats(maze, sighting)):
        return sighting
    if maze:
        return maze
    raise ReadError(Message("no_board"))


def _checked_grid(tones: Tones | None) -> GridMaze | None:
    try:
        maze = maze_from_tones(tones)
    except ReadError as error:
        if error.message.has("no_grid"):
            return None
        raise
    return None if is_line_drawing(maze.level) else maze


def _beats(maze: GridMaze, sighting: Sighting) -> bool:
    """Only an unsure board gives way, and not to a grid that merely follows its tiles' patterns."""
    if not sighting.notes:
        return False
    has_openings = any(note.has("assumed_openings") for note in maze.level.notes)
    is_finer = len(maze.level.cells) > 4 * len(sighting.cells)
    return maze.has_coloured_ends or has_openings or not is_finer


def _sighting(pixels: Pixels, frame: Frame | None) -> Generator[None, None, Sighting | None]:
    from .screenshot.reader import read_screenshot

    return read_screenshot(pixels, frame)


def _check(frame: Frame) -> None:
    most = MAX_SIDE[Kind.SOKOBAN]
    has_area = -1 < frame.left < frame.right - 1e-3 < 2 and -1 < frame.top < frame.bottom - 1e-3 < 2
    if not (has_area and 1 <= frame.rows <= most and 1 <= frame.columns <= most):
        raise ReadError(Message("bad_frame", most=most))
