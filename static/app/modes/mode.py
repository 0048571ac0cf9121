"""Each mode answers the same questions, so that no caller asks which one it is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from app.common.controls import Controls
from app.common.reels import Reel
from app.common.scene import Scene
from app.visit.visit import Visit
from solver.level import Level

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

    layout = "empty"
    """How `styles/screen.css` shares the screen out."""
    space_replays = True
    may_turn = False
    """Whether its board may be shown on its side."""
    # Whether it has the parts that a section of `index.html` is bound to.
    has_game = False
    has_pulls = False
    has_form = False
    has_code = False
    has_queues = False
    has_children = False

    def __init__(self, visit: Visit) -> None:
        self._visit, self._context = visit, visit.context
        self._scope = visit.context.session.mode_scope
        self.controls = Controls()

    @property
    def level(self) -> Level:
        """The one on show, which Share and Export take."""
        return self._context.session.level

    @property
    def status(self) -> str:
        return ""

    @property
    def help(self) -> str:
        """For the status line, while it has nothing else to say."""
        return ""

    @property
    def is_stuck(self) -> bool:
        """Whether the board is known to have no solution from here."""
        return self._visit.solver.found_none

    @property
    def is_won(self) -> bool:
        return False

    @property
    def shows_victory(self) -> bool:
        return False

    @property
    def shows_my_game(self) -> bool:
        return False

    @property
    def track(self) -> Track | None:
        return None

    @property
    def solution(self) -> str:
        """The moves for the Solution box."""
        return ""

    @property
    def has_solution_box(self) -> bool:
        return bool(self.solution)

    @property
    def whole_solution(self) -> str:
        """One that the mode knows, from the level's start."""
        return self.solution

    @property
    def reels(self) -> Sequence[Reel]:
        """What the boards show step by step, if that is not the level's own game or solution."""
        return ()

    @property
    def commentary(self) -> list[str]:
        """A line under each board."""
        return []

    @property
    def compares(self) -> bool:
        """Whether it shows two boards."""
        return False

    @property
    def captions(self) -> list[str]:
        """The lines that a saved picture needs."""
        return self.commentary if self.compares else []

    @property
    def watched(self) -> str:
        """The searches on show, as a link carries them."""
        return ""

    @property
    def busy(self) -> bool:
        return False

    def stop(self) -> None:
        pass

    def solve(self) -> None:
        self._visit.solver.solve()

    def pace(self, step: int, length: int) -> float:
        """The steps that the bar takes in a second."""
        return max(STEPS_PER_SECOND, length / LONGEST_SECONDS)

    def scenes(self) -> list[Scene]:
        """One for each board."""
        return []

    def animate(self, seconds: float) -> bool:
        """Lets time pass for `animated_scenes`. True while something is still moving."""
        return False

    def animated_scenes(self) -> list[Scene]:
        return self.scenes()
