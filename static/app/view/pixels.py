"""Between the browser's pictures and the readers' `Pixels`."""

from __future__ import annotations

import math
from typing import Any

import js
from pyodide.ffi import to_js

from solver.pictures.pixels import Pixels

from .events import Element, options
from .palette import new_canvas

BAND_PIXELS = 2_000_000
"""A canvas of the whole may be more than a phone allows."""


def pixels_of(bitmap: Any, most_pixels: int) -> Pixels:
    scale = min(1, math.sqrt(most_pixels / (bitmap.width * bitmap.height)))
    width, height = (max(1, round(side * scale)) for side in (bitmap.width, bitmap.height))
    band = min(height, max(1, BAND_PIXELS // width))
    pen = new_canvas(width, band).getContext("2d", options(willReadFrequently=True))
    pen.fillStyle, pen.imageSmoothingQuality = "white", "high"
    bands = []
    for top in range(0, height, band):
        pen.fillRect(0, 0, width, band)
        pen.drawImage(bitmap, 0, -top, width, height)
        rgba = pen.getImageData(0, 0, width, min(band, height - top)).data.to_bytes()
        bands.append(Pixels.from_rgba(width, rgba).channels)
    is_grey = all(red is green is blue for red, green, blue in bands)
    colours = [*zip(*bands, strict=True)]
    return Pixels(width, [b"".join(colours[0])] * 3 if is_grey else [*map(b"".join, colours)])


_last_canvas: list[tuple[Pixels, Element]] = []


def canvas_of(pixels: Pixels) -> Element:
    """The last one is kept. Nothing may draw on it."""
    if not (_last_canvas and _last_canvas[0][0] is pixels):
        rgba = bytearray(b"\xff") * (4 * len(pixels.channels[0]))
        for offset, channel in enumerate(pixels.channels):
            rgba[offset::4] = channel
        canvas = new_canvas(pixels.width, pixels.height)
        put_rgba(canvas, rgba)
        _last_canvas[:] = [(pixels, canvas)]
    return _last_canvas[0][1]


def put_rgba(canvas: Element, rgba: bytearray) -> None:
    image = js.ImageData.new(js.Uint8ClampedArray.new(to_js(rgba).buffer), canvas.width)
    canvas.getContext("2d").putImageData(image, 0, 0)
