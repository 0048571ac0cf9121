"""Finds the squares in rows of pixels. A pixel is 1 where it is ink, and else 0."""

from __future__ import annotations

import re
from itertools import pairwise
from math import ceil
from typing import NamedTuple

Extent = tuple[range, range]
"""Rows and columns."""


class Bands(NamedTuple):
    """How one side of a picture divides into rows or columns of squares."""

    edges: list[int]
    """The first line of each band, and then the end of the last."""
    middles: list[int]
    """The line of each band that is read."""
    slack: float
    """How far an edge in the picture may lie from its place here."""

    @property
    def wall_width(self) -> float:
        """Where bands of two widths take turns, the first kind holds the walls."""
        return self._mean_width(0)

    @property
    def corridor_width(self) -> float:
        return self._mean_width(1)

    def _mean_width(self, first: int) -> float:
        widths = [stop - start for start, stop in pairwise(self.edges)][first::2]
        return sum(widths) / max(len(widths), 1)


def inked_extent(rows: list[bytes]) -> Extent:
    inked = [number for number, row in enumerate(rows) if 1 in row]
    if not inked:
        return range(0), range(0)
    left = min(rows[number].find(1) for number in inked)
    right = max(rows[number].rfind(1) for number in inked)
    return range(inked[0], inked[-1] + 1), range(left, right + 1)


def main_extent(rows: list[bytes]) -> Extent:
    """Without a caption or a toolbar that stands apart from most of the strokes."""
    ys = _main_run(rows)
    xs = _main_run(columns_of(rows[ys.start : ys.stop]))
    ys_within, _ = inked_extent(crop(rows, (ys, xs)))
    return ys[ys_within.start : ys_within.stop], xs


def crop(rows: list[bytes], extent: Extent) -> list[bytes]:
    ys, xs = extent
    return [rows[y][xs.start : xs.stop] for y in ys]


def columns_of(rows: list[bytes]) -> list[bytes]:
    joined, width = b"".join(rows), len(rows[0]) if rows else 0
    return [joined[column::width] for column in range(width)]


def strokes_in(line: bytes) -> int:
    return line.count(b"\0\1") + line[0]


def possible_bands(lines: list[bytes]) -> list[Bands]:
    """The ways to divide the lines so that the ink changes only between bands, likeliest first."""
    if not lines:
        return []
    numbers = list(map(int.from_bytes, lines))
    changes = [(a ^ b).bit_count() for a, b in pairwise(numbers)]
    noise = max(changes, default=0) // 12
    edges = [0, *(at for at, change in enumerate(changes, 1) if change > noise), len(lines)]
    joined = _joined(edges)
    found = _alternating(edges, numbers) or _alternating(joined, numbers), _even(joined)
    return [bands for bands in found if bands]


def _main_run(lines: list[bytes]) -> range:
    """The inked lines in a row that hold over two thirds of the strokes, if there are such."""
    counts = list(map(strokes_in, lines))
    total = sum(counts)
    for run in re.finditer(b"\1+", bytes(map(bool, counts))):
        if 3 * sum(counts[run.start() : run.end()]) > 2 * total:
            return range(*run.span())
    return range(0)


def _joined(edges: list[int]) -> list[int]:
    """A smoothed edge is spread over two lines. None are left if one is spread over more."""
    if any(third - first == 2 for first, third in zip(edges[1:-1], edges[3:-1], strict=False)):
        return []
    joined = edges[:1]
    for edge in edges:
        if edge - joined[-1] > 1:
            joined.append(edge)
    return [*joined[:-1], edges[-1]]


def _alternating(edges: list[int], lines: list[int]) -> Bands | None:
    """Walls and corridors in turn, each with a thickness of its own."""
    if not (inner := edges[1:-1]):
        return None
    wall = (inner[0] + len(lines) - inner[-1]) / 2
    # In a narrow maze, some edges do not show.
    for corridors in range(2, len(edges) * 2 // 3 + 1):
        period = (len(lines) - wall) / corridors
        if period - wall < 2:
            break
        slack = min(1.5, (period - wall) / 4)
        offsets = ((edge + slack) % period - slack for edge in inner)
        if all(min(abs(offset), abs(offset - wall)) <= slack for offset in offsets):
            bands = Bands([], [], slack)
            for start in (number * period for number in range(corridors + 1)):
                middle = start + wall / 2
                line = _darkest_near(int(middle), lines) if 3 * wall < period else int(middle)
                first, stop = int(start + 0.5), int(start + wall + 0.5)
                bands.edges.extend((line, line + 1) if wall == 1 else (first, stop))
                bands.middles.extend((line, int(middle + period / 2)))
            bands.middles.pop()  # No corridor follows the last wall.
            return bands if _has_inner_walls([lines[at] for at in bands.middles]) else None
    return None


def _has_inner_walls(middles: list[int]) -> bool:
    """A few blocks in an open room may stand at even steps too, but they are no walls."""
    ink = [line.bit_count() for line in middles]
    outer, *inner, _ = ink[::2]
    corridors = ink[1::2]
    crossing = max(corridors) if len(corridors) < 5 else 0
    return 4 * (sum(inner) / len(inner) - crossing / 2) > outer


def _darkest_near(line: int, lines: list[int]) -> int:
    """A thin wall may be a single line, and smoothing may have made its neighbour faint."""
    near = (at for at in (line, line - 1, line + 1) if 0 <= at < len(lines))
    return max(near, key=lambda at: lines[at].bit_count())


def _even(edges: list[int]) -> Bands | None:
    """Squares of one size, which need not be a whole number of pixels."""
    gaps = [b - a for a, b in pairwise(edges)]
    if len(gaps) < 3:
        return None
    single = [gap for gap in gaps if gap < 1.5 * min(gaps) + 0.1]
    count = sum(round(gap * len(single) / sum(single)) for gap in gaps)
    pitch = edges[-1] / count
    slack = max(0.9, pitch / 5)
    if any(abs(edge - round(edge / pitch) * pitch) > slack for edge in edges):
        return None
    starts = [ceil(number * pitch - 0.5) for number in range(count + 1)]
    return Bands(starts, [int((number + 0.5) * pitch) for number in range(count)], slack)
