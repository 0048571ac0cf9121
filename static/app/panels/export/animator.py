"""An animated GIF of a solution or a search, made a frame at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from app.common.host import Gif, Host
from app.common.notices import Notices
from app.common.reels import MovesReel, Reel, longest
from app.common.words import word

MOST_SINGLE_MOVES, MOST_FRAMES = 300, 600
BUDGET_BYTES = 5 << 20
"""Frames are left out to stay within this. With the two that may pass it, a GIF is under 8 MB."""
FIRST_MILLISECONDS, LAST_MILLISECONDS = 800, 2000
SLOWEST_MILLISECONDS, FASTEST_MILLISECONDS, WHOLE_MILLISECONDS = 160, 50, 30_000


def steps_to_show(reels: Sequence[Reel]) -> list[int]:
    """Every step, or of a long solution every push, or else as many as fit, evenly spread."""
    first, length = reels[0], longest(reels)
    steps: Sequence[int] = range(length + 1)
    is_long_solution = len(reels) == 1 and length > MOST_SINGLE_MOVES
    if is_long_solution and isinstance(first, MovesReel) and (pushes := first.after_pushes):
        steps = sorted({0, *pushes, length})
    frames = min(len(steps), MOST_FRAMES)
    return [steps[frame * (len(steps) - 1) // max(1, frames - 1)] for frame in range(frames)]


class Animator:
    def __init__(self, host: Host, notices: Notices) -> None:
        self._host, self._notices = host, notices
        self._making: object = None
        """Stands for the GIF that is under way, so that an answer about another is dropped."""
        self.frame = self.frames = 0

    @property
    def running(self) -> bool:
        return self._making is not None

    @property
    def activity(self) -> str:
        return word("animating", at=self.frame, total=self.frames) if self.running else ""

    def start(self, reels: Sequence[Reel], done: Callable[[bytes], None]) -> None:
        steps = steps_to_show(reels)
        pause = min(
            max(WHOLE_MILLISECONDS // len(steps), FASTEST_MILLISECONDS), SLOWEST_MILLISECONDS
        )

        def begin(gif: Gif | None) -> None:
            if gif:
                go_on(gif, 0)
            elif self._making is begin:
                self.stop()
                self._notices.complain(word("library_missing"))

        def go_on(gif: Gif, size: int) -> None:
            if self._making is not begin:
                return
            if self.frame == self.frames:
                self.stop()
                done(gif.finish())
                return
            at = min(max(self.frame, size * self.frames // BUDGET_BYTES), self.frames - 1)
            self.frame = at + 1
            captions = [reel.caption(steps[at]) for reel in reels]
            gif.add(
                [reel.scene(steps[at]) for reel in reels],
                captions if any(captions) else [],
                {0: FIRST_MILLISECONDS, self.frames - 1: LAST_MILLISECONDS}.get(at, pause),
                partial(go_on, gif),
            )

        self._notices.clear()
        self._making, self.frame, self.frames = begin, 0, len(steps)
        self._host.start_gif(begin)

    def stop(self) -> None:
        self._making = None
