"""The bar below the board, which moves through a solution or a search."""

from __future__ import annotations

from ..common.words import word
from ..state.playback import Playback
from .mode import Modes


class Bar:
    def __init__(self, playback: Playback, modes: Modes) -> None:
        self._playback, self._modes = playback, modes
        self.speed = 1.0
        self._owed = 0.0

    @property
    def length(self) -> int:
        track = self._modes.current.track
        return track.length if track else 0

    @property
    def step(self) -> int:
        track = self._modes.current.track
        return track.step if track else 0

    @step.setter
    def step(self, step: int) -> None:
        self._go(step)
        self._playback.playing = False

    @property
    def playing(self) -> bool:
        return self._playback.playing

    @property
    def is_at_end(self) -> bool:
        return self.step == self.length

    @property
    def label(self) -> str:
        return word("step_of", step=self.step, length=self.length)

    @property
    def toggle_label(self) -> str:
        return word("pause" if self.playing else "replay")

    def toggle(self) -> None:
        if self.playing or not self.length:
            self._playback.playing = False
            return
        self._go(self.step % self.length)
        self._playback.playing, self._owed = True, 1.0

    def back(self) -> None:
        self.step -= 1

    def forward(self) -> None:
        self.step += 1

    def tick(self, seconds: float) -> None:
        if self.playing:
            pace = self._modes.current.pace(self.step, self.length)
            steps, self._owed = divmod(self._owed + seconds * self.speed * pace, 1)
            self._go(self.step + int(steps))
            self._playback.playing = self.step < self.length

    def _go(self, step: int) -> None:
        if (track := self._modes.current.track) and track.length:
            track.go(max(0, min(step, track.length)))
