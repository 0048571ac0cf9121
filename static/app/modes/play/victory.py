"""The moment of a win, shown over the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.common.words import sentences, word
from app.jobs.scope import Scope
from app.state.course import MOST_STARS, NEAR_THE_FEWEST, star_marks
from app.state.library import LevelRef
from app.state.shipped import PACKS
from app.state.solutions import Solution
from app.visit.board import GameBoard

from .player import Player
from .scores import Scores

if TYPE_CHECKING:
    from app.jobs.solving import Assess

SECONDS = 5


class Victory:
    def __init__(self, board: GameBoard, player: Player, scope: Scope) -> None:
        context = board.context
        self._board, self._game, self._player = board, board.game, player
        self._session, self._solutions = context.session, context.solutions
        self._navigator = context.navigator
        self._scores = Scores(board)
        self._course = context.course
        self._is_closed = False
        scope.on_change(lambda: player.won, self._take_outcome)
        # Nobody asked, so a failure only leaves the shortest unknown.
        self._query = scope.query(self._assessing, quiet=True)
        self._take_outcome()  # A game that reverse play has finished arrives won.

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

    @property
    def stars(self) -> str:
        """Only the course's levels give them."""
        return star_marks(self._star_count) if "fewest" in self._session.entry else ""

    @property
    def stars_label(self) -> str:
        return word("stars_of", n=self._star_count, total=MOST_STARS) if self.stars else ""

    @property
    def has_next(self) -> bool:
        if self._session.ref.shelf in PACKS:
            return self._next_in_course is not None
        return self._navigator.has_next

    def go_on(self) -> None:
        """In the course, never to a level that is finished."""
        if not self.visible:
            return
        self.close()
        if self._session.ref.shelf not in PACKS:
            self._navigator.turn("1")
        elif ref := self._next_in_course:
            self._navigator.open_kept(ref)

    def _take_outcome(self) -> None:
        self._is_closed = False
        if self._player.won and "fewest" in self._session.entry:
            self._course.award(self._session.entry, self._star_count)

    @property
    def _star_count(self) -> int:
        """One for finishing, one for doing so unaided, and one for being near the fewest moves."""
        line = self._game.line
        if not line.is_own_work or self._board.on_track:  # Those were a solution's moves.
            return 1
        is_near = line.step <= NEAR_THE_FEWEST * self._least
        return [True, line.hints == 0, is_near].count(True)

    @property
    def _next_in_course(self) -> LevelRef | None:
        return self._course.unfinished_after(self._session.ref)

    def _assessing(self) -> Assess | None:
        if not self.visible or self._proven or "fewest" in self._session.entry:
            return None
        from app.jobs.solving import Assess

        return Assess(self._board.level, SECONDS)

    @property
    def _measure(self) -> str:
        return "cost" if self._session.level.has_costs else "moves"

    @property
    def _proven(self) -> Solution | None:
        known = self._solutions.known(self._session.entry)
        return next((it for it in known if it.optimal == self._measure and not it.base), None)

    @property
    def _least(self) -> int:
        if fewest := self._session.entry.get("fewest"):
            return int(fewest)
        if proven := self._proven:
            return self._scores.count(proven.whole)
        found = self._query.reply
        return (found.cost or found.moves or 0) if found and found.optimal == self._measure else 0
