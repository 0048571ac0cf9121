"""The dialog of Pushpath's own levels: the course's packs, and today's two puzzles."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from app.common.mode_names import PLAY
from app.common.words import word
from app.jobs.daily import MakeDaily
from app.state.context import Context
from app.state.course import MOST_STARS
from app.state.shipped import PACKS
from app.store import entries
from solver.level import Kind, Level


class PackRow(NamedTuple):
    shelf: str
    title: str
    progress: str
    stars: str
    solved: int
    total: int


class LevelsDialog:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._slot = context.dialogs.scope.slot()
        context.tasks.add(self, context.dialogs.scope)

    @property
    def packs(self) -> list[PackRow]:
        return [self._row(shelf) for shelf in PACKS]

    @property
    def activity(self) -> str:
        return word("generating") if self._slot.running else ""

    def stop(self) -> None:
        self._slot.cancel()

    def open_daily(self, kind: str) -> None:
        day = self._context.host.today()

        def made(level: Level) -> None:
            titled = replace(level, title=word(f"daily_{kind}", day=day))
            self._context.navigator.open_entry(entries.from_level(titled) | {"day": day}, PLAY)

        self._slot.start(MakeDaily(Kind(kind), day), made)

    def _row(self, shelf: str) -> PackRow:
        context = self._context
        levels, solved = context.library.levels(shelf), context.sets.solved(shelf)
        progress = stars = ""
        if levels:
            progress = word("progress", solved=solved, total=len(levels))
            earned = sum(map(context.course.stars, levels))
            stars = word("stars_of", n=earned, total=MOST_STARS * len(levels))
        return PackRow(shelf, context.library.title(shelf), progress, stars, solved, len(levels))
