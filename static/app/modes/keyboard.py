"""Keys on the board. Those that are not the same everywhere go to the mode."""

from __future__ import annotations

from ..common.viewport import Viewport
from ..visit.camera import Camera
from .bar import Bar
from .mode import Modes


class Keyboard:
    def __init__(self, viewport: Viewport, camera: Camera, modes: Modes, bar: Bar) -> None:
        self._viewport, self._camera, self._modes, self._bar = viewport, camera, modes, bar

    def command(self, key: str, shift: bool) -> bool:
        """A key with Ctrl or Cmd. True if it was used."""
        key, mode = key.lower(), self._modes.current
        if key not in ("z", "y"):
            return False
        (mode.redo if shift or key == "y" else mode.undo)()
        return True

    def press(self, key: str, shift: bool = False) -> bool:
        key, mode = key.lower(), self._modes.current
        if key in ("+", "=", "-"):
            self._camera.zoom("0.7" if key == "-" else "1.4")
        elif key == "0":
            self._viewport.fit()
        elif key == " " and mode.space_replays:
            self._bar.toggle()
        else:
            return mode.key(key, shift)
        return True
