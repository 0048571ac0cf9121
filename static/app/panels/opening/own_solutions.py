"""The offer to count the solutions in a file that was just opened as the player's own."""

from __future__ import annotations

from app.common.words import word
from app.state.context import Context
from app.state.progress import claims
from app.store.entries import Entry


class OwnSolutions:
    def __init__(self, context: Context, levels: list[Entry]) -> None:
        self._records, self._notices, self._levels = context.records, context.notices, levels
        self._visit_scope = context.session.visit_scope
        self._count = len(claims(self._records, levels))

    @property
    def offer(self) -> str:
        """It lasts until another level opens. Solutions that would change nothing make none."""
        is_open = self._count and not self._visit_scope.is_closed
        return word("file_has_solutions", n=self._count) if is_open else ""

    def claim(self) -> None:
        self._records.put_all(claims(self._records, self._levels))
        self._notices.say(word("marked_finished", n=self._count))
        self._count = 0
