"""Decides what a picture shows: a maze of squares, a Sokoban board, or a maze to be traced."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Final, Literal

from ..formats.collection import ReadError
from ..formats.scan.ends import two_openings
from ..level import MAX_SIDE, Kind
from ..messages import Message
from .maze import GridMaze, NoGridError, maze_from_tones
from .pixels import Pixels
from .plainness import is_line_drawing, is_plain, solid_colours
from .sighting import BoardFrame, Sighting
from .sprites import maze_with_sprites
from .tones import Tones, tones_of
from .traced import Corrections, TraceStatus, Tracing

TRACE: Final = "trace"


TracePicture = Callable[[Pixels, Corrections], Generator[None, None, Tracing]]


def trace_picture(pixels: Pixels, corrections: Corrections) -> Generator[None, None, Tracing]:
    from .tracing.tracer import Tracer

    return Tracer(pixels).trace(corrections)


def read_picture(
    pixels: Pixels,
    kind: Kind | Literal["trace"] | None = None,
    frame: BoardFrame | None = None,
    trace: TracePicture = trace_picture,
    is_from_camera: bool = False,
) -> Generator[None, None, GridMaze | Sighting | Tracing]:
    """`kind` overrules the choice. A frame says where the squares of a Sokoban board are.

    A caller that will go on to correct a tracing passes a `trace` that keeps its `Tracer`.
    A camera's picture with a way through is not tried as Sokoban, which would double the time.
    A plain maze needs no NumPy. Anything else raises `ModuleNotFoundError` without it.
    """
    if kind == TRACE:
        return (yield from trace(pixels, Corrections()))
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
    return (yield from _likeliest(pixels, trace, is_from_camera))


def _likeliest(
    pixels: Pixels, trace: TracePicture, is_from_camera: bool
) -> Generator[None, None, GridMaze | Sighting | Tracing]:
    """In this order: a plain grid, a Sokoban board, any grid, and anything like a maze."""
    tones = tones_of(pixels)
    yield
    maze = _checked_grid(tones)
    yield
    if maze and tones:
        colours = solid_colours(pixels)  # Only now: it is slow on a photograph.
        if colours <= 2 or is_plain(maze, tones, colours):
            return maze
        yield
    tracing = (yield from trace(pixels, Corrections())) if is_from_camera and not maze else None
    if tracing and tracing.status is TraceStatus.FOUND:
        return tracing
    sighting = yield from _sighting(pixels, None)
    if sighting and not (maze and _beats(maze, sighting)):
        return sighting
    if maze:
        return maze
    tracing = tracing or (yield from trace(pixels, Corrections()))
    if tracing.status is TraceStatus.NO_MAZE:
        raise ReadError(Message("no_board"))
    return tracing


def _checked_grid(tones: Tones | None) -> GridMaze | None:
    try:
        maze = maze_from_tones(tones)
    except NoGridError:
        return None
    return None if is_line_drawing(maze.level) else maze


def _beats(maze: GridMaze, sighting: Sighting) -> bool:
    """Only an unsure board gives way, and not to a grid that merely follows its tiles' patterns."""
    if not sighting.notes:
        return False
    has_openings = bool(maze.level.basis.assumed and two_openings(maze.level))
    is_finer = len(maze.level.cells) > 4 * len(sighting.cells)
    return maze.has_coloured_ends or has_openings or not is_finer


def _sighting(pixels: Pixels, frame: BoardFrame | None) -> Generator[None, None, Sighting | None]:
    from .screenshot.reader import read_screenshot

    return read_screenshot(pixels, frame)


def _check(frame: BoardFrame) -> None:
    most = MAX_SIDE[Kind.SOKOBAN]
    has_area = -1 < frame.left < frame.right - 1e-3 < 2 and -1 < frame.top < frame.bottom - 1e-3 < 2
    if not (has_area and 1 <= frame.rows <= most and 1 <= frame.columns <= most):
        raise ReadError(Message("bad_frame", most=most))
