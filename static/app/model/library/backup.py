"""Everything in one file, and back."""

from __future__ import annotations

import json
import re
from collections.abc import Generator
from enum import StrEnum
from typing import NamedTuple

from app.jobs.job import in_slices
from app.jobs.pool import Pool
from app.jobs.slot import Slot

from ..host import Host
from ..notices import Notices
from ..words import word
from . import schema
from .library import Library
from .migration import upgrade
from .records import Changes, Records
from .schema import Data

KINDS = "drawing", "collection", "game", "solutions", "playback", "code"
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


class Contents(NamedTuple):
    items: int
    records: list[tuple[str, Data]]


class ReadBackup(NamedTuple):
    content: str | bytes

    def run(self) -> Generator[None, None, Contents | Unusable]:
        try:
            return (yield from in_slices(self._read()))
        except schema.MALFORMED:
            return Unusable.DAMAGED

    def _read(self) -> Generator[None, None, Contents | Unusable]:
        content = self.content
        backup = json.loads(content.lstrip("\ufeff") if isinstance(content, str) else content)
        if backup["format"] > schema.FORMAT:
            return Unusable.NEWER
        records: list[tuple[str, Data]] = []
        for key, data in backup["records"].items():
            if backup["format"] == 1:
                records += upgrade(key, data).items()
            elif schema.kind_of(key) in KINDS and schema.is_sound(key, data):
                records.append((key.replace("~", "-"), data))
            else:
                return Unusable.DAMAGED
            yield None
        return Contents(len(backup["records"]), records)


class Backups:
    def __init__(
        self, host: Host, pool: Pool, notices: Notices, records: Records, library: Library
    ) -> None:
        self._host, self._notices, self._records, self._library = host, notices, records, library
        self._slot = Slot(pool, notices.report)
        self._storing = 0

    @property
    def activity(self) -> str:
        return word("restoring") if self._slot.running or self._storing else ""

    def download(self) -> None:
        """Other tabs' work belongs in it too."""
        self._library.refresh(
            lambda: self._host.download("pushpath-backup.json", self._content(), "application/json")
        )

    def restore(self, content: str | bytes) -> None:
        self._notices.clear()
        self._slot.start(ReadBackup(content), self._store)

    def _content(self) -> bytes:
        records = {key: it for kind in KINDS for key, it in self._records.of_kind(kind).items()}
        backup = {"pushpath": "backup", "format": schema.FORMAT, "records": records}
        return json.dumps(backup | {"unreadable": self._library.unreadable}).encode()

    def _store(self, contents: Contents | Unusable) -> None:
        if isinstance(contents, Unusable):
            self._notices.complain(word(contents))
            return

        def done(stored: bool) -> None:
            self._storing -= 1
            self._notices.say(word("restored" if stored else "restored_for_now", n=contents.items))

        def failed(cause: str) -> None:
            self._storing -= 1
            self._notices.complain(word("restore_failed", cause=cause))

        self._storing += 1
        self._records.transact(lambda: self._adding(contents.records), done, failed)

    def _adding(self, records: list[tuple[str, Data]]) -> Changes:
        """Nothing here is replaced."""
        changes: dict[str, Data] = {}

        def lookup(key: str) -> Data | None:
            return changes.get(key) or self._records.get(key)

        for key, data in records:
            held = lookup(key)
            changes |= schema.join(key, held, data, lookup) if held else {key: data}
        return changes
