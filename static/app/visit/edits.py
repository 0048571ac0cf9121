"""Edits of the open level: one that is under way, and the history of those that are saved."""

from __future__ import annotations

from dataclasses import replace

from app.state.context import Context
from app.state.library import LevelRef
from solver.level import Basis, Level

from .history import History


class Histories(dict[LevelRef, tuple[str, History]]):
    """Of each drawing, with the board that it leads back from. Undo works on coming back."""


class Edits:
    def __init__(self, context: Context) -> None:
        self._session = session = context.session
        self._histories = context.scope.part(Histories)
        board_key, history = self._histories.get(session.ref, ("", History()))
        self.history = history if board_key == session.key else History()
        self._preview: Level | None = None

    @property
    def level(self) -> Level:
        """As it is on show."""
        return self._preview or self._session.level

    @property
    def is_previewing(self) -> bool:
        return self._preview is not None

    def preview(self, level: Level) -> None:
        saved = self._session.level
        if (level.width, level.cells) != (saved.width, saved.cells):
            notes = level.coded_notes if level.coded_notes != saved.coded_notes else ()
            basis = level.basis if notes else Basis()
            level = replace(
                level,
                solutions=(),
                snapshots=(),
                coded_notes=notes,
                line=0,
                doubt=None,
                basis=basis,
            )
        else:
            level = replace(saved, title=level.title, author=level.author)
        self._preview = None if level == saved else level

    def commit(self) -> bool:
        """Make all that was previewed one step of the history. False if nothing changed."""
        if self._preview is None:
            return False
        self.history.record(self._session.level, self._preview)
        self._save()
        return True

    def make(self, level: Level) -> None:
        self.preview(level)
        self.commit()

    def abandon(self) -> None:
        self._preview = None

    def undo(self) -> None:
        if self.history.past:
            self._preview = self.history.undo(self._session.level)
            self._save()

    def redo(self) -> None:
        if self.history.future:
            self._preview = self.history.redo(self._session.level)
            self._save()

    def _save(self) -> None:
        level, self._preview = self._preview, None
        if level:
            self._session.save_edit(level)
            self._histories[self._session.ref] = self._session.key, self.history
