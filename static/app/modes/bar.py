"""The bar below the board, which moves through a solution or a search."""

from __future__ import annotations

from app.common.words import word
from app.state.playback import Playback

from .stage import Stage


class Bar:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._owed = 0.0
        """The part of a step that has passed since the last one was taken."""

    @property
    def length(self) -> int:
        track = self._stage.mode.track
        return track.length if track else 0

    @property
    def step(self) -> int:
        track = self._stage.mode.track
        return track.step if track else 0

    @step.setter
    def step(self, step: int) -> None:
        self._go(step)
        self._playback.pause()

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
            self._playback.pause()
            return
        self._go(0 if self.is_at_end else self.step)
        self._playback.play()
        self._owed = 1.0

    def back(self) -> None:
        self.step -= 1

    def forward(self) -> None:
        self.step += 1

    def tick(self, seconds: float) -> None:
        if not self.playing:
            return
        pace = self._stage.mode.pace(self.step, self.length) * self._stage.context.choices.speed
        steps, self._owed = divmod(self._owed + seconds * pace, 1)
        self._go(self.step + int(steps))
        if self.is_at_end:
            self._playback.pause()

    @property
    def _playback(self) -> Playback:
        return self._stage.visit.board.playback

    def _go(self, step: int) -> None:
        if (track := self._stage.mode.track) and track.length:
            track.go(max(0, min(step, track.length)))
