"""One link for a whole shelf."""

from __future__ import annotations

from app.jobs.job import Failure
from app.jobs.pool import Pool
from app.jobs.slot import Query

from ...common.host import Host
from ...common.notices import Dialogs, Notices
from ...common.words import word
from ...state.library import Library
from ..files import LinkLevels
from ..library.shelf_panel import ShelfPanel
from .sharing import Sharing

DIALOG = "set"


class SetSharing:
    def __init__(
        self,
        host: Host,
        pool: Pool,
        notices: Notices,
        dialogs: Dialogs,
        library: Library,
        shelves: ShelfPanel,
        sharing: Sharing,
    ) -> None:
        self._host, self._notices, self._dialogs = host, notices, dialogs
        self._library, self._shelves, self._sharing = library, shelves, sharing
        self._query: Query[None, str] = Query(pool, self._refuse)
        self.is_refused = False

    @property
    def heading(self) -> str:
        return word("share_heading", title=self._library.title(self._shelves.shelf))

    @property
    def about(self) -> str:
        return word("set_link", n=self._shelves.total) if self.address else ""

    @property
    def address(self) -> str:
        fragment = self._query.reply
        return f"{self._host.page_address()}#{fragment}" if fragment else ""

    def show(self) -> None:
        """For the shelf that the library shows."""
        self.is_refused = False
        self._dialogs.show(DIALOG)

    def show_own(self) -> None:
        """For the shelf of the open level."""
        self._shelves.show()
        self.show()

    def send(self) -> None:
        if self.address:
            self._sharing.send(self.address, self._library.title(self._shelves.shelf))

    def follow(self) -> None:
        job = None
        if self._dialogs.open == DIALOG:
            record = self._library.about(self._shelves.shelf)
            about = {name: record.get(name, "") for name in ("title", "author")}
            job = LinkLevels(self._shelves.levels, about)
        self._query.keep_asking(job)

    def _refuse(self, failure: Failure) -> None:
        self.is_refused = True
        self._notices.report(failure)
