"""Play. Nothing edits the level here, so the board lasts as long as the mode."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from app.common.scene import LONGEST_LINE, Scene
from app.common.words import sentences, word
from app.modes.ground import Ground
from app.modes.mode import Mode, Track
from app.modes.room_track import RoomTrack
from app.state.made_mazes import keep_if_made
from app.state.progress import has_solved, has_won_a
from app.visit.visit import Visit
from solver.directions import BY_LETTER

from .coach import Coach
from .controls import PlayControls
from .maze_controls import MazeControls
from .motion import Motion
from .next_maze import NextMaze
from .player import Player
from .scores import Scores
from .victory import Victory

if TYPE_CHECKING:
    from .bookmarker import Bookmarker


class PlayMode(Mode):
    layout = "game"
    has_game = True
    may_turn = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._board = board = visit.board
        self.player = Player(board, self._scope)
        self.coach = Coach(board, self.player, visit.viewport, self._scope)
        self.scores = Scores(board)
        self.victory = Victory(board, self.player, self._scope)
        self.controls = PlayControls(self.player, self.coach, self.victory, self._context.choices)
        self.next_maze = NextMaze(self._context, self._scope)
        self._motion = Motion(board, self._scope)
        if not board.kind.has_boxes:
            self.controls = MazeControls(
                visit, self.player, self.next_maze, self.controls, self._motion.skip
            )
            self._scope.on_change(lambda: board.game.made, lambda: keep_if_made(self._context))
            # Turned, a spare line of wall at the bottom would put the posts out of step.
            self.may_turn = board.level.height % 2 == 1 or not visit.walls.can_be_thin
        self._ground = Ground(visit, self._scope)
        self._knows_rules = has_won_a(self._context.records, board.kind)

    @property
    def status(self) -> str:
        player, solver = self.player, self._visit.solver
        if player.won:
            return word("finished", length=self.scores.now)
        if player.held is not None:
            return word("box_stuck" if player.destinations == set() else "box_held")
        if verdict := self._visit.answers.status:
            return self.coach.status or verdict
        if solver.found_none:
            return sentences([solver.summary, self.coach.reason])
        if self.coach.dead:
            return self.coach.warning
        guest = word("guest_position") if self._board.playback.shows_guest else ""
        return self.coach.status or solver.summary or guest

    @property
    def help(self) -> str:
        context, kind = self._context, self._board.kind
        lesson = context.course.lesson(context.session.ref)
        if self._knows_rules or self.solution or has_solved(context.records, self._board.key):
            return lesson
        rules = "rules_thin_walls" if self._visit.walls.are_thin else kind.rules
        how = kind.how_by_touch if context.host.is_touched() else kind.how_by_keys
        return sentences([lesson or word(rules), word(how)])

    @property
    def is_stuck(self) -> bool:
        return super().is_stuck or self.coach.dead

    @property
    def is_won(self) -> bool:
        return self.player.won

    @property
    def shows_victory(self) -> bool:
        return self.victory.visible

    @property
    def shows_my_game(self) -> bool:
        return self._context.choices.shows_my_game

    @cached_property
    def bookmarker(self) -> Bookmarker:
        from .bookmarker import Bookmarker

        return Bookmarker(self._board, self.player)

    @property
    def track(self) -> Track:
        return RoomTrack(self._board) if self._visit.walls.are_thin else self._board

    @property
    def solution(self) -> str:
        return self._visit.solver.solution

    @property
    def whole_solution(self) -> str:
        return self._board.playback.whole if self.solution else ""

    def solve(self) -> None:
        self.coach.drop_hint()
        super().solve()

    def scenes(self) -> list[Scene]:
        board = self._board
        player, boxes = board.position
        scene = Scene(board.level, self._ground.of(board.kind.has_boxes), [player], boxes)
        scene.has_thin_walls = self._visit.walls.are_thin
        if not board.kind.has_boxes:
            scene.show_moves(
                board.playback.whole if board.on_track else board.made, len(board.made)
            )
        if not self.coach.mark(scene) and board.on_track and board.kind.has_boxes:
            scene.show_push(board.playback.moves[board.step : board.step + LONGEST_LINE])
        scene.photo = self._visit.photo if self._context.choices.shows_photo else None
        scene.held, scene.faults = self.player.held, self.coach.at_fault
        scene.destinations = self.player.destinations or ()
        scene.facing = BY_LETTER[board.made[-1:] or "d"].name
        return [scene]

    def animate(self, seconds: float) -> bool:
        self._motion.tick(seconds)
        return self._motion.is_moving

    def animated_scenes(self) -> list[Scene]:
        return [self._motion.applied_to(scene) for scene in self.scenes()]
