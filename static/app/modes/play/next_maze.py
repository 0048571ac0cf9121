"""After a win: another maze of the same shape, slightly harder."""

from __future__ import annotations

from dataclasses import replace

from app.common.words import word
from app.jobs.scope import Scope
from app.state.context import Context
from app.state.library import DRAWINGS
from app.state.made_mazes import friendly_title, new_seed, open_made
from solver.level import Level


class NextMaze:
    def __init__(self, context: Context, scope: Scope) -> None:
        self._context, self._session = context, context.session
        self._slot = scope.slot()
        context.tasks.add(self, scope)

    @property
    def is_offered(self) -> bool:
        """A collection has its own next level. The next drawing would only be an older one."""
        is_in_order = self._session.source.shelf != DRAWINGS and self._context.navigator.has_next
        return not self._session.kind.has_boxes and not is_in_order

    @property
    def is_last(self) -> bool:
        """Whether neither a level nor a maze comes next."""
        return self._context.navigator.is_last and not self.is_offered

    @property
    def activity(self) -> str:
        return word("making_maze") if self._slot.running else ""

    def make(self) -> None:
        from app.jobs.generating import MakeHarder

        level, seed = self._session.level, new_seed()

        def made(harder: Level) -> None:
            shown = replace(harder, shows_blocks=level.shows_blocks)
            open_made(self._context, shown, friendly_title(seed))

        self._slot.start(MakeHarder(level, seed), made)

    def stop(self) -> None:
        self._slot.cancel()
