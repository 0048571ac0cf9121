"""Decodes pictures with Pillow, the optional extra, and says how they were read."""

from __future__ import annotations

import io
import os
import warnings
from dataclasses import replace

from ..formats.collection import MAX_BYTES, Collection, ReadError
from ..formats.png_label import level_in
from ..level import Kind, Level
from ..messages import Message, as_message
from ..pictures import reading
from ..pictures.pixels import HEIC_BRANDS, TOO_MANY_PIXELS, Pixels, check_size
from ..pictures.sighting import Sighting
from ..search import finish

BAND_PIXELS = 1 << 20
"""Converting this many at a time keeps a large picture from being held several times over."""
NEEDS_NUMPY = "Reading a screenshot of Sokoban needs NumPy. Run `pip install numpy`."
NO_HEIC = "This is a HEIC picture, which Pillow cannot read. Save it as PNG or JPEG."
DAMAGED = "This picture is damaged, or of a kind that Pillow cannot read. Save it as PNG or JPEG."


def read_picture(content: bytes, kind: Kind | None = None) -> Collection:
    if len(content) > MAX_BYTES:
        raise ReadError(f"This is larger than {MAX_BYTES >> 20} MB. Scale the picture down.")
    if (labelled := level_in(content)) and kind in (None, labelled.kind):
        return Collection((labelled,))
    level = _level(decoded(content), kind)
    found = f"Found a grid of {level.width} x {level.height}. solve --show draws it."
    return Collection((level,), notes=(as_message(found),))


def decoded(content: bytes) -> Pixels:
    """The right way up. What is transparent becomes white."""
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
                band = band.convert("RGBA")
                flat = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band)
                bands.append([channel.tobytes() for channel in flat.split()[:3]])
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
    return _with_notes(found) if isinstance(found, Sighting) else found.level


def _without_numpy(pixels: Pixels) -> Level:
    try:
        maze = _level(pixels, Kind.MAZE)
    except ReadError as error:
        raise ReadError(f"{NEEDS_NUMPY} It is no maze either. {error}") from None
    return replace(maze, notes=(as_message(f"Took this for a maze. {NEEDS_NUMPY}"), *maze.notes))


def _with_notes(sighting: Sighting) -> Level:
    level, notes = sighting.level, list(sighting.notes)
    if doubts := sorted(sighting.doubts):
        notes.append(Message("doubtful_squares", n=len(doubts), where=level.places(doubts)))
    if question := sighting.question:
        where = level.places([question.square])
        notes.append(Message("pieces_in_question", where=where, question=question.message))
    return replace(level, notes=tuple(notes))
