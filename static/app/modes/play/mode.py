"""Play."""

from __future__ import annotations

from solver.directions import BY_LETTER
from solver.level import Point

from ...common.gesture import Gesture
from ...common.host import Host
from ...common.keys import DIRECTION_KEYS
from ...common.kinds import PLAY
from ...common.scene import Scene
from ...common.words import sentences, word
from ...state.game import Game
from ...state.playback import Playback
from ...state.session import Session
from ...visit.board import Board
from ...visit.solver import SolvePanel
from ..ground import Ground
from ..mode import Mode, Track
from .coach import Coach
from .player import Player
from .scores import Scores
from .victory import Victory


class PlayMode(Mode):
    name = PLAY

    def __init__(
        self,
        host: Host,
        session: Session,
        game: Game,
        playback: Playback,
        board: Board,
        ground: Ground,
        player: Player,
        coach: Coach,
        solver: SolvePanel,
        scores: Scores,
        victory: Victory,
    ) -> None:
        self._host, self._game, self._scores = host, game, scores
        self._session, self._playback, self._board, self._ground = session, playback, board, ground
        self._player, self._coach, self._solver = player, coach, solver
        self._keys = {
            "z": player.undo,
            "backspace": player.undo,
            "y": player.redo,
            "r": player.restart,
            "h": coach.hint,
            "enter": victory.go_on,
            "escape": victory.close,
        }

    @property
    def status(self) -> str:
        player = self._player
        if player.won:
            return word("finished", length=self._scores.now)
        if player.held is not None:
            return word("box_stuck" if player.destinations == set() else "box_held")
        guest = word("guest_position") if self._playback.shows_guest else ""
        if self._coach.dead and not self._solver.found_none:
            return self._coach.warning
        return self._coach.status or self._solver.summary or guest

    @property
    def help(self) -> str:
        if self._game.has_won_this_kind:
            return ""
        how = "how_by_touch" if self._host.is_touched() else "how_by_keys"
        return sentences([word(self._session.kind.rules), word(how)])

    @property
    def track(self) -> Track:
        return self._board

    @property
    def solution(self) -> str:
        return self._solver.solution

    @property
    def path_from_start(self) -> str:
        return self._playback.whole if self._board.on_track else self._board.made

    @property
    def can_undo(self) -> bool:
        return self._player.can_undo

    @property
    def can_redo(self) -> bool:
        return self._player.can_redo

    def scenes(self) -> list[Scene]:
        board, ground = self._board, self._ground.of(hide_outside=self._session.kind.has_boxes)
        player, boxes = board.position
        scene = Scene(self._session.level, ground, [player], boxes)
        scene.show_moves(self.path_from_start, len(board.made))
        scene.held, scene.faults = self._player.held, self._coach.at_fault
        scene.destinations = self._player.destinations or ()
        scene.facing = BY_LETTER[board.made[-1:] or "d"].name
        scene.next_push = self._coach.hinted or scene.next_push
        return [scene]

    def gesture(self, point: Point, touch: bool) -> Gesture:
        if self._player.box_at(point):
            return _BoxDrag(self._player, point)
        return _TapOrSwipe(self._player, point, touch)

    def key(self, key: str, shift: bool) -> bool:
        if key in DIRECTION_KEYS:
            self._player.move(DIRECTION_KEYS[key].letter)
        elif key in self._keys:
            self._keys[key]()
        return key in DIRECTION_KEYS or key in self._keys

    def solve(self) -> None:
        self._coach.drop_hint()
        self._solver.solve()

    def undo(self) -> None:
        self._player.undo()

    def redo(self) -> None:
        self._player.redo()


class _TapOrSwipe(Gesture):
    def __init__(self, player: Player, first: Point, touch: bool) -> None:
        self._player, self._first = player, first
        self.pans_when_zoomed = not touch

    def release(self, point: Point, swipe: str) -> None:
        if swipe:
            self._player.move(swipe)
        else:
            self._player.tap(self._first)


class _BoxDrag(Gesture):
    def __init__(self, player: Player, first: Point) -> None:
        self._player, self._first = player, first

    def release(self, point: Point, swipe: str) -> None:
        if point == self._first:
            self._player.tap(point)
        elif self._player.box_at(self._first):
            self._player.drag_box(self._first, point)
