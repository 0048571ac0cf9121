"""A word in any script, as a mask, in the browser's own bold letters."""

from __future__ import annotations

from math import ceil

from .palette import new_canvas

FONT = "700 {}px system-ui, sans-serif"
LINE_HEIGHT = 1.6
"""With space for marks above and below the letters."""
_HALF_OPAQUE = bytes(alpha >= 128 for alpha in range(256))


def draw_word(text: str, size: int) -> tuple[int, bytes]:
    canvas = new_canvas(1, 1)
    pen = canvas.getContext("2d")
    pen.font = FONT.format(size)
    width, height = ceil(pen.measureText(text).width) + size, ceil(size * LINE_HEIGHT)
    canvas.width, canvas.height = width, height
    # A new size has reset the pen.
    pen.font, pen.textAlign, pen.textBaseline = FONT.format(size), "center", "middle"
    pen.fillText(text, width / 2, height / 2)
    rgba: bytes = pen.getImageData(0, 0, width, height).data.to_bytes()
    return width, rgba[3::4].translate(_HALF_OPAQUE)
