"""Collections that come whole in a link, or with the site, to be played."""

from __future__ import annotations

import zlib
from typing import NamedTuple

from app.store import entries
from app.store.entries import Entry
from app.store.records import Records
from app.store.schema import Data

from .library import LevelRef, Library, Shelf
from .progress import has_solved


class LinkedSet(NamedTuple):
    link: str
    comment: str = ""
    """A site keeps it, as it may hold the credit."""


class Sets:
    def __init__(self, records: Records, library: Library) -> None:
        self._records, self._library = records, library
        self._counted: dict[str, tuple[Shelf, int, int]] = {}

    def keep(self, linked: LinkedSet, last_open: LevelRef) -> LevelRef:
        """Gives the level to play. A set that is here already is not kept again."""
        from solver.formats import collection_link

        collection, library = collection_link.decode(linked.link), self._library
        levels = entries.with_ids(map(entries.from_level, collection))
        about = {"title": collection.title, "author": collection.author, "comment": linked.comment}
        record = about | {"levels": levels, "linked_order": _order_of(levels)}
        shelf = self._reuse(record) or library.add_collection(record)
        if number := collection_link.opens_on(linked.link):
            wanted = levels[number - 1]["key"]
            return LevelRef(
                shelf, next(e["id"] for e in library.levels(shelf) if e["key"] == wanted)
            )
        if last_open.shelf == shelf and library.find(last_open):
            return last_open
        return self.first_unsolved(shelf)

    def first_unsolved(self, shelf: str) -> LevelRef:
        levels = self._library.levels(shelf)
        unsolved = (entry for entry in levels if not has_solved(self._records, entry["key"]))
        return LevelRef(shelf, next(unsolved, levels[0])["id"])

    def solved(self, name: str) -> int:
        """How many of a shelf's levels the player has finished."""
        state = self._library.shelf(name), self._records.revisions["game"]
        if self._counted.get(name, ())[:2] != state:
            count = sum(has_solved(self._records, entry["key"]) for entry in state[0].levels)
            self._counted[name] = *state, count
        return self._counted[name][2]

    def _reuse(self, record: Data) -> str | None:
        """A set takes a new link's order, unless the player has given it an order of their own."""
        library, wanted = self._library, record["linked_order"]
        for shelf in library.collections:
            kept = library.about(shelf)
            if not _is_same(kept, record):
                continue
            order = _order_of(kept["levels"])
            if wanted in (order, kept.get("linked_order")):
                return shelf
            if order == kept.get("linked_order"):
                places = {it["key"]: place for place, it in enumerate(record["levels"])}
                levels = sorted(kept["levels"], key=lambda it: places[it["key"]])
                library.change_collection(shelf, levels=levels, linked_order=_order_of(levels))
                return shelf
        return None


def _order_of(levels: list[Entry]) -> int:
    return zlib.crc32(" ".join(entry["key"] for entry in levels).encode())


def _is_same(one: Data, other: Data) -> bool:
    def linked(record: Data) -> object:
        levels = ((it["key"], it.get("title", ""), it.get("author", "")) for it in record["levels"])
        return record.get("title", ""), record.get("author", ""), sorted(levels)

    return len(one["levels"]) == len(other["levels"]) and linked(one) == linked(other)
