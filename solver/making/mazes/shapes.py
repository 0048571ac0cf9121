"""The shapes that have names. Each is a polygon in a box of 100 by 100, with y running down."""

from __future__ import annotations

from itertools import pairwise
from math import cos, sin, tau

from ...drawing.figures import PaperPoint
from ...messages import Message, Refusal
from .silhouettes import Silhouette

PIXELS_PER_UNIT = 3
LEAST_ROOMS = 7
"""Across the box."""


def _heart(angle: float) -> PaperPoint:
    up = 13 * cos(angle) - 5 * cos(2 * angle) - 2 * cos(3 * angle) - cos(4 * angle)
    return 50 + 48 * sin(angle) ** 3, 40 - 3 * up


def _on_circle(angle: float, radius: float) -> PaperPoint:
    return 50 + radius * sin(angle), 50 - radius * cos(angle)


def _corners(text: str) -> list[PaperPoint]:
    return [(int(x), int(y)) for x, y in (pair.split(",") for pair in text.split())]


_ANGLES = [tau * step / 90 for step in range(90)]
SHAPES = {
    "heart": [_heart(angle) for angle in _ANGLES],
    "star": [_on_circle(tau * step / 10, 25 if step % 2 else 50) for step in range(10)],
    "circle": [_on_circle(angle, 50) for angle in _ANGLES],
    "cat": _corners(
        "10,0 24,12 36,12 50,0 53,22 52,32 45,41 56,50 65,63 69,78 68,88 76,86 80,78 78,62 79,50"
        " 85,44 92,47 89,55 92,78 88,92 77,100 8,100 8,93 14,90 10,68 11,54 16,41 8,32 7,22"
    ),
    "fish": _corners(
        "0,50 7,38 18,29 31,24 42,12 60,12 56,26 67,33 76,43 88,28 100,24 94,50 100,76 88,72"
        " 76,57 67,67 54,74 56,85 43,84 35,77 18,71 7,62"
    ),
}


def draw_shape(name: str) -> Silhouette:
    """Fills the polygon row by row, between each pair of edges that the row crosses."""
    if name not in SHAPES:
        raise Refusal(Message("unknown_shape", name=name, choices=tuple(SHAPES)))
    corners = [(x * PIXELS_PER_UNIT, y * PIXELS_PER_UNIT) for x, y in SHAPES[name]]
    side = 100 * PIXELS_PER_UNIT
    edges = list(pairwise([*corners, corners[0]]))
    ink = bytearray(side * side)
    for row in range(side):
        y = row + 0.5
        crossings = sorted(
            round(x1 + (x2 - x1) * (y - y1) / (y2 - y1))
            for (x1, y1), (x2, y2) in edges
            if (y1 < y) != (y2 < y)
        )
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            ink[row * side + left : row * side + right] = b"\1" * (right - left)
    return Silhouette(side, bytes(ink), name, least_scale=LEAST_ROOMS / side).cropped()
