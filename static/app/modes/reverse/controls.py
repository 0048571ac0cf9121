"""The keys that reverse play adds to those of a game."""

from __future__ import annotations

from collections.abc import Callable

from app.common.keys import DIRECTION_KEYS
from app.modes.play.controls import GameControls

from .puller import ReversePlayer


class ReverseControls(GameControls):
    def __init__(self, puller: ReversePlayer, leave: Callable[[], None]) -> None:
        super().__init__(puller)
        self._puller = puller
        self._keys |= {"j": puller.jump, "m": leave, "escape": puller.put_box_down}

    def key(self, key: str, shift: bool) -> bool:
        if shift and key in DIRECTION_KEYS:
            self._puller.step_without_pulling(DIRECTION_KEYS[key].letter)
            return True
        return super().key(key, shift)
