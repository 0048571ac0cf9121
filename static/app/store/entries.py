"""Levels as JSON values, for browser storage and backups. `docs/storage.md` has the format."""

from __future__ import annotations

import re
import zlib
from binascii import a2b_base64, b2a_base64
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from app.common.words import word
from solver.level import GOAL, MAX_SIDE, PLAYER, Basis, Kind, Level, Snapshot
from solver.messages import Message

Entry = dict[str, Any]

is_moves = re.compile("[lurdLURDNSEW]*").fullmatch

_TEXTS = "title", "author", "comment"
_MESSAGES = {"notes": "coded_notes", "faults": "faults"}
"""Each key of an entry, and the level's field."""
_ASSUMED_ENDS = "assumed_openings", "assumed_inner_corners", "assumed_corners", "ends_unknown"


def board_key(level: Level) -> str:
    """Names a board whatever its title, so that games and solutions follow it anywhere."""
    content = f"{level.kind} {level.width} ".encode() + level.cells
    return f"{zlib.crc32(content):08x}{int.from_bytes(content) % (2**61 - 2373):016x}"


@lru_cache(maxsize=1)
def _packed(board: Level) -> Entry:
    """Kept, as a title is saved at each key that is typed."""
    return {
        "kind": board.kind.value,
        "width": board.width,
        "height": board.height,
        "cells": b2a_base64(zlib.compress(board.cells, 1), newline=False).decode(),
        "key": board_key(board),
    }


def from_level(level: Level) -> Entry:
    entry = _packed(Level(level.kind, level.width, level.height, level.cells))
    optional: Entry = {name: getattr(level, name) for name in (*_TEXTS, "line")}
    optional["blocks"] = level.shows_blocks
    optional["solutions"] = list(level.solutions)
    optional["snapshots"] = [list(it) for it in level.snapshots]
    for name, field in _MESSAGES.items():
        optional[name] = [it.to_data() for it in getattr(level, field)]
    optional["doubt"] = level.doubt and level.doubt.to_data()
    optional["basis"] = level.basis.to_data()
    return entry | {name: value for name, value in optional.items() if value}


def to_level(entry: Entry) -> Level:
    """Never raises for an entry that passed `is_entry`: damaged cells make a level with a fault."""
    kind, width, height = Kind(entry["kind"]), entry["width"], entry["height"]
    about: dict[str, Any] = {name: entry[name] for name in (*_TEXTS, "line") if name in entry}
    about["shows_blocks"] = bool(entry.get("blocks"))
    about["solutions"] = tuple(entry.get("solutions", ()))
    about["snapshots"] = tuple(Snapshot(*it) for it in entry.get("snapshots", ()))
    for name, field in _MESSAGES.items():
        about[field] = tuple(map(Message.from_data, entry.get(name, ())))
    about["doubt"] = Message.from_data(entry["doubt"]) if "doubt" in entry else None
    about["basis"] = Basis.from_data(entry["basis"]) if "basis" in entry else _old_basis(about)
    try:
        cells = zlib.decompressobj().decompress(a2b_base64(entry["cells"]), width * height + 1)
        return Level(kind, width, height, cells, **about)
    except (ValueError, zlib.error):
        about["faults"] = (Message("stored_board_damaged"),)
        return Level(kind, 0, 0, b"", **about)


def _old_basis(about: dict[str, Any]) -> Basis:
    """Earlier releases kept these facts only in a level's notes and its doubt."""
    basis = Basis(is_from_picture=about["doubt"] == Message("picture_doubt"))
    for note in about["coded_notes"]:
        match note.values.get("parts", (note,)):
            case (Message() as ends,) if ends.code in _ASSUMED_ENDS:
                return basis._replace(ends=ends, assumed=PLAYER | GOAL)
            case (Message() as ends, Message() as hint) if ends.code in _ASSUMED_ENDS:
                return basis._replace(ends=ends, swap_hint=hint, assumed=PLAYER | GOAL)
    return basis


def with_ids(entries: Iterable[Entry]) -> list[Entry]:
    """The same levels get the same ids, so that a file that is opened twice is known again."""
    seen: Counter[str] = Counter()
    named = []
    for entry in entries:
        stem = entry["key"][:12]
        seen[stem] += 1
        named.append(entry | {"id": f"{stem}-{seen[stem]}"})
    return named


def title_of(entry: Entry) -> str:
    return entry.get("title") or word(f"untitled_{entry['kind']}")


def without_id(entry: Entry) -> Entry:
    return {name: value for name, value in entry.items() if name != "id"}


def _is_snapshot(name: Any, moves: Any, step: Any) -> bool:
    return type(name) is str and type(step) is int and bool(is_moves(moves))


def is_entry(entry: Any) -> bool:
    try:
        most = MAX_SIDE[entry["kind"]]
        texts = [entry["cells"], entry["key"], *(entry.get(name, "") for name in _TEXTS)]
        texts += list.copy(entry.get("solutions", []))
        texts += (
            str(Message.from_data(it))
            for name in _MESSAGES
            for it in list.copy(entry.get(name, []))
        )
        texts.append(str(Message.from_data(entry.get("doubt", ""))))
        Basis.from_data(entry.get("basis", {}))
        if not all(_is_snapshot(*it) for it in list.copy(entry.get("snapshots", []))):
            return False
        sides = entry["width"], entry["height"]
        return all(type(text) is str for text in texts) and all(
            type(side) is int and 0 <= side <= most for side in sides
        )
    except (LookupError, TypeError, ValueError):
        return False
