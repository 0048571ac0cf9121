"""The modes by name, and what the owners of state need to know of each."""

from __future__ import annotations

from enum import StrEnum


class ModeName(StrEnum):
    DRAW = "draw"
    PLAY = "play"
    REVERSE = "reverse"
    WATCH = "watch"
    CODE = "code"
    NO_BOARD = "none"
    """Of a tab whose address cannot be read."""

    @property
    def shows_game(self) -> bool:
        """Whether the board shows the player's own moves."""
        return self is PLAY

    @property
    def needs_finished_level(self) -> bool:
        return self in (PLAY, REVERSE)

    @property
    def shows_answer(self) -> bool:
        """Whether it has a place for what Solve finds. The others show searches of their own."""
        return self in (PLAY, DRAW)

    @property
    def is_lesson(self) -> bool:
        """Someone who studies searches goes on with that on any other level of the kind."""
        return self in (WATCH, CODE)

    @property
    def goes_on_to_next_level(self) -> bool:
        return self not in (DRAW, REVERSE)


DRAW, PLAY, REVERSE, WATCH, CODE, NO_BOARD = ModeName
