"""The position on the board: the player's own, or the place in what is on show."""

from __future__ import annotations

from solver import rules
from solver.level import Level
from solver.rules import Position

from ..common.kinds import DRAW, PLAY
from ..common.positions import Positions
from ..state.game import Game
from ..state.playback import Playback
from ..state.session import Session


class Board:
    def __init__(self, session: Session, game: Game, playback: Playback) -> None:
        self._session, self._game, self._playback = session, game, playback
        self._positions: Positions | None = None

    @property
    def is_playable(self) -> bool:
        return not self._session.level.problems and not self._session.trouble

    @property
    def is_played(self) -> bool:
        return self._session.mode == PLAY

    @property
    def shows_playback(self) -> bool:
        return self._playback.on_board and self._can_show_playback

    @property
    def made(self) -> str:
        if self.shows_playback:
            return self._playback.made
        return self._game.made if self.is_played else ""

    @property
    def on_track(self) -> bool:
        """Whether the board stands where the solution on show goes on from."""
        return self._playback.answer is not None and self.made == self._playback.made

    @property
    def position(self) -> Position:
        return self._after(self.made)

    @property
    def after_last_push(self) -> Position:
        """Walking on from there changes nothing that matters. In a maze, every step does."""
        return self._after(self.made.rstrip("lurd"))

    @property
    def finished(self) -> bool:
        return self.is_playable and rules.is_solved(self._session.level, self.position)

    @property
    def as_level(self) -> Level:
        """The level that starts at this position."""
        level = self._session.level
        return rules.level_at(level, self.position) if self.made else level

    # The bar moves these.

    @property
    def length(self) -> int:
        return len(self._playback.moves)

    @property
    def step(self) -> int:
        return self._playback.step

    def go(self, step: int) -> None:
        self._playback.go(step)
        if not self._can_show_playback:
            self._session.mode = PLAY

    def _after(self, moves: str) -> Position:
        level = self._session.level
        if not self._positions or self._positions.level is not level:
            self._positions = Positions(level)
        return self._positions.after(moves)

    @property
    def _can_show_playback(self) -> bool:
        """A path can be walked over a drawing. Boxes that moved there would look like an edit."""
        return self.is_played or (self._session.mode == DRAW and not self._session.kind.has_boxes)
