"""Colours and pieces, read from the page so that the canvas and the buttons share them."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

import js
from pyodide.ffi import to_js

from app.common.scene import FRONTIER_INK, INKS, RAMP, VISITED_INK

MOST_SPRITES = 100


class Palette:
    """Make a new one when the theme changes."""

    def __init__(self) -> None:
        self._colours: dict[str, str] = {}
        self._channels = [bytearray(256) for _ in "rgba"]
        """Each is a table from an ink to its red, green, blue or alpha."""
        self._mixed_inks = b""
        """The inks that are in those tables so far. Most boards need three or four of the 256."""
        self._sprites: dict[tuple[str, int], Any] = {}

    def __getitem__(self, name: str) -> str:
        if name not in self._colours:
            self._colours[name] = js.pushpathPieces.colour(name)
        return self._colours[name]

    def _mix(self, inks: set[int]) -> None:
        for ink in inks:
            for channel, value in zip(self._channels, self._ink(ink), strict=True):
                channel[ink] = value
        self._mixed_inks += bytes(inks)

    def _ink(self, ink: int) -> list[int]:
        if ink in RAMP:
            half, share = divmod(1.999 * (ink - RAMP[0]) / (len(RAMP) - 1), 1)
            names = ("near", "midway", "far")[int(half) :]
        else:
            # A search's colours must show through costly ground.
            searched = ink & 15 in (FRONTIER_INK, VISITED_INK)
            names = INKS[(ink & 15) % len(INKS)], "cost"
            share = (ink >> 4) / (28 if searched else 10)
        one, other = (_rgba(self[name]) for name in names[:2])
        return [round(a + (b - a) * share) for a, b in zip(one, other, strict=True)]

    def image(self, ground: bytes, width: int) -> Any:
        """One pixel a square."""
        new_inks = ground.translate(None, delete=self._mixed_inks)
        self._mix(set(new_inks))
        pixels = bytearray(4 * len(ground))
        for offset, channel in enumerate(self._channels):
            pixels[offset::4] = ground.translate(channel)
        return js.ImageData.new(js.Uint8ClampedArray.new(to_js(pixels).buffer), width)

    def sprite(self, name: str, size: int) -> Any:
        if (name, size) not in self._sprites:
            if len(self._sprites) >= MOST_SPRITES:  # Zooming passes through many sizes.
                self._sprites.clear()
            self._sprites[name, size] = js.pushpathPieces.sprite(name, size)
        return self._sprites[name, size]


@cache
def _rgba(colour: str) -> list[int]:
    red, green, blue, alpha, *_ = *map(float, re.findall(r"[\d.]+", colour)), 1.0
    return [round(red), round(green), round(blue), round(255 * alpha)]


def new_canvas(width: int, height: int) -> Any:
    canvas = js.document.createElement("canvas")
    canvas.width, canvas.height = width, height
    return canvas
