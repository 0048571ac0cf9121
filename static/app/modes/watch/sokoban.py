"""Watch on a Sokoban level: one textbook search or two, a position at a time."""

from __future__ import annotations

from dataclasses import dataclass

from app.jobs.job import Failure
from app.jobs.pool import Pool
from app.jobs.slot import Query
from app.jobs.watching import RecordTextbook
from solver.lessons.methods import ALGORITHMS, Method
from solver.lessons.trace import Trace

from ...common.host import Host
from ...common.kinds import WATCH
from ...common.notices import explain
from ...common.reels import longest
from ...common.scene import Scene
from ...common.words import tell, word
from ...state.playback import Playback
from ...state.session import Session
from ...state.solutions import Origin, Solution, Solutions
from ...state.watch_setting import methods_text, parse_methods
from ...visit.solver import describe
from ..mode import Mode, Track
from .depth_plot import Plot, plot
from .sokoban_reel import Child, SokobanReel, name_of

SLOWEST_PACE = 2


@dataclass
class Choice:
    """A `Method` as the form holds it."""

    algorithm: str
    dead_squares: bool = False
    frozen_boxes: bool = False


class SokobanWatch(Mode):
    name = WATCH

    def __init__(
        self, host: Host, pool: Pool, session: Session, solutions: Solutions, playback: Playback
    ) -> None:
        self._host, self._session = host, session
        self._solutions, self._playback = solutions, playback
        self._query: Query[list[Trace], list[Trace]] = Query(pool, self._fail)
        self.first = Choice("bfs")
        self.second = Choice("", dead_squares=True, frozen_boxes=True)
        """It prunes to begin with, so that the first comparison shows what that saves."""
        self._visit = 0
        self._asked: object = None
        self._is_asked_for = False
        self._failure: Failure | None = None
        self._kept: list[Trace] | None = None
        """The traces whose solutions have been added to those known."""

    @property
    def algorithms(self) -> list[tuple[str, str]]:
        return [(name, word(f"name_{name}")) for name in ALGORITHMS]

    @property
    def rivals(self) -> list[tuple[str, str]]:
        return [("", word("no_rival")), *self.algorithms]

    @property
    def explanations(self) -> list[str]:
        names = dict.fromkeys(method.algorithm for method in self._methods)
        return [word(f"textbook_{name}") for name in names]

    @property
    def shades(self) -> bool:
        return any(method.dead_squares for method in self._methods)

    @property
    def families(self) -> list[tuple[str, str, list[Child]]]:
        """For each search: its name if there are two, its numbers, and the position's children."""
        return [
            (
                name_of(it.trace.method) * self.compares,
                it.details(self.step),
                it.children(self.step),
            )
            for it in self.reels
        ]

    @property
    def plot(self) -> Plot:
        return plot(tuple(self._traces), self.step)

    @property
    def plot_label(self) -> str:
        return word("plot", deepest=self.plot.deepest, highest=self.plot.highest)

    # As a mode.

    @property
    def status(self) -> str:
        level = self._session.level
        if level.problems:
            return word("not_solvable_yet", problems=tell(*(it.message for it in level.problems)))
        if self._failure:
            return explain(self._failure)
        if traces := self._query.reply:
            return describe(level, traces[0].result, "")
        searched = word("positions", n=self.length)
        return word("starting") if self.busy else word("stopped_after", searched=searched)

    @property
    def track(self) -> Track:
        return self

    @property
    def solution(self) -> str:
        return next((trace.result.solution or "" for trace in self._traces), "")

    @property
    def has_solution_box(self) -> bool:
        return True

    @property
    def path_from_start(self) -> str:
        return self.solution

    @property
    def reels(self) -> list[SokobanReel]:
        return [SokobanReel(trace) for trace in self._traces]

    @property
    def commentary(self) -> list[str]:
        return [reel.caption(self.step) for reel in self.reels] or [""]

    @property
    def captions(self) -> list[str]:
        return self.commentary if self.compares else []

    @property
    def watched(self) -> str:
        return methods_text(self._methods)

    @property
    def compares(self) -> bool:
        return bool(self.second.algorithm)

    @property
    def busy(self) -> bool:
        return self._query.running

    def stop(self) -> None:
        self._query.stop()

    def pace(self, step: int, length: int) -> float:
        """Slow enough at first to read the children, and then ever faster."""
        return max(SLOWEST_PACE, step / 4)

    def scenes(self) -> list[Scene]:
        scenes = [reel.scene(self.step) for reel in self.reels]
        return scenes or [Scene.of(self._session.level) for _ in self._methods]

    def solve(self) -> None:
        self._is_asked_for, self._playback.search = True, None
        if not (self._query.reply or self.busy):
            self._failure = None
            self._query.forget()

    # The bar moves these.

    @property
    def length(self) -> int:
        return longest(self.reels)

    @property
    def step(self) -> int:
        return self._playback.step_in(self.watched, self.length)

    def go(self, step: int) -> None:
        self._playback.go_in(self.watched, step, self.length + self.busy)

    def follow(self) -> None:
        session, level = self._session, self._session.level
        if self._visit != session.visit:
            self._visit = session.visit
            self._take_link()
        is_on = session.mode == WATCH and session.kind.has_boxes and not level.problems
        question = (session.key, self._methods) if is_on else None
        if self._asked != (asked := (session.visit, question)):
            self._asked, self._is_asked_for, self._failure = asked, True, None
        self._query.ask(question, lambda: RecordTextbook(level, self._methods))
        if is_on and not self.length:
            self._playback.playing = False
        if self._is_asked_for and self._traces:
            self._is_asked_for = False
            self._begin()
        if self._kept is not self._query.reply:
            self._kept = self._query.reply
            for result in (it.result for it in self._kept or () if it.result.solution is not None):
                self._solutions.add(session.key, Solution.found(Origin.SOLVER, result))

    @property
    def _methods(self) -> tuple[Method, ...]:
        return tuple(Method(**vars(it)) for it in (self.first, self.second) if it.algorithm)

    @property
    def _traces(self) -> list[Trace]:
        return self._query.reply or self._query.update or []

    def _begin(self) -> None:
        place = self._playback.search
        if not (place and place[0] == self.watched):  # Else it was paused, before a reload.
            self.go(1)
            self._playback.playing = self.length > 1 and not self._host.prefers_stillness()

    def _take_link(self) -> None:
        link = self._session.link
        if link and (methods := parse_methods(link.watch)):
            self.first, self.second.algorithm = Choice(*methods[0]), ""
            if methods[1:]:
                self.second = Choice(*methods[1])

    def _fail(self, failure: Failure) -> None:
        self._failure = failure
