"""The kinds of record in format 2: which data is sound, and how two versions of one are joined.

`docs/storage.md` describes them. A key is a kind, a slash and an id.
"""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from solver import rules

from .entries import is_entry, is_moves

FORMAT = 2
LAST_OPEN = "last/open"
MOST_LINES = 20
MOST_PLACES = 4
MOST_EARLIER_SCRIPTS = 10
LATEST_KEPT = {"pasted": 20, "link": 20}
"""Of these origins more than the best are kept, because nobody can work them out again."""
MALFORMED = ValueError, LookupError, TypeError, AttributeError, RecursionError
"""What looking into JSON of the wrong shape raises."""

Data = dict[str, Any]
Lookup = Callable[[str], Data | None]


def new_id() -> str:
    return os.urandom(6).hex()


def kind_of(key: str) -> str:
    return key.partition("/")[0]


def id_of(key: str) -> str:
    return key.partition("/")[2]


def title_in(key: str, data: Data) -> str:
    """Only drawings and collections have one."""
    titled = data["level"] if kind_of(key) == "drawing" else data
    return str(titled.get("title", ""))


def is_sound(key: str, data: Any) -> bool:
    try:
        return bool(id_of(key) and _CHECKS[kind_of(key)](data))
    except MALFORMED:
        return False


def join(key: str, kept: Data, other: Data, lookup: Lookup) -> dict[str, Data]:
    """The records that hold both versions. Where they cannot be one, `other` becomes a copy."""
    if merge := _MERGES.get(kind_of(key)):
        return {key: merge(kept, other)}
    if has_same_content(kept, other):
        return {key: kept}
    copy = key_for_copy(key, other, lookup)
    return {key: kept, copy: lookup(copy) or other}


def restore(key: str, kept: Data, backed_up: Data, lookup: Lookup) -> dict[str, Data]:
    """As `join`, but a backup deletes no bookmark, and brings back those that were deleted."""
    if kind_of(key) != "bookmarks":
        return join(key, kept, backed_up, lookup)
    marks = {}
    for id, mark in backed_up["marks"].items():
        while id in kept["deleted"]:
            id += "+"
        marks[id] = mark
    return {key: merge_bookmarks(kept, {"marks": marks, "deleted": []})}


def key_for_copy(key: str, data: Data, lookup: Lookup) -> str:
    """It depends on the content, so the same version is never copied twice."""
    content = _content(data)
    mark = zlib.crc32(json.dumps(content, sort_keys=True).encode())
    while (held := lookup(copy := f"{key}-{mark:x}")) and _content(held) != content:
        mark += 1
    return copy


def has_same_content(one: Data, other: Data) -> bool:
    return _content(one) == _content(other)


def _content(data: Data) -> Data:
    """A drawing or a collection, apart from when and where it was made."""
    names = "level", "levels", "title", "author", "comment"
    return {name: data[name] for name in names if data.get(name)}


def worth_keeping(solutions: Iterable[Data]) -> list[Data]:
    """Of each origin the best by each measure, and of some the latest too. Oldest first."""
    distinct: dict[tuple[str, str], Data] = {}
    for solution in solutions:
        name = solution["origin"], solution["base"] + solution["moves"]
        if name not in distinct or (solution["optimal"] and not solution["base"]):
            distinct[name] = solution
    kept = set()
    for origin in {origin for origin, _ in distinct}:
        names = [name for name in distinct if name[0] == origin]
        kept.add(min(names, key=lambda name: rules.length(name[1], "moves")))
        kept.add(min(names, key=lambda name: rules.length(name[1], "pushes")))
        kept.add(min(names, key=lambda name: (distinct[name]["cost"] or inf, len(name[1]))))
        kept.update(names[::-1][: LATEST_KEPT.get(origin, 0)])
    return [solution for name, solution in distinct.items() if name in kept]


def merge_games(one: Data, other: Data) -> Data:
    def rank(line: Data) -> tuple[bool, float]:
        return not line["continued"], line["time"]

    lines = _latest(one["lines"], other["lines"], lambda line: (line["time"], line["continued"]))
    return {
        "lines": _first(lines, MOST_LINES, rank),
        "best": worth_keeping(one["best"] + other["best"]),
        "solved": one["solved"] or other["solved"],
    }


def merge_bookmarks(one: Data, other: Data) -> Data:
    """A bookmark never changes. A deleted one leaves its id, so no other tab brings it back."""
    deleted = {*one["deleted"], *other["deleted"]}
    marks = {id: mark for id, mark in (other["marks"] | one["marks"]).items() if id not in deleted}
    return {"marks": marks, "deleted": sorted(deleted)}


def merge_reverse_games(one: Data, other: Data) -> Data:
    lines = _latest(one["lines"], other["lines"], lambda line: line["time"])
    return {"lines": _first(lines, MOST_LINES, lambda line: line["time"])}


