"""Format 1 into format 2: records, the journal, backups and history entries.

Format 2 has keys of its own, and format 1's are deleted once their content is stored there. A tab
of the first release that is still open then writes its key again, which is taken in the same way.
"""

from __future__ import annotations

import json
import time
from typing import NamedTuple

from app.common.host import Texts

from . import schema
from .entries import is_entry, with_ids
from .records import Records
from .schema import LAST_OPEN, Data


class _Old(NamedTuple):
    number: int
    writer: str
    key: str
    records: dict[str, Data]
    """Its content, in format 2."""


def migrate(records: Records) -> set[str]:
    """Take in all of format 1 that the store holds. Gives the keys that were understood."""
    stored = {key: old for key, text in records.foreign.items() if (old := _parse(key, text))}
    journal = {
        name: old
        for name, text in records.foreign_journal.items()
        if (old := _parse(name.partition(" ")[2], text))
    }
    if not stored and not journal:
        return set()
    # Of one tab's writes to a key only the last counts. The journal is newer than the store.
    latest: dict[tuple[str, str], _Old] = {}
    for old in [*stored.values(), *journal.values()]:
        if old.number >= latest.get((old.key, old.writer), old).number:
            latest[old.key, old.writer] = old
    changes: dict[str, Data] = {}

    def lookup(key: str) -> Data | None:
        return changes.get(key) or records.get(key)

    for old in sorted(latest.values(), key=lambda old: ":" not in old.key):
        for key, data in old.records.items():
            if key == LAST_OPEN:
                changes |= _last_open(data, lookup)
            elif schema.kind_of(key) in ("drawing", "collection"):
                changes |= _take_work(key, data, old, lookup)
            else:
                changes |= schema.join(key, lookup(key) or data, data, lookup)

    texts: Texts = {key: records.foreign[key] for key in stored}
    entries: Texts = {name: records.foreign_journal[name] for name in journal}
    records.put_all(changes)
    records.when_saved(changes, lambda: records.discard_foreign(texts, entries))
    return set(stored)


def upgrade(key: str, data: Data, writer: str = "backup", when: float = 0) -> dict[str, Data]:
    """One record of format 1 as records of format 2. Raises if it is malformed."""
    kind, _, name = key.partition(":")
    if kind == "progress":
        upgraded = _progress(name.rstrip("~"), data, writer, when)
    elif kind == "collection":
        upgraded = {_key(key): data | {"levels": with_ids(list.copy(data["levels"]))}}
    else:
        upgraded = {_key(key): data}
    if not all(schema.is_sound(*record) for record in upgraded.items()):
        raise ValueError(key)
    return upgraded


def upgrade_state(place: list[object], lookup: schema.Lookup) -> Data:
    """A history entry's state, which named a level by its number."""
    shelf, number, drawing, mode = place
    if drawing:
        return {"shelf": "drawings", "id": schema.id_of(_key(str(drawing))), "mode": mode}
    shelf, level_id = _source(str(shelf), number, lookup)
    return {"shelf": shelf, "id": level_id, "mode": mode}


def _key(old: str) -> str:
    return old.replace(":", "/", 1).replace("~", "-")


def _source(shelf: str, number: object, lookup: schema.Lookup) -> list[str]:
    if shelf == "starter":
        return [shelf, str(number)]
    levels = (lookup(_key(shelf)) or {}).get("levels", [])
    known = isinstance(number, int) and 0 <= number < len(levels)
    return [_key(shelf), levels[number]["id"]] if known else ["", ""]


def _parse(key: str, text: str) -> _Old | None:
    try:
        record = json.loads(text)
        writer, number, data = record["tab"], record["write"], record["data"]
        if record["format"] != 1 or type(number) is not int or type(writer) is not str:
            return None
        if key.rstrip("~") != "last":
            return _Old(number, writer, key, upgrade(key, data, writer, time.time()))
        if is_entry(data["level"]) and len(list.copy(json.loads(data["place"]))) == 4:
            return _Old(number, writer, key, {LAST_OPEN: data})
    except schema.MALFORMED:
        pass
    return None


def _take_work(key: str, data: Data, old: _Old, lookup: schema.Lookup) -> dict[str, Data]:
    """A later write of the same old tab replaces its earlier one, unless that was edited here."""
    data = data | {"migrated": [old.writer, old.number]}
    for place in key, f"{key}-{old.writer}":
        held = lookup(place)
        if held is None:
            return {place: data}
        writer, number = held.get("migrated", ["", 0])
        if writer == old.writer:
            return {place: held | data} if number < old.number else {}
        if schema.has_same_content(held, data):
            return {}
    return schema.join(key, lookup(key) or data, data, lookup)


def _last_open(data: Data, lookup: schema.Lookup) -> dict[str, Data]:
    """Only this record knew which level of a collection a drawing was made from."""
    shelf, number, drawing, _ = place = json.loads(data["place"])
    state = upgrade_state(place, lookup) | {"level": data["level"]}
    changes: dict[str, Data] = {LAST_OPEN: {"state": json.dumps(state)}}
    key, source = _key(str(drawing)), _source(str(shelf), number, lookup)
    if drawing and all(source) and (record := lookup(key)):
        changes[key] = record | {"source": source}
    return changes


def _progress(board: str, data: Data, writer: str, when: float) -> dict[str, Data]:
    """Format 1 did not say whose a best was, so those get the origin "earlier"."""

    def solution(moves: str, cost: int | None = None) -> Data:
        return {"origin": "earlier", "base": "", "moves": moves, "optimal": None, "cost": cost}

    moves, step = data["moves"], data["step"]
    line = {"moves": moves, "step": step, "borrowed": None, "time": when, "continued": False}
    game = {"lines": {writer: line} if moves else {}, "best": [], "solved": bool(data["solved"])}
    upgraded: dict[str, Data] = {f"game/{board}": game}
    found = {best: solution(best) for best in list.copy(data["best"])}
    if cheapest := data.get("cheapest"):
        found[cheapest[1]] = solution(cheapest[1], cheapest[0])
    if found:
        upgraded[f"solutions/{board}"] = {"solutions": list(found.values())}
    if moves in found and 0 < step < len(moves):  # Part of the way through following it.
        place = {"solution": found[moves], "step": step, "on_board": False, "lists": False}
        place |= {"search": ["", 0], "time": when}
        upgraded[f"playback/{board}"] = {"places": {writer: place}}
    return upgraded
