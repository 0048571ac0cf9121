"""Help for a player who is stuck: a warning when a position is dead, a way back, and hints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.common.results import blames_the_reading, is_from_picture, no_solution
from app.common.scene import Scene
from app.common.viewport import Viewport
from app.common.words import sentences, tell, word
from app.jobs.diagnosing import Diagnose, Diagnosis
from app.jobs.job import is_small
from app.jobs.scope import Scope
from app.jobs.slot import Query
from app.visit.board import GameBoard
from app.visit.steps import push_in_words, spoken
from solver import rules
from solver.level import Square
from solver.rules import Position
from solver.status import Status

from .hints import HINT_SECONDS, Depth, Hint, HintPlan, plan_hints, surprise
from .player import Player

if TYPE_CHECKING:
    from app.jobs.solving import FindRoute
    from solver.search import Result


class Coach:
    def __init__(self, board: GameBoard, player: Player, viewport: Viewport, scope: Scope) -> None:
        self._viewport = viewport
        self._board, self._player, self._level = board, player, board.level
        self._notices, self._choices = board.context.notices, board.context.choices
        self._hint, self._way_back = scope.team(), scope.slot()
        self._plan: HintPlan = {}
        """Hints keep to one solution, or they might circle."""
        self._hinted_at: Position | None = None
        self._depth = Depth.BOX
        self._told_target: Square | None = None
        """Where the box of the last hints is on its way to. That need not be told again."""
        self._proven_dead: str | None = None
        self._given_up_after = ""
        """The pushes after which the search for a hint ended with no verdict."""
        scope.on_change(lambda: board.made, self._take_move)
        self._walk: Query[None, str | None] = scope.query(
            self._finding_walk, quick=is_small(board.level)
        )
        self._diagnosis: Query[None, Diagnosis] = scope.query(self._diagnosing)
        scope.on_change(lambda: self._diagnosis.reply, self._announce)
        scope.on_change(lambda: (self._depth, bool(self.hinted_moves)), self._announce_hint)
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
    def is_in_doubt(self) -> bool:
        """Neither a hint nor a proof came, so an earlier position may be the only way on."""
        return bool(self._pushes) and self._given_up_after == self._pushes and not self.dead

    @property
    def warning(self) -> str:
        is_pictured = is_from_picture(self._level)
        if self._level.doubt and not is_pictured:
            return word("dead_as_read")
        verdict = word("dead" if self._board.made or is_pictured else "unsolvable")
        return sentences([verdict, self.reason, word("picture_doubt") if is_pictured else ""])

    @property
    def reason(self) -> str:
        """Why the position is dead, where a rule knows."""
        found = self._diagnosis.reply
        return (
            word(f"because_{found.cause}", n=len(found.at_fault)) if found and found.cause else ""
        )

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
    def status(self) -> str:
        hint, moves = self._shown, self.hinted_moves
        if not (hint and moves):
            return ""
        push = push_in_words(self._as_shown(moves))
        if not self._board.kind.has_boxes:
            return word("hint_walk", push=push)
        if self._depth is Depth.BOX:
            return word("hint_box")
        remark = surprise(self._level, hint)
        if self._depth is Depth.TARGET:
            return sentences(
                [word("hint_return" if hint.target == hint.box else "hint_target"), remark]
            )
        return sentences([word("hint_push", push=push), remark])

    def mark(self, scene: Scene) -> bool:
        """Draws as much of the hint as has been given. False if there is none."""
        hint, moves = self._shown, self.hinted_moves
        if not (hint and moves):
            return False
        if not self._board.kind.has_boxes:
            scene.next_push = rules.squares_along(self._level, scene.players[0], moves)
        elif self._depth is Depth.WAY:
            scene.show_push(moves)
        else:
            scene.mark_push(hint.box, hint.target if self._depth is Depth.TARGET else None)
        return True

    def hint(self) -> None:
        from app.jobs.solving import Solve

        board = self._board
        self._notices.clear()
        self._player.put_box_down()
        if board.finished:
            self._player.say_it_is_solved()
        elif self._hint.running:
            self._notices.say(word("be_patient"))
        elif self._shown and self._depth is Depth.WAY:
            self._notices.say(sentences([self.status, word("hint_is_whole")]))
        elif self._shown:
            self._give(Depth(self._depth + 1))
        elif board.on_track:
            self._take_plan(board.playback.moves[board.step :])
        elif board.after_last_push in self._plan:
            self._begin_hint()
        else:
            self._cancel()
            job = Solve(board.as_level, "pushes", enough_seconds=HINT_SECONDS)
            self._hint.start(job, self._take_result)

    def drop_hint(self) -> None:
        self._hinted_at = None

    def go_back(self) -> None:
        from app.jobs.solving import FindLastSolvable

        def found(outcome: tuple[int, Status]) -> None:
            step, status = outcome
            if job.needs_solution and status is not Status.SOLVED:
                self._notices.say(word("no_earlier_solution"))
                return
            self._player.go_back_to(step)
            self._notices.say(word(f"went_back_{status}", n=step))

        job = FindLastSolvable(self._level, self._board.made, needs_solution=self.is_in_doubt)
        if self._way_back.running:
            self._notices.say(word("be_patient"))
        else:
            self._notices.clear()
            self._cancel()
            self._way_back.start(job, found)

    def stop(self) -> None:
        if self._hint.running:
            self._given_up_after = self._pushes
        self._cancel()
        self._notices.say(word("hint_stopped"))

    @property
    def _shown(self) -> Hint | None:
        return None if self._hinted_at is None else self._plan[self._hinted_at]

    @property
    def _pushes(self) -> str:
        """The moves up to the last push. Walking on cannot save or spoil a position."""
        return self._board.made.rstrip("lurd")

    def _as_shown(self, moves: str) -> str:
        steps = self._board.steps(len(moves), after=len(self._board.made))
        return self._viewport.moves_in_view(moves[:steps])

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
        from app.jobs.solving import FindRoute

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
            self._notices.say(sentences([no_solution(self._level, self._board.made), self.reason]))
        else:
            self._given_up_after = self._pushes
            self._notices.say(word("no_hint"))

    def _take_plan(self, solution: str) -> None:
        board = self._board
        self._given_up_after = ""
        self._plan = plan_hints(self._level, board.after_last_push, board.position, solution)
        self._begin_hint()

    def _begin_hint(self) -> None:
        self._hinted_at = self._board.after_last_push
        is_known = self._plan[self._hinted_at].target == self._told_target
        self._give(Depth.WAY if is_known or not self._board.kind.has_boxes else Depth.BOX)

    def _give(self, depth: Depth) -> None:
        assert self._shown
        self._depth = depth
        self._told_target = None if depth is Depth.BOX else self._shown.target
        self._board.game.count_hint()

    def _announce_hint(self) -> None:
        """For someone who cannot see the marks."""
        hint, moves = self._shown, self.hinted_moves
        if hint and moves and self._depth is Depth.WAY:
            self._notices.announce(spoken(self._as_shown(moves)))
        elif hint and moves:
            marked = hint.box if self._depth is Depth.BOX else hint.target
            self._notices.announce(tell(self._level.places([marked])))
