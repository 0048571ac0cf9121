"""An edit of a collection's level is a drawing, until it is saved back."""

from __future__ import annotations

from app.common.words import sentences, word
from app.state.context import Context
from app.state.library import LevelRef


class Drafts:
    def __init__(self, context: Context) -> None:
        self._notices, self._records = context.notices, context.records
        self._library, self._session = context.library, context.session
        self._navigator = context.navigator

    @property
    def exists(self) -> bool:
        """Whether the open level has an edit elsewhere."""
        return self._library.draft_of(self._session.ref) is not None

    def open(self) -> None:
        if draft := self._library.draft_of(self._session.ref):
            self._navigator.open_kept(draft)

    @property
    def can_save_back(self) -> bool:
        return self._library.can_save_back(self._session.ref)

    def save_back(self) -> None:
        if self.can_save_back:
            self._save(self._session.ref)

    def unsaved_in(self, shelf: str) -> str:
        """What to say before a shelf is shared or exported."""
        count = len(self._library.unsaved_edits(shelf))
        return word("unsaved_edits", n=count) if count else ""

    def save_all_into(self, shelf: str) -> None:
        for draft in self._library.unsaved_edits(shelf):
            self._save(draft)

    def _save(self, draft: LevelRef) -> None:
        library, source = self._library, self._library.source_of(draft)
        displaced = word("displaced") if library.displaces_work(draft) else ""

        def done(stored: bool) -> None:
            if library.find(draft) or not library.find(source):
                return
            if self._session.ref == draft:
                self._session.take_place(source)
            code = "saved_back" if stored else "saved_back_for_now"
            self._notices.say(sentences([word(code, title=library.title(source.shelf)), displaced]))

        def failed(cause: str) -> None:
            self._notices.complain(word("not_saved_back", cause=cause))

        self._records.transact(lambda: library.saving_back(draft), done, failed)
