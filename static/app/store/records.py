"""Stored records: kept in memory, and written so that no tab overwrites another.

One request to the store is under way at a time, so what is read is never older than what this tab
has written. Changes that wait meanwhile go out together.
"""

from __future__ import annotations

import json
import zlib
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from app.common.host import LOST, Failed, Store, Texts

from . import schema
from .schema import Data

LONGEST_JOURNAL_ENTRY = 1_000_000
"""Local storage has about 5 MB, for all tabs together."""
SHORTEST_LOSABLE = 30_000
"""Chromium puts a text of 64 kB in a file of its own, and a character may take two bytes."""
_WORK = "drawing", "collection", "game", "bookmarks", "reverse", "code"
"""The kinds of record that a person has made."""
_ASIDE = "aside/"

Changes = Mapping[str, Data | None]
"""None deletes."""


class Record(NamedTuple):
    text: str
    writer: str
    number: int
    """Counts the writer's writes."""
    after: str
    """The version that the writer had seen."""
    data: Data | None

    @property
    def version(self) -> str:
        return f"{self.writer} {self.number}"


ABSENT = Record("", "", 0, "", None)
_LOST = Record(LOST, "", 0, "", None)


class Records:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._writer = schema.new_id()
        self._writes = 0
        self._stored: dict[str, Record] = {}
        """What the store held when this tab last looked."""
        self._unsaved: dict[str, Record] = {}
        self._refused: dict[str, str] = {}
        """Unsaved keys whose write failed, with the cause. They must not hold up the others."""
        self._unjournaled: set[str] = set()
        """Unsaved work that would be lost if the tab closed now."""
        self._retries = self._busy = self._asked_to_persist = self._was_read = False
        self._requests: deque[Callable[[], None]] = deque()
        self.foreign: Texts = {}
        """Of another format, or damaged. These keys are never written."""
        self.foreign_journal: Texts = {}
        self.lost: Texts = {}
        """The keys whose text the store can no longer read, each with its title if known."""
        self.read_failure = ""
        """Why the store could not be read. Until it has been, records may be missing here."""
        self.revisions: Counter[str] = Counter()
        """By kind: how often its records have changed."""

    @property
    def failure(self) -> str:
        return next(iter(self._refused.values()), "")

    @property
    def may_be_cleared(self) -> bool:
        """Whether there is stored work that the browser has not promised to keep."""
        if self._store.is_persistent():
            return False
        return any(it.data and key.startswith(_WORK) for key, it in self._stored.items())

    @property
    def is_apart_from_safari(self) -> bool:
        return self._store.is_apart_from_safari()

    def get(self, key: str) -> Data | None:
        return (self._unsaved.get(key) or self._stored.get(key, ABSENT)).data

    def of_kind(self, kind: str) -> dict[str, Data]:
        records, prefix = self._stored | self._unsaved, f"{kind}/"
        return {key: it.data for key, it in records.items() if it.data and key.startswith(prefix)}

    def put(self, key: str, data: Data | None) -> None:
        """Takes effect in this tab at once. `failure` tells if the store refuses it."""
        self._want(key, self._record(key, data))
        self._advance()

    def put_all(self, changes: Changes) -> None:
        """For what is safe elsewhere until it is stored, and so needs no journal."""
        for key, data in changes.items():
            self._want(key, self._record(key, data), journal=False)
        self._advance()

    def when_saved(self, keys: Iterable[str], then: Callable[[], None]) -> None:
        """Calls nothing if the store refuses one of them."""
        self._request(lambda: None if self._unsaved.keys() & keys else then())

    def transact(
        self,
        plan: Callable[[], Changes],
        done: Callable[[bool], None],
        failed: Failed,
        unreadable: Texts | None = None,
    ) -> None:
        """Make all of the changes or none. They are planned anew if another tab gets in between.

        `done` is told whether they were stored: with no store at all, they last as the tab does.
        The `unreadable` texts go in with them, untouched.
        """

        def attempt() -> None:
            changes = plan()
            records = {key: self._record(key, data) for key, data in changes.items()}
            included = {key: self._unsaved[key] for key in records.keys() & self._unsaved.keys()}
            foreign = self._find_room(unreadable or {}, changes)

            def answered(written: bool) -> None:
                if not written:
                    self._requests.appendleft(attempt)
                    return
                for key, record in records.items():
                    self._take_committed(key, record, included.get(key))
                self.foreign |= foreign
                done(True)

            def refused(cause: str) -> None:
                if self._was_read:
                    failed(cause)
                else:
                    self.put_all(changes)
                    self.foreign |= foreign
                    done(False)

            self._commit(records, answered, refused, foreign)

        self._request(attempt)

    def refresh(self, then: Callable[[], None], keys: list[str] | None = None) -> None:
        """Take in what other tabs have stored, and what closed ones had not finished storing."""

        def read(texts: Texts) -> None:
            known = [*map(self._place, self._stored), *self.foreign] if keys is None else keys
            for place, text in (dict.fromkeys(known, "") | texts).items():
                self._receive(place, text)
            if keys is None:
                self._was_read = self._retries = True
                self.read_failure = ""
                self._recover(self._store.read_journal())
            then()

        def failed(cause: str) -> None:
            self.read_failure = cause
            then()

        def start() -> None:
            self._busy = True
            self._store.read(keys, self._answer(read), self._answer(failed))

        self._request(start)

    def retry(self) -> None:
        self._retries = True
        self._advance()

    def forget_lost(self) -> None:
        """One that has become readable meanwhile is kept, as with any change from elsewhere."""
        self.put_all({key: None for key in self.lost if key not in self._unsaved})

    def discard_foreign(self, texts: Texts, journal: Texts) -> None:
        """Delete those that have not changed since they were read."""

        def answered(differing: Texts) -> None:
            for place, text in (differing or dict.fromkeys(texts, "")).items():
                self._receive(place, text)
            if differing:
                self.discard_foreign({k: v for k, v in texts.items() if k not in differing}, {})

        def start() -> None:
            self._busy = True
            changes = {place: (text, "") for place, text in texts.items()}
            self._store.commit(changes, self._answer(answered), self._answer(lambda cause: None))

        for name, _ in journal.items() & self._store.read_journal().items():
            self._store.journal(name, "")
        if texts:
            self._request(start)

    def _record(self, key: str, data: Data | None) -> Record:
        if data is None:
            return ABSENT
        self._writes += 1
        after = self._stored.get(key, ABSENT).version
        header = {"format": schema.FORMAT, "tab": self._writer, "write": self._writes}
        text = json.dumps(header | {"after": after, "data": data}, separators=(",", ":"))
        return Record(text, self._writer, self._writes, after, data)

    def _want(self, key: str, record: Record, journal: bool = True) -> None:
        self._unsaved[key] = record
        self.revisions[schema.kind_of(key)] += 1
        if self._refused.pop(key, None):
            self._retries = True
        if journal:
            self._journal(key, record.text)

    def _settle(self, key: str) -> None:
        """The key has nothing left to save."""
        del self._unsaved[key]
        self._refused.pop(key, None)
        self._journal(key, "")

    def _journal(self, key: str, text: str) -> None:
        """While the journal cannot guard some unsaved work, the tab asks before it closes."""
        fits = len(text) <= LONGEST_JOURNAL_ENTRY
        written = self._store.journal(f"{self._writer} {key}", text if fits else "")
        was_held = bool(self._unjournaled)
        if text and key.startswith(_WORK) and not (fits and written):
            self._unjournaled.add(key)
        else:
            self._unjournaled.discard(key)
        if was_held != bool(self._unjournaled):
            self._store.hold_tab(not was_held)

    def _note_stored(self, key: str, record: Record) -> None:
        """The title of a large record is kept apart, to name the record if it is ever lost."""
        before = self._stored.get(key, ABSENT)
        self._stored[key] = record
        if record is _LOST:
            self.lost[key] = self._store.title_of(key)
            return
        self.lost.pop(key, None)
        if record.data and len(record.text) >= SHORTEST_LOSABLE:
            self._store.keep_title(key, schema.title_in(key, record.data))
        elif before is _LOST or len(before.text) >= SHORTEST_LOSABLE:
            self._store.keep_title(key, "")

    def _find_room(self, unreadable: Texts, changes: Changes) -> Texts:
        """Each text gets its own key if that is free, where a later release will look for it."""
        placed = {}
        for key, text in unreadable.items():
            aside = f"{_ASIDE}{zlib.crc32(ascii(text).encode()):08x}/{key}"
            if text in (self.foreign.get(key), self.foreign.get(aside)):
                continue
            is_taken = key in changes or key in self.foreign or key in self._unsaved
            if is_taken or self._stored.get(key, ABSENT).text or key.endswith("~"):
                placed[aside] = text
            else:
                placed[key] = text
        return placed

    def _place(self, key: str) -> str:
        while key in self.foreign:
            key += "~"
        return key

    def _request(self, request: Callable[[], None]) -> None:
        self._requests.append(request)
        self._advance()

    def _answer(self, handle: Callable[..., None]) -> Callable[..., None]:
        def answer(*arguments: object) -> None:
            try:
                handle(*arguments)
            finally:
                self._busy = False
            self._advance()

        return answer

    def _advance(self) -> None:
        while not self._busy:
            if fresh := [key for key in self._unsaved if key not in self._refused]:
                self._save(fresh)
            elif self._retries and self._refused:
                self._retries = False
                self._save(list(self._refused))
            elif self._requests:
                self._requests.popleft()()
            else:
                return

    def _save(self, keys: list[str]) -> None:
        records = {key: self._unsaved[key] for key in keys}

        def answered(written: bool) -> None:
            self._retries = True
            for key, record in records.items() if written else ():
                self._note_stored(key, record)
                if self._unsaved.get(key) is record:
                    self._settle(key)

        def refused(cause: str) -> None:
            self._refused |= {key: cause for key in keys if self._unsaved.get(key) is records[key]}

        self._commit(records, answered, refused)

    def _commit(
        self,
        records: dict[str, Record],
        answered: Callable[[bool], None],
        refused: Failed,
        foreign: Texts | None = None,
    ) -> None:
        def done(differing: Texts) -> None:
            for place, text in differing.items():
                self._receive(place, text)
            answered(not differing)

        if not self._asked_to_persist and any(key.startswith(_WORK) for key in records):
            self._asked_to_persist = True
            self._store.persist()
        changes = {
            self._place(key): (self._stored.get(key, ABSENT).text, record.text)
            for key, record in records.items()
        }
        changes |= {place: ("", text) for place, text in (foreign or {}).items()}
        self._busy = True
        self._store.commit(changes, self._answer(done), self._answer(refused))

    def _take_committed(self, key: str, record: Record, included: Record | None) -> None:
        self._note_stored(key, record)
        self.revisions[schema.kind_of(key)] += 1
        if (mine := self._unsaved.get(key)) is None:
            return
        if mine is included:
            self._settle(key)
        elif mine.data and record.data:  # Changed here while the transaction was under way.
            self._join(key, record.data, mine.data)

    def _receive(self, place: str, text: str) -> None:
        key = place.rstrip("~")
        if text == self.foreign.get(place):
            return
        if self.foreign.pop(place, None) and not text:
            return
        if text == self._stored.get(key, ABSENT).text and place == self._place(key):
            return
        if text == LOST:
            mine = self._stored.get(key, ABSENT)
            self._note_stored(key, _LOST)
            if mine.data and key not in self._unsaved:  # This tab still has it.
                self._want(key, mine)
            return
        if not (held := _parse(key, text)):
            self.foreign[place] = text
            # A newer release wrote over it. This tab's version goes on beside that.
            if (mine := self._stored.pop(key, ABSENT)).data and key not in self._unsaved:
                self._want(key, mine)
            return
        self._note_stored(key, held)
        self.revisions[schema.kind_of(key)] += 1
        if key in self._unsaved:
            self._reconcile(key, self._unsaved[key], held)

    def _reconcile(self, key: str, mine: Record, held: Record) -> None:
        """What another tab changed survives even a deletion here, and the reverse."""
        if held.data is None or mine.after == held.version:
            return
        if mine.data is None or (mine.writer == held.writer and mine.number <= held.number):
            self._settle(key)
        elif mine.writer != held.writer:
            self._join(key, held.data, mine.data)

    def _join(self, key: str, kept: Data, other: Data) -> None:
        for changed, data in schema.join(key, kept, other, self.get).items():
            if data != self._stored.get(changed, ABSENT).data:
                self._want(changed, self._record(changed, data))
            elif changed in self._unsaved:
                self._settle(changed)

    def _recover(self, journal: Texts) -> None:
        """Their records keep their writer, so a tab that is still open knows them for its own."""
        self.foreign_journal = {}
        for name, text in sorted(journal.items()):
            writer, _, key = name.partition(" ")
            if writer == self._writer:
                continue
            if not (record := _parse(key, text)) or record.data is None:
                self.foreign_journal[name] = text
                continue
            if (mine := self._unsaved.get(key)) and mine.data:
                self._join(key, mine.data, record.data)
            else:
                self._want(key, record)
                self._reconcile(key, record, self._stored.get(key, ABSENT))
            self._store.journal(name, "")


def read_unreadable(place: str, text: str) -> tuple[str, Data | None]:
    """The key of a text that was set aside, and its data if this release can read it after all."""
    key = place.split("/", 2)[-1] if place.startswith(_ASIDE) else place
    key = key.rstrip("~")
    return key, (_parse(key, text) or ABSENT).data


def _parse(key: str, text: str) -> Record | None:
    if not text:
        return ABSENT
    try:
        it = json.loads(text)
        known = it["format"] == schema.FORMAT and type(it["write"]) is int and it["tab"]
        if known and schema.is_sound(key, it["data"]):
            return Record(text, it["tab"], it["write"], it["after"], it["data"])
    except schema.MALFORMED:
        pass
    return None
