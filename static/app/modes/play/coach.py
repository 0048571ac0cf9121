"""Help for a player who is stuck: a warning when a position is dead, a way back, and hints."""

from __future__ import annotations

from typing import NamedTuple

from app.common.results import blames_the_reading, is_from_picture
from app.common.scene import push_ahead
from app.common.words import sentences, tell, word
from app.jobs.scope import Scope
from app.jobs.slot import Query
from app.jobs.solving import Diagnose, Diagnosis, FindLastSolvable, FindRoute, Solve, is_small
from app.visit.board import Board
from app.visit.steps import split, spoken
from solver import rules
from solver.level import Level, Square
from solver.rules import Position
from solver.search import Result, Status

from .player import Player

PUSHES_PLANNED = 2000
HINT_SECONDS = 1.5
"""A hint looks for any solution for as long as it takes, but for a better one only so long."""


class Hint(NamedTuple):
    stand: Square
    """Where to walk."""
    pushes: str
    """What to do from there. In a maze, the straight stretch ahead."""


HintPlan = dict[Position, Hint]
"""Each hint, by the position that the push before it left.

The boxes alone would not do: a solution may push a box away and back, only to get past it.
"""


class Coach:
    def __init__(self, board: Board, player: Player, scope: Scope) -> None:
        self._board, self._player, self._level = board, player, board.level
        self._notices, self._choices = board.context.notices, board.context.choices
        self._hint, self._way_back = scope.team(), scope.slot()
        self._plan: HintPlan = {}
        """Hints keep to one solution, or they might circle."""
        self._hinted_at: Position | None = None
        self._proven_dead: str | None = None
        scope.on_change(lambda: board.made, self._take_move)
        self._walk: Query[None, str | None] = scope.query(
            self._finding_walk, quick=is_small(board.level)
        )
        self._diagnosis: Query[None, Diagnosis] = scope.query(self._diagnosing)
        scope.on_change(lambda: self._diagnosis.reply, self._announce)
        board.context.tasks.add(self, scope)

    @property
    def activity(self) -> str:
        if self._hint.running:
            return word("hint_wanted")
        return word("going_back") if self._way_back.running else ""

    @property
    def dead(self) -> bool:
        found = self._diagnosis.reply
        proven = self._proven_dead == self._pushes
        return proven or bool(found and found.is_dead)

    @property
    def warning(self) -> str:
        if is_from_picture(self._level):
            return sentences([word("dead"), word("picture_doubt")])
        return word("dead_as_read" if self._level.doubt else "dead")

    @property
    def at_fault(self) -> list[Square]:
        """Where no rule names a box, the one that was pushed last."""
        found, pushes = self._diagnosis.reply, self._pushes
        if not found or not found.is_dead:
            return []
        if found.at_fault or not pushes:
            return found.at_fault
        level = self._level
        return rules.squares_along(level, level.players[0], pushes + pushes[-1])[-1:]

    @property
    def hinted_moves(self) -> str:
        walk = self._walk.reply
        if walk is None or self._hinted_at is None:
            return ""
        moves = walk + self._plan[self._hinted_at].pushes
        return rules.play(self._level, moves, self._board.position).moves

    @property
    def hinted(self) -> list[Square]:
        if not (moves := self.hinted_moves):
            return []
        draw = push_ahead if self._board.kind.has_boxes else rules.squares_along
        return draw(self._level, self._board.position.player, moves)

    @property
    def status(self) -> str:
        return word("hint", step=spoken(moves)) if (moves := self.hinted_moves) else ""

    def hint(self) -> None:
        board = self._board
        self._notices.clear()
        self._player.put_box_down()
        if board.finished:
            self._player.say_it_is_solved()
        elif self._hint.running:
            self._notices.say(word("be_patient"))
        elif self.hinted_moves:
            self._notices.say(word("hint_again", step=spoken(self.hinted_moves)))
        elif board.on_track:
            self._take_plan(board.playback.moves[board.step :])
        elif board.after_last_push in self._plan:
            self._hinted_at = board.after_last_push
        else:
            self._cancel()
            job = Solve(board.as_level, "pushes", enough_seconds=HINT_SECONDS)
            self._hint.start(job, self._take_result)

    def drop_hint(self) -> None:
        self._hinted_at = None

    def go_back(self) -> None:
        def found(outcome: tuple[int, Status]) -> None:
            step, status = outcome
            self._player.go_back_to(step)
            self._notices.say(word(f"went_back_{status}", n=step))

        if self._way_back.running:
            self._notices.say(word("be_patient"))
        else:
            self._notices.clear()
            self._cancel()
            self._way_back.start(FindLastSolvable(self._level, self._board.made), found)

    def stop(self) -> None:
        self._cancel()
        self._notices.say(word("hint_stopped"))

    @property
    def _pushes(self) -> str:
        """The moves up to the last push. Walking on cannot save or spoil a position."""
        return self._board.made.rstrip("lurd")

    def _cancel(self) -> None:
        self._hint.cancel()
        self._way_back.cancel()

    def _take_move(self) -> None:
        """A hint lasts until the next push. What was being looked for is out of date."""
        self._cancel()
        if self._hinted_at != self._board.after_last_push:
            self._hinted_at = None

    def _finding_walk(self) -> FindRoute | None:
        if self._hinted_at is None:
            return None
        return FindRoute(self._level, self._board.position, self._plan[self._hinted_at].stand)

    def _diagnosing(self) -> Diagnose | None:
        board = self._board
        if not (self._choices.warns and board.kind.has_boxes):
            return None
        is_safe = board.after_last_push in self._plan or board.on_track or board.finished
        return None if is_safe else Diagnose(self._level, board.after_last_push)

    def _announce(self) -> None:
        if (found := self._diagnosis.reply) and found.is_dead:
            squares = self.at_fault
            place = tell(self._level.places(squares)) if squares else ""
            self._notices.announce(word("dead_at" if place else "unsolvable", place=place))

    def _take_result(self, result: Result) -> None:
        kind = self._board.kind
        self._notices.clear()
        if result.solution is not None:
            self._take_plan(result.solution)
        elif blames_the_reading(result):
            self._notices.say(tell(result.coded))
        elif result.status is Status.UNSOLVABLE:
            self._proven_dead = self._pushes if kind.has_boxes else None
            code = kind.no_solution_from_here if self._board.made else kind.no_solution
            self._notices.say(word(code))
        else:
            self._notices.say(word("no_hint"))

    def _take_plan(self, solution: str) -> None:
        board = self._board
        self._plan = _plan(self._level, board.after_last_push, board.position, solution)
        self._hinted_at = board.after_last_push


def _plan(level: Level, after_last_push: Position, position: Position, solution: str) -> HintPlan:
    """The solution starts at `position`. Where it comes to one position twice, the later counts."""
    plan: HintPlan = {}
    for step in split(solution, PUSHES_PLANNED):
        pushes = step.lstrip("lurd")
        position = rules.play(level, step.removesuffix(pushes), position).position
        for made, push in enumerate(pushes):
            plan[after_last_push] = Hint(position.player, pushes[made:])
            position = after_last_push = rules.play(level, push, position).position
        if len(plan) >= PUSHES_PLANNED:
            break
    return plan
