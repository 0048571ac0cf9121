"""An edit of a collection's level is a drawing, until it is saved back."""

from __future__ import annotations

from ...common.notices import Notices
from ...common.words import sentences, word
from ...state.library import Library
from ...state.navigator import Navigator
from ...state.session import Session
from ...store.records import Records


class Drafts:
    def __init__(
        self,
        notices: Notices,
        records: Records,
        library: Library,
        session: Session,
        navigator: Navigator,
    ) -> None:
        self._notices, self._records, self._library = notices, records, library
        self._session, self._navigator = session, navigator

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
        library, session = self._library, self._session
        draft, source = session.ref, session.source

        displaced = word("displaced") * library.displaces_work(draft)

        def done(stored: bool) -> None:
            if library.find(draft) or not library.find(source):
                return
            if session.ref == draft:
                session.ref, session.drew = source, 0.0
            code = "saved_back" if stored else "saved_back_for_now"
            self._notices.say(sentences([word(code, title=library.title(source.shelf)), displaced]))

        def failed(cause: str) -> None:
            self._notices.complain(word("not_saved_back", cause=cause))

        if self.can_save_back:
            self._records.transact(lambda: library.saving_back(draft), done, failed)
