"""The textbook searches of a Sokoban level, a position at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from app.common.controls import Controls
from app.common.notices import explain
from app.common.reels import longest
from app.common.scene import Scene
from app.common.words import word
from app.jobs.scope import Scope
from app.jobs.watching import RecordTextbook
from app.state.watch_setting import methods_text
from app.visit.visit import Visit
from solver.lessons.methods import ALGORITHMS
from solver.lessons.trace import Trace
from solver.search import Result

from .depth_plot import Plot, plot
from .sokoban_reel import ChildView, SokobanReel, name_of

SLOWEST_PACE = 2


class Family(NamedTuple):
    """The position that one search is expanding."""

    name: str
    details: str
    children: list[ChildView]


class SokobanSearches:
    first_step = 1

    def __init__(self, visit: Visit, scope: Scope, step: Callable[[], int]) -> None:
        self._level, self._choices, self._step = visit.board.level, visit.context.choices, step
        self.controls = Controls()
        self._query = scope.query(self._recording, quiet=True)

    # For its card.

    @property
    def algorithms(self) -> list[tuple[str, str]]:
        return [(name, word(f"name_{name}")) for name in ALGORITHMS]

    @property
    def rivals(self) -> list[tuple[str, str]]:
        return [("", word("no_rival")), *self.algorithms]

    @property
    def explanations(self) -> list[str]:
        names = dict.fromkeys(method.algorithm for method in self._choices.methods)
        return [word(f"textbook_{name}") for name in names]

    @property
    def shades(self) -> bool:
        return any(method.dead_squares for method in self._choices.methods)

    @property
    def families(self) -> list[Family]:
        step, families = self._step(), []
        for reel in self.reels:
            name = name_of(reel.trace.method) if self.count > 1 else ""
            families.append(Family(name, reel.details(step), reel.children(step)))
        return families

    @property
    def plot(self) -> Plot:
        return plot(tuple(self._traces), self._step())

    @property
    def plot_label(self) -> str:
        return word("plot", deepest=self.plot.deepest, highest=self.plot.highest)

    # As `Searches`.

    @property
    def setting(self) -> str:
        return methods_text(self._choices.methods)

    @property
    def watched(self) -> str:
        return self.setting

    @property
    def count(self) -> int:
        return len(self._choices.methods)

    @property
    def reels(self) -> list[SokobanReel]:
        return [SokobanReel(trace) for trace in self._traces]

    @property
    def results(self) -> list[Result]:
        return [trace.result for trace in self._query.reply or ()]

    @property
    def length(self) -> int:
        return longest(self.reels)

    @property
    def busy(self) -> bool:
        return self._query.running

    @property
    def status(self) -> str:
        if self._query.failure:
            return explain(self._query.failure)
        if self.busy:
            return word("starting")
        return word("stopped_after", searched=word("positions", n=self.length))

    def scenes(self, step: int) -> list[Scene]:
        scenes = [reel.scene(step) for reel in self.reels]
        return scenes or [Scene.of(self._level) for _ in self._choices.methods]

    def commentary(self, step: int) -> list[str]:
        return [reel.caption(step) for reel in self.reels] or [""]

    def pace(self, step: int) -> float:
        """Slow enough at first to read the children, and then ever faster."""
        return max(SLOWEST_PACE, step / 4)

    def run_again(self) -> None:
        if not (self._query.reply or self.busy):
            self._query.forget()

    def stop(self) -> None:
        self._query.stop()

    @property
    def _traces(self) -> list[Trace]:
        return self._query.reply or self._query.update or []

    def _recording(self) -> RecordTextbook | None:
        level = self._level
        return None if level.problems else RecordTextbook(level, self._choices.methods)
