"""The ways into the dialog that reads a source again, and the line on what a board rests on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.common.mode_names import DRAW
from app.common.words import tell, word
from app.state.context import Context
from app.state.library import LevelRef
from app.store.source import Source
from solver.messages import Message, Value

from .opener import Opener

if TYPE_CHECKING:
    from .chooser import Chooser

DIALOG = "reread"
_BRIEFER = {
    "legend_from_line": "brief_legend",
    "as_row_column": "brief_stated",
    "as_column_row": "brief_stated",
    "assumed_openings": "brief_assumed_ends",
    "assumed_inner_corners": "brief_assumed_ends",
    "assumed_corners": "brief_assumed_ends",
    "assumed_start": "brief_assumed_start",
    "assumed_exit": "brief_assumed_exit",
    "ends_unknown": "brief_no_ends",
}
"""Shorter words for these messages, as a phone has room for one line."""


class Rereader:
    def __init__(self, context: Context, opener: Opener) -> None:
        self._dialogs, self._library = context.dialogs, context.library
        self._session, self._opener = context.session, opener
        context.scope.on_update(self._ask)

    @property
    def chooser(self) -> Chooser:
        """The dialog's own part. `_show` has built it, with its source."""
        return self._chooser_for(Source("", ""), "", 0)

    @property
    def basis(self) -> str:
        """What the open board rests on. An edit takes that away."""
        message = self._session.level.basis.message
        return tell(_briefly(message)) if message else ""

    @property
    def has_own_source(self) -> bool:
        return bool(self._original)

    @property
    def refused_label(self) -> str:
        """For input that was just refused. It is named if the open level has a source too."""
        if not (refused := self._opener.refused):
            return ""
        name = refused.name or word("pasted_text")
        return word("reread_named", name=name) if self._original else word("label_reread")

    def show_own(self) -> None:
        """A board that has no text behind it, such as a picture's, is changed by drawing."""
        ref = self._session.source
        place = self._place_in_file(ref)
        if source := Source.from_data(self._original):
            self._show(source, "" if place is None else ref.shelf, place or 0)
        else:
            self._session.switch_mode(DRAW)

    def show_refused(self) -> None:
        if source := self._opener.refused:
            self._show(source, "", 0)

    def ask_about(self, ref: LevelRef) -> bool:
        """Shows the question, if this level of a collection has one in place of a board."""
        original, place = self._library.about(ref.shelf).get("original"), self._place_in_file(ref)
        entry = self._library.find(ref)
        if place is None or not entry or entry["width"] or not original:
            return False
        asked, source = original.get("asked"), Source.from_data(original)
        if not source or not isinstance(asked, list) or place not in asked:
            return False
        self._show(source, ref.shelf, place)
        return True

    def _ask(self) -> None:
        if source := self._opener.take_question():
            self._show(source, "", 0)

    @property
    def _original(self) -> object:
        session = self._session
        if self._place_in_file(session.source) is None:
            return session.entry.get("original")
        return self._library.about(session.source.shelf)["original"]

    def _place_in_file(self, ref: LevelRef) -> int | None:
        """The collection may have been reordered or added to since."""
        ids = self._library.about(ref.shelf).get("original", {}).get("ids", [])
        return ids.index(ref.id) if ref.id in ids else None

    def _show(self, source: Source, shelf: str, place: int) -> None:
        self._dialogs.close()  # It may be open for another source.
        self._dialogs.show(DIALOG)
        self._chooser_for(source, shelf, place)

    def _chooser_for(self, source: Source, shelf: str, place: int) -> Chooser:
        from .chooser import Chooser

        scope = self._dialogs.scope
        return scope.part(Chooser, scope, self._opener, source, shelf, place)


def _briefly(message: Message) -> Message:
    def brief(value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(map(brief, value))
        return _briefly(value) if isinstance(value, Message) else value

    values = {name: brief(value) for name, value in message.values.items()}
    return Message(_BRIEFER.get(message.code, message.code), **values)
