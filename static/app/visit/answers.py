"""Answers that did not just come from Solve: known ones, a link's, and the person's own."""

from __future__ import annotations

from app.jobs.pool import Pool
from app.jobs.slot import Slot
from app.jobs.solving import CheckAnswer
from solver.solving.verdict import Verdict

from ..common.kinds import CODE, WATCH
from ..common.notices import Dialogs, Notices
from ..common.positions import is_legal, solves
from ..common.words import tell, word
from ..state.playback import Playback
from ..state.session import Session
from ..state.solutions import Origin, Solution, Solutions
from .board import Board


class Answers:
    def __init__(
        self,
        pool: Pool,
        notices: Notices,
        dialogs: Dialogs,
        session: Session,
        solutions: Solutions,
        playback: Playback,
        board: Board,
    ) -> None:
        self._notices, self._session, self._solutions = notices, session, solutions
        self._dialogs, self._playback, self._board = dialogs, playback, board
        self._slot = Slot(pool, notices.report)
        self._checked = 0, ""
        self._is_comparing = False
        self.typed, self._typed_in_visit = "", 0

    @property
    def checking(self) -> bool:
        return self._slot.running

    @property
    def activity(self) -> str:
        return word("comparing" if self._is_comparing else "checking") * self.checking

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
        return len(self._known) > bool(self.chosen)

    @property
    def chosen(self) -> str:
        wanted = self._playback.answer
        for number, known in enumerate(self._known if wanted else ()):
            if wanted and (known.origin, known.whole) == (wanted.origin, wanted.whole):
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
        self._dialogs.close()
        self._notices.clear()
        self._checked, self._is_comparing = (self._session.visit, self._session.key), False
        self._slot.start(CheckAnswer(self._session.level, moves), self._judge, self._replay)

    def stop(self) -> None:
        self._slot.cancel()

    def follow(self) -> None:
        if self._checked != (self._session.visit, self._session.key):
            self._slot.cancel()
        if self._typed_in_visit != self._session.visit:
            self._typed_in_visit, self.typed = self._session.visit, ""

    @property
    def _known(self) -> list[Solution]:
        return self._solutions.known(self._session.entry)

    def _label(self, solution: Solution) -> str:
        length = self._session.kind.length_of(solution.whole, solution.cost)
        label = word(f"origin_{solution.origin}", length=length)
        return word("with_base", label=label, n=len(solution.base)) if solution.base else label

    def _show(self, solution: Solution, step: int = 0) -> None:
        """From the level's start, whatever position it was first found for."""
        session = self._session
        if not is_legal(session.level, solution.whole):
            self._notices.complain(word("answer_unfit"))
            return
        if solution.base:
            solution = solution._replace(base="", moves=solution.whole, optimal=None)
        session.mode = session.kind.modes[0] if session.mode in (WATCH, CODE) else session.mode
        self._playback.show(solution, finishes=solves(session.level, solution.moves))
        if step or self._board.made:
            self._board.go(step)

    def _replay(self, verdict: Verdict) -> None:
        if not verdict.solution:
            return
        given = Solution.of(self._session.level, Origin.PASTED, verdict.solution)
        self._is_comparing = verdict.valid
        if verdict.valid:
            self._solutions.add(self._session.key, given)
        self._show(given, 0 if verdict.valid else len(given.moves))

    def _judge(self, verdict: Verdict) -> None:
        say = self._notices.say if verdict.valid else self._notices.complain
        say(word("verdict", verdict=tell(verdict.message).rstrip(".")))
