"""Which searches are watched, their recordings, and the distances from the start."""

from __future__ import annotations

from app.jobs.pool import Pool
from app.jobs.slot import Query
from app.jobs.watching import DistanceMap, MeasureDistances, Record, Recording
from solver.maze.searches import ALGORITHMS, default_algorithm

from ...common.host import Host
from ...common.kinds import WATCH
from ...common.notices import Notices
from ...common.scene import RAMP
from ...common.words import word
from ...state.playback import Playback
from ...state.session import Session
from ...state.solutions import Origin, Solution, Solutions
from ...state.watch_setting import Setting
from ...visit.edits import Edits
from ...visit.solver import SolvePanel
from .maze_reel import MazeReel


class Watcher:
    def __init__(
        self,
        host: Host,
        pool: Pool,
        notices: Notices,
        session: Session,
        solutions: Solutions,
        playback: Playback,
        edits: Edits,
        solver: SolvePanel,
    ) -> None:
        self._host, self._session, self._solutions = host, session, solutions
        self._playback, self._edits, self._solver = playback, edits, solver
        self._recorded: Query[None, list[Recording]] = Query(pool, notices.report)
        self._measured: Query[None, DistanceMap] = Query(pool, notices.report)
        self._rival = ""
        self.shows_map = False
        self._visit = 0
        self._announced = 0, ""
        self._is_asked_for = False
        """Whether the next recording plays. One that follows a stroke only shows its end."""

    @property
    def rival(self) -> str:
        return self._rival

    @rival.setter
    def rival(self, rival: str) -> None:
        self._rival, self.shows_map = rival, False

    @property
    def rivals(self) -> list[tuple[str, str]]:
        return [("", word("no_rival")), *self._solver.algorithms[1:]]

    @property
    def recordings(self) -> list[Recording]:
        return self._recorded.reply or []

    @property
    def reels(self) -> list[MazeReel]:
        searches = zip(self.names, self.recordings, strict=False)
        return [MazeReel(self._edits.level, *search) for search in searches]

    @property
    def map(self) -> DistanceMap | None:
        return self._measured.reply

    @property
    def busy(self) -> bool:
        return self._recorded.running or self._measured.running

    @property
    def measures(self) -> bool:
        return self._is_on and self.shows_map

    @property
    def compares(self) -> bool:
        return self._is_on and bool(self._rival) and not self.shows_map

    @property
    def setting(self) -> str:
        setting = Setting(self._solver.order, self._solver.algorithm, self._rival, self.shows_map)
        return setting.text if self._is_on else ""

    @property
    def names(self) -> tuple[str, ...]:
        first = self._solver.algorithm or default_algorithm(self._edits.level)
        return (first, self._rival) if self.compares else (first,)

    def ignores_costs(self, name: str) -> bool:
        return self._edits.level.has_costs and not ALGORITHMS[name].minds_costs

    # The bar moves these.

    @property
    def length(self) -> int:
        return 0 if self.shows_map else max((it.length for it in self.recordings), default=0)

    @property
    def step(self) -> int:
        return self._playback.step_in(self._searches, self.length)

    def go(self, step: int) -> None:
        self._playback.go_in(self._searches, step, self.length)

    def replay(self) -> None:
        self.shows_map, self._is_asked_for, self._playback.search = False, True, None
        if not self.recordings:
            self._recorded.forget()

    def stop(self) -> None:
        self._recorded.stop()
        self._measured.stop()

    def follow(self) -> None:
        session, level = self._session, self._edits.level
        if self._visit != session.visit:
            self._visit = session.visit
            self._take_link()
        if self._announced != (announced := (session.visit, self._searches)):
            self._announced, self._is_asked_for = announced, True
        playable = self._is_on and not level.problems
        names, order = self.names, self._solver.order
        board = (level.width, level.cells) if playable else None
        self._recorded.ask(board and (board, names, order), lambda: Record(level, names, order))
        with_costs = not self.ignores_costs(names[0])
        question = (board, with_costs) if board and self.shows_map else None
        self._measured.ask(question, lambda: MeasureDistances(level, with_costs, len(RAMP)))
        if self._is_on and not self.length:
            self._playback.playing = False
        if self._is_asked_for and self.recordings and not self._edits.is_previewing:
            self._is_asked_for = False
            self._begin()

    @property
    def _searches(self) -> str:
        """Unlike the setting, this stays the same during a look at the map."""
        return Setting(self._solver.order, self._solver.algorithm, self._rival).text * self._is_on

    @property
    def _is_on(self) -> bool:
        return self._session.mode == WATCH and not self._session.kind.has_boxes

    def _begin(self) -> None:
        for recording in self.recordings:
            if recording.result.solution is not None:
                found = Solution.found(Origin.SOLVER, recording.result)
                self._solutions.add(self._session.key, found)
        was_paused = self.step < self.length
        if self.length and not was_paused and not self._host.prefers_stillness():
            self.go(0)
            self._playback.playing = True

    def _take_link(self) -> None:
        link = self._session.link
        if link and (setting := Setting.parse(link.watch)):
            self._solver.order, self._solver.algorithm, self._rival, self.shows_map = setting
