"""A picture's pixels to a maze, or to a sighting of a Sokoban board."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import suppress

from ..formats.collection import ReadError
from ..level import MAX_SIDE, Kind, Level
from ..messages import Message
from .maze import maze_from_pixels, maze_from_tones
from .pixels import Pixels
from .plainness import MOST_COLOURS, is_plain, solid_colours
from .sighting import Frame, Sighting
from .sprites import maze_with_sprites
from .tones import tones_of


def read_picture(
    pixels: Pixels, kind: Kind | None = None, frame: Frame | None = None
) -> Generator[None, None, Level | Sighting]:
    """A `Level` is a maze. A frame says where the squares of a Sokoban board are.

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
        return maze_from_pixels(pixels)
    colours = solid_colours(pixels)
    yield
    if maze := (yield from _plain_maze(pixels, colours)):
        return maze
    return (yield from _likelier(pixels, is_colourful=colours > 2))


def _likelier(pixels: Pixels, is_colourful: bool) -> Generator[None, None, Level | Sighting]:
    """A picture in two colours is tried as a maze first, which spares it NumPy."""
    sighting = (yield from _sighting(pixels, None)) if is_colourful else None
    if sighting and not sighting.notes:
        return sighting
    try:
        maze = maze_from_pixels(pixels)
    except ReadError as error:
        if sighting := sighting if is_colourful else (yield from _sighting(pixels, None)):
            return sighting
        if error.message.has("no_grid"):
            raise ReadError(Message("no_board")) from None
        raise
    is_finer = sighting and len(maze.cells) > 4 * len(sighting.cells) and not _has_ends(maze)
    return sighting if sighting and is_finer else maze


def _has_ends(maze: Level) -> bool:
    return any(
        note.has("coloured_ends") or note.has("assumed_openings") for note in maze.coded_notes
    )


def _plain_maze(pixels: Pixels, colours: int) -> Generator[None, None, Level | None]:
    if colours <= MOST_COLOURS and (tones := tones_of(pixels)):
        yield
        with suppress(ReadError):
            maze = maze_from_tones(tones)
            yield
            return maze if is_plain(maze, tones, colours) else None
    return None


def _sighting(pixels: Pixels, frame: Frame | None) -> Generator[None, None, Sighting | None]:
    from .screenshot.reader import read_screenshot

    return read_screenshot(pixels, frame)


def _check(frame: Frame) -> None:
    most = MAX_SIDE[Kind.SOKOBAN]
    has_area = -1 < frame.left < frame.right - 1e-3 < 2 and -1 < frame.top < frame.bottom - 1e-3 < 2
    if not (has_area and 1 <= frame.rows <= most and 1 <= frame.columns <= most):
        raise ReadError(Message("bad_frame", most=most))
