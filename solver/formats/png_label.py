"""The level that a saved picture shows, as a text chunk within the PNG file.

Pixels cannot say everything, such as a title or what a square costs. The label holds a checksum of
the pixels, so that it is ignored once someone has painted on them.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from contextlib import suppress

from ..level import Level
from . import link
from .collection import ReadError

SIGNATURE = b"\x89PNG\r\n\x1a\n"
END_BYTES = 12
"""The length of the chunk that ends every PNG."""


def labelled(png: bytes, level: Level) -> bytes:
    chunk = b"tEXt" + _heading(png) + link.encode(link.Link(level)).encode()
    framed = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return png[:-END_BYTES] + framed + png[-END_BYTES:]


def level_in(picture: bytes) -> Level | None:
    """None for any other picture."""
    heading = _heading(picture)
    for text in _chunks(picture, b"tEXt"):
        if text.startswith(heading):
            with suppress(ReadError):
                return link.decode(text.removeprefix(heading).decode("latin-1")).level
    return None


def _heading(png: bytes) -> bytes:
    return b"Pushpath\0%08x " % zlib.crc32(b"".join(_chunks(png, b"IDAT")))


def _chunks(png: bytes, kind: bytes) -> Iterator[bytes]:
    at = len(SIGNATURE)
    while png.startswith(SIGNATURE) and at < len(png):
        length = int.from_bytes(png[at : at + 4])
        if png[at + 4 : at + 8] == kind:
            yield png[at + 8 : at + 8 + length]
        at += length + 12
