"""Watch: one search step by step, or two side by side."""

from __future__ import annotations

from collections.abc import Sequence

from app.common.reels import Reel
from app.common.results import describe, problems_of
from app.common.scene import Scene
from app.common.words import word
from app.modes.mode import Mode, Track
from app.state.playback import Playback
from app.state.solutions import Origin, Solution
from app.visit.visit import Visit
from solver.search import Result

from .maze import MazeSearches
from .searches import Searches
from .sokoban import SokobanSearches


class WatchMode(Mode):
    layout = "tools"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.has_children = visit.board.kind.has_boxes
        self.has_queues = not self.has_children
        source = SokobanSearches if self.has_children else MazeSearches
        self.searches: Searches = source(visit, self._scope, lambda: self.step)
        self.controls = self.searches.controls
        self._wants_replay = True
        """A search that was chosen plays. One that follows a stroke only shows its end."""
        self._wants_keeping = True
        """Nor is a solution stored for each stroke."""
        self._scope.on_change(lambda: self.searches.setting, self._take_choice)
        self._scope.on_update(self._take_reels)

    @property
    def status(self) -> str:
        level = self._visit.edits.level
        if level.problems:
            return word("not_solvable_yet", problems=problems_of(level))
        return describe(level, result) if (result := self._result) else self.searches.status

    @property
    def track(self) -> Track:
        return self

    @property
    def solution(self) -> str:
        return (self._result.solution or "") if self._result else ""

    @property
    def has_solution_box(self) -> bool:
        return True

    @property
    def reels(self) -> Sequence[Reel]:
        return self.searches.reels

    @property
    def commentary(self) -> list[str]:
        return self.searches.commentary(self.step)

    @property
    def compares(self) -> bool:
        return self.searches.count > 1

    @property
    def watched(self) -> str:
        return self.searches.watched

    @property
    def busy(self) -> bool:
        return self.searches.busy

    def stop(self) -> None:
        self.searches.stop()

    def solve(self) -> None:
        if self._visit.edits.level.problems:
            self._context.notices.complain(self.status)
            return
        self._playback.leave_search()
        self.searches.run_again()
        self._take_choice()

    def pace(self, step: int, length: int) -> float:
        return self.searches.pace(step) or super().pace(step, length)

    def scenes(self) -> list[Scene]:
        return self.searches.scenes(self.step)

    # The bar moves these.

    @property
    def length(self) -> int:
        return self.searches.length

    @property
    def step(self) -> int:
        return self._playback.step_in(self.searches.setting, self.length)

    def go(self, step: int) -> None:
        if step < self.length or self.busy:
            self._playback.go_in(self.searches.setting, step)
        else:
            self._playback.leave_search()

    @property
    def _playback(self) -> Playback:
        return self._visit.board.playback

    @property
    def _result(self) -> Result | None:
        """Of the first search that has solved the level, or else of the first."""
        return min(self.searches.results, key=lambda it: it.solution is None, default=None)

    def _take_choice(self) -> None:
        self._wants_replay = self._wants_keeping = True

    def _take_reels(self) -> None:
        if not self.length:
            self._playback.pause()
        if self._visit.edits.is_previewing:
            return
        if self._wants_replay and self.reels:
            self._wants_replay = False
            self._begin_replay()
        if self._wants_keeping and self.searches.results:
            self._wants_keeping = False
            self._keep_solutions()

    def _begin_replay(self) -> None:
        place = self._playback.search
        if place and place[0] == self.searches.setting:  # It was paused, before a reload.
            return
        if self.length <= self.searches.first_step:
            return
        moves = not self._context.host.prefers_stillness()
        # A maze's last step shows its whole search, but Sokoban's shows only one position.
        if moves or self.has_children:
            self.go(self.searches.first_step)
        if moves:
            self._playback.play()

    def _keep_solutions(self) -> None:
        for result in self.searches.results:
            if result.solution is not None:
                found = Solution.found(Origin.SOLVER, result)
                self._context.solutions.add(self._visit.board.key, found)
