"""Help for a player who is stuck: a warning when a position is dead, a way back, and hints."""

from __future__ import annotations

from typing import NamedTuple

from app.jobs.pool import Pool
from app.jobs.slot import Query, Slot
from app.jobs.solving import Diagnose, Diagnosis, FindLastSolvable, FindRoute, Solve, is_small
from app.jobs.team import Team
from solver import rules
from solver.level import Level, Square
from solver.rules import Position
from solver.search import Result, Status

from ...common.notices import Notices
from ...common.scene import push_ahead
from ...common.words import sentences, tell, word
from ...state.playback import Playback
from ...state.session import Session
from ...visit.board import Board
from ...visit.solver import blames_the_reading, is_from_picture
from ...visit.steps import split, spoken
from .player import Player

PUSHES_PLANNED = 2000
HINT_SECONDS = 1.5
"""A hint looks for any solution for as long as it takes, but for a better one only so long."""


class Hint(NamedTuple):
    stand: Square
    """Where to walk."""
    pushes: str
    """What to do from there. In a maze, the straight stretch ahead."""


Plan = dict[Position, Hint]
"""Each hint, by the position that the push before it left.

The boxes alone would not do: a solution may push a box away and back, only to get past it.
"""


class Coach:
    def __init__(
        self,
        pool: Pool,
        notices: Notices,
        session: Session,
        playback: Playback,
        board: Board,
        player: Player,
    ) -> None:
        self._notices, self._session, self._playback = notices, session, playback
        self._board, self._player = board, player
        self._diagnosis: Query[None, Diagnosis] = Query(pool, notices.report)
        self._walk: Query[None, str | None] = Query(pool, notices.report)
        self._hint, self._way_back = Team(pool, notices.report), Slot(pool, notices.report)
        self.warns = True
        self._plan: Plan = {}
        """Hints keep to one solution, or they might circle."""
        self._hinted_at: Position | None = None
        self._proven_dead: str | None = None
        self._announced: Diagnosis | None = None
        self._seen = 0, "", "", ""

    @property
    def busy(self) -> bool:
        return self._hint.running or self._way_back.running

    @property
    def activity(self) -> str:
        return word("hint_wanted" if self._hint.running else "going_back") if self.busy else ""

    @property
    def dead(self) -> bool:
        found = self._diagnosis.reply
        proven = self._board.is_played and self._proven_dead == self._pushes
        return proven or bool(found and found.is_dead)

    @property
    def warning(self) -> str:
        if is_from_picture(self._session.level):
            return sentences([word("dead"), word("picture_doubt")])
        return word("dead_as_read" if self._session.level.doubt else "dead")

    @property
    def at_fault(self) -> list[Square]:
        """Where no rule names a box, the one that was pushed last."""
        found, pushes = self._diagnosis.reply, self._pushes
        if not found or not found.is_dead:
            return []
        if found.at_fault or not pushes:
            return found.at_fault
        level = self._session.level
        return rules.squares_along(level, level.players[0], pushes + pushes[-1])[-1:]

    @property
    def hinted_moves(self) -> str:
        walk = self._walk.reply
        if walk is None or self._hinted_at is None:
            return ""
        moves = walk + self._plan[self._hinted_at].pushes
        return rules.play(self._session.level, moves, self._board.position).moves

    @property
    def hinted(self) -> list[Square]:
        if not (moves := self.hinted_moves):
            return []
        draw = push_ahead if self._session.kind.has_boxes else rules.squares_along
        return draw(self._session.level, self._board.position.player, moves)

    @property
    def status(self) -> str:
        return word("hint", step=spoken(moves)) if (moves := self.hinted_moves) else ""

    def hint(self) -> None:
        board = self._board
        if not board.is_played:
            return
        self._notices.clear()
        self._player.put_box_down()
        if board.finished:
            self._player.say_it_is_solved()
        elif self._hint.running:
            self._notices.say(word("be_patient"))
        elif self.hinted_moves:
            self._notices.say(word("hint_again", step=spoken(self.hinted_moves)))
        elif board.on_track:
            self._take_plan(self._playback.moves[board.step :])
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
        elif self._board.is_played:
            self._notices.clear()
            self._cancel()
            self._way_back.start(FindLastSolvable(self._session.level, self._board.made), found)

    def stop(self) -> None:
        if self.busy:
            self._cancel()
            self._notices.say(word("hint_stopped"))

    def follow(self) -> None:
        session, board = self._session, self._board
        seen = session.visit, session.key, session.mode, board.made
        if seen[:2] != self._seen[:2]:
            self._plan, self._hinted_at, self._proven_dead = {}, None, None
        if seen != self._seen:
            self._seen = seen
            self._cancel()
        stage = board.after_last_push if self._plan and board.is_played else None
        if self._hinted_at != stage:
            self._hinted_at = None
        self._find_walk(session.level)
        doubtful = board.is_played and self.warns and session.kind.has_boxes
        doubtful = doubtful and not (stage in self._plan or board.on_track or board.finished)
        question = (session.key, self._pushes) if doubtful else None
        self._diagnosis.ask(question, lambda: Diagnose(board.as_level))
        self._announce()

    @property
    def _pushes(self) -> str:
        """The moves up to the last push. Walking on cannot save or spoil a position."""
        return self._board.made.rstrip("lurd")

    def _cancel(self) -> None:
        self._hint.cancel()
        self._way_back.cancel()

    def _find_walk(self, level: Level) -> None:
        if self._hinted_at is None:
            self._walk.forget()
            return
        position, stand = self._board.position, self._plan[self._hinted_at].stand
        self._walk.keep_asking(FindRoute(level, position, stand), is_small(level))

    def _announce(self) -> None:
        found = self._diagnosis.reply
        if found is not self._announced and found and found.is_dead:
            squares = self.at_fault
            place = tell(self._session.level.places(squares)) if squares else ""
            self._notices.announcement = word("dead_at" if place else "unsolvable", place=place)
        self._announced = found

    def _take_result(self, result: Result) -> None:
        kind = self._session.kind
        self._notices.clear()
        if result.solution is not None:
            self._take_plan(result.solution)
        elif blames_the_reading(result):
            self._notices.say(tell(result.message))
        elif result.status is Status.UNSOLVABLE:
            self._proven_dead = self._pushes if kind.has_boxes else None
            code = kind.no_solution_from_here if self._board.made else kind.no_solution
            self._notices.say(word(code))
        else:
            self._notices.say(word("no_hint"))

    def _take_plan(self, solution: str) -> None:
        board = self._board
        self._plan = _plan(self._session.level, board.after_last_push, board.position, solution)
        self._hinted_at = board.after_last_push


def _plan(level: Level, after_last_push: Position, position: Position, solution: str) -> Plan:
    """The solution starts at `position`. Where it comes to one position twice, the later counts."""
    plan: Plan = {}
    for step in split(solution, PUSHES_PLANNED):
        pushes = step.lstrip("lurd")
        position = rules.play(level, step.removesuffix(pushes), position).position
        for made, push in enumerate(pushes):
            plan[after_last_push] = Hint(position.player, pushes[made:])
            position = after_last_push = rules.play(level, push, position).position
        if len(plan) >= PUSHES_PLANNED:
            break
    return plan
