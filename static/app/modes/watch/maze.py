"""The searches of a maze, and the distances from its start. The maze can be edited meanwhile."""

from __future__ import annotations

from collections.abc import Callable
from itertools import permutations

from app.common.controls import Controls
from app.common.reels import longest
from app.common.scene import RAMP, Scene
from app.common.words import sentences, word
from app.jobs.scope import Scope
from app.jobs.slot import Query
from app.jobs.watching import DistanceMap, MeasureDistances, Recording, RecordSearches
from app.visit.visit import Visit
from solver.maze.grid import DEFAULT_ORDER
from solver.maze.searches import ALGORITHMS, default_algorithm
from solver.search import Result

from .map_controls import MapControls
from .maze_reel import MazeReel
from .queues import describe_queue


class MazeSearches:
    first_step = 0

    def __init__(self, visit: Visit, scope: Scope, step: Callable[[], int]) -> None:
        self._edits, self._choices, self._step = visit.edits, visit.context.choices, step
        self._controls = MapControls(visit, scope)
        self.controls: Controls = self._controls
        self._recorded: Query[None, list[Recording]] = scope.query(self._recording)
        self._measured: Query[None, DistanceMap] = scope.query(self._measuring)

    # For its card.

    @property
    def algorithms(self) -> list[tuple[str, str]]:
        return [("", word("best_path")), *((name, word(f"name_{name}")) for name in ALGORITHMS)]

    @property
    def rivals(self) -> list[tuple[str, str]]:
        return [("", word("no_rival")), *self.algorithms[1:]]

    @property
    def orders(self) -> list[tuple[str, str]]:
        return [(order, order) for order in map("".join, permutations(DEFAULT_ORDER))]

    @property
    def rival(self) -> str:
        return self._choices.rival

    @rival.setter
    def rival(self, rival: str) -> None:
        self._choices.rival, self._choices.shows_map = rival, False

    @property
    def explanations(self) -> list[str]:
        return [self._explanation(name) for name in dict.fromkeys(self._names)]

    @property
    def has_sums(self) -> bool:
        return any(reel.name == "astar" for reel in self._detailed_reels)

    @property
    def has_estimates(self) -> bool:
        return any(reel.name == "greedy" for reel in self._detailed_reels)

    @property
    def queues(self) -> list[str]:
        return [describe_queue(reel, self._step()) for reel in self._detailed_reels]

    # As `Searches`.

    @property
    def setting(self) -> str:
        return self._choices.maze_setting._replace(shows_map=False).text

    @property
    def watched(self) -> str:
        return self._choices.maze_setting.text

    @property
    def count(self) -> int:
        return len(self._names)

    @property
    def reels(self) -> list[MazeReel]:
        searches = zip(self._names, self._recorded.reply or (), strict=False)
        return [MazeReel(self._edits.level, name, recording) for name, recording in searches]

    @property
    def results(self) -> list[Result]:
        return [reel.recording.result for reel in self.reels]

    @property
    def length(self) -> int:
        return 0 if self._choices.shows_map else longest(self.reels)

    @property
    def busy(self) -> bool:
        return self._recorded.running or self._measured.running

    @property
    def status(self) -> str:
        return word("watch_help")

    def scenes(self, step: int) -> list[Scene]:
        if self._choices.shows_map:
            scenes = [reel.on_map(self._measured.reply) for reel in self.reels]
        else:
            scenes = [reel.scene(step) for reel in self.reels]
        scenes = scenes or [Scene.of(self._edits.level) for _ in self._names]
        scenes[0].cursor = self._controls.pointed_at
        return scenes

    def commentary(self, step: int) -> list[str]:
        if self._choices.shows_map:
            return [self._distance_pointed_at]
        waiting = word("starting") if self.busy else ""
        return [reel.caption(step) for reel in self.reels] or [waiting]

    def pace(self, step: int) -> None:
        return None

    def run_again(self) -> None:
        self._choices.shows_map = False
        if not self._recorded.reply:
            self._recorded.forget()

    def stop(self) -> None:
        self._recorded.stop()
        self._measured.stop()

    @property
    def _names(self) -> tuple[str, ...]:
        choices = self._choices
        first = choices.algorithm or default_algorithm(self._edits.level)
        return (first, choices.rival) if choices.rival and not choices.shows_map else (first,)

    @property
    def _detailed_reels(self) -> list[MazeReel]:
        if self._choices.shows_map:
            return []
        return [reel for reel in self.reels if reel.recording.details]

    @property
    def _distance_pointed_at(self) -> str:
        found, point = self._measured.reply, self._controls.pointed_at
        if not found:
            return word("measuring") if self.busy else ""
        if not point:
            return word("point_at_map")
        distance = found.distances[self._edits.level.square(point)]
        code = "distance_none" if distance < 0 else "distance"
        return word(code, row=point[0] + 1, column=point[1] + 1, distance=distance)

    def _ignores_costs(self, name: str) -> bool:
        return self._edits.level.has_costs and not ALGORITHMS[name].minds_costs

    def _explanation(self, name: str) -> str:
        costs = word("search_ignores_costs") if self._ignores_costs(name) else ""
        return sentences([word(f"about_{name}"), costs])

    def _recording(self) -> RecordSearches | None:
        level = self._edits.level
        return None if level.problems else RecordSearches(level, self._names, self._choices.order)

    def _measuring(self) -> MeasureDistances | None:
        level = self._edits.level
        if level.problems or not self._choices.shows_map:
            return None
        return MeasureDistances(level, not self._ignores_costs(self._names[0]), len(RAMP))
