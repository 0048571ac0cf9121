"""The model's `Gif`: frames are drawn here, and `on-demand/gif.js` packs them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from app.common.scene import Scene

from .events import Loop
from .picture import Picture

SIDE = 480


class GifWriter:
    def __init__(self, loop: Loop, module: Any) -> None:
        self._loop, self._picture, self._writer = loop, Picture(SIDE), module.startGif()

    def add(
        self,
        scenes: list[Scene],
        captions: list[str],
        milliseconds: int,
        done: Callable[[int], None],
    ) -> None:
        self._writer.add(self._picture.of(scenes, captions), milliseconds, self._loop.once(done))

    def finish(self) -> bytes:
        return bytes(self._writer.finish().to_bytes())
