"""Moves through the player's own line: the slider, its buttons and their keys."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from app.common.words import word
from app.state.line import Line


class Rewindable(Protocol):
    @property
    def line(self) -> Line: ...

    def go_to(self, step: int) -> None: ...


class Rewinder:
    def __init__(self, player: Rewindable) -> None:
        self._player = player

    @property
    def keys(self) -> dict[str, Callable[[], None]]:
        return {
            "home": self.to_start,
            "end": self.to_end,
            "pageup": self.undo_push,
            "pagedown": self.redo_push,
        }

    @property
    def length(self) -> int:
        return len(self._player.line.moves)

    @property
    def step(self) -> int:
        return self._player.line.step

    @step.setter
    def step(self, step: int) -> None:
        self._player.go_to(step)

    @property
    def is_at_end(self) -> bool:
        return self.step == self.length

    @property
    def label(self) -> str:
        return word("step_of", step=self.step, length=self.length)

    def to_start(self) -> None:
        self.step = 0

    def to_end(self) -> None:
        self.step = self.length

    def undo_push(self) -> None:
        self.step = self._player.line.before_last_push

    def redo_push(self) -> None:
        self.step = self._player.line.after_next_push
