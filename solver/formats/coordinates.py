"""Sokoban as courses set it: a size, counted lists of walls, boxes and goals, then the player."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import islice

from ..level import MAX_SIDE, Kind, Level
from ..messages import Message
from .collection import Collection
from .scan.text import Text

_NUMBERS = re.compile(r"[0-9\s,;]++")
_FIVE_LINES = re.compile(r"\s*+(?:[1-9][0-9]{0,4}+(?:[ ,;\t]++[1-9][0-9]{0,2}+)++[\s,;]*+){5}")


def read(text: Text) -> Collection | None:
    if len(text.whole) > 200_000 or len(text.lines) > 50:
        return None
    source = "\n".join(filter(_NUMBERS.fullmatch, text.unkeyed_lines))
    if not _FIVE_LINES.fullmatch(source):
        return None
    numbers = map(int, re.findall("[0-9]+", source))
    width, height = islice(numbers, 2)
    lists = []
    for _ in "walls", "boxes", "goals":
        flat = [number - 1 for number in islice(numbers, 2 * next(numbers, 0))]
        lists.append(list(zip(flat[::2], flat[1::2], strict=False)))
    player = [number - 1 for number in numbers]
    if len(player) != 2 or max(width, height) > MAX_SIDE[Kind.SOKOBAN]:
        return None
    walls, boxes, goals = lists
    start = player[0], player[1]
    if any(row >= height or column >= width for row, column in (*walls, *boxes, *goals, start)):
        return None
    level = Level.from_coordinates(
        Kind.SOKOBAN, width, height, player=start, walls=walls, boxes=boxes, goals=goals
    )
    return Collection((replace(level, coded_notes=(Message("coordinate_lists"),)),))
