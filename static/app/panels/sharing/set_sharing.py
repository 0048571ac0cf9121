"""One link for a whole shelf."""

from __future__ import annotations

from app.common.words import listed, word
from app.jobs.slot import Query
from app.panels.files import LinkLevels, SetLink
from app.state.context import Context

from .sharing import send_link

MOST_NAMED = 8


class SetSharing:
    """It is built for one opening of its dialog."""

    def __init__(self, context: Context, shelf: str) -> None:
        self._context, self._library, self._shelf = context, context.library, shelf
        self._query: Query[None, SetLink] = context.dialogs.scope.query(self._linking)

    @property
    def heading(self) -> str:
        return word("share_heading", title=self._library.title(self._shelf))

    @property
    def about(self) -> str:
        return word("set_link", n=len(self._library.levels(self._shelf))) if self.address else ""

    @property
    def warning(self) -> str:
        numbers = self._query.reply.unfinished if self._query.reply else []
        if not numbers:
            return ""
        named = [str(number) for number in numbers[:MOST_NAMED]]
        if len(numbers) > MOST_NAMED:
            named.append("…")
        return word("set_unfinished", n=len(numbers), numbers=listed(named))

    @property
    def address(self) -> str:
        found = self._query.reply
        return f"{self._context.host.page_address()}#{found.fragment}" if found else ""

    @property
    def is_refused(self) -> bool:
        return self._query.failure is not None

    def send(self) -> None:
        if self.address:
            send_link(self._context, self.address, self._library.title(self._shelf))

    def _linking(self) -> LinkLevels:
        record = self._library.about(self._shelf)
        about = {name: record.get(name, "") for name in ("title", "author")}
        return LinkLevels(self._library.levels(self._shelf), about)
