"""Watch on a maze: a search step by step, two side by side, or the distances from the start."""

from __future__ import annotations

from collections.abc import Callable

from solver.level import GOAL, PLAYER, Point

from ...common import drawing
from ...common.gesture import Gesture
from ...common.kinds import WATCH
from ...common.notices import Notices
from ...common.scene import Scene
from ...common.words import word
from ...state.session import Session
from ...visit.cursor import Cursor
from ...visit.edits import Edits
from ...visit.solver import SolvePanel, describe
from ..draw.editor import Editor
from ..draw.mode import EditingMode, StrokeGesture
from ..mode import Track
from .commentary import Commentary
from .maze import Watcher
from .maze_reel import MazeReel


class WatchMode(EditingMode):
    name = WATCH

    def __init__(
        self,
        notices: Notices,
        session: Session,
        edits: Edits,
        editor: Editor,
        cursor: Cursor,
        solver: SolvePanel,
        watcher: Watcher,
        commentary: Commentary,
    ) -> None:
        super().__init__(notices, session, edits, editor, cursor)
        self._solver, self._watcher, self._commentary = solver, watcher, commentary
        self._touched: Point | None = None

    @property
    def status(self) -> str:
        recordings, level = self._watcher.recordings, self._edits.level
        return describe(level, recordings[0].result, self._solver.order) if recordings else ""

    @property
    def help(self) -> str:
        return word("watch_help")

    @property
    def track(self) -> Track:
        return self._watcher

    @property
    def solution(self) -> str:
        return next((it.result.solution or "" for it in self._watcher.recordings), "")

    @property
    def path_from_start(self) -> str:
        return self.solution

    @property
    def captions(self) -> list[str]:
        return self._commentary.captions if self._watcher.compares else []

    @property
    def reels(self) -> list[MazeReel]:
        return self._watcher.reels

    @property
    def commentary(self) -> list[str]:
        return [self.distance_pointed_at] if self._watcher.shows_map else self._commentary.captions

    @property
    def watched(self) -> str:
        return self._watcher.setting

    @property
    def compares(self) -> bool:
        return self._watcher.compares

    @property
    def busy(self) -> bool:
        return self._watcher.busy

    def stop(self) -> None:
        self._watcher.stop()

    @property
    def distance_pointed_at(self) -> str:
        found, point = self._watcher.map, self._pointed
        if not found:
            return word("measuring") * self._watcher.busy
        if not point:
            return word("point_at_map")
        distance = found.distances[self._edits.level.square(point)]
        code = "distance_none" if distance < 0 else "distance"
        return word(code, row=point[0] + 1, column=point[1] + 1, distance=distance)

    def scenes(self) -> list[Scene]:
        level, watcher = self._edits.level, self._watcher
        recorded = [
            reel.on_map(watcher.map) if watcher.shows_map else reel.scene(watcher.step)
            for reel in watcher.reels
        ]
        scenes = recorded or [Scene.of(level) for _ in watcher.names]
        scenes[0].cursor = self._pointed
        return scenes

    def gesture(self, point: Point, touch: bool) -> Gesture:
        """A finger cannot hover, so on the distance map it points instead of drawing."""
        level, self._touched = self._edits.level, None
        if not (touch and self._watcher.measures):
            return super().gesture(point, touch)
        if level.cells[level.square(point)] & (PLAYER | GOAL):
            return StrokeGesture(self._editor, self._editor.pick_up, point, waits=True)
        return _Pointing(self._touch, point)

    def solve(self) -> None:
        (self._solver.solve if self._edits.level.problems else self._watcher.replay)()

    @property
    def _pointed(self) -> Point | None:
        touched = self._touched if self._watcher.measures else None
        return self._cursor.point or (touched and drawing.nearest(self._edits.level, touched))

    def _touch(self, point: Point) -> None:
        self._touched = point


class _Pointing(Gesture):
    def __init__(self, touch: Callable[[Point], None], first: Point) -> None:
        self._touch = touch
        touch(first)

    def drag(self, point: Point, travelled: bool) -> None:
        self._touch(point)
