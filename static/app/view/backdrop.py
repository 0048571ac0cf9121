"""The floor and the walls, on a canvas of their own, so that a moving piece costs little.

A canvas call from Python is slow, so the ground is one scaled picture, and the walls, their faces
and their shadows go over as one path each.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import js

from app.common.kinds import KINDS
from app.common.scene import FLOOR_INK, OUTSIDE_INK, WALL_INK, Scene
from app.common.viewport import Viewport
from solver.level import Level

from .palette import Palette, new_canvas

DETAILED_SQUARE, SMALLEST_BRICK = 9, 14
"""In CSS pixels. Below the first, squares are plain."""
SMALLEST_BETWEEN_LINES = 1.5
"""In the canvas's pixels. Below it, thin walls would look just as blocks do."""
BAND_ROWS = 32


class Backdrop:
    def __init__(self) -> None:
        self._canvas, self._picture = new_canvas(1, 1), new_canvas(1, 1)
        self._pen = self._canvas.getContext("2d")
        self._pictured: tuple[bytes, int, Palette | None] = b"", 0, None
        self._painted: object = None

    def of(self, scene: Scene, viewport: Viewport, palette: Palette) -> Any:
        state = (
            scene.ground,
            scene.level.width,
            scene.level.kind,
            palette,
            viewport.state,
            scene.has_thin_walls,
        )
        if state != self._painted:
            self._painted = state
            self._canvas.width, self._canvas.height = viewport.canvas
            self._pen.setTransform(1, 0, 0, 1, *(-scrolled for scrolled in viewport.origin))
            has_lines = scene.has_thin_walls and viewport.size >= SMALLEST_BETWEEN_LINES
            ground = _without_walls(scene.ground) if has_lines else scene.ground
            self._ground(scene.level, ground, viewport, palette)
            if has_lines:
                from .thin_walls import draw_walls

                draw_walls(self._pen, scene.level, viewport, palette)
            elif viewport.size >= DETAILED_SQUARE * viewport.ratio:
                self._details(scene, viewport, palette)
        return self._canvas

    def _ground(self, level: Level, ground: bytes, viewport: Viewport, palette: Palette) -> None:
        old, old_width, old_palette = self._pictured
        if (len(old), old_width, old_palette) != (len(ground), level.width, palette):
            self._picture.width, self._picture.height, old = level.width, level.height, b""
        if old is not ground:
            pen, band = self._picture.getContext("2d"), BAND_ROWS * level.width
            for start in range(0, len(ground), band):
                if (rows := ground[start : start + band]) != old[start : start + band]:
                    pen.putImageData(palette.image(rows, level.width), 0, start // level.width)
        self._pictured = ground, level.width, palette
        top, left, height, width = viewport.visible
        self._pen.imageSmoothingEnabled = viewport.size < 3
        self._pen.imageSmoothingQuality = "medium"
        area = left, top, width, height
        self._pen.drawImage(self._picture, *area, *(side * viewport.size for side in area))

    def _details(self, scene: Scene, viewport: Viewport, palette: Palette) -> None:
        size, (top, left, height, width) = int(viewport.size), viewport.visible
        pen, stride = self._pen, scene.level.width
        starts = (row * stride + left for row in range(top, top + height + 1))
        rows = [scene.ground[at : at + width] or bytes([OUTSIDE_INK]) * width for at in starts]
        walls = [int.from_bytes(row.translate(_IS_WALL)) for row in rows]
        floors = [int.from_bytes(row.translate(_IS_FLOOR)) for row in rows]

        def fill(style: Any, squares: Callable[[int], int], down: int, tall: int) -> None:
            """A strip of each square in each row's mask, from `down` below its top."""
            strips = [
                f"M{(left + run.start()) * size} {(top + row) * size + down}"
                f"h{len(run[0]) * size}v{tall}h-{len(run[0]) * size}z"
                for row in range(height)
                for run in re.finditer(b"\1+", squares(row).to_bytes(width))
            ]
            pen.fillStyle = style
            pen.fill(js.Path2D.new("".join(strips)))

        def pattern(name: str) -> Any:
            return pen.createPattern(palette.sprite(name, size), "repeat")

        has_bricks = KINDS[scene.level.kind].look.has_bricks
        has_bricks = has_bricks and size >= SMALLEST_BRICK * viewport.ratio
        fill(pattern("tile" if has_bricks else "grid"), floors.__getitem__, 0, size)
        if has_bricks:
            fill(pattern("bricks"), walls.__getitem__, 0, size)
        depth = max(2, size // 6)
        fill(palette["wall-face"], lambda row: walls[row] & ~walls[row + 1], size - depth, depth)
        fill(palette["shadow"], lambda row: walls[row] & floors[row + 1], size, depth // 2)


@lru_cache(maxsize=1)
def _without_walls(ground: bytes) -> bytes:
    return ground.replace(bytes([WALL_INK]), bytes([FLOOR_INK]))


_IS_WALL = bytes(ink == WALL_INK for ink in range(256))
_IS_FLOOR = bytes(ink not in (WALL_INK, OUTSIDE_INK) for ink in range(256))
