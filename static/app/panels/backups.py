"""Everything in one file, and back."""

from __future__ import annotations

import json
import re
from collections.abc import Generator
from enum import StrEnum
from typing import NamedTuple

from app.common.host import Texts
from app.common.words import sentences, word
from app.jobs.job import in_slices
from app.state.context import Context
from app.state.library import DRAWINGS
from app.state.trouble import describe_missing
from app.store import schema
from app.store.migration import upgrade
from app.store.records import Changes, read_unreadable
from app.store.schema import Data

KINDS = (
    *("drawing", "collection", "game", "bookmarks", "reverse"),
    *("solutions", "playback", "code", "stars"),
)
_MARK = re.compile(r'"pushpath"\s*:\s*"backup"')
_MARGIN = 4096
"""The mark comes first, or near the end where an editor has sorted the keys."""


def is_backup(content: str | bytes) -> bool:
    head, tail = content[:_MARGIN], content[-_MARGIN:]
    if isinstance(head, bytes) and isinstance(tail, bytes):
        encoding = json.detect_encoding(head)
        head, tail = head.decode(encoding, "replace"), tail.decode(encoding, "replace")
    assert isinstance(head, str) and isinstance(tail, str)
    return head.lstrip("\ufeff \t\r\n").startswith("{") and bool(_MARK.search(head + tail))


class Unusable(StrEnum):
    DAMAGED = "backup_damaged"
    NEWER = "backup_newer"


class BackupContents(NamedTuple):
    items: int
    records: list[tuple[str, Data]]
    unreadable: Texts
    """Damaged, or from a newer release. They are kept as they are."""


class ReadBackup(NamedTuple):
    content: str | bytes

    def run(self) -> Generator[None, None, BackupContents | Unusable]:
        try:
            return (yield from in_slices(self._read()))
        except schema.MALFORMED:
            return Unusable.DAMAGED

    def _read(self) -> Generator[None, None, BackupContents | Unusable]:
        content = self.content
        backup = json.loads(content.lstrip("\ufeff") if isinstance(content, str) else content)
        if backup["format"] > schema.FORMAT:
            return Unusable.NEWER
        items: list[dict[str, Data]] = []
        unreadable: Texts = {}
        for place, text in (backup.get("unreadable") or {}).items():
            key, data = read_unreadable(place, _as_text(text))
            if data:
                items.append({key: data})
            else:
                unreadable[place] = _as_text(text)
            yield None
        for key, data in backup["records"].items():
            if item := _read_item(backup["format"], key, data):
                items.append(item)
            else:
                header = {"format": backup["format"], "tab": "backup", "write": 0, "after": ""}
                # The backup may hold another version under this key, which is kept too.
                place = f"{key}~" if key in unreadable else key
                unreadable[place] = json.dumps(header | {"data": data})
            yield None
        records = [record for item in items for record in item.items()]
        return BackupContents(len(items), records, unreadable)


def _read_item(format: int, key: str, data: Data) -> dict[str, Data]:
    """The records that one item of a backup becomes. None at all if it cannot be read."""
    if format == 1:
        try:
            return upgrade(key, data)
        except schema.MALFORMED:
            return {}
    return {key.replace("~", "-"): data} if schema.is_sound(key, data) else {}


def _as_text(value: object) -> str:
    """To a store, an empty text is no text."""
    return value if value and isinstance(value, str) else json.dumps(value)


class Backups:
    def __init__(self, context: Context) -> None:
        self._host, self._notices = context.host, context.notices
        self._records, self._library = context.records, context.library
        self._slot = context.scope.slot()
        context.tasks.add(self, context.scope)
        self._storing = 0

    @property
    def activity(self) -> str:
        return word("restoring") if self._slot.running or self._storing else ""

    @property
    def suggests_restoring(self) -> bool:
        """Whoever installs the app expects to find in it what they had in Safari."""
        library = self._library
        is_empty = not (library.collections or library.levels(DRAWINGS))
        return is_empty and self._records.is_apart_from_safari and not library.trouble

    @property
    def suggests_backing_up(self) -> bool:
        return self._records.may_be_cleared and not self.suggests_restoring

    def download(self) -> None:
        """Other tabs' work belongs in it too."""
        self._library.refresh(self._write)

    def stop(self) -> None:
        """Only its reading. It is stored in one step."""
        self._slot.cancel()

    def choose_file(self) -> None:
        self._host.choose_file()

    def restore(self, content: str | bytes) -> None:
        self._notices.clear()
        self._slot.start(ReadBackup(content), self._store)

    def _write(self) -> None:
        records = {key: it for kind in KINDS for key, it in self._records.of_kind(kind).items()}
        unreadable = self._library.unreadable
        if missing := describe_missing(self._records):
            if not records and not unreadable:
                self._notices.complain(sentences([word("backup_not_made"), missing]))
                return
            self._notices.complain(sentences([word("backup_incomplete"), missing]))
        backup = {"pushpath": "backup", "format": schema.FORMAT, "records": records}
        content = json.dumps(backup | {"unreadable": unreadable}).encode()
        self._host.download("pushpath-backup.json", content, "application/json")

    def _store(self, contents: BackupContents | Unusable) -> None:
        if isinstance(contents, Unusable):
            self._notices.complain(word(contents))
            return

        def done(stored: bool) -> None:
            self._storing -= 1
            parts = [word("restored" if stored else "restored_for_now", n=contents.items)]
            if contents.unreadable:
                parts.append(word("restored_aside", n=len(contents.unreadable)))
            self._notices.say(sentences(parts))

        def failed(cause: str) -> None:
            self._storing -= 1
            self._notices.complain(word("restore_failed", cause=cause))

        self._storing += 1
        self._records.transact(
            lambda: self._adding(contents.records), done, failed, contents.unreadable
        )

    def _adding(self, records: list[tuple[str, Data]]) -> Changes:
        """Nothing here is replaced."""
        changes: dict[str, Data] = {}

        def lookup(key: str) -> Data | None:
            return changes.get(key) or self._records.get(key)

        for key, data in records:
            held = lookup(key)
            changes |= schema.restore(key, held, data, lookup) if held else {key: data}
        return changes
