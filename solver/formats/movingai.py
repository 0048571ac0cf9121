"""MovingAI benchmark maps. They have no ends: those stand in a separate scenario file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ..level import GOAL, PLAYER, Kind, Level
from ..messages import Message
from ..pieces import legend_of
from .collection import broken
from .scan.ends import with_ends_note
from .scan.legend import OPTION, level_from_symbols
from .scan.text import Block, Text, foreign_character

_TERRAIN = legend_of(floor=".GS", wall="@OTW")
_SIZE = re.compile(r"\s*(height|width)\s+([0-9]{1,9})\s*")


def find(text: Text) -> Iterator[Block]:
    if "height" not in text.whole:
        return
    filled = [number for number, row in enumerate(text.rows) if row.strip()]
    for at in range(2, len(filled)):
        if text.rows[filled[at]].strip() != "map":
            continue
        lines = (_SIZE.fullmatch(text.rows[number]) for number in filled[at - 2 : at])
        size = {found[1]: int(found[2]) for found in lines if found}
        if len(size) == 2:
            typed = at > 2 and text.rows[filled[at - 3]].lstrip().startswith("type ")
            first, numbers = filled[at - 2 - typed], filled[at + 1 : at + 1 + size["height"]]
            level = _level(text, numbers, size["width"], size["height"], text.line_of(first))
            yield Block(first, max([filled[at], *numbers]) + 1, level)


def _level(text: Text, numbers: list[int], width: int, height: int, line: int) -> Level:
    rows, lines = [text.rows[number].strip() for number in numbers], text.lines_of(numbers)
    legend = {**_TERRAIN, **text.chosen}
    faults = (
        Message("line_unlike_header", line=number, n=len(row), width=width)
        for number, row in zip(lines, rows, strict=True)
        if len(row.replace(" ", "")) != width
    )
    fault = foreign_character(rows, lines, "".join(legend)) or next(faults, None)
    if not rows or len(rows) < height:
        fault = Message("map_cut_short", n=len(rows), height=height)
    if fault:
        return broken(Kind.MAZE, fault, line)
    level = level_from_symbols([row.replace(" ", "") for row in rows], legend, line, Kind.MAZE)
    if "W" in dict(level.legend) and "W" not in text.chosen:
        level = replace(level, coded_notes=(Message("water_is_wall", option=OPTION),))
    if level.count(PLAYER) and level.count(GOAL):
        return level
    return with_ends_note(level, Message("map_without_ends"), assumed=0)
