"""The moment of a win, shown over the board."""

from __future__ import annotations

from app.jobs.pool import Pool
from app.jobs.slot import Query
from app.jobs.solving import Assess
from solver.search import Result

from ...common.words import sentences, word
from ...state.game import Game
from ...state.navigator import Navigator
from ...state.session import Session
from ...state.solutions import Solution, Solutions
from .player import Player
from .scores import Scores

SECONDS = 5


class Victory:
    def __init__(
        self,
        pool: Pool,
        session: Session,
        navigator: Navigator,
        game: Game,
        solutions: Solutions,
        player: Player,
        scores: Scores,
    ) -> None:
        self._session, self._game, self._solutions = session, game, solutions
        self._navigator, self._player, self._scores = navigator, player, scores
        # Nobody asked, so a failure only leaves the shortest unknown.
        self._query: Query[Result, Result] = Query(pool, lambda failure: None)
        self._closed_in_visit: int | None = None

    @property
    def visible(self) -> bool:
        return self._player.won and self._closed_in_visit != self._session.visit

    @property
    def shortest(self) -> str:
        """Only its count, so that there is still something to find."""
        count = self._least
        return word("shortest_is", length=self._scores.worded(count)) if count else ""

    @property
    def praise(self) -> str:
        scores, link = self._scores, self._session.link
        if not self._game.line.is_own_work:
            return word("won_with_help")
        count = scores.count(self._game.made)
        perfect = word("won_perfectly") if count == self._least else ""
        if link and link.to_beat:
            lead = link.to_beat - count
            code = "challenge_won" if lead > 0 else "challenge_lost" if lead else "challenge_tied"
            return sentences([word(code, length=scores.worded(link.to_beat)), perfect])
        return perfect

    def close(self) -> None:
        self._closed_in_visit = self._session.visit

    def go_on(self) -> None:
        if self.visible:
            self.close()
            self._navigator.turn("1")

    def follow(self) -> None:
        if not self._player.won:
            self._closed_in_visit = None
        level, is_wanted = self._session.level, self.visible and not self._proven
        self._query.ask(self._session.key if is_wanted else None, lambda: Assess(level, SECONDS))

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
