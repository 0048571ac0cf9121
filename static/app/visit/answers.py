"""Answers that did not just come from Solve: known ones, a link's, and the person's own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.common.positions import is_legal, solves
from app.common.words import tell, word
from app.state.solutions import Origin, Solution
from solver.messages import Message

from .board import GameBoard

if TYPE_CHECKING:
    from solver.solving.verdict import Verdict


class Answers:
    def __init__(self, board: GameBoard) -> None:
        context = board.context
        self._board, self._playback = board, board.playback
        self._notices, self._dialogs = context.notices, context.dialogs
        self._session, self._solutions = context.session, context.solutions
        self._slot = board.scope.slot()
        self._verdict: Verdict | None = None
        self.typed = ""
        context.tasks.add(self, board.scope)

    @property
    def activity(self) -> str:
        if not self._slot.running:
            return ""
        return word("comparing" if self._verdict and self._verdict.valid else "checking")

    @property
    def status(self) -> str:
        """The verdict on the person's own answer, for as long as that is on the board."""
        if not (verdict := self._standing_verdict):
            return ""
        best = next((it for it in self._known if not it.base), None)
        spare = len(verdict.solution) - len(best.moves) if best else 0
        is_open = verdict.valid and verdict.shortest is None and not self._board.level.has_costs
        if is_open and spare > 0:
            return _worded(Message("valid_longer_at_least", n=spare))
        return _worded(verdict.coded)

    @property
    def is_wrong(self) -> bool:
        verdict = self._standing_verdict
        return verdict is not None and not verdict.valid

    @property
    def best_score(self) -> str:
        """The best that the player did not find."""
        own = Origin.PLAYED, Origin.HELPED
        best = next((it for it in self._known if it.origin not in own and not it.base), None)
        return self._label(best) if best else ""

    @property
    def options(self) -> list[tuple[str, str]]:
        known = [(str(number), self._label(it)) for number, it in enumerate(self._known)]
        return [("", word("known_answers", n=len(known))), *known] if known else []

    @property
    def has_choice(self) -> bool:
        """Whether any is known beside the one on show."""
        return len(self._known) > (1 if self.chosen else 0)

    @property
    def chosen(self) -> str:
        if shown := self._playback.answer:
            for number, known in enumerate(self._known):
                if (known.origin, known.whole) == (shown.origin, shown.whole):
                    return str(number)
        return ""

    @chosen.setter
    def chosen(self, number: str) -> None:
        self._dialogs.close()
        if not number:
            self._playback.close()
        elif int(number) < len(known := self._known):
            self._show(known[int(number)])

    @property
    def has_offer(self) -> bool:
        offered = self._playback.offered
        return offered is not None and offered != self._playback.shown

    def show_offered(self) -> None:
        if offered := self._playback.offered:
            self._show(offered, self._playback.linked[1])

    def check(self) -> None:
        if self.typed.strip():
            self.take(self.typed)
        else:
            self._notices.complain(word("no_answer_given"))

    def take(self, moves: str) -> None:
        from app.jobs.solving import CheckAnswer

        self._dialogs.close()
        self._notices.clear()
        self._verdict = None
        self._slot.start(CheckAnswer(self._board.level, moves), self._judge, self._replay)

    def stop(self) -> None:
        self._slot.cancel()

    @property
    def _known(self) -> list[Solution]:
        return self._solutions.known(self._session.entry)

    @property
    def _standing_verdict(self) -> Verdict | None:
        verdict, shown = self._verdict, self._playback.shown
        is_shown = (
            verdict and shown and (shown.origin, shown.moves) == (Origin.PASTED, verdict.solution)
        )
        return verdict if is_shown and self._board.made == self._playback.made else None

    def _label(self, solution: Solution) -> str:
        length = self._board.length_of(solution.whole, solution.cost)
        label = word(f"origin_{solution.origin}", length=length)
        return (
            word("with_base", label=label, n=self._board.steps(len(solution.base)))
            if solution.base
            else label
        )

    def _show(self, solution: Solution, step: int = 0) -> None:
        """From the level's start, whatever position it was first found for."""
        board = self._board
        if not is_legal(board.level, solution.whole):
            self._notices.complain(word("answer_unfit"))
            return
        if solution.base:
            solution = solution._replace(base="", moves=solution.whole, optimal=None)
        if not self._session.mode.shows_answer:
            self._session.switch_mode(board.kind.modes[0])
        if solves(board.level, solution.moves):
            self._playback.show(solution, was_chosen=True)
        else:
            self._playback.show_unfinished(solution)
            step = len(solution.moves)
        if step or board.made:
            board.go(step)

    def _replay(self, verdict: Verdict) -> None:
        self._verdict = verdict
        if verdict.solution:
            given = Solution.of(self._board.level, Origin.PASTED, verdict.solution)
            if verdict.valid:
                self._solutions.add(self._board.key, given)
            self._show(given)

    def _judge(self, verdict: Verdict) -> None:
        self._verdict = verdict
        if not verdict.solution:  # There are no moves for it to stand beside.
            self._notices.complain(_worded(verdict.coded))


def _worded(verdict: Message) -> str:
    return word("verdict", verdict=tell(verdict).rstrip(".。"))