def merge_solutions(one: Data, other: Data) -> Data:
    return {"solutions": worth_keeping(one["solutions"] + other["solutions"])}


def merge_playbacks(one: Data, other: Data) -> Data:
    places = _latest(one["places"], other["places"], lambda place: place["time"])
    return {"places": _first(places, MOST_PLACES, lambda place: place["time"])}


def merge_code(kept: Data, other: Data) -> Data:
    scripts = dict.fromkeys([kept["source"], other["source"], *kept["earlier"], *other["earlier"]])
    source, *earlier = scripts
    return {"source": source, "earlier": earlier[:MOST_EARLIER_SCRIPTS]}


def _latest(one: Data, other: Data, age: Callable[[Data], Any]) -> Data:
    shared = one.keys() & other.keys()
    return one | other | {tab: max(other[tab], one[tab], key=age) for tab in shared}


def _first(by_tab: Data, most: int, rank: Callable[[Data], Any]) -> Data:
    return dict(sorted(by_tab.items(), key=lambda item: rank(item[1]), reverse=True)[:most])


def _are(kind: type, *values: object) -> bool:
    return all(type(value) is kind for value in values)


def _is_time(value: object) -> bool:
    return type(value) in (int, float)


def _is_solution(data: Data) -> bool:
    texts = _are(str, data["origin"], data["optimal"] or "")
    return texts and _are(int, data["cost"] or 0) and bool(is_moves(data["base"] + data["moves"]))


def _is_drawing(data: Data) -> bool:
    shelf, level_id = data.get("source", ["", ""])
    key, title = data.get("base", ["", ""])
    times = _is_time(data["created"]) and _is_time(data.get("edited", 0))
    return times and is_entry(data["level"]) and _are(str, shelf, level_id, key, title)


def _is_collection(data: Data) -> bool:
    texts = _are(str, *(data.get(name, "") for name in ("title", "author", "comment")))
    levels = all(is_entry(entry) and _are(str, entry["id"]) for entry in list.copy(data["levels"]))
    return (
        _is_time(data["created"])
        and texts
        and levels
        and _are(list, data.get("original", {}).get("ids", []))
    )


def _is_line(line: Data) -> bool:
    numbers = _are(int, line["step"], line["borrowed"] or 0, line.get("hints", 0))
    return numbers and bool(is_moves(line["moves"]))


def _is_tabs_line(line: Data) -> bool:
    lines = all(map(_is_line, [line, *list.copy(line.get("replaced", []))]))
    numbers = _are(int, line.get("went_back_from", 0)) and _is_time(line["time"])
    return lines and numbers and _are(bool, line["continued"])


def _is_reverse_line(line: Data) -> bool:
    return _is_line(line) and _are(int, line["start"]) and _is_time(line["time"])


def _is_bookmarks(data: Data) -> bool:
    return _are(str, *list.copy(data["deleted"])) and all(
        _is_line(mark) and _are(str, mark["name"]) and _is_time(mark["time"])
        for mark in data["marks"].values()
    )


def _is_game(data: Data) -> bool:
    lines, best = data["lines"].values(), list.copy(data["best"])
    are_sound = all(map(_is_tabs_line, lines)) and all(map(_is_solution, best))
    return are_sound and _are(bool, data["solved"])


def _is_place(place: Data) -> bool:
    setting, step = place["search"]
    shown = place["solution"] is None or _is_solution(place["solution"])
    flags = _are(bool, place["on_board"], place["lists"]) and _are(str, setting)
    return shown and flags and _are(int, place["step"], step) and _is_time(place["time"])


def _is_deleted(data: Data) -> bool:
    has_place = _is_time(data["time"]) and _are(int, data.get("number", 0))
    return has_place and is_sound(data["key"], data["record"])


_CHECKS: dict[str, Callable[[Data], bool]] = {
    "drawing": _is_drawing,
    "collection": _is_collection,
    "game": _is_game,
    "bookmarks": _is_bookmarks,
    "reverse": lambda data: all(map(_is_reverse_line, data["lines"].values())),
    "solutions": lambda data: all(map(_is_solution, list.copy(data["solutions"]))),
    "playback": lambda data: all(map(_is_place, data["places"].values())),
    "code": lambda data: _are(str, data["source"], *list.copy(data["earlier"])),
    "deleted": _is_deleted,
    "last": lambda data: _are(str, data["state"]),
    "stars": lambda data: _are(int, data["stars"]) and 0 < data["stars"] <= 3,
}
_MERGES: dict[str, Callable[[Data, Data], Data]] = {
    "game": merge_games,
    "bookmarks": merge_bookmarks,
    "reverse": merge_reverse_games,
    "solutions": merge_solutions,
    "playback": merge_playbacks,
    "code": merge_code,
    "last": lambda kept, other: other,
    "stars": lambda kept, other: {"stars": max(kept["stars"], other["stars"])},
}
