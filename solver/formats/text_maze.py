"""Mazes with a character for each square: the usual markers, and Pac-Man layouts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ..level import GOAL, Kind, Level
from ..messages import Message
from .collection import ReadError, broken
from .legend import Legend, legend_of, level_from_symbols, marker_legend, unexplained
from .scan.ends import assume_ends
from .scan.text import (
    SEPARATORS,
    Block,
    Text,
    dedent,
    drawn_groups,
    foreign_character,
    rejoin,
    without_separators,
)

WALLS = "#█%X*■"
MARKERS = "SEGFABPsegfab"
_LAYOUT = legend_of(wall="%", start="P", exit=".", floor=" oG1234")


def find(text: Text) -> Iterator[Block]:
    source = text.unkeyed
    wall = max((wall for wall in WALLS if wall in source), key=source.count, default="#")
    # A ruled line is as likely to be made of these as a wall is.
    if wall in "*%" and source.count("#") > 8:
        wall = "#"
    squares = f"{wall}.{MARKERS}" + "X" * (wall != "X")

    def is_whole(group: list[int]) -> bool:
        rows = [text.rows[number] for number in group]
        closed = len(rows) > 2 and all(
            row.count(wall) * 3 > len(row) for row in (rows[0], rows[-1])
        )
        return _is_marked("".join(rows)) or (closed and not _letters("".join(rows)))

    def has_sokoban_pieces(group: list[int]) -> bool:
        drawn = "".join(map(text.rows.__getitem__, group))
        return "$" in drawn or "@" in drawn

    groups = drawn_groups(text, squares + SEPARATORS, needed=f"{wall}.", lone=MARKERS)
    groups = (group for group in groups if not has_sokoban_pieces(group))
    for numbers in rejoin(text, groups, is_whole):
        rows = [text.rows[number] for number in numbers]
        drawn = "".join(rows)
        marked = _is_marked(drawn)
        # Without markers, dots among spaces are Sokoban's goals.
        plain = len(rows) > 2 and wall in drawn and drawn.strip(f"{wall}\t") != ""
        if marked or (plain and not re.search(r"\. +[^ .]|[^ .] +\.", "\n".join(rows))):
            level = _level(rows, text.lines_of(numbers), wall, squares, text.chosen)
            yield Block(numbers[0], numbers[-1] + 1, level, sure=marked)


def find_layout(text: Text) -> Iterator[Block]:
    if "%%" not in text.whole:
        return
    legend = {**_LAYOUT, **text.chosen}
    squares = "".join(legend).replace(" ", "")
    for numbers in drawn_groups(text, squares, needed="%"):
        rows, start = [text.rows[number] for number in numbers], numbers[0]
        if len(rows) > 2 and any("P" in row for row in rows):
            if fault := foreign_character(rows, text.lines_of(numbers), squares):
                level = unexplained(rows, legend, Kind.MAZE, fault, text.line_of(start))
            else:
                level = level_from_symbols(dedent(rows), legend, text.line_of(start))
            if level.count(GOAL) > 1:
                level = replace(level, notes=(Message("dots_are_exits"),))
            yield Block(start, numbers[-1] + 1, level)


def _letters(drawn: str) -> set[str]:
    return {letter for letter in MARKERS if letter in drawn}


def _is_marked(drawn: str) -> bool:
    letters = {letter.upper() for letter in _letters(drawn)}
    return (
        bool(letters & set("SP") and letters & set("EGFX"))
        or letters >= {"A", "B"}
        or ("S" in letters and 0 < drawn.count("X") < 3)
    )


def _level(rows: list[str], lines: list[int], wall: str, squares: str, chosen: Legend) -> Level:
    line, legend = lines[0], legend_of(floor=". ", wall=wall)
    fault = foreign_character(rows, lines, squares + SEPARATORS, "".join(chosen))
    rows = without_separators(rows)
    drawn, width = "".join(rows), max(map(len, rows))
    letters = {letter for letter in f"{MARKERS}X" if letter in drawn} - {wall, *chosen}
    try:
        legend |= {**marker_legend(letters), **legend, **chosen}
    except ReadError as error:
        fault = fault or error.message
    shown = squares.replace(wall, "#", 1)
    if fault := fault or foreign_character(rows, lines, shown, wall + "".join(chosen)):
        return unexplained(rows, legend, Kind.MAZE, fault, line)
    # Editors cut trailing spaces, but nothing cuts dots.
    if "." in drawn and " " not in drawn:
        for number, row in zip(lines, rows, strict=True):
            if len(row) < width:
                fault = Message("line_unlike_others", line=number, n=len(row), width=width)
                return broken(Kind.MAZE, fault, line)
    level = level_from_symbols(rows, legend, line)
    return assume_ends(level) if level.kind is Kind.MAZE else level
