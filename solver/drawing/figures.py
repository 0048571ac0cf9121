"""Drawings in black lines, as pieces of SVG. They use no `style`, which the page's CSP forbids."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from math import ceil, dist
from typing import NamedTuple

from ..formats.plain import one_line
from .boards import PATH_COLOUR

PaperPoint = tuple[float, float]
"""x to the right and y down, in units of about one room."""

MARGIN = 0.2
WALL_THICKNESS, OUTLINE_THICKNESS = 0.11, 0.24
ARROW_SHARE = 0.04
PIXELS_PER_UNIT, MOST_PIXELS = 32, 2048


class Figure(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    puzzle: str
    answer: str = ""
    """Drawn beneath the puzzle."""

    def placed(self, x: float, y: float, scale: float, with_answer: bool) -> str:
        """As an element of a larger SVG, with its top left corner at x and y."""
        transform = f"translate({x:.2f} {y:.2f}) scale({scale:.5f})"
        transform += f" translate({-self.left:.2f} {-self.top:.2f})"
        return f'<g transform="{transform}">{self.answer if with_answer else ""}{self.puzzle}</g>'

    def turned(self) -> Figure:
        """A quarter turn, clockwise."""
        puzzle, answer = (
            f'<g transform="rotate(90)">{it}</g>' for it in (self.puzzle, self.answer)
        )
        return Figure(-self.top - self.height, self.left, self.height, self.width, puzzle, answer)

    def to_svg(self, title: str = "", with_answer: bool = False) -> str:
        """As a file of its own."""
        scale = min(PIXELS_PER_UNIT, MOST_PIXELS / max(self.width, self.height))
        width, height = ceil(self.width * scale), ceil(self.height * scale)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" role="img">'
            f"<title>{html.escape(one_line(title))}</title>"
            f'<rect width="{width}" height="{height}" fill="#fff"/>'
            f"{self.placed(0, 0, scale, with_answer)}</svg>\n"
        )


class Gap(NamedTuple):
    """An opening in an outer wall."""

    middle: PaperPoint
    inside: PaperPoint
    """A spot straight in from it."""

    def arrow(self, points_in: bool, maze_size: float) -> list[list[PaperPoint]]:
        """The lines of an arrow that stands just outside. A large maze gets a large one."""
        x, y = self.middle
        scale = max(1, maze_size * ARROW_SHARE) / dist(self.middle, self.inside)
        out_x, out_y = (x - self.inside[0]) * scale, (y - self.inside[1]) * scale

        def spot(out: float, aside: float = 0) -> PaperPoint:
            return x + out * out_x - aside * out_y, y + out * out_y + aside * out_x

        tip, barbs, tail = (0.1, 0.4, 0.9) if points_in else (0.9, 0.6, 0.1)
        return [[spot(tail), spot(tip)], [spot(barbs, -0.24), spot(tip), spot(barbs, 0.24)]]


class LineMaze(NamedTuple):
    """A maze of any geometry, as lines."""

    walls: list[list[PaperPoint]]
    start: Gap
    exit: Gap
    answer: list[PaperPoint]

    def figure(self) -> Figure:
        size = dist(self.start.middle, self.exit.middle)
        arrows = self.start.arrow(points_in=True, maze_size=size)
        arrows += self.exit.arrow(points_in=False, maze_size=size)
        return line_figure(self.walls + arrows, self.answer)


def line_figure(
    lines: Sequence[Sequence[PaperPoint]], answer: Sequence[PaperPoint], marks: str = ""
) -> Figure:
    """Just large enough for its lines. `marks` is more SVG, which lies within them."""
    xs = [x for line in lines for x, _ in line]
    ys = [y for line in lines for _, y in line]
    left, top = min(xs) - MARGIN, min(ys) - MARGIN
    return Figure(
        left=left,
        top=top,
        width=max(xs) + MARGIN - left,
        height=max(ys) + MARGIN - top,
        puzzle=stroked(lines, "#000", WALL_THICKNESS) + marks,
        answer=stroked([answer], PATH_COLOUR, 0.26) if answer else "",
    )


def stroked(lines: Iterable[Sequence[PaperPoint]], colour: str, thickness: float) -> str:
    path = "".join("M" + "L".join(f"{_short(x)} {_short(y)}" for x, y in line) for line in lines)
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{thickness}"'
        ' stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _short(number: float) -> str:
    return f"{round(number, 2):g}"
