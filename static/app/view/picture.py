"""Whole boards as one picture."""

from __future__ import annotations

import math
from dataclasses import replace

from app.common.scene import Scene
from app.common.viewport import Viewport

from .events import Element
from .painter import Painter
from .palette import Palette, new_canvas

SIDE, GAP, LARGEST_LETTERS = 1600, 32, 60
FONT = "500 {}px Inter, system-ui, sans-serif"


class Picture:
    """Searches that are compared stand side by side, each above its name and counts."""

    def __init__(self, side: int = SIDE) -> None:
        self._side, self._palette = side, Palette()
        self._painters = [Painter(new_canvas(1, 1), enlarges_ends=False) for _ in range(2)]
        self._canvas = new_canvas(1, 1)
        self._pen = self._canvas.getContext("2d")

    def of(self, scenes: list[Scene], captions: list[str]) -> Element:
        level, canvas, pen = scenes[0].level, self._canvas, self._pen
        viewport = Viewport.whole((level.width, level.height), self._side)
        width, height = viewport.canvas
        # A narrow board gets a column that is wide enough for its caption.
        column = max(width, self._side // 2) if captions else width
        band = self._side * 2 * LARGEST_LETTERS // SIDE if captions else 0
        canvas.width, canvas.height = len(scenes) * (column + GAP) - GAP, height + band
        pen.fillStyle = self._palette["floor"]
        pen.fillRect(0, 0, canvas.width, canvas.height)
        for number, (painter, scene) in enumerate(zip(self._painters, scenes, strict=False)):
            painter.paint(replace(scene, cursor=None, selection=None), viewport, self._palette)
            pen.drawImage(painter.canvas, number * (column + GAP) + (column - width) // 2, 0)
        pen.fillStyle, pen.textAlign, pen.textBaseline = self._palette["text"], "center", "middle"
        pen.font = FONT.format(self._fitting(captions, column - GAP, band // 2))
        for number, caption in enumerate(captions):
            pen.fillText(caption, number * (column + GAP) + column / 2, height + band / 2)
        return canvas

    def _fitting(self, captions: list[str], room: int, largest: int) -> int:
        """The size of letters at which the longest caption fits."""
        self._pen.font = FONT.format(largest)
        longest: float = max((self._pen.measureText(it).width for it in captions), default=0)
        return math.floor(largest * room / max(room, longest))
