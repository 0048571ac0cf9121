"""Draws a `RouteScene`. Its colours are the same in both themes, as the picture under them is."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import dist, tau
from typing import Any

import js
from pyodide.ffi import to_js

from app.common.route_scene import RouteScene
from solver.pictures.traced import XY, Crop, Overlay

from .events import Element
from .palette import new_canvas
from .pixels import canvas_of, put_rgba

ROUTE, START, EXIT, DOUBT, PEN = "#f0245a", "#2563c9", "#12835c", "#a428c4", "#14284b"
RIM, ERASED, SHADE = "#ffffff", "#ffffffe0", "#00000088"
WALL_COLOURS = [(255, 255, 255, 150), (20, 40, 120, 255), (110, 110, 110, 130)]
"""For floor, wall and the outside."""
FLOOD_FIRST, FLOOD_LAST, FLOOD_ALPHA = (40, 200, 255), (110, 60, 240), 140
FRONT_STEPS = 6
"""So many of the flood's latest steps are opaque."""
END_RADIUS, DOUBT_RADIUS = 10, 15
SMALLEST_SMOOTHED = 4
"""With narrower corridors than this, in the picture's pixels, each pixel is drawn as a square."""
SAVED_UNITS = 600
"""A saved picture has marks of the size that they have on a canvas of this side."""


def picture_of(scene: RouteScene, scale: float) -> Element:
    left, top, right, bottom = scene.bounds
    width, height = (max(1, int(side * scale)) for side in (right - left, bottom - top))
    canvas = new_canvas(width, height)
    origin = -left * scale, -top * scale
    RoutePainter(canvas).paint(scene, origin, scale, max(width, height) / SAVED_UNITS)
    return canvas


