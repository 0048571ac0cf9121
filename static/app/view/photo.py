"""Draws a position with the squares of the screenshot that its level was read from."""

from __future__ import annotations

from typing import Any

from app.common.photo_tiles import patches
from app.common.scene import Photo, Scene

from .palette import Palette
from .pixels import canvas_of


def draw_photo(pen: Any, scene: Scene, photo: Photo, size: float, palette: Palette) -> None:
    picture, level = canvas_of(photo.pixels), scene.level
    left, top, right, bottom = photo.bounds
    x, y = left * picture.width, top * picture.height
    width = (right - left) * picture.width / level.width
    height = (bottom - top) * picture.height / level.height
    pen.imageSmoothingQuality = "high"
    whole = x, y, width * level.width, height * level.height
    pen.drawImage(picture, *whole, 0, 0, size * level.width, size * level.height)
    for patch in patches(scene):
        row, column = divmod(patch.square, level.width)
        place = column * size, row * size, size, size
        if patch.source is not None:
            row, column = divmod(patch.source, level.width)
            pen.drawImage(picture, x + column * width, y + row * height, width, height, *place)
        if patch.sprite:
            pen.drawImage(palette.sprite(patch.sprite, int(size)), *place)
