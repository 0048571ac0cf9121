"""Owns drawings, collections, and what was last open."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple

from app.common.words import word
from app.store import schema
from app.store.entries import Entry, without_id
from app.store.migration import migrate
from app.store.records import Changes, Records
from app.store.schema import LAST_OPEN, Data

from .shipped import SHIPPED, shipped_title, titled
from .trouble import describe_trouble

DRAWINGS = "drawings"


class LevelRef(NamedTuple):
    """Names a level in the library, wherever on its shelf it stands. Empty for any other level."""

    shelf: str = ""
    id: str = ""

    @property
    def drawing_key(self) -> str:
        return f"drawing/{self.id}" if self.shelf == DRAWINGS else ""


class Shelf:
    """A list of levels, each with an id: the drawings, a shipped pack, or one collection."""

    def __init__(self, levels: list[Entry]) -> None:
        self.levels = levels
        self.numbers = {entry["id"]: number for number, entry in enumerate(levels)}
        self.boards = {entry["key"] for entry in levels}


class Library:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._shipped: dict[str, list[Entry]] = {}
        self._migrated: set[str] = set()
        self._shelves: dict[str, Shelf] = {}
        self._drawings_revision = self._collections_revision = -1
        self._drafts: dict[LevelRef, LevelRef] = {}
        self._collections: list[str] = []

    def refresh(self, then: Callable[[], None] = lambda: None) -> None:
        def read() -> None:
            self._migrated = migrate(self._records)
            then()

        self._records.refresh(read)

    @property
    def unreadable(self) -> dict[str, str]:
        return {k: text for k, text in self._records.foreign.items() if k not in self._migrated}

    @property
    def trouble(self) -> str:
        return describe_trouble(self._records, len(self.unreadable))

    @property
    def last_open(self) -> str:
        return str((self._records.get(LAST_OPEN) or {}).get("state", ""))

    def note_last_open(self, state: str) -> None:
        if state != self.last_open:
            self._records.put(LAST_OPEN, {"state": state})

    @property
    def collections(self) -> list[str]:
        """Newest first."""
        if self._collections_revision != (revision := self._records.revisions["collection"]):
            self._collections_revision = revision
            self._collections = list(self._newest_first("collection"))
        return self._collections

    def shelf(self, name: str) -> Shelf:
        if name == DRAWINGS:
            self._index_drawings()
            return self._shelves[name]
        levels = self._shipped.get(name) or self.about(name).get("levels", [])
        if name not in self._shelves or self._shelves[name].levels is not levels:
            self._shelves[name] = Shelf(levels)
        return self._shelves[name]

    def levels(self, shelf: str) -> list[Entry]:
        return self.shelf(shelf).levels

    def about(self, shelf: str) -> Data:
        """A collection's record. Empty for any other shelf."""
        return self._records.get(shelf) or {}

    def title(self, shelf: str) -> str:
        if shelf == DRAWINGS:
            return word("shelf_drawings")
        if shelf in SHIPPED:
            return shipped_title(shelf)
        return self.about(shelf).get("title") or word("untitled_collection")

    def find(self, ref: LevelRef) -> Entry | None:
        if ref.drawing_key:
            return self.drawing(ref).get("level")
        shelf = self.shelf(ref.shelf)
        return shelf.levels[shelf.numbers[ref.id]] if ref.id in shelf.numbers else None

    def place_of(self, entry: Entry) -> LevelRef | None:
        """Where a collection has this board under this title, or a shipped pack under any."""
        for name in [*self.collections, *SHIPPED]:
            shelf = self.shelf(name)
            if entry["key"] not in shelf.boards:
                continue
            for kept in shelf.levels:
                has_title = name in SHIPPED or kept.get("title") == entry.get("title")
                if kept["key"] == entry["key"] and has_title:
                    return LevelRef(name, kept["id"])
        return None

    def drawing(self, ref: LevelRef) -> Data:
        return self._records.get(ref.drawing_key) or {}

    def source_of(self, ref: LevelRef) -> LevelRef:
        """The level that a drawing was made from. Any other level is its own."""
        return LevelRef(*self.drawing(ref).get("source", ())) if ref.drawing_key else ref

    def draft_of(self, ref: LevelRef) -> LevelRef | None:
        """The newest drawing that was made from this level."""
        self._index_drawings()
        return self._drafts.get(ref)

    def unsaved_edits(self, shelf: str) -> list[LevelRef]:
        """The newest drafts of a collection's levels, where those are other boards now."""
        self._index_drawings()
        return [
            draft
            for source, draft in self._drafts.items()
            if source.shelf == shelf and self.can_save_back(draft) and self._differs(draft, source)
        ]

    def _differs(self, one: LevelRef, other: LevelRef) -> bool:
        return (self.find(one) or {}).get("key") != (self.find(other) or {}).get("key")

    def take_shipped(self, shelf: str, levels: list[Entry]) -> None:
        self._shipped[shelf] = titled(shelf, levels)

    def save_drawing(self, ref: LevelRef, entry: Entry, tab: str) -> LevelRef:
        """An edit of anything but a drawing makes a new one, which knows where it came from."""
        record = self.drawing(ref)
        if not record:
            record = {"created": time.time()}
            if source := self.find(ref):
                record |= _made_from(ref, source)
            ref = LevelRef(DRAWINGS, schema.new_id())
        self._records.put(ref.drawing_key, _edited(record, level=entry, **_by(tab)))
        return ref

    def keep_copy(self, ref: LevelRef, entry: Entry, tab: str) -> LevelRef:
        """Keep this tab's version of a drawing beside another tab's."""
        record = _edited(self.drawing(ref), level=entry, **_by(tab))
        key = schema.key_for_copy(ref.drawing_key, record, self._records.get)
        if not self._records.get(key):
            self._records.put(key, record)
        return LevelRef(DRAWINGS, schema.id_of(key))

    def add_collection(self, collection: Data) -> str:
        key = f"collection/{schema.new_id()}"
        self._records.put(key, collection | {"created": time.time()})
        return key

    def collection_with(self, levels: list[Entry]) -> str | None:
        return next((key for key in self.collections if self.levels(key) == levels), None)

    def change_collection(self, key: str, **changes: object) -> None:
        if record := self.about(key):
            self._records.put(key, _edited(record, **changes))

    def add_level(self, shelf: str, entry: Entry, number: int | None = None) -> LevelRef:
        levels = self.levels(shelf).copy()
        if entry.get("id") in (None, *self.shelf(shelf).numbers):
            entry = entry | {"id": schema.new_id()}
        levels.insert(len(levels) if number is None else number, entry)
        self.change_collection(shelf, levels=levels)
        return LevelRef(shelf, entry["id"])

    def make_draft_of(self, drawing: LevelRef, source: LevelRef) -> None:
        """From now on, edits of the drawing can be saved into that level."""
        if (record := self.drawing(drawing)) and (entry := self.find(source)):
            self._records.put(drawing.drawing_key, _edited(record, **_made_from(source, entry)))

    def move_level(self, ref: LevelRef, by: int) -> None:
        shelf = self.shelf(ref.shelf)
        number, levels = shelf.numbers.get(ref.id), shelf.levels.copy()
        if number is not None and 0 <= number + by < len(levels):
            levels.insert(number + by, levels.pop(number))
            self.change_collection(ref.shelf, levels=levels)

    def rename_level(self, ref: LevelRef, title: str) -> None:
        if (self.find(ref) or {}).get("title", "") != title:
            self.amend_level(ref, title=title)

    def amend_level(self, ref: LevelRef, **details: object) -> None:
        """Changes what is no part of its board."""
        if not (entry := self.find(ref)):
            return
        entry = entry | details
        if ref.drawing_key:
            self._records.put(ref.drawing_key, _edited(self.drawing(ref), level=entry))
        else:
            self.change_collection(ref.shelf, levels=self._replacing(ref, entry))

    def remove_level(self, ref: LevelRef) -> None:
        levels = [entry for entry in self.levels(ref.shelf) if entry["id"] != ref.id]
        self.change_collection(ref.shelf, levels=levels)

    def remove_record(self, key: str) -> None:
        self._records.put(key, None)

    def put_back(self, key: str, record: Data) -> None:
        joined = schema.join(key, self._records.get(key) or record, record, self._records.get)
        for changed, data in joined.items():
            self._records.put(changed, data)

    def can_save_back(self, draft: LevelRef) -> bool:
        source = self.source_of(draft)
        return bool(draft.drawing_key and self.about(source.shelf) and self.find(source))

    def displaces_work(self, draft: LevelRef) -> bool:
        """Whether the level that it was made from has become another board since."""
        record, now = self.drawing(draft), self.find(self.source_of(draft))
        if not now or "base" not in record:
            return False
        return now["key"] not in (record["base"][0], record["level"]["key"])

    def saving_back(self, draft: LevelRef) -> Changes:
        """The drawing takes its source's place. What has happened to that meanwhile is kept."""
        source, record = self.source_of(draft), self.drawing(draft)
        if not self.can_save_back(draft) or not (now := self.find(source)):
            return {}
        entry = without_id(record["level"])
        if entry["key"] == now["key"]:
            entry = now | {name: entry.get(name, "") for name in ("title", "author")}
        if "base" in record and entry.get("title", "") == record["base"][1]:
            entry |= {"title": now.get("title", "")}
        collection = _edited(self.about(source.shelf), levels=self._replacing(source, entry))
        changes: dict[str, Data | None] = {source.shelf: collection, draft.drawing_key: None}
        if self.displaces_work(draft):
            displaced = {"created": time.time(), "level": without_id(now)}
            changes[f"drawing/{schema.new_id()}"] = displaced
        return changes

    def _replacing(self, ref: LevelRef, entry: Entry) -> list[Entry]:
        levels = self.levels(ref.shelf)
        return [entry | {"id": ref.id} if old["id"] == ref.id else old for old in levels]

    def _newest_first(self, kind: str) -> dict[str, Data]:
        records = self._records.of_kind(kind).items()
        return dict(sorted(records, key=lambda item: (-item[1]["created"], item[0])))

    def _index_drawings(self) -> None:
        if self._drawings_revision == (revision := self._records.revisions["drawing"]):
            return
        self._drawings_revision = revision
        drawings = {schema.id_of(key): it for key, it in self._newest_first("drawing").items()}
        self._shelves[DRAWINGS] = Shelf([it["level"] | {"id": id} for id, it in drawings.items()])
        self._drafts = {
            LevelRef(*record["source"]): LevelRef(DRAWINGS, id)
            for id, record in reversed(drawings.items())
            if "source" in record
        }


def _made_from(ref: LevelRef, entry: Entry) -> Data:
    return {"source": list(ref), "base": [entry["key"], entry.get("title", "")]}


def _by(tab: str) -> Data:
    return {"by": tab, "edited": time.time()}


def _edited(record: Data, **changes: object) -> Data:
    """It is no longer as a migration left it."""
    return {name: value for name, value in record.items() if name != "migrated"} | changes
