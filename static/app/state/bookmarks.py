"""Owns the named places in a board's games: those the player has set, and those of its file."""

from __future__ import annotations

import time
import zlib
from functools import lru_cache
from typing import NamedTuple

from app.store import schema
from app.store.entries import Entry
from app.store.records import Records
from app.store.schema import Data

from .line import Line

_NONE: Data = {"marks": {}, "deleted": []}


class Bookmark(NamedTuple):
    id: str
    name: str
    line: Line
    """The position is at its step. The moves after that can be redone."""

    @property
    def content(self) -> tuple[str, str, int]:
        return self.name, self.line.moves, self.line.step


class Bookmarks:
    def __init__(self, records: Records, entry: Entry) -> None:
        self._records, self._key = records, f"bookmarks/{entry['key']}"
        self._filed = [_from_file(*snapshot) for snapshot in entry.get("snapshots", ())]

    @property
    def all(self) -> list[Bookmark]:
        """The file's, then the player's from the oldest on. One that is both counts once."""
        return list({it.content: it for it in self._with_repeats}.values())

    def holds(self, line: Line) -> bool:
        return any(it.line.moves.startswith(line.moves) for it in self._with_repeats)

    def add(self, name: str, line: Line) -> None:
        latest = max((it["time"] for it in self._record["marks"].values()), default=0)
        mark = line._asdict() | {"name": name, "time": max(time.time(), latest + 0.001)}
        self._change(marks={schema.new_id(): mark})

    def delete(self, bookmark: Bookmark) -> None:
        self._change(deleted=[it.id for it in self._with_repeats if it.content == bookmark.content])

    @property
    def _record(self) -> Data:
        return self._records.get(self._key) or _NONE

    @property
    def _with_repeats(self) -> list[Bookmark]:
        record = self._record
        marks = sorted(record["marks"].items(), key=lambda item: (item[1]["time"], item[0]))
        stored = [Bookmark(id, mark["name"], Line.from_data(mark)) for id, mark in marks]
        return [it for it in self._filed if it.id not in record["deleted"]] + stored

    def _change(self, **changes: object) -> None:
        self._records.put(self._key, schema.merge_bookmarks(self._record, _NONE | changes))


@lru_cache(maxsize=256)
def _from_file(name: str, moves: str, step: int) -> Bookmark:
    """Its id comes from its content, so that a deletion holds when the file is opened again."""
    checksum = zlib.crc32(ascii((name, moves, step)).encode())
    return Bookmark(f"file-{checksum:08x}", name, Line(moves).at(step))
