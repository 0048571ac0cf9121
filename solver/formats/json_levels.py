"""Levels as JSON objects, with their ends and their titles. Bare grids are `number_grid`'s."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..level import COSTS, GOAL, PLAYER, WALL, Basis, Kind, Level, Point
from ..messages import Message, Refusal
from . import number_grid, xsb
from .collection import (
    BoardQuestion,
    Collection,
    ReadError,
    Tally,
    Unwritable,
    broken,
    file_text,
    overfull,
)
from .plain import one_line
from .scan.around import stated_ends
from .scan.around.arithmetic import Calculator
from .scan.around.placing import Counting
from .scan.around.settling import settle
from .scan.claims import Claim, ClaimRank
from .scan.ends import place_ends
from .scan.script import Script
from .scan.symbols import Given
from .scan.text import Block, Text, foreign_character
from .stored_games import Replayer, marked_moves

MAX_CONTAINERS = 1_000_000
_GRID_KEYS = "grid", "maze", "map", "board", "matrix"
_END_KEYS = "start", "exits", "exit", "end", "goal", "finish", "target"
_ABOUT = "title", "author", "comment"
_OBJECT = re.compile(r'\{\s*+"')
_OPENING = re.compile(r"\s*+([\[{])")
_TRAILING_COMMA = re.compile(r'("(?:[^"\\\n]++|\\.)*+"?)|,(?=\s*+[\]}])')
_WITHOUT_ENDS = bytes(cell & ~(PLAYER | GOAL) for cell in range(256))


def read(text: Text) -> Collection | None:
    if not _OBJECT.search(text.whole):
        return None
    first = next((at for at, row in enumerate(text.unkeyed_lines) if _OPENING.match(row)), None)
    if first is None:
        return None
    source = "\n" * first + "\n".join(text.lines[first:])
    if _containers(source) > MAX_CONTAINERS:
        raise ReadError(Message("too_many_lists", n=MAX_CONTAINERS))
    values, unread = _values(source)
    if unread:  # As people edit it: with comments and trailing commas.
        code = "\n" * first + "\n".join(text.code_lines[first:])
        values, unread = _values(_TRAILING_COMMA.sub(r"\1", code))
    collection = _collection(values[0] if len(values) == 1 else values, text)
    if collection and unread:
        return replace(collection, coded_notes=(Message("json_rest_unread", line=unread),))
    return collection


def _values(source: str) -> tuple[list[Any], int]:
    """Those that follow each other, and the line of the one that is no JSON, or 0."""
    values: list[Any] = []
    at = 0
    while opening := _OPENING.match(source, at):
        try:
            value, at = json.JSONDecoder().raw_decode(source, opening.start(1))
        except (ValueError, RecursionError):
            return values, source.count("\n", 0, opening.end()) + 1
        values.append(value)
    return values, 0


def _containers(source: str) -> int:
    return source.count("[") + source.count("{")


def write(collection: Collection) -> str:
    text = file_text(_parts(collection))
    if _containers(text) > MAX_CONTAINERS:
        raise overfull(Message("file_lists", n=MAX_CONTAINERS))
    return text


def _parts(collection: Collection) -> Iterator[str]:
    """Laid out here, because `json` puts each square on a line of its own, or all on one."""

    def member(name: str, value: object) -> str:
        if name in ("grid", "costs", "rows", "solutions", "snapshots") and isinstance(value, list):
            rows = ",\n".join(f"    {json.dumps(row, separators=(',', ':'))}" for row in value)
            return f'   "{name}": [\n{rows}\n   ]'
        return f'   "{name}": {json.dumps(value)}'

    yield "{\n"
    for name, text in _about(collection).items():
        yield f' "{name}": {json.dumps(text)},\n'
    yield ' "levels": [\n'
    for number, level in enumerate(collection, 1):
        members = ",\n".join(member(name, value) for name, value in _record(level).items())
        yield "  {\n" + members + "\n  }"
        yield ",\n" if number < len(collection) else "\n"
    yield " ]\n}\n"


def _about(owner: Level | Collection) -> dict[str, object]:
    return {name: text for name in _ABOUT if (text := getattr(owner, name))}


def _record(level: Level) -> dict[str, object]:
    record = _about(level) | {"kind": level.kind}
    if level.kind is Kind.SOKOBAN:
        record["rows"] = xsb.plain_rows(level)
    else:
        if level.count(PLAYER) > 1:
            raise Unwritable(level, Message("holds_one_start"))
        if level.count(GOAL) > MAX_CONTAINERS:  # Each exit is a list.
            raise overfull(Message("file_lists", n=MAX_CONTAINERS))
        starts, exits = ([divmod(at, level.width) for at in level.find(f)] for f in (PLAYER, GOAL))
        record["grid"] = [[cell & WALL for cell in row] for row in level.rows()]
        record |= {"start": starts[0] if starts else None, "exits": exits}
        if level.has_costs:
            record["costs"] = [[1 + (cell >> 4) for cell in row] for row in level.rows()]
    if level.solutions:
        record["solutions"] = list(level.solutions)
    if level.snapshots:
        record["snapshots"] = [
            {"name": it.name, "moves": marked_moves(it)} for it in level.snapshots
        ]
    return record


def _collection(content: Any, text: Text) -> Collection | None:
    records = content.get("levels", [content]) if isinstance(content, dict) else content
    if not isinstance(records, list) or not any(map(_board_key, records)):
        return None
    tally, replayer, levels = Tally(), Replayer(len(text.whole)), []
    questions = {}
    for place, record in enumerate(records):
        try:
            level = _level(record, text)
        except Refusal as error:
            level = broken(Kind.OTHER, error.message)
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            level = broken(Kind.OTHER, Message("bad_json_entry"))
        if isinstance(level, BoardQuestion):
            questions[place], level = level, broken(Kind.MAZE, level.message)
        if isinstance(record, dict):
            stored = record.get("solutions")
            moves = [(0, str(one)) for one in stored] if isinstance(stored, list) else []
            level = replayer.attach(replace(level, **_texts(record)), moves)
            level = _with_snapshots(level, record.get("snapshots"), replayer)
        levels.append(tally.add(level))
    shared = _texts(content) if isinstance(content, dict) and "levels" in content else {}
    return Collection(tuple(levels), questions=questions, **shared)


def _with_snapshots(level: Level, stored: Any, replayer: Replayer) -> Level:
    if not isinstance(stored, list) or level.problems:
        return level
    found = [
        replayer.snapshot(level, str(it.get("name") or ""), str(it.get("moves")))
        if isinstance(it, dict)
        else None
        for it in stored
    ]
    notes = level.coded_notes
    if None in found:
        notes += (Message("snapshots_left_out", n=found.count(None)),)
    return replace(level, snapshots=tuple(filter(None, found)), coded_notes=notes)


def _texts(record: dict[str, Any]) -> dict[str, Any]:
    record = {"title": record.get("name")} | record
    texts = {name: record[name] for name in _ABOUT if isinstance(record.get(name), str)}
    return {name: text if name == "comment" else one_line(text) for name, text in texts.items()}


def _board_key(record: Any) -> str | None:
    if not isinstance(record, dict):
        return None
    if record.get("kind") == "sokoban" and "rows" in record:
        return "rows"
    grids = (key for key in _GRID_KEYS if isinstance(record.get(key), list))
    return next((key for key in grids if list in map(type, record[key][:1])), None)


def _level(record: Any, text: Text) -> Level | BoardQuestion:
    key = _board_key(record)
    if key == "rows":
        rows = [str(row).replace(" ", "-") for row in record[key]]
        if fault := foreign_character(rows, None, xsb.SQUARES, "".join(text.chosen)):
            raise ReadError(fault)
        return xsb.board_from_rows(rows, 0, text.chosen)
    is_own = "kind" in record and "exits" in record
    given = Given(text.chosen) if is_own else _given(record, text)
    level = number_grid.from_json(record[key], given)
    if level.faults:
        return level
    if "costs" in record and level.kind is Kind.MAZE:
        costs = [_whole(cost) for row in record["costs"] for cost in row]
        if len(costs) != len(level.cells) or not all(map(COSTS.__contains__, costs)):
            raise ReadError(Message("bad_costs"))
        cells = (cell | COSTS[cost] for cell, cost in zip(level.cells, costs, strict=True))
        level = replace(level, cells=bytes(cells))
    if is_own:  # Ends that `write` leaves out are not assumed.
        bare = replace(level, cells=level.cells.translate(_WITHOUT_ENDS))
        start = _point(record["start"]) if record.get("start") else None
        return replace(
            place_ends(bare, start, list(map(_point, record["exits"]))),
            coded_notes=(),
            basis=Basis(),
        )
    level = number_grid.with_doubt(level, given)
    if level.kind is not Kind.MAZE and not level.problems:
        return level
    claims = _claims(record, key, level)
    is_x_first = any(axis in ("x", "y") for claim in claims for axis, _ in claim.numbers)
    return settle(Block(0, 0, level), claims, text.choices, (), Counting(is_x_first, base=0))


def _claims(record: dict[str, Any], grid_key: str | None, level: Level) -> list[Claim]:
    """From the members that name a piece. Those that name an end must give squares."""
    skipped = grid_key, "costs", "legend", "name", *_ABOUT
    members = {name: it for name, it in record.items() if name not in skipped and it is not None}
    script = Script([json.dumps({name: it}, ensure_ascii=False) for name, it in members.items()])
    calculator = Calculator({}, "", level.height, level.width)
    claims = [
        claim
        for mention in stated_ends.mentions(script)
        if mention.rank is ClaimRank.CODE
        for claim in stated_ends.claims_of(mention, level, "", calculator)
        if claim.numbers
    ]
    understood = {claim.line for claim in claims}
    for line, (name, value) in enumerate(members.items(), 1):
        is_symbol = len(str(value)) == 1
        if name in _END_KEYS and value and line not in understood and not is_symbol:
            raise ReadError(Message("bad_json_entry"))
    return [claim._replace(line=0) for claim in claims]


def _given(record: dict[str, Any], text: Text) -> Given:
    """A record's own legend comes before the file's."""
    own = Text(json.dumps(record.get("legend"), ensure_ascii=False)) if "legend" in record else None
    stated, line = text.stated_legends.at(0, worst=ClaimRank.STATEMENT)
    return Given(text.chosen, stated | (own.stated_legends.at(0)[0] if own else {}), line)


def _point(value: Any) -> Point:
    row, column = map(_whole, value)
    return row, column


def _whole(number: Any) -> int:
    """3, 3.0 or "3"."""
    if isinstance(number, bool) or not float(number).is_integer():
        raise ValueError(number)
    return int(float(number))
