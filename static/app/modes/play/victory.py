"""The moment of a win, shown over the board."""

from __future__ import annotations

from app.common.words import sentences, word
from app.jobs.scope import Scope
from app.jobs.solving import Assess
from app.state.solutions import Solution
from app.visit.board import Board

from .player import Player
from .scores import Scores

SECONDS = 5


class Victory:
    def __init__(self, board: Board, player: Player, scope: Scope) -> None:
        context = board.context
        self._board, self._game, self._player = board, board.game, player
        self._session, self._solutions = context.session, context.solutions
        self._navigator = context.navigator
        self._scores = Scores(board)
        self._is_closed = False
        scope.on_change(lambda: player.won, self._reopen)
        # Nobody asked, so a failure only leaves the shortest unknown.
        self._query = scope.query(self._assessing, quiet=True)

    @property
    def visible(self) -> bool:
        return self._player.won and not self._is_closed

    @property
    def shortest(self) -> str:
        """Only its count, so that there is still something to find."""
        count = self._least
        return word("shortest_is", length=self._scores.worded(count)) if count else ""

    @property
    def hints(self) -> str:
        count = self._game.line.hints
        return word("hints_taken", n=count) if count else ""

    @property
    def praise(self) -> str:
        scores, link = self._scores, self._session.link
        if not self._game.line.is_own_work:
            return word("won_with_help")
        count = scores.count(self._game.made)
        perfect = word("won_perfectly") if count == self._least else ""
        if link and link.to_beat:
            lead = link.to_beat - count
            if not lead and link.time_to_beat and scores.stopwatch.tenths:
                lead = link.time_to_beat - scores.stopwatch.tenths
            code = "challenge_won" if lead > 0 else "challenge_lost" if lead else "challenge_tied"
            return sentences(
                [word(code, length=scores.worded(link.to_beat, link.time_to_beat)), perfect]
            )
        return perfect

    def close(self) -> None:
        self._is_closed = True

    def go_on(self) -> None:
        if self.visible:
            self.close()
            self._navigator.turn("1")

    def _reopen(self) -> None:
        self._is_closed = False

    def _assessing(self) -> Assess | None:
        return Assess(self._board.level, SECONDS) if self.visible and not self._proven else None

    @property
    def _measure(self) -> str:
        return "cost" if self._session.level.has_costs else "moves"

    @property
    def _proven(self) -> Solution | None:
        known = self._solutions.known(self._session.entry)
        return next((it for it in known if it.optimal == self._measure and not it.base), None)

    @property
    def _least(self) -> int:
        if proven := self._proven:
            return self._scores.count(proven.whole)
        found = self._query.reply
        return (found.cost or found.moves or 0) if found and found.optimal == self._measure else 0
