"""The dialog's two canvases: the picture, and the board that was read from it."""

from __future__ import annotations

import math
from typing import Any

import js

from app.common.viewport import Viewport
from app.panels.pictures.framer import Framer, Rectangle, Spot
from app.panels.pictures.mender import Mender
from app.panels.pictures.reader import PictureReader
from app.view.events import Element, Event, Loop, element
from app.view.painter import Painter
from app.view.palette import Palette
from app.view.pixels import canvas_of
from solver.pictures.sighting import BoardFrame

SIDE = 900
FINGER = 28
"""In CSS pixels: how near to an edge a drag takes it."""


class PictureDialog:
    _reader: PictureReader
    _mender: Mender
    _framer: Framer

    def __init__(self, loop: Loop) -> None:
        self._photo, self._board = element("picture-photo"), Painter(element("picture-preview"))
        self._painted: object = None
        for canvas in self._photo, self._board.canvas:
            loop.listen(canvas, "click", self._on_click)
            loop.listen(canvas, "keydown", self._on_key)
        for name in "pointerdown", "pointermove", "pointerup", "pointercancel":
            loop.listen(self._photo, name, self._on_pointer)

    def update(self, parts: tuple[PictureReader, Mender, Framer], palette: Palette) -> None:
        self._reader, self._mender, self._framer = parts
        if scene := self._mender.scene():
            whole = Viewport.whole((scene.level.width, scene.level.height), SIDE, ratio=2)
            self._board.paint(scene, whole, palette)
        pixels, framer = self._reader.pixels, self._framer
        state = pixels, framer.in_view, framer.frame, framer.is_on, self._mender.focus, palette
        if pixels and state != self._painted:
            self._painted = state
            self._paint_photo(canvas_of(pixels), framer.in_view, framer.frame, palette)

    def _paint_photo(
        self, whole: Element, view: Rectangle, frame: BoardFrame | None, palette: Palette
    ) -> None:
        photo, (left, top, right, bottom) = self._photo, view
        width, height = (right - left) * whole.width, (bottom - top) * whole.height
        scale = SIDE / max(width, height)
        photo.width, photo.height = max(1, round(width * scale)), max(1, round(height * scale))
        pen = photo.getContext("2d")
        pen.imageSmoothingQuality = "high"
        part = left * whole.width, top * whole.height, width, height
        pen.drawImage(whole, *part, 0, 0, photo.width, photo.height)
        if not frame:
            return
        xs = _lines(frame.left, frame.right, frame.columns, left, photo.width / (right - left))
        ys = _lines(frame.top, frame.bottom, frame.rows, top, photo.height / (bottom - top))
        if self._framer.is_on:
            grid = [f"M{x} {ys[0]}V{ys[-1]}" for x in xs] + [f"M{xs[0]} {y}H{xs[-1]}" for y in ys]
            _stroke(pen, "".join(grid), 2, palette)
            corners = (f"M{x} {y}h.1" for x in (xs[0], xs[-1]) for y in (ys[0], ys[-1]))
            _stroke(pen, "".join(corners), 28, palette)
        elif point := self._mender.focus:
            (y, low), (x, far) = ys[point[0] :][:2], xs[point[1] :][:2]
            _stroke(pen, f"M{x} {y}H{far}V{low}H{x}z", 6, palette)

    def _on_click(self, event: Event) -> None:
        if (level := self._reader.level) and not self._framer.is_on:
            x, y = _spot_on(event.currentTarget, event.clientX, event.clientY)
            if 0 <= x < 1 and 0 <= y < 1:
                self._mender.pick((math.floor(y * level.height), math.floor(x * level.width)))

    def _on_key(self, event: Event) -> None:
        framer = self._framer
        if framer.key(event.key, event.shiftKey) if framer.is_on else self._mender.key(event.key):
            event.preventDefault()

    def _on_pointer(self, event: Event) -> None:
        if not self._framer.is_on:
            return
        x, y = self._in_picture(event.clientX, event.clientY)
        if event.type == "pointerdown":
            self._photo.setPointerCapture(event.pointerId)
            far_x, far_y = self._in_picture(event.clientX + FINGER, event.clientY + FINGER)
            self._framer.press((x, y), (far_x - x, far_y - y))
        elif event.type == "pointermove":
            self._framer.drag((x, y))
        else:
            self._framer.release()

    def _in_picture(self, client_x: float, client_y: float) -> Spot:
        left, top, right, bottom = self._framer.in_view
        x, y = _spot_on(self._photo, client_x, client_y)
        return left + x * (right - left), top + y * (bottom - top)


def _spot_on(canvas: Element, client_x: float, client_y: float) -> Spot:
    """The canvas keeps its shape, in the middle of its box."""
    box = canvas.getBoundingClientRect()
    scale = min(box.width / canvas.width, box.height / canvas.height)
    right, down = client_x - box.left - box.width / 2, client_y - box.top - box.height / 2
    return 0.5 + right / (scale * canvas.width), 0.5 + down / (scale * canvas.height)


def _lines(first: float, last: float, squares: int, origin: float, scale: float) -> list[float]:
    return [(first + (last - first) * n / squares - origin) * scale for n in range(squares + 1)]


def _stroke(pen: Any, outline: str, width: int, palette: Palette) -> None:
    """With a rim, so that it shows on any picture."""
    pen.lineCap = "round"
    for pen.strokeStyle, pen.lineWidth in (palette["card"], width + 4), (palette["focus"], width):
        pen.stroke(js.Path2D.new(outline))
