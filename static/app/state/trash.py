"""Owns what was deleted. It is stored, so that it can be brought back after a reload too."""

from __future__ import annotations

import time

from app.common.words import word
from app.store import schema
from app.store.entries import title_of
from app.store.records import Records
from app.store.schema import Data

from .library import LevelRef, Library

MOST_KEPT = 20


class Trash:
    def __init__(self, records: Records, library: Library) -> None:
        self._records, self._library = records, library
        self._brought_back: set[str] = set()
        """These stay stored until what they hold is stored in its place again."""

    @property
    def latest_title(self) -> str:
        """Of what `bring_back` would bring back. Empty if there is nothing."""
        keys = self._oldest_first
        return _title(self._item(keys[-1])) if keys else ""

    def delete_record(self, key: str) -> None:
        """A drawing or a collection."""
        if record := self._records.get(key):
            self._keep({"key": key, "record": record})
            self._library.remove_record(key)

    def delete_level(self, ref: LevelRef) -> None:
        """It is kept as its collection with no other level, in case that goes too."""
        library = self._library
        about = {name: it for name, it in library.about(ref.shelf).items() if name != "original"}
        alone = about | {"levels": [library.find(ref)]}
        number = library.shelf(ref.shelf).numbers[ref.id]
        self._keep({"key": ref.shelf, "record": alone, "number": number})
        library.remove_level(ref)

    def bring_back(self) -> str:
        """Gives the key of the record that has changed."""
        latest = self._oldest_first[-1]
        item = self._item(latest)
        key: str = item["key"]
        if "number" in item and self._library.about(key):
            self._library.add_level(key, item["record"]["levels"][0], item["number"])
        else:
            self._library.put_back(key, item["record"])
        self._records.when_saved([key], lambda: self._records.put(latest, None))
        self._brought_back.add(latest)
        return key

    def empty(self) -> None:
        for key in self._oldest_first:
            self._records.put(key, None)

    @property
    def _oldest_first(self) -> list[str]:
        items = self._records.of_kind("deleted")
        return sorted(items.keys() - self._brought_back, key=lambda key: items[key]["time"])

    def _item(self, key: str) -> Data:
        return self._records.get(key) or {}

    def _keep(self, item: Data) -> None:
        keys = self._oldest_first
        # The clock may be too coarse to order two deletions.
        after = self._item(keys[-1])["time"] + 0.001 if keys else 0
        self._records.put(f"deleted/{schema.new_id()}", item | {"time": max(time.time(), after)})
        for key in keys[: 1 - MOST_KEPT]:
            self._records.put(key, None)


def _title(item: Data) -> str:
    record = item["record"]
    if "level" in record:
        return title_of(record["level"])
    if "number" in item:
        return title_of(record["levels"][0])
    return record.get("title") or word("untitled_collection")
