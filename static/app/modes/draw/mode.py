"""Draw."""

from __future__ import annotations

from app.common.scene import Scene
from app.common.words import word
from app.modes.ground import Ground
from app.modes.mode import Mode, Track
from app.modes.room_track import RoomTrack
from app.visit.visit import Visit
from solver.drawing.thin_view import shows_thin_walls

from .badge import Badge
from .controls import EditControls
from .deepener import Deepener
from .filler import Filler
from .reporter import Reporter


class DrawMode(Mode):
    layout = "tools"
    space_replays = False
    has_form = True
    controls: EditControls

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._edits = visit.edits
        self.controls = EditControls(visit, self._scope)
        self.filler = Filler(visit, self.controls.editor.route, self._scope)
        self.badge = Badge(visit, self._scope)
        self.reporter = Reporter(visit, self.badge, self._scope)
        self._ground = Ground(visit, self._scope)

    @property
    def deepener(self) -> Deepener:
        return self._visit.board.scope.part(Deepener, self._visit)

    @property
    def status(self) -> str:
        if self._edits.is_previewing:
            return ""
        return self._visit.answers.status or self._visit.solver.summary

    @property
    def help(self) -> str:
        if self.controls.editor.tool == "route":
            return word("route_help")
        return word("thin_draw_help" if shows_thin_walls(self._edits.level) else "draw_help")

    @property
    def track(self) -> Track:
        board = self._visit.board
        return RoomTrack(board) if self._visit.walls.are_thin else board

    @property
    def solution(self) -> str:
        return "" if self._edits.is_previewing else self._visit.solver.solution

    @property
    def has_solution_box(self) -> bool:
        return True

    @property
    def whole_solution(self) -> str:
        return self._visit.board.playback.whole if self.solution else self.badge.solution

    def scenes(self) -> list[Scene]:
        board = self._visit.board
        scene = Scene.of(self._edits.level, self._ground.of(hide_outside=False))
        scene.has_thin_walls = shows_thin_walls(self._edits.level)
        self.reporter.mark(scene)
        if moves := self._path:
            scene.players = list(dict.fromkeys([*scene.players, board.position.player]))
            scene.show_moves(moves, len(board.made))
        if route := self.controls.editor.route.squares:
            scene.behind, scene.ahead = route, []
        scene.selection = self.controls.editor.selection.area
        scene.cursor = self._visit.cursor.point
        return [scene]

    @property
    def _path(self) -> str:
        """However far an answer was followed in Play, a drawing stands at its start."""
        board = self._visit.board
        answer = board.playback.answer
        applies = (answer and not answer.base) or board.shows_playback
        return board.playback.whole if applies and not self._edits.is_previewing else ""
