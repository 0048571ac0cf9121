"""Solve and Stop, and what they found."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

from app.common.results import describe, problems_of
from app.common.words import sentences, word
from app.state.solutions import Origin, Solution
from solver import rules
from solver.messages import readable
from solver.status import Status

from .board import GameBoard

if TYPE_CHECKING:
    from app.jobs.solving import SolveProgress
    from solver.search import Result

LARGEST_COUNTED = 300_000
"""Counting the ties takes many times as long as the search."""


@dataclass
class Request:
    """One press of Solve or Shorten."""

    base: str
    """The moves to the position that is solved."""
    asked_at: str
    """The moves to the position that the board showed then."""
    measure: str
    repeats: bool = False
    """Whether the answer on show was found for the same position."""
    result: Result | None = None
    progress: SolveProgress | None = None
    held_back: Solution | None = None
    """A newer answer, which must not replace one that is being followed."""


class Solver:
    def __init__(self, board: GameBoard) -> None:
        context = board.context
        self._board, self._playback, self._kind = board, board.playback, board.kind
        self._notices, self._solutions = context.notices, context.solutions
        self._session, self._choices = context.session, context.choices
        self._team = board.scope.team()
        self._request: Request | None = None
        board.scope.on_update(self._keep_up)

    @property
    def searching(self) -> bool:
        return self._team.running

    @property
    def activity(self) -> str:
        request = self._request
        if not (request and self.searching):
            return ""
        if not request.progress:
            return word("starting")
        return word(
            "improving" if request.result else "searching", seconds=request.progress.seconds
        )

    @property
    def details(self) -> str:
        """The search's figures, for those who want them."""
        request = self._request
        if not request:
            return ""
        latest = request.progress if self.searching else request.result or request.progress
        if not latest:
            return ""
        parts = [
            word("positions_tried" if self._kind.has_boxes else "squares_tried", n=latest.nodes)
        ]
        if self._bound and not (request.result and request.result.optimal):
            parts.append(word(f"at_least_{request.measure}", n=self._bound))
        return sentences(parts)

    @property
    def solution(self) -> str:
        return self._playback.moves if self._playback.answer else ""

    @property
    def result_from_start(self) -> Result | None:
        return self._request.result if self._request and not self._request.base else None

    @property
    def found_none(self) -> bool:
        return self._failure is not None and self._failure.status is Status.UNSOLVABLE

    @property
    def summary(self) -> str:
        board, answer = self._board, self._playback.answer
        if self._failure and self._request:
            return describe(board.level, self._failure, self._request.base)
        if not answer:
            return ""
        if board.is_played and not board.on_track:
            return (
                "" if self._kind.has_boxes else word("off_track")
            )  # Else the step's card says so.
        summary = self._describe(answer)
        return word("from_move", summary=summary) if answer.base else summary

    @property
    def other_answer(self) -> str:
        """The label of the button that shows the answer that was held back."""
        held = self._request and self._request.held_back
        if not held or held == self._playback.shown:
            return ""
        return word("show_newer", length=self._board.length_of(held.moves, None, len(held.base)))

    @property
    def can_shorten(self) -> bool:
        return bool(self._to_shorten) and self._kind.can_shorten and not self.searching

    @property
    def tie_label(self) -> str:
        result, ties = self._result, self._ties
        if not (result and result.count and ties):
            return ""
        if result.count == 1:
            return word("tie_only")
        code = "tie" if len(ties) == result.count else "tie_capped"
        at = ties.index(self.solution) + 1
        return word(code, at=at, count=readable(result.count), listed=len(ties))

    @property
    def has_ties(self) -> bool:
        return len(self._ties) > 1

    def solve(self) -> None:
        """From the position on the board. Part-way through its own answer, it asks that again."""
        board, answer = self._board, self._playback.answer
        if board.level.problems:
            self._notices.complain(word("not_solvable_yet", problems=problems_of(board.level)))
            return
        request = Request("" if board.finished else board.made, board.made, self._choices.optimize)
        if answer and answer.origin is Origin.SOLVER and board.on_track:
            request.base = answer.base
            request.repeats = board.made != answer.base
        if self._is_working_on(request):
            self._notices.say(word("be_patient"))
        else:
            self._search(request)

    def shorten(self) -> None:
        if self.can_shorten:
            self._search(Request("", self._board.made, self._choices.optimize), self._to_shorten)

    def stop(self) -> None:
        if self.searching:
            self._team.cancel()
            self._notices.say(sentences([word("hint_stopped"), self.summary]))

    def dismiss(self) -> None:
        self._forget()
        self._playback.close()

    def turn_tie(self, direction: str) -> None:
        if (ties := self._ties) and (answer := self._playback.answer):
            tie = ties[(ties.index(answer.moves) + int(direction)) % len(ties)]
            self._show(answer._replace(moves=tie))

    def show_held_back(self) -> None:
        if self._request and self._request.held_back:
            self._show(self._request.held_back)

    def _keep_up(self) -> None:
        """A first answer that is still on its way must be for the position on the board."""
        request, board = self._request, self._board
        if not request:
            return
        if not self._session.mode.shows_answer:
            self._forget()
        elif self.searching and not request.result and board.made != request.asked_at:
            if board.finished and not board.shows_playback:
                self._forget()
            elif not board.on_track:
                self.solve()

    @property
    def _result(self) -> Result | None:
        return self._request.result if self._request else None

    @property
    def _bound(self) -> int:
        """No solution of a Sokoban level is shorter. It rises between one answer and the next."""
        if not (self._request and self._kind.has_boxes):
            return 0
        known = self._request.progress, self._request.result
        return max((it.lower_bound or 0 for it in known if it), default=0)

    @property
    def _failure(self) -> Result | None:
        """A result without a solution, for as long as the board shows what it is about."""
        request, result = self._request, self._result
        if request and result and result.solution is None and self._board.made == request.asked_at:
            return result
        return None

    @property
    def _is_own_answer(self) -> bool:
        """Whether what is on show came from the last search."""
        answer, request, result = self._playback.answer, self._request, self._result
        if not (answer and request and result and answer.base == request.base):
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

    def _is_working_on(self, request: Request) -> bool:
        if not (self._request and self.searching):
            return False
        question = attrgetter("base", "asked_at", "measure")
        return question(self._request) == question(request)

    def _describe(self, answer: Solution) -> str:
        cost = answer.cost and answer.cost - (rules.cost_of(self._board.level, answer.base) or 0)
        length = self._board.length_of(answer.moves, cost, len(answer.base))
        return word(f"proven_{answer.optimal or 'nothing'}", length=length)

    def _search(self, request: Request, shorten: str | None = None) -> None:
        from app.jobs.solving import Solve

        self._notices.clear()
        self._request = request
        level = self._board.level
        if request.base:
            level = rules.level_at(level, rules.play(level, request.base).position)
        if self._kind.has_boxes:
            counts_ties = request.measure == "moves"
            job = Solve(level, request.measure, all_shortest=counts_ties, shorten=shorten)
        else:
            counts_ties = not level.has_costs and len(level.cells) <= LARGEST_COUNTED
            job = Solve(level, all_shortest=counts_ties)
        self._team.start(
            job, partial(self._receive, request), partial(self._take_progress, request)
        )

    def _take_progress(self, request: Request, progress: SolveProgress) -> None:
        request.progress = progress
        if progress.result:
            self._receive(request, progress.result)

    def _receive(self, request: Request, result: Result) -> None:
        is_awaited = request.result is None and not request.repeats
        request.result = result
        if result.solution is None:
            return
        board, playback = self._board, self._playback
        found = Solution.of(board.level, Origin.SOLVER, result.solution, request.base)
        found = found._replace(optimal=result.optimal)
        self._solutions.add(board.key, found)
        has_moved = board.made != request.asked_at or playback.playing
        is_unused = board.made == found.base and not playback.is_in_use
        was_found_before = playback.answer and playback.answer.origin is Origin.SOLVER
        if self._is_own_answer and was_found_before:
            playback.note_proof(result.optimal)
            request.held_back = None
        elif is_unused or (is_awaited and not has_moved):
            self._show(found)
        elif self._improves(found, request.measure):
            request.held_back = found

    def _improves(self, found: Solution, measure: str) -> bool:
        answer = self._playback.answer
        if not answer or answer.base != found.base:
            return True
        return rules.length(found.moves, measure) < rules.length(answer.moves, measure)

    def _show(self, solution: Solution) -> None:
        board = self._board
        is_elsewhere = board.shows_playback or board.made != solution.base
        self._playback.show(solution, on_board=is_elsewhere)
        if self._request:
            self._request.held_back = None

    def _forget(self) -> None:
        self._team.cancel()
        self._request = None
