"""A maze from a picture's pixels. Whoever calls this has decoded the file."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from ..level import Kind, Level
from .collection import ReadError, level_from_rows
from .ends import assume_ends

MAX_PIXELS = 25_000_000
SIGNATURES = b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"
NO_GRID = (
    "No grid was found in this picture: {}. A maze needs dark walls on a light ground, in "
    "upright squares."
)
_SAMPLES = 300


def is_picture(content: bytes) -> bool:
    bitmap = content[:2] == b"BM" and content[6:10] == bytes(4)
    return content.startswith(SIGNATURES) or bitmap or content[8:12] == b"WEBP"


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ReadError(f"The picture has more than {MAX_PIXELS:,} pixels. Scale it down.")


def maze_from_pixels(width: int, brightness: bytes) -> Level:
    """Takes a byte for each pixel, row by row."""
    shades = Counter(brightness[:: len(brightness) // 200_000 | 1])
    darkest, lightest = min(shades), max(shades)
    third = (lightest - darkest) / 3
    greys = sum(n for shade, n in shades.items() if darkest + third < shade < lightest - third)
    grey_share = greys / shades.total()
    if third < 20:
        raise ReadError(NO_GRID.format("it is all of one shade"))

    dark = brightness.translate(bytes(2 * shade < darkest + lightest for shade in range(256)))
    rows = [dark[start : start + width] for start in range(0, len(dark), width)]
    inked = [number for number, row in enumerate(rows) if 1 in row]
    left = min(rows[number].find(1) for number in inked)
    right = max(rows[number].rfind(1) for number in inked) + 1
    cropped = [row[left:right] for row in rows[inked[0] : inked[-1] + 1]]
    ink = b"".join(cropped)
    columns = [ink[column :: right - left] for column in range(right - left)]

    ys, xs = _centres(cropped), _centres(columns)
    if ys and xs:
        squares = [bytes(map(cropped[y].__getitem__, xs)) for y in ys]
    elif grey_share < 0.002 and not _is_coarse(cropped):
        squares = rows
    else:
        squares = []
    if not squares or grey_share > 0.25:
        raise ReadError(NO_GRID.format("its edges do not line up"))
    if min(len(squares), len(squares[0])) < 3:
        raise ReadError(NO_GRID.format("it has fewer than three rows or columns"))
    level = level_from_rows(Kind.MAZE, squares)
    if level.faults:
        raise ReadError(level.faults[0])
    return assume_ends(level)


def _is_coarse(rows: list[bytes]) -> bool:
    """Whether the shapes are many pixels thick, and so no maze of one pixel a square."""
    changes = sum(row.count(b"\0\1") + row.count(b"\1\0") + 1 for row in rows)
    return min(len(rows), len(rows[0])) > 64 and len(rows) * len(rows[0]) > 24 * changes


def _centres(lines: list[bytes]) -> list[int]:
    """The middle line of each band of squares; none unless the picture is a scaled-up grid."""
    numbers = map(int.from_bytes, lines)
    changes = [0, *((a ^ b).bit_count() for a, b in pairwise(numbers))]
    noise = max(changes) // 12
    edges = [0]
    for at, change in enumerate(changes):
        if change > noise:
            # A smoothed edge is spread over two lines.
            if at - edges[-1] > 1:
                edges.append(at)
            elif at > 1 and changes[at - 2] > noise:
                return []
    edges += [len(lines)] * (len(lines) - edges[-1] > 1)
    gaps = [b - a for a, b in pairwise(edges)]
    if len(gaps) < 3:
        return []
    thin, wide = _median(gaps[::2]), _median(gaps[1::2])
    steady = all(abs(gap - (thin, wide)[at % 2]) <= 1.5 for at, gap in enumerate(gaps))
    if steady and len(gaps) > 4 and len(gaps) % 2:  # Walls may be thinner than corridors.
        return [(a + b) // 2 for a, b in pairwise(edges)]
    single = [gap for gap in gaps if gap < 1.5 * min(gaps) + 0.1]
    pitch = sum(single) / len(single)
    count = sum(round(gap / pitch) for gap in gaps)
    pitch = len(lines) / count
    if any(abs(edge - round(edge / pitch) * pitch) > max(0.9, pitch / 5) for edge in edges):
        return []
    return [int((number + 0.5) * pitch) for number in range(count)]


def _median(numbers: list[int]) -> int:
    return sorted(numbers)[len(numbers) // 2]
