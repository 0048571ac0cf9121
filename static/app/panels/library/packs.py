"""Fetches the levels that come with the page when they are first needed, and starts the course."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from app.common import words
from app.common.words import word
from app.jobs.job import Failure
from app.jobs.scope import Scope
from app.state.context import Context
from app.state.shipped import FIRST_PACK, PACKS, SHIPPED, STARTER
from app.store.entries import Entry
from app.store.source import Source

if TYPE_CHECKING:
    from app.panels.opening.jobs import Opened


class Packs:
    def __init__(self, context: Context) -> None:
        self._context, self._library, self._session = context, context.library, context.session
        self._requested: set[str] = set()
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
        self._wanted_in = self._session.visit_scope
        self._requested = {shelf for shelf in self._requested if self._library.levels(shelf)}

    def stop(self) -> None:
        self._wanted_in = None

    @property
    def _is_wanted(self) -> bool:
        return self._wanted_in is not None and not self._wanted_in.is_closed

    @property
    def _has_played(self) -> bool:
        return self._context.records.revisions["game"] > 0

    @property
    def _needed(self) -> list[str]:
        session = self._session
        # A link to a numbered level may be a bookmark of one of these.
        may_be_open = session.link and not session.ref.shelf and session.level.title[-1:].isdigit()
        if may_be_open or self._context.dialogs.open in ("library", "levels"):
            return list(SHIPPED)
        if session.source.shelf == STARTER:
            return [STARTER, *PACKS] if self._is_wanted else [STARTER]
        return list(PACKS) if self._is_wanted or session.source.shelf in PACKS else []

    def _keep_up(self) -> None:
        context = self._context
        # A newcomer need not wait for the later packs.
        is_ready = (
            context.course.is_loaded if self._has_played else self._library.levels(FIRST_PACK)
        )
        if self._is_wanted and is_ready:
            context.navigator.open_kept(context.course.place_to_go_on())
        # One at a time, so that the first comes soon.
        lacking = next((it for it in self._needed if not self._library.levels(it)), None)
        if lacking and lacking not in self._requested:
            self._requested.add(lacking)
            context.host.fetch(SHIPPED[lacking], partial(self._read, lacking))

    def _read(self, shelf: str, content: bytes | None) -> None:
        from app.panels.opening.jobs import ReadLevels

        if content:
            job = ReadLevels(Source(SHIPPED[shelf], content, encoding="utf-8"))
            self._context.scope.slot(self._fail).start(job, partial(self._take, shelf))
        elif self._is_wanted or self._context.dialogs.open:
            self.stop()
            self._context.notices.complain(word("starter_missing"))

    def _take(self, shelf: str, opened: Opened) -> None:
        self._library.take_shipped(shelf, [_without_solution(entry) for entry in opened.levels])

    def _retitle(self) -> None:
        for shelf in SHIPPED:
            self._library.take_shipped(shelf, self._library.levels(shelf))
        if entry := self._library.find(self._session.ref):
            self._session.take_details(entry)

    def _fail(self, failure: Failure) -> None:
        self.stop()
        self._context.notices.report(failure)


def _without_solution(entry: Entry) -> Entry:
    """A pack's solutions have the fewest moves. The page needs only that count, for the stars."""
    if "solutions" not in entry:
        return entry
    kept = {name: value for name, value in entry.items() if name != "solutions"}
    return kept | {"fewest": len(entry["solutions"][0])}
