"""Which dialog is open."""

from __future__ import annotations

from app.jobs.scope import Scope


class Dialogs:
    def __init__(self, tab_scope: Scope) -> None:
        self._tab_scope = tab_scope
        self.open = ""
        self.scope = tab_scope.child()
        """It lasts until another dialog opens, or this one closes."""

    def show(self, name: str) -> None:
        if name != self.open:
            self.scope.close()
            self.open, self.scope = name, self._tab_scope.child()

    def close(self) -> None:
        self.show("")
