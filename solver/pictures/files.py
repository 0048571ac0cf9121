"""Picture files, through Pillow, the optional extra. The page has the browser decode them."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Sequence
from dataclasses import replace

from ..formats.collection import Collection, ReadError
from ..formats.limits import MAX_BYTES
from ..formats.png_label import level_in
from ..level import Kind, Level
from ..messages import Message, as_message
from ..search import finish
from . import reading
from .pixels import HEIC_BRANDS, TOO_MANY_PIXELS, Pixels, check_size
from .plainness import is_line_drawing
from .sighting import Sighting
from .traced import XY, Corrections, Tracing

BAND_PIXELS = 1 << 20
"""Converting this many at a time keeps a large picture from being held several times over."""
NEEDS_NUMPY = "Reading a screenshot of Sokoban, or tracing, needs NumPy. Run `pip install numpy`."
TOO_LARGE = f"This is larger than {MAX_BYTES >> 20} MB. Scale the picture down."
USE_TRACE = (
    "This maze is no grid of upright squares, so it cannot become a level. `trace` finds a way "
    "through it, on the picture itself."
)
ROUTE_COLOUR, DOUBT_COLOUR = "#e0115f", "#ff8c00"
NO_HEIC = "This is a HEIC picture, which Pillow cannot read. Save it as PNG or JPEG."
DAMAGED = "This picture is damaged, or of a kind that Pillow cannot read. Save it as PNG or JPEG."


def read_picture(content: bytes, kind: Kind | None = None) -> Collection:
    if len(content) > MAX_BYTES:
        raise ReadError(TOO_LARGE)
    if (labelled := level_in(content)) and kind in (None, labelled.kind):
        return Collection((labelled,))
    level = _level(decoded(content), kind)
    found = f"Found a grid of {level.width} x {level.height}. solve --show draws it."
    return Collection((level,), coded_notes=(as_message(found),))


def trace(
    path: str | os.PathLike[str],
    *,
    start: Sequence[float] | None = None,
    exit: Sequence[float] | None = None,
) -> Tracing:
    """A way through a picture of a maze of any shape. Its `route` is None if none was found.

    `start` and `exit` are (x, y) in pixels, from 0 at the top left of the upright picture.
    """
    with open(path, "rb") as file:
        return traced(
            decoded(file.read(MAX_BYTES + 1)), _as_xy(start, "start"), _as_xy(exit, "exit")
        )


def traced(pixels: Pixels, start: XY | None, exit: XY | None) -> Tracing:
    try:
        return finish(reading.trace_picture(pixels, Corrections(start, exit)))
    except ModuleNotFoundError as error:
        if error.name != "numpy":
            raise
        raise ReadError(NEEDS_NUMPY) from None


def png_with_route(pixels: Pixels, tracing: Tracing) -> bytes:
    """The picture with the route on it, and a ring round each doubtful place."""
    from PIL import Image, ImageDraw

    size = pixels.width, pixels.height
    picture = Image.merge("RGB", [Image.frombytes("L", size, it) for it in pixels.channels])
    pen, width = ImageDraw.Draw(picture), max(1, round(tracing.corridor / 4))
    pen.line(tracing.route or [], ROUTE_COLOUR, width, joint="curve")
    reach = tracing.corridor
    for _, x, y in tracing.doubts:
        pen.ellipse((x - reach, y - reach, x + reach, y + reach), None, DOUBT_COLOUR, width)
    picture.save(buffer := io.BytesIO(), "png", compress_level=1)
    return buffer.getvalue()


def _as_xy(position: Sequence[float] | None, name: str) -> XY | None:
    if position is None:
        return None
    if isinstance(position, str) or len(position) != 2:
        raise ValueError(f"{name}= takes (x, y) in pixels, not {position!r}.")
    return float(position[0]), float(position[1])


def decoded(content: bytes) -> Pixels:
    """The right way up. What is transparent becomes white."""
    if len(content) > MAX_BYTES:
        raise ReadError(TOO_LARGE)
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise ReadError(
            "This is a picture, and reading one needs Pillow. Run `pip install pillow`, or open "
            "the picture in the page."
        ) from None
    bands = []
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content)) as picture:
            check_size(*picture.size)
            ImageOps.exif_transpose(picture, in_place=True)
            width, height = picture.size
            for top in range(0, height, rows := BAND_PIXELS // width + 1):
                band = picture.crop((0, top, width, min(top + rows, height)))
                # Converting would cut 16-bit greys off at 255.
                if band.mode.startswith("I"):
                    band = band.convert("I").point(lambda shade: shade / 257)
                if band.has_transparency_data:
                    white = Image.new("RGBA", band.size, "white")
                    band = Image.alpha_composite(white, band.convert("RGBA"))
                bands.append([channel.tobytes() for channel in band.convert("RGB").split()])
            picture.close()  # Frees its pixels.
    except ReadError:  # It is a ValueError too, but already names its cause.
        raise
    except Image.DecompressionBombError:  # Pillow's own limit, which is far above ours.
        raise ReadError(TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError) as error:
        is_heic = content[8:12] in HEIC_BRANDS
        raise ReadError(NO_HEIC if is_heic else DAMAGED) from error
    return Pixels(width, [b"".join(parts) for parts in zip(*bands, strict=True)])


def _level(pixels: Pixels, kind: Kind | None) -> Level:
    # The matrices are small, and on a busy machine NumPy's threads would double the time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        found = finish(reading.read_picture(pixels, kind))
    except ModuleNotFoundError as error:
        if error.name != "numpy":
            raise
        if kind:
            raise ReadError(NEEDS_NUMPY) from None
        return _without_numpy(pixels)
    if isinstance(found, Tracing):
        raise ReadError(USE_TRACE)
    return _with_notes(found) if isinstance(found, Sighting) else found.level


def _without_numpy(pixels: Pixels) -> Level:
    try:
        maze = _level(pixels, Kind.MAZE)
        if is_line_drawing(maze):
            raise ReadError(USE_TRACE)
    except ReadError as error:
        raise ReadError(f"{NEEDS_NUMPY} It is no maze of squares either. {error}") from None
    return replace(
        maze, coded_notes=(as_message(f"Took this for a maze. {NEEDS_NUMPY}"), *maze.coded_notes)
    )


def _with_notes(sighting: Sighting) -> Level:
    level, notes = sighting.level, list(sighting.notes)
    if doubts := sorted(sighting.doubts):
        notes.append(Message("doubtful_squares", n=len(doubts), where=level.places(doubts)))
    if question := sighting.question:
        where = level.places([question.square])
        notes.append(Message("pieces_in_question", where=where, question=question.message))
    return replace(level, coded_notes=tuple(notes))
