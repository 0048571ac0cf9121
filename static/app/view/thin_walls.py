"""A maze's walls as lines, through the middles of its even rows and columns.

The squares keep their places and their size, so pointers and the viewport need not know of it.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import js

from app.common import drawing
from app.common.drawing import Area
from app.common.viewport import Viewport
from solver.directions import Direction
from solver.drawing.thin_view import lone_posts, wall_lines
from solver.level import Level

from .palette import Palette

WALL, OUTLINE = 0.08, 0.14
"""Their thickness, in rooms."""
THICKEST = 7
"""In CSS pixels."""
TILE = 128
"""The lines are worked out for whole tiles of so many squares, so that panning seldom does it."""


def draw_walls(pen: Any, level: Level, viewport: Viewport, palette: Palette) -> None:
    area, room = _tiles_around(viewport.visible), 2 * viewport.size
    pen.save()
    pen.translate((area.left + 0.5) * viewport.size, (area.top + 0.5) * viewport.size)
    pen.scale(room, room)
    pen.strokeStyle, pen.lineCap = palette["text"], "round"
    scale = min(1, THICKEST * viewport.ratio / (OUTLINE * room))
    for path, thickness in zip(_paths(level, area), (WALL, OUTLINE), strict=True):
        pen.lineWidth = max(1.2 / room, thickness * scale)
        pen.stroke(path)
    pen.restore()


def arrow(
    middle: tuple[float, float], inward: Direction, outside: float, length: float, points_in: bool
) -> str:
    """The outline of an arrow in a gap. So much of it lies `outside`, and the rest inside."""

    def spot(along: float, aside: float) -> str:
        depth = length * (along if points_in else 1 - along) - outside
        x = middle[0] + depth * inward.right + length * aside * inward.down
        y = middle[1] + depth * inward.down + length * aside * inward.right
        return f"{x:.1f} {y:.1f}"

    half = (0, 0.11), (0.55, 0.11), (0.55, 0.3)
    corners = [*half, (1, 0), *((along, -aside) for along, aside in reversed(half))]
    return "M" + "L".join(spot(*corner) for corner in corners) + "z"


def _tiles_around(visible: Area) -> Area:
    """With a room to spare, as the walls at the edge of a cut are drawn as an outline."""
    top, left = (max(0, it - 2) // TILE * TILE for it in (visible.top, visible.left))
    ends = visible.top + visible.height, visible.left + visible.width
    bottom, right = (((it + 2) // TILE + 1) * TILE for it in ends)
    return Area.between((top, left), (bottom, right))


@lru_cache(maxsize=2)
def _paths(level: Level, area: Area) -> list[Any]:
    part = drawing.crop(level, area)
    inner, outline = (
        "".join(f"M{x} {y}L{to_x} {to_y}" for (x, y), (to_x, to_y) in wall_lines(part, beside))
        for beside in (2, 1)
    )
    posts = "".join(f"M{x} {y}h.01" for x, y in lone_posts(part))
    return [js.Path2D.new(inner + posts), js.Path2D.new(outline)]
