"""One version of the open level, and the position on it: the player's own, or what is on show."""

from __future__ import annotations

from functools import cached_property

from app.common.mode_names import PLAY
from app.common.positions import Positions
from app.state.context import Context
from app.state.game import Game
from app.state.playback import Playback
from solver import rules
from solver.drawing.thin_view import shown_steps
from solver.level import Level
from solver.rules import Position


class GameBoard:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._session = session = context.session
        self.scope = session.board_scope
        self.level, self.key, self.kind = session.level, session.key, session.kind
        self.game = Game(context)
        self.playback = Playback(context)

    @property
    def is_playable(self) -> bool:
        return not self.level.problems and not self._session.trouble

    @property
    def is_played(self) -> bool:
        return self._session.mode.shows_game

    @property
    def shows_playback(self) -> bool:
        return self.playback.on_board and self._can_show_playback

    @property
    def made(self) -> str:
        if self.shows_playback:
            return self.playback.made
        return self.game.made if self.is_played else ""

    @property
    def on_track(self) -> bool:
        """Whether the board stands where the solution on show goes on from."""
        return self.playback.answer is not None and self.made == self.playback.made

    @property
    def position(self) -> Position:
        return self._positions.after(self.made)

    @property
    def after_last_push(self) -> Position:
        """Walking on from there changes nothing that matters. In a maze, every step does."""
        return self._positions.after(self.made.rstrip("lurd"))

    @property
    def finished(self) -> bool:
        return self.is_playable and rules.is_solved(self.level, self.position)

    @property
    def as_level(self) -> Level:
        """The level that starts at this position."""
        return rules.level_at(self.level, self.position) if self.made else self.level

    @property
    def shown_level(self) -> Level:
        """With the choice of walls as it is now, which may have changed since `level`."""
        return self._session.level

    def steps(self, moves: int, after: int = 0) -> int:
        """So many moves as the person counts them: with thin walls, in rooms."""
        return shown_steps(self.shown_level, moves, after)

    def length_of(self, moves: str, cost: int | None, after: int = 0) -> str:
        return self.kind.length_of(self.shown_level, moves, cost, after)

    # The bar moves these.

    @property
    def length(self) -> int:
        return len(self.playback.moves)

    @property
    def step(self) -> int:
        return self.playback.step

    def go(self, step: int) -> None:
        self.playback.go(step)
        if not self._can_show_playback:
            self._session.switch_mode(PLAY)

    @cached_property
    def _positions(self) -> Positions:
        return Positions(self.level)

    @property
    def _can_show_playback(self) -> bool:
        """A path can be walked over a drawing. Boxes that moved there would look like an edit."""
        return self.is_played or (self._session.mode.shows_answer and not self.kind.has_boxes)