class RoutePainter:
    def __init__(self, canvas: Element) -> None:
        self._canvas, self._pen = canvas, canvas.getContext("2d")
        self._unit = 1.0
        """A CSS pixel, in the picture's pixels."""
        self._route: tuple[Sequence[XY], Any, float] = (), None, 0
        """With its path and its length."""
        self._overlay: tuple[Overlay, bytearray, Element] | None = None
        self._alphas = b""

    def paint(self, scene: RouteScene, origin: XY, scale: float, ratio: float) -> None:
        """In the canvas's own pixels: the picture's top left, one of its pixels, and a CSS one."""
        pen, (left, top, right, bottom) = self._pen, scene.bounds
        self._unit = ratio / scale
        pen.resetTransform()
        pen.clearRect(0, 0, self._canvas.width, self._canvas.height)
        pen.setTransform(scale, 0, 0, scale, *origin)
        pen.imageSmoothingEnabled = scale < 1 or not 0 < scene.corridor < SMALLEST_SMOOTHED
        pen.imageSmoothingQuality = "medium"
        pen.lineCap = pen.lineJoin = "round"
        part = left, top, right - left, bottom - top
        pen.drawImage(canvas_of(scene.pixels), *part, *part)
        pen.save()
        pen.translate(0.5, 0.5)  # A position names the middle of its pixel.
        for stroke in scene.strokes:
            self._line(_path(stroke.points), ERASED if stroke.erases else PEN, stroke.width)
        pen.restore()
        self._paint_overlay(scene)
        if scene.frame:
            self._paint_frame(scene.frame, scene.bounds)
        pen.translate(0.5, 0.5)
        if scene.route and scene.revealed:
            self._paint_route(scene)
        for doubt in () if scene.is_outdated else scene.doubts:
            self._paint_doubt(doubt.x, doubt.y)
        if scene.start:
            self._paint_end(scene.start, START, "M-2.5-4.5 5 0-2.5 4.5z")
        if scene.exit:
            self._paint_end(scene.exit, EXIT, "M-4-5.5H5.5L3-2.5 5.5.5H-2.3V6H-4z")

    def _line(self, path: Any, colour: str, width: float) -> None:
        self._pen.strokeStyle, self._pen.lineWidth = colour, width
        self._pen.stroke(path)

    def _paint_route(self, scene: RouteScene) -> None:
        pen, route, unit = self._pen, scene.route, self._unit
        if route is not self._route[0]:
            self._route = route, _path(route), sum(dist(*step) for step in pairwise(route))
        _, path, length = self._route
        width = max(1.5 * unit, min(0.35 * scene.corridor, 7 * unit))
        pen.save()
        pen.globalAlpha = 0.45 if scene.is_outdated else 1
        if scene.revealed < 1:
            pen.setLineDash(to_js([length * scene.revealed, 2 * length]))
        if width > 2.5 * unit:  # In a fine maze the rim would hide the walls.
            self._line(path, RIM, width + 1.5 * unit)
        self._line(path, ROUTE, width)
        pen.restore()

    def _paint_doubt(self, x: float, y: float) -> None:
        ring, unit = js.Path2D.new(), self._unit
        ring.arc(x, y, DOUBT_RADIUS * unit, 0, tau)
        self._line(ring, RIM, 5 * unit)
        self._line(ring, DOUBT, 3 * unit)

    def _paint_end(self, position: XY, colour: str, sign: str) -> None:
        pen, disc = self._pen, js.Path2D.new()
        disc.arc(0, 0, END_RADIUS, 0, tau)
        pen.save()
        pen.transform(self._unit, 0, 0, self._unit, *position)
        self._line(disc, RIM, 3)
        pen.fillStyle = colour
        pen.fill(disc)
        pen.fillStyle = RIM
        pen.fill(js.Path2D.new(sign))
        pen.restore()

    def _paint_frame(self, frame: Crop, bounds: Crop) -> None:
        inner, outer = (f"M{it[0]} {it[1]}H{it[2]}V{it[3]}H{it[0]}z" for it in (frame, bounds))
        self._pen.fillStyle = SHADE
        self._pen.fill(js.Path2D.new(outer + inner), "evenodd")
        self._line(js.Path2D.new(inner), RIM, 2 * self._unit)

    def _paint_overlay(self, scene: RouteScene) -> None:
        """As the flood spreads, only the alpha of its pixels is written again."""
        if not (overlay := scene.walls or scene.flood):
            self._overlay = None
            return
        *colours, alphas = _wall_tables() if scene.walls else _flood_tables(scene.revealed)
        values = overlay.values
        if not (self._overlay and self._overlay[0] is overlay):
            rgba = bytearray(4 * len(values))
            for offset, table in enumerate(colours):
                rgba[offset::4] = values.translate(table)
            self._overlay = overlay, rgba, new_canvas(overlay.width, len(values) // overlay.width)
            self._alphas = b""
        _, rgba, canvas = self._overlay
        if alphas != self._alphas:
            self._alphas, rgba[3::4] = alphas, values.translate(alphas)
            put_rgba(canvas, rgba)
        left, top, right, bottom = overlay.covers
        self._pen.drawImage(canvas, left, top, right - left, bottom - top)


def _path(points: Sequence[XY]) -> Any:
    """The first point comes twice, so that a single one is a dot."""
    return js.Path2D.new("M" + "L".join(f"{x} {y}" for x, y in [points[0], *points]))


def _wall_tables() -> list[bytes]:
    """For `bytes.translate`: red, green, blue and alpha by an overlay's value."""
    return [bytes(channel).ljust(256, b"\0") for channel in zip(*WALL_COLOURS, strict=True)]


def _flood_tables(revealed: float) -> list[bytes]:
    ramps = [
        bytes(round(first + (last - first) * step / 255) for step in range(256))
        for first, last in zip(FLOOD_FIRST, FLOOD_LAST, strict=True)
    ]
    reached = round(255 * revealed)
    front = min(reached, FRONT_STEPS) if revealed < 1 else 0
    alphas = [0] + [FLOOD_ALPHA] * (reached - front) + [255] * front
    return [*ramps, bytes(alphas).ljust(256, b"\0")]
