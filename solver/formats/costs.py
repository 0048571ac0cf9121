"""Mazes whose squares cost 1 to 9 to enter. The header keeps them apart from other digit grids."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from ..level import COSTS, GOAL, PLAYER, WALL, Kind, Level
from ..messages import Message, Refusal
from .collection import broken, level_from_rows
from .scan.ends import assume_ends
from .scan.text import Block, Text, foreign_character

HEADER = "costs"
CELLS = {"#": WALL, "S": PLAYER, "E": GOAL} | {str(cost): cell for cost, cell in COSTS.items()}
_TABLE = bytes.maketrans("".join(CELLS).encode(), bytes(CELLS.values()))

_END = re.compile(r"(start|exit) +([0-9]{1,4}) *, *([0-9]{1,4})")
_ROW = re.compile(r"[^\s:]*[#1-9SE][^\s:]*")
_HEADLESS_ROW = re.compile(r"^(?=.*[#SE])(?=.*[2-9])[#1-9SE. ]{3,2049}$", re.MULTILINE)


def hint(text: Text) -> Message | None:
    """For text that could not be read, if it looks like costs without their header."""
    if _HEADLESS_ROW.search(text.whole, 0, 10_000):
        return Message("costs_hint", header=HEADER)
    return None


def find(text: Text) -> Iterator[Block]:
    if not text.mentions(HEADER):
        return
    lines = [*map(str.strip, text.rows), ""]
    for start in (number for number, line in enumerate(lines) if line.lower() == HEADER):
        first = start + 1
        while _END.fullmatch(lines[first]):
            first += 1
        end = first
        while _ROW.fullmatch(lines[end]):
            end += 1
        if end > first:
            level = _level(lines[start + 1 : first], lines[first:end], text.line_of(first))
            yield Block(start, end, level, is_final=True)


def with_costs(level: Level, costs: Any) -> Level:
    """`costs` has the maze's shape, as lists or as an array. A wall's cost may be anything."""
    if level.kind is not Kind.MAZE:
        raise Refusal(Message("costs_for_mazes"))
    try:
        rows = [list(row) for row in costs]
        if list(map(len, rows)) != [level.width] * level.height:
            raise Refusal(Message("bad_costs"))
        pairs = zip(level.cells, chain.from_iterable(rows), strict=True)
        cells = bytes(cell if cell & WALL else cell & 15 | COSTS[cost] for cell, cost in pairs)
    except (TypeError, KeyError):
        raise Refusal(Message("bad_costs")) from None
    return replace(level, cells=cells, solutions=())


def board_lines(level: Level) -> list[str]:
    """An end that one letter cannot stand for gets a line of its own."""
    letters = {cell: character for character, cell in CELLS.items()}
    table = bytes(
        ord("#" if cell & WALL else letters.get(cell) or letters.get(cell & ~15, "1"))
        for cell in range(256)
    )
    ends = [
        f"{name} {square // level.width + 1},{square % level.width + 1}"
        for name, flag in (("start", PLAYER), ("exit", GOAL))
        for square in level.find(flag)
        if level.cells[square] != flag
    ]
    return [HEADER, *ends, *(row.translate(table).decode() for row in level.rows())]


def _level(ends: list[str], rows: list[str], line: int) -> Level:
    lines = range(line, line + len(rows))
    faults = (
        Message("line_unlike_first", line=number, n=len(row), width=len(rows[0]))
        for number, row in zip(lines, rows, strict=True)
        if len(row) != len(rows[0])
    )
    if fault := foreign_character(rows, lines, "".join(CELLS)) or next(faults, None):
        return broken(Kind.MAZE, fault, line)
    level = level_from_rows(Kind.MAZE, [row.encode().translate(_TABLE) for row in rows], line)
    cells = bytearray(level.cells)
    for name, row, column in _END.findall("\n".join(ends)) if cells else ():
        try:
            square = level.square((int(row) - 1, int(column) - 1))
        except Refusal as error:
            return broken(Kind.MAZE, error.message, line)
        cells[square] |= PLAYER if name == "start" else GOAL
    return assume_ends(replace(level, cells=bytes(cells)))
