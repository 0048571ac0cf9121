"""Solve and Stop, and what they found."""

from __future__ import annotations

from itertools import permutations
from typing import NamedTuple

from app.jobs.pool import Pool
from app.jobs.solving import Progress, Solve
from app.jobs.team import Team
from solver import rules
from solver.level import Level
from solver.maze.grid import DEFAULT_ORDER
from solver.maze.searches import ALGORITHMS, default_algorithm
from solver.search import Result, Status
from solver.solving.verdict import readable

from ..common.kinds import CODE, KINDS, WATCH
from ..common.notices import Notices
from ..common.words import length_of, sentences, tell, word
from ..state.playback import Playback
from ..state.session import Session
from ..state.solutions import Origin, Solution, Solutions
from .board import Board

LARGEST_COUNTED = 300_000
"""Counting the ties takes many times as long as the search."""


class Question(NamedTuple):
    visit: int
    key: str
    base: str
    choice: tuple[str, str]


class SolvePanel:
    def __init__(
        self,
        pool: Pool,
        notices: Notices,
        session: Session,
        solutions: Solutions,
        playback: Playback,
        board: Board,
    ) -> None:
        self._notices, self._session, self._solutions = notices, session, solutions
        self._playback, self._board = playback, board
        self._team = Team(pool, notices.report)
        self.algorithm = ""
        """Empty for the default."""
        self.order = DEFAULT_ORDER
        self.optimize = "moves"
        self._asked: Question | None = None
        self._asked_at = ""
        """The moves to the position that the board showed then."""
        self._measure = self.optimize
        """What the search that is under way minimises."""
        self._result: Result | None = None
        self._progress: Progress | None = None
        self._held_back: Solution | None = None
        """A newer answer, which must not replace one that is being followed."""

    @property
    def algorithms(self) -> list[tuple[str, str]]:
        return [("", word("best_path")), *((name, word(f"name_{name}")) for name in ALGORITHMS)]

    @property
    def orders(self) -> list[tuple[str, str]]:
        return [(order, order) for order in map("".join, permutations(DEFAULT_ORDER))]

    @property
    def searching(self) -> bool:
        return self._team.running

    @property
    def activity(self) -> str:
        if not self.searching or not self._progress:
            return word("starting") * self.searching
        nodes, seconds = self._progress.nodes, self._progress.seconds
        code = "improving" if self._result else "searching"
        work = word(code, searched=word("positions", n=nodes), seconds=seconds)
        if self._bound and not self._is_own_answer:  # Else it stands beside the answer's length.
            return sentences([word(f"at_least_{self._measure}", n=self._bound), work])
        return work

    @property
    def solution(self) -> str:
        return self._playback.moves if self._playback.answer else ""

    @property
    def result_from_start(self) -> Result | None:
        return self._result if self._asked and not self._asked.base else None

    @property
    def found_none(self) -> bool:
        return bool(self._failure and self._failure.status is Status.UNSOLVABLE)

    @property
    def summary(self) -> str:
        level, answer = self._session.level, self._playback.answer
        if self._failure and self._asked:
            return describe(level, self._failure, self.order, self._asked.base)
        if not answer:
            return ""
        if not self._board.on_track and self._board.is_played:
            return word("off_track")
        if self._is_own_answer and self._result:
            summary = self._describe_own(self._result)
        else:
            cost = answer.cost and answer.cost - (rules.cost_of(level, answer.base) or 0)
            length = self._session.kind.length_of(answer.moves, cost)
            summary = word(f"proven_{answer.optimal or 'nothing'}", length=length)
        return word("from_move", n=len(answer.base), summary=summary) if answer.base else summary

    @property
    def other_answer(self) -> str:
        """The label of the button that shows the answer that was held back."""
        held, kind = self._held_back, self._session.kind
        if not held or held == self._playback.shown:
            return ""
        return word("show_newer", length=kind.length_of(held.moves, None))

    @property
    def can_shorten(self) -> bool:
        return bool(self._to_shorten) and self._session.kind.can_shorten and not self.searching

    @property
    def tie_label(self) -> str:
        result, ties = self._result, self._ties
        if not (result and result.count and ties):
            return ""
        code = "tie_only" if result.count == 1 else "tie" if len(ties) == result.count else ""
        at, count = ties.index(self.solution) + 1, readable(result.count)
        return word(code or "tie_capped", at=at, count=count, listed=len(ties))

    @property
    def has_ties(self) -> bool:
        return len(self._ties) > 1

    def solve(self) -> None:
        board, answer = self._board, self._playback.answer
        if problems := self._session.level.problems:
            told = tell(*(problem.message for problem in problems))
            self._notices.complain(word("not_solvable_yet", problems=told))
            return
        base = "" if board.finished else board.made
        if answer and board.on_track:  # Part of the way through, it asks the same again.
            base = answer.base
        if self._is_searching_from(base):
            self._notices.say(word("be_patient"))
        else:
            self._search(base)

    def shorten(self) -> None:
        if self.can_shorten:
            self._search("", self._to_shorten)

    def stop(self) -> None:
        if self.searching:
            self._team.cancel()
            searched = word("positions", n=self._progress.nodes if self._progress else 0)
            self._notices.say(sentences([word("stopped_after", searched=searched), self.summary]))

    def dismiss(self) -> None:
        self._forget()
        self._playback.close()

    def turn_tie(self, direction: str) -> None:
        if (ties := self._ties) and (answer := self._playback.answer):
            tie = ties[(ties.index(answer.moves) + int(direction)) % len(ties)]
            self._show(answer._replace(moves=tie))

    def show_held_back(self) -> None:
        if self._held_back:
            self._show(self._held_back)

    def follow(self) -> None:
        asked, session, board = self._asked, self._session, self._board
        if not asked:
            return
        if asked[:2] != (session.visit, session.key) or session.mode in (WATCH, CODE):
            self._forget()
        elif asked.choice != self._choice and not session.kind.has_boxes:
            self._playback.close()  # An answer must not stand beside another search's name.
            self._search(asked.base)
        elif self.searching and not self._result and board.made != self._asked_at:
            # The answer would be for a position that the player has left.
            if board.finished and not board.shows_playback:
                self._forget()
            elif not board.on_track:
                self.solve()

    @property
    def _choice(self) -> tuple[str, str]:
        return self.algorithm, self.order

    @property
    def _bound(self) -> int:
        """No solution of a Sokoban level is shorter. It rises between one answer and the next."""
        known = [it.lower_bound or 0 for it in (self._progress, self._result) if it]
        return max(known, default=0) if self._session.kind.has_boxes else 0

    @property
    def _failure(self) -> Result | None:
        result = self._result
        stands = result and result.solution is None and self._board.made == self._asked_at
        return result if stands else None

    @property
    def _is_own_answer(self) -> bool:
        """Whether what is on show came from the last search."""
        answer, result, asked = self._playback.answer, self._result, self._asked
        if not (answer and result and asked and answer.base == asked.base):
            return False
        return answer.moves in (result.solution, *(result.solutions or ()))

    @property
    def _ties(self) -> tuple[str, ...]:
        ties = (self._result.solutions or ()) if self._result and self._is_own_answer else ()
        return ties if self.solution in ties else ()

    @property
    def _to_shorten(self) -> str:
        board, answer = self._board, self._playback.answer
        if board.finished and not board.on_track:
            return board.made
        return answer.whole if answer and answer.origin is not Origin.SOLVER else ""

    def _is_searching_from(self, base: str) -> bool:
        is_same_question = self._asked is not None and self._asked.base == base
        is_same_place = self._asked_at == self._board.made
        is_same_measure = self._measure == self.optimize
        return self.searching and is_same_question and is_same_place and is_same_measure

    def _describe_own(self, result: Result) -> str:
        if result.optimal or result.moves is None or not self._bound:
            return describe(self._session.level, result, self.order)
        code = "above_moves" if self._measure == "moves" else "above_pushes"
        length = word(code, length=length_of(result.moves, result.pushes), n=self._bound)
        return word("proven_nothing", length=length)

    def _search(self, base: str, shorten: str | None = None) -> None:
        session = self._session
        self._forget()
        self._notices.clear()
        self._asked = Question(session.visit, session.key, base, self._choice)
        self._asked_at, self._measure = self._board.made, self.optimize
        level = session.level
        if base:
            level = rules.level_at(level, rules.play(level, base).position)
        self._team.start(self._job(level, shorten), self._receive, self._take_progress)

    def _job(self, level: Level, shorten: str | None) -> Solve:
        if self._session.kind.has_boxes:
            counts = self.optimize == "moves"
            return Solve(level, self.optimize, all_shortest=counts, shorten=shorten)
        is_plain = (self.algorithm or default_algorithm(level)) == "bfs"
        counts = is_plain and len(level.cells) <= LARGEST_COUNTED
        return Solve(level, all_shortest=counts, algorithm=self.algorithm or None, order=self.order)

    def _take_progress(self, progress: Progress) -> None:
        self._progress = progress
        if progress.result:
            self._receive(progress.result)

    def _receive(self, result: Result) -> None:
        assert self._asked
        session, playback, board = self._session, self._playback, self._board
        is_first, self._result = self._result is None, result
        if result.solution is None:
            return
        found = Solution.of(session.level, Origin.SOLVER, result.solution, self._asked.base)
        found = found._replace(optimal=result.optimal)
        self._solutions.add(session.key, found)
        answer = playback.answer
        in_use = playback.playing or 0 < playback.step < len(playback.moves)
        has_strayed = not board.on_track and not is_first
        if answer and self._is_own_answer:
            playing, self._held_back = playback.playing, None
            playback.show(found._replace(moves=answer.moves), playback.step, playback.on_board)
            playback.playing = playing
        elif (board.on_track and in_use) or has_strayed:
            self._held_back = found
        else:
            self._show(found)

    def _show(self, solution: Solution) -> None:
        board = self._board
        elsewhere = board.shows_playback or board.made != solution.base
        self._playback.show(solution, on_board=elsewhere)
        self._held_back = None

    def _forget(self) -> None:
        self._team.cancel()
        self._asked = self._result = self._progress = self._held_back = None


def is_from_picture(level: Level) -> bool:
    return level.doubt is not None and level.doubt.has("picture_doubt")


def blames_the_reading(result: Result) -> bool:
    """Whether a board without a solution may have one if it is read another way."""
    return any(map(result.message.has, ("other_legend", "swapped_walls", "solvable_swapped")))


def describe(level: Level, result: Result, order: str, base: str = "") -> str:
    kind = KINDS[level.kind]
    work = word("maze_work", n=result.nodes) if result.nodes and not kind.has_boxes else ""
    if blames_the_reading(result):
        return tell(result.message)
    if result.status is Status.UNSOLVABLE:
        verdict = word(kind.no_solution_from_here if base else kind.no_solution)
        doubts = [word("picture_doubt"), word("picture_dead")] * is_from_picture(level)
        return sentences([verdict, work, *doubts])
    if result.moves is None:
        return tell(result.message)
    length = length_of(result.moves, result.pushes, result.cost)
    ignores_costs = result.cost is not None and result.optimal != "cost"
    return sentences(
        [
            word(f"proven_{result.optimal or 'nothing'}", length=length),
            work,
            word("search_ignores_costs") * ignores_costs,
            word("own_order", order=order) if work and order != DEFAULT_ORDER else "",
        ]
    )
