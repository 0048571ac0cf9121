"""Reverse play. The marks on the floor show where the boxes have to get back to."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from app.common.mode_names import PLAY
from app.common.positions import Positions
from app.common.scene import Scene, ground_of
from app.common.words import word
from app.jobs.job import is_small
from app.jobs.slot import Query
from app.modes.mode import Mode
from app.state.line import Line
from app.visit.visit import Visit
from solver.directions import BY_LETTER
from solver.level import GOAL, Level, Square
from solver.rules import Position

from .controls import ReverseControls
from .jobs import FindMeeting
from .puller import ReversePlayer


class ReverseMode(Mode):
    layout = "game"
    space_replays = False
    has_pulls = True
    may_turn = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._board, self._game = visit.board, visit.board.game
        self._positions = Positions(self._board.level)
        self.puller = ReversePlayer(self._board, self._scope)
        self.controls = ReverseControls(self.puller, self.leave)
        self.aims_at_game = False
        """Whether the marks show the forward game's position, in place of the level's start."""
        self._meeting: Query[None, Line | None] = self._scope.query(
            self._finding_meeting, quick=is_small(self._board.level)
        )
        self._kept: Line | None = None
        self._scope.on_update(self._keep_solution)
        self._scope.on_change(lambda: self.puller.position.player, self._reveal_player)

    @property
    def shows_my_game(self) -> bool:
        return True

    @property
    def has_forward_game(self) -> bool:
        return bool(self._game.made.strip("lurd"))

    @property
    def is_won(self) -> bool:
        return self._meeting.reply is not None

    @property
    def status(self) -> str:
        puller = self.puller
        if puller.held is not None:
            return word("box_cannot_be_pulled" if puller.destinations == set() else "box_held")
        if solution := self._meeting.reply:
            length = self._board.kind.length_of(self._board.level, solution.moves, None)
            return word("finished", length=length)
        if not puller.can_pull:
            return word("nothing_to_pull")
        if puller.pulled and puller.position.boxes == self._aim.boxes:
            return "" if self._meeting.running else word("player_cut_off")
        return ""

    @property
    def help(self) -> str:
        if not self.puller.pulled:
            return word("reverse_rules")
        return word("reverse_by_touch" if self._context.host.is_touched() else "reverse_by_keys")

    def leave(self) -> None:
        self._context.session.switch_mode(PLAY)

    def take_solution(self) -> None:
        """It becomes the forward game, where the slider goes through it."""
        if solution := self._meeting.reply:
            self._game.take_up(solution)
            self._board.playback.leave_board()
            self.leave()

    def solve(self) -> None:
        self.leave()
        super().solve()

    def scenes(self) -> list[Scene]:
        level, puller, aim = self._board.level, self.puller, self._aim
        player, boxes = puller.position
        scene = Scene(_with_goals(level, aim.boxes), ground_of(level, True), [player], boxes)
        scene.held, scene.destinations = puller.held, puller.destinations or ()
        last = puller.line.made[-1:] or "d"
        scene.facing = (BY_LETTER[last].opposite if last.isupper() else BY_LETTER[last]).name
        scene.marks = {"start": {aim.player} - boxes - {player}}
        return [scene]

    @property
    def _aim(self) -> Position:
        return self._positions.after(self._game.made if self.aims_at_game else "")

    def _finding_meeting(self) -> FindMeeting | None:
        game, puller = self._game, self.puller
        if not puller.pulled:
            return None
        forward = game.line, *(it.line for it in game.bookmarks.all)
        return FindMeeting(self._board.level, forward, puller.start, puller.pulled)

    def _keep_solution(self) -> None:
        if (solution := self._meeting.reply) and solution != self._kept:
            self._kept = solution
            self._game.win(solution)

    def _reveal_player(self) -> None:
        if (viewport := self._visit.viewport).zoomed:
            point = divmod(self.puller.position.player, self._board.level.width)
            viewport.reveal(viewport.in_view(point))


@lru_cache(maxsize=2)
def _with_goals(level: Level, goals: frozenset[Square]) -> Level:
    cells = bytearray(level.cells)
    for square in level.goals ^ goals:
        cells[square] ^= GOAL
    return replace(level, cells=bytes(cells), solutions=())
