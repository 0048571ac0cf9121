"""Each mode answers the same questions, so that no caller asks which one it is."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from solver.level import Point

from ..common.gesture import Gesture
from ..common.kinds import PLAY
from ..common.notices import Notices
from ..common.reels import Reel
from ..common.scene import Scene
from ..common.words import tell, word
from ..state.session import NO_BOARD, Session

STEPS_PER_SECOND = 7
LONGEST_SECONDS = 40
"""At normal speed, even a very long sequence ends in this time."""


class Track(Protocol):
    """What the bar moves through."""

    @property
    def length(self) -> int: ...

    @property
    def step(self) -> int: ...

    def go(self, step: int) -> None: ...


class Mode:
    """By itself, the mode without a board: nothing shows, and input does nothing."""

    name = NO_BOARD
    edits = False
    space_replays = True

    @property
    def status(self) -> str:
        return ""

    @property
    def title(self) -> str:
        """Of the board on show, if that is not the open level."""
        return ""

    @property
    def help(self) -> str:
        return ""

    @property
    def track(self) -> Track | None:
        return None

    @property
    def solution(self) -> str:
        """The moves for the Solution box."""
        return ""

    @property
    def has_solution_box(self) -> bool:
        return self.edits or bool(self.solution)

    @property
    def path_from_start(self) -> str:
        return ""

    @property
    def captions(self) -> list[str]:
        return []

    @property
    def commentary(self) -> list[str]:
        """A line under each board. `captions` are those that a picture needs."""
        return []

    @property
    def reels(self) -> Sequence[Reel]:
        """What the boards show step by step, if that is not the level's own game or solution."""
        return ()

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def can_redo(self) -> bool:
        return False

    @property
    def watched(self) -> str:
        """The searches on show, as a link carries them."""
        return ""

    @property
    def compares(self) -> bool:
        return False

    @property
    def busy(self) -> bool:
        return False

    def stop(self) -> None:
        pass

    def pace(self, step: int, length: int) -> float:
        """The steps that the bar takes in a second."""
        return max(STEPS_PER_SECOND, length / LONGEST_SECONDS)

    def release_shift(self) -> None:
        pass

    def scenes(self) -> list[Scene]:
        """One, or two when searches are compared."""
        return []

    def gesture(self, point: Point, touch: bool) -> Gesture:
        """What a pointer that goes down here does."""
        return Gesture()

    def key(self, key: str, shift: bool) -> bool:
        """True if it was used."""
        return False

    def solve(self) -> None:
        pass

    def undo(self) -> None:
        pass

    def redo(self) -> None:
        pass


class Modes:
    def __init__(
        self, notices: Notices, session: Session, modes: Mapping[str, Callable[[], Mode]]
    ) -> None:
        """Each mode is given as the way to get it, as some are loaded when first used."""
        self._notices, self._session = notices, session
        self._modes = {NO_BOARD: Mode, **modes}

    @property
    def current(self) -> Mode:
        return self._modes[self._session.mode]()

    @property
    def name(self) -> str:
        return self._session.mode

    @name.setter
    def name(self, name: str) -> None:
        if name == PLAY and (problems := self._session.level.problems):
            told = tell(*(problem.message for problem in problems))
            self._notices.complain(word("not_playable", problems=told))
        else:
            self._session.mode = name
