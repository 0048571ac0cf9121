"""The levels that come with the page. They are fetched when they are first needed."""

from __future__ import annotations

from app.common import words
from app.common.words import word
from app.jobs.job import Failure
from app.jobs.scope import Scope
from app.panels.opening.jobs import ReadLevels
from app.state.context import Context
from app.state.library import STARTER
from app.store.entries import Entry
from app.store.source import Source

FILE = "static/levels/starter.sok"


class Starter:
    def __init__(self, context: Context) -> None:
        self._context, self._library, self._session = context, context.library, context.session
        self._slot = context.scope.slot(self._fail)
        self._was_requested = False
        self._wanted_in: Scope | None = None
        """The visit in which Play was pressed, while the levels are on their way."""
        context.scope.on_update(self._keep_up)
        context.scope.on_change(words.language, self._retitle)
        context.tasks.add(self, context.scope)

    @property
    def activity(self) -> str:
        return word("reading") if self._is_wanted else ""

    def play(self) -> None:
        self._context.notices.clear()
        self._wanted_in, self._was_requested = self._session.visit_scope, self._slot.running

    def stop(self) -> None:
        self._wanted_in = None

    @property
    def _is_wanted(self) -> bool:
        return self._wanted_in is not None and not self._wanted_in.is_closed

    @property
    def _is_needed(self) -> bool:
        context, session = self._context, self._session
        # A link to a numbered level may be a bookmark of one of these.
        may_be_open = session.link and not session.ref.shelf and session.level.title[-1:].isdigit()
        is_shown = session.source.shelf == STARTER or context.dialogs.open == "library"
        return bool(self._is_wanted or is_shown or may_be_open)

    def _keep_up(self) -> None:
        context = self._context
        if self._library.levels(STARTER):
            if self._is_wanted:
                context.navigator.open_kept(context.sets.first_unsolved(STARTER))
        elif self._is_needed and not self._was_requested:
            self._was_requested = True
            context.host.fetch(FILE, self._read)

    def _read(self, content: bytes | None) -> None:
        if content:
            job = ReadLevels(Source(FILE, content, encoding="utf-8"))
            self._slot.start(job, lambda opened: self._take(opened.levels))
        elif self._is_wanted or self._context.dialogs.open:
            self.stop()
            self._context.notices.complain(word("starter_missing"))

    def _take(self, levels: list[Entry]) -> None:
        numbered = enumerate(levels, 1)
        self._library.take_starter(
            [entry | {"title": word("starter_title", n=n)} for n, entry in numbered]
        )

    def _retitle(self) -> None:
        self._take(self._library.levels(STARTER))
        if entry := self._library.find(self._session.ref):
            self._session.take_details(entry)

    def _fail(self, failure: Failure) -> None:
        self.stop()
        self._context.notices.report(failure)
