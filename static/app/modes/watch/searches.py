"""Where Watch gets its reels from. Each kind of level has its own searches."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from app.common.controls import Controls
from app.common.reels import Reel
from app.common.scene import Scene
from solver.search import Result


class Searches(Protocol):
    controls: Controls
    first_step: int
    """Where a replay begins."""

    @property
    def setting(self) -> str:
        """The chosen searches, as text. A place in a replay belongs to one setting."""

    @property
    def watched(self) -> str:
        """All that a link carries."""

    @property
    def count(self) -> int:
        """How many boards show, even before there are reels."""

    @property
    def reels(self) -> Sequence[Reel]:
        """One for each search. They may still be growing."""

    @property
    def results(self) -> list[Result]:
        """Of the searches, once all have ended."""

    @property
    def length(self) -> int: ...

    @property
    def busy(self) -> bool: ...

    @property
    def status(self) -> str:
        """While there are no results."""

    def scenes(self, step: int) -> list[Scene]: ...

    def commentary(self, step: int) -> list[str]: ...

    def pace(self, step: int) -> float | None:
        """The steps that a replay takes in a second. None for the usual."""

    def run_again(self) -> None: ...

    def stop(self) -> None: ...
