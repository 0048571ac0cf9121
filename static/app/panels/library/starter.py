"""The levels that come with the page. They are fetched when they are first needed."""

from __future__ import annotations

from app.jobs.job import Failure
from app.jobs.pool import Pool
from app.jobs.slot import Slot

from ...common.host import Host
from ...common.notices import Dialogs, Notices
from ...common.words import word
from ...state.library import STARTER, Library
from ...state.navigator import Navigator
from ...state.session import Session
from ...state.sets import Sets
from ...store.source import Source
from ..files import Opened, ReadLevels

FILE = "static/levels/starter.sok"


class Starter:
    def __init__(
        self,
        host: Host,
        pool: Pool,
        notices: Notices,
        dialogs: Dialogs,
        library: Library,
        sets: Sets,
        session: Session,
        navigator: Navigator,
    ) -> None:
        self._host, self._notices, self._dialogs = host, notices, dialogs
        self._library, self._sets = library, sets
        self._session, self._navigator = session, navigator
        self._slot = Slot(pool, self._fail)
        self._was_requested = False
        self._wanted_in_visit: int | None = None

    @property
    def activity(self) -> str:
        return word("reading") if self._wanted_in_visit == self._session.visit else ""

    def play(self) -> None:
        self._notices.clear()
        self._wanted_in_visit, self._was_requested = self._session.visit, self._slot.running

    def follow(self) -> None:
        levels, session = self._library.levels(STARTER), self._session
        wanted = self._wanted_in_visit == session.visit
        if levels and wanted:
            self._navigator.open_kept(self._sets.first_unsolved(STARTER))
        source = self._library.source_of(session.ref)
        needed = wanted or source.shelf == STARTER or self._dialogs.open == "library"
        if needed and not levels and not self._was_requested:
            self._was_requested = True
            self._host.fetch(FILE, self._read)

    def _read(self, content: bytes | None) -> None:
        if content:
            self._slot.start(ReadLevels(Source(FILE, content, encoding="utf-8")), self._take)
        else:
            self._wanted_in_visit = None
            self._notices.complain(word("starter_missing"))

    def _take(self, opened: Opened) -> None:
        numbered = enumerate(opened.levels, 1)
        self._library.take_starter(
            [it | {"title": word("starter_title", n=n)} for n, it in numbered]
        )

    def _fail(self, failure: Failure) -> None:
        self._wanted_in_visit = None
        self._notices.report(failure)
