"""A board with a caption, as a notebook shows it. However large the board, the SVG stays small."""

from __future__ import annotations

import html
import struct
import zlib
from base64 import b64encode
from collections.abc import Iterator
from itertools import islice
from math import ceil
from textwrap import wrap
from unicodedata import east_asian_width

from ..formats.plain import one_line
from ..level import GOAL, WALL, Level
from ..rules import squares_along
from .boards import FLOOR_COLOUR, GOAL_COLOUR, PATH_COLOUR, PLAYER_COLOUR, WALL_COLOUR, to_svg

SQUARE_PIXELS, MOST_PIXELS, LEAST_WIDTH = 32, 520, 360
LINE_PIXELS, LETTER_PIXELS, MARGIN = 18, 7, 6
MOST_LINES = 4
"""Of each part of the caption."""
MOST_DRAWN = 64 * 64
MOST_STROKES = 50_000
"""A maze of more squares, or any board with more moves, is shown as a bitmap."""
MOST_EXITS_RINGED = 16
_PAPER, _INK = "#ebe4d3", "#22303c"

# A bitmap's pixel is the sum of its squares' darkness, or one of two marks.
_WALL_DARKNESS = 15
_DARKNESS = bytes(_WALL_DARKNESS if cell & WALL else cell >> 4 for cell in range(256))
_ON_EXIT, _ON_PATH = 254, 255


def to_figure(level: Level, moves: str = "", remark: str = "") -> str:
    side = max(level.width, level.height, 1)
    scale = min(SQUARE_PIXELS, MOST_PIXELS // side) if side <= MOST_PIXELS else MOST_PIXELS / side
    across, down = max(1, round(level.width * scale)), max(1, round(level.height * scale))
    title = one_line(level.title[:1000])
    width = max(across, LEAST_WIDTH if title or remark else 0)
    lines = [(line, "bold") for line in _wrapped(title, width)]
    lines += [(line, "normal") for line in _wrapped(one_line(remark[:1000]), width)]
    height = down + (len(lines) * LINE_PIXELS + MARGIN if lines else 0)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img">',
        f"<title>{html.escape(title)}</title>",
        f'<rect width="{width}" height="{height}" fill="{_PAPER}"/>',
    ]
    if level.cells:
        box = f'viewBox="0 0 {level.width} {level.height}"'
        parts += f'<svg width="{across}" height="{down}" {box}>', *_board(level, moves), "</svg>"
    for number, (line, weight) in enumerate(lines, 1):
        place = f'x="{MARGIN}" y="{down + number * LINE_PIXELS}"'
        style = f'font-size="12" font-family="sans-serif" font-weight="{weight}" fill="{_INK}"'
        parts.append(f"<text {place} {style}>{html.escape(line)}</text>")
    return "\n".join([*parts, "</svg>"])


def _wrapped(text: str, pixels: int) -> list[str]:
    is_wide = any(east_asian_width(letter) == "W" for letter in text)
    letter_pixels = 2 * LETTER_PIXELS if is_wide else LETTER_PIXELS
    letters = (pixels - 2 * MARGIN) // letter_pixels
    return wrap(text, letters, max_lines=MOST_LINES, placeholder="…") if text else []


def _board(level: Level, moves: str) -> list[str]:
    is_small = len(level.cells) <= MOST_DRAWN or level.boxes
    if is_small and len(moves) <= MOST_STROKES:
        _opening, _title, *shapes, _closing = to_svg(level, moves).splitlines()
        return shapes
    return [_bitmap(level, moves), *_rings(level)]


def _rings(level: Level) -> Iterator[str]:
    """One square would be too small to find."""
    unit = max(level.width, level.height) / MOST_PIXELS
    for squares, colour in (level.goals, GOAL_COLOUR), (level.players, PLAYER_COLOUR):
        for square in islice(squares, MOST_EXITS_RINGED):
            row, column = divmod(square, level.width)
            yield (
                f'<circle cx="{column + 0.5}" cy="{row + 0.5}" r="{8 * unit:.2f}" fill="none"'
                f' stroke="{colour}" stroke-width="{4 * unit:.2f}"/>'
            )


def _bitmap(level: Level, moves: str) -> str:
    """A pixel stands for a block of up to 4 x 4 squares, so that their darkness fits a byte."""
    block = ceil(max(level.width, level.height) / MOST_PIXELS)
    across, down = ceil(level.width / block), ceil(level.height / block)
    rows = [row.translate(_DARKNESS).ljust(across * block, b"\0") for row in level.rows()]
    pixels = bytearray()
    for top in range(0, level.height, block):
        layers = (row[left::block] for row in rows[top : top + block] for left in range(block))
        # Read as long integers, the layers add up byte by byte, as no sum carries.
        pixels += sum(map(int.from_bytes, layers)).to_bytes(across)
    path = squares_along(level, level.players[0], moves) if moves else []
    for mark, squares in (_ON_PATH, path), (_ON_EXIT, level.find(GOAL)):
        for square in squares:
            row, column = divmod(square, level.width)
            pixels[row // block * across + column // block] = mark
    image = b64encode(_png(pixels, across, _palette(_WALL_DARKNESS * block**2))).decode()
    return (
        f'<image width="{across * block}" height="{down * block}" style="image-rendering:pixelated"'
        f' href="data:image/png;base64,{image}"/>'
    )


def _palette(darkest: int) -> bytes:
    floor, wall, goal, path = (
        bytes.fromhex(it[1:]) for it in (FLOOR_COLOUR, WALL_COLOUR, GOAL_COLOUR, PATH_COLOUR)
    )
    shades = bytes(
        light + (dark - light) * min(darkness, darkest) // darkest
        for darkness in range(_ON_EXIT)
        for light, dark in zip(floor, wall, strict=True)
    )
    return shades + goal + path


def _png(pixels: bytearray, width: int, palette: bytes) -> bytes:
    """A byte for each pixel, which is its place in the palette."""
    rows = b"".join(b"\0" + pixels[at : at + width] for at in range(0, len(pixels), width))
    header = struct.pack(">IIBBBBB", width, len(pixels) // width, 8, 3, 0, 0, 0)
    chunks = b"IHDR" + header, b"PLTE" + palette, b"IDAT" + zlib.compress(rows), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
