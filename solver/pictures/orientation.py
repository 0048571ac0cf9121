"""Turns a WebP upright. Browsers honour the EXIF orientation of other formats, but not all do here.

The tag is taken out before the browser decodes the file, so that no browser turns it twice.
"""

from __future__ import annotations

import struct
from contextlib import suppress

from .pixels import Pixels

UPRIGHT = 1
_ORIENTATION_TAG = 0x112
_HAS_EXIF = 0x08


def without_orientation(content: bytes) -> tuple[bytes, int]:
    """The file to decode, and the EXIF orientation for `upright`. Only a WebP is changed."""
    if content[:4] != b"RIFF" or content[8:16] != b"WEBPVP8X":
        return content, UPRIGHT
    at = 12
    while at + 8 <= len(content):
        size = int.from_bytes(content[at + 4 : at + 8], "little")
        if content[at : at + 4] == b"EXIF":
            changed = bytearray(content)
            changed[at : at + 4] = b"JUNK"  # Decoders skip a chunk that they do not know.
            changed[20] &= ~_HAS_EXIF
            return bytes(changed), _orientation_in(content[at + 8 : at + 8 + size])
        at += 8 + size + size % 2
    return content, UPRIGHT


def upright(pixels: Pixels, orientation: int) -> Pixels:
    if orientation == UPRIGHT:
        return pixels
    width, channels = pixels.width, []
    is_transposed = orientation in (5, 6, 7, 8)
    for channel in pixels.channels:
        if is_transposed:
            rows = [channel[column::width] for column in range(width)]
        else:
            rows = [channel[at : at + width] for at in range(0, len(channel), width)]
        if orientation in (2, 3, 6, 7):
            rows = [row[::-1] for row in rows]
        if orientation in (3, 4, 7, 8):
            rows.reverse()
        channels.append(b"".join(rows))
    return Pixels(pixels.height if is_transposed else width, channels)


def _orientation_in(exif: bytes) -> int:
    tiff = exif.removeprefix(b"Exif\0\0")
    order = "<" if tiff.startswith(b"II") else ">"
    with suppress(struct.error):
        (directory,) = struct.unpack_from(f"{order}I", tiff, 4)
        (count,) = struct.unpack_from(f"{order}H", tiff, directory)
        for entry in range(count):
            tag, value = struct.unpack_from(f"{order}H6xH", tiff, directory + 2 + 12 * entry)
            if tag == _ORIENTATION_TAG:
                return int(value)
    return UPRIGHT
