"""Keys on the board. Those that are not the same everywhere go to the mode's controls."""

from __future__ import annotations

from app.common.keys import DIRECTION_KEYS, key_for

from .bar import Bar
from .stage import Stage


class Keyboard:
    def __init__(self, stage: Stage, bar: Bar) -> None:
        self._stage, self._bar = stage, bar

    def command(self, key: str, shift: bool) -> bool:
        """A key with Ctrl or Cmd. True if it was used."""
        key, controls = key.lower(), self._stage.mode.controls
        if key == "z" and not shift:
            controls.undo()
        elif key in ("z", "y"):
            controls.redo()
        return key in ("z", "y")

    def press(self, key: str, shift: bool = False) -> bool:
        key, stage = key.lower(), self._stage
        if key in ("+", "=", "-"):
            stage.camera.zoom("0.7" if key == "-" else "1.4")
        elif key == "0":
            stage.visit.viewport.fit()
        elif key == " " and stage.mode.space_replays:
            self._bar.toggle()
        elif direction := DIRECTION_KEYS.get(key):
            on_board = stage.visit.viewport.moves_on_board(direction.letter)
            return stage.mode.controls.key(key_for(on_board), shift)
        else:
            return stage.mode.controls.key(key, shift)
        return True
