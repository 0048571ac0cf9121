"""What those who decode a picture need to know. `reading.py` reads what they get."""

from __future__ import annotations

from typing import NamedTuple

from ..messages import Message, ReadError

MAX_PIXELS = 25_000_000
MAX_SIDE_PIXELS = 65_535
"""As in JPEG and GIF. Reading takes far more memory for each row and column than for a pixel."""
TOO_MANY_PIXELS = Message("too_many_pixels", n=MAX_PIXELS)
SIGNATURES = b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"
HEIC_BRANDS = b"heic", b"heix", b"mif1"
BRANDS = b"WEBP", b"avif", *HEIC_BRANDS
"""Of formats that name themselves after eight bytes."""


class Pixels(NamedTuple):
    width: int
    channels: list[bytes]
    """Red, green and blue: a byte for each pixel, row by row."""

    @property
    def height(self) -> int:
        return len(self.channels[0]) // self.width

    @classmethod
    def from_rgba(cls, width: int, rgba: bytes) -> Pixels:
        """Equal channels are one object, so that a grey picture travels at a third of the size."""
        channels = [rgba[first::4] for first in range(3)]
        return cls(width, [channels[channels.index(channel)] for channel in channels])


def is_picture(content: bytes) -> bool:
    bitmap = content[:2] == b"BM" and content[6:10] == bytes(4)
    is_container = content[:4] == b"RIFF" or content[4:8] == b"ftyp"
    return content.startswith(SIGNATURES) or bitmap or (content[8:12] in BRANDS and is_container)


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ReadError(TOO_MANY_PIXELS)
    if max(width, height) > MAX_SIDE_PIXELS:
        raise ReadError(
            Message("picture_too_long", width=width, height=height, most=MAX_SIDE_PIXELS)
        )
