"""Mazes with a character for each square: the usual markers, and Pac-Man layouts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..level import FLOOR, GOAL, MAX_SIDE, WALL, Kind, Level
from ..messages import Message
from ..pieces import Legend, legend_of
from .collection import ReadError, broken
from .scan.ends import assume_ends
from .scan.legend import level_from_symbols, marker_legend, unexplained
from .scan.text import (
    SEPARATORS,
    Block,
    Text,
    dedent,
    drawn_groups,
    foreign_character,
    has_collapsed_spaces,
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
    squares = f"{wall}.{MARKERS}" + ("" if wall == "X" else "X")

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
    for numbers in rejoin(text, _with_rows_of_spaces(text, groups, wall), is_whole):
        rows = [text.rows[number] for number in numbers]
        drawn = "".join(rows)
        marked = _is_marked(drawn)
        # Without markers, dots among spaces are Sokoban's goals.
        plain = len(rows) > 2 and wall in drawn and drawn.strip(f"{wall}\t") != ""
        if marked or (plain and not re.search(r"\. +[^ .]|[^ .] +\.", "\n".join(rows))):
            level = _level(rows, text.lines_of(numbers), wall, squares, text.chosen)
            rival = _with_edge_spaces(level, rows) if marked else None
            yield Block(numbers[0], numbers[-1] + 1, level, sure=marked, rival=rival)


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
                level = replace(level, coded_notes=(Message("dots_are_exits"),))
            yield Block(start, numbers[-1] + 1, level)


def _with_rows_of_spaces(text: Text, groups: Iterable[list[int]], wall: str) -> list[list[int]]:
    """A line of spaces as wide as the maze is a row of floor, unless it parts two whole mazes."""
    rows = text.rows

    def is_floor(number: int, neighbour: int) -> bool:
        row, other = rows[number] if 0 <= number < len(rows) else "", rows[neighbour]
        if "\t" in row and not row.strip():  # From a spreadsheet, in which floor is left empty.
            return row.count("\t") == other.count("\t") and "." not in other
        return set(row) == {" "} and len(row) == len(other) > 2

    def is_closed(group: list[int], edge: int) -> bool:
        """By a wall with at most one opening, or by having both its ends."""
        drawn, row = "".join(rows[number] for number in group), rows[edge].strip()
        return _is_marked(drawn) or (len(group) > 2 and row.count(wall) >= len(row) - 1)

    joined: list[list[int]] = []
    for group in groups:
        last = joined[-1] if joined else []
        gap = range(last[-1] + 1, group[0]) if last else range(0)
        is_floor_between = gap and all(is_floor(number, last[-1]) for number in gap)
        if is_floor_between and not (is_closed(last, last[-1]) and is_closed(group, group[0])):
            last += [*gap, *group]
        else:
            joined.append(group)
    for group in joined:
        # Beyond an outer wall, such a line is only a margin.
        if is_floor(group[0] - 1, group[0]) and _is_open(rows[group[0]], wall):
            group.insert(0, group[0] - 1)
        if is_floor(group[-1] + 1, group[-1]) and _is_open(rows[group[-1]], wall):
            group.append(group[-1] + 1)
    return joined


def _is_open(row: str, wall: str) -> bool:
    """Whether floor beside this row would join two parts of it."""
    return "." not in row and len(re.findall(f"[^{wall}]+", row.strip())) > 1


def _with_edge_spaces(level: Level, rows: list[str]) -> Level | None:
    """The maze with a last column of floor, if its rows end in spaces that could make a way."""
    is_padded = len(set(map(len, rows))) == 1 and all(row.endswith(" ") for row in rows)
    if level.problems or not is_padded or dict(level.legend).keys() & ".":
        return None
    edge = level.mask(WALL)[level.width - 1 :: level.width]
    has_outer_wall = edge[0] and edge[-1]
    if has_outer_wall or len(re.findall(b"\0+", edge)) < 2 or level.width == MAX_SIDE[Kind.MAZE]:
        return None
    cells = b"".join(row + bytes([FLOOR]) for row in level.rows())
    return replace(level, width=level.width + 1, cells=cells)


def _narrowed(rows: list[str], wall: str) -> list[str]:
    """One character a square, where each is drawn two or three wide to look square."""
    width = max(map(len, rows))
    # Walls that are as thick as they are wide belong to a maze with wide corridors.
    if len(rows) < 5 or rows[0] == rows[1] or "." in "".join(rows):
        return rows
    for size in 2, 3:
        if width % size or width < 5 * size:
            continue
        narrow = []
        for row in rows:
            squares = [set(row[at : at + size].ljust(size)) for at in range(0, len(row), size)]
            if any(len(it if wall in it else it - {" "}) > 1 for it in squares):
                break
            narrow.append("".join(map(max, squares)))
        else:
            return narrow
    return rows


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
    if has_collapsed_spaces(rows, wall):
        return broken(Kind.MAZE, Message("spaces_collapsed"), line)
    as_written = without_separators(rows)
    rows = _narrowed(as_written, wall)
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
    if rows != as_written:
        level = replace(level, coded_notes=(Message("wide_squares"),))
    return assume_ends(level) if level.kind is Kind.MAZE else level
