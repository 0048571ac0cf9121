"""Grids of digits without brackets: CSV, printed tables, and rows in comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import compress, count

from .cells import CELL, SymbolGrid, SymbolRow, mostly_digits, split_row, without_empty_columns
from .text import Text, rejoin, row_groups

_FLOAT_TAIL = re.compile(r"(?<=[0-9])(?:\.0*)?[eE]\+0+\b")
_COMMENT_LEADER = re.compile(r"[ \t]*+(?:#|//+|/?\*+)[ \t]*+(?=[0-9]{3}|[0-9][ ,])")
_TRAILING_COMMENT = re.compile(r"[ \t](?:#[ ](?![#0-9.SE](?:\s|$))|//).*")
_BARE_ROW = re.compile(rf"[\s,;\"']*+{CELL}[^a-dh-zC-DH-RT-Z:=()\[\]{{}}|$@*+_/-]*+")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z][A-Z/0]+[!?]?|Err:[0-9]+")
_FEW_NUMBERS = re.compile(r"\s*+(?:[0-9]{1,4}+(?![0-9])[ ,;\t]*+){1,6}+\s*+")
_PLAYER = re.compile("[4S]")
_PLAIN = str.maketrans("", "", " \t\n,;\"'")


def bare_grids(text: Text, taken: bytearray) -> Iterator[SymbolGrid]:
    """`taken` marks the lines that another grid has."""
    rows: dict[int, SymbolRow] = {}
    commented = set()
    origins = text.origins
    ground = [it for it, piece in text.named_symbols.items() if piece in ("wall", "floor")]
    has_ground = re.compile(f"[01{''.join(filter(str.isdecimal, ground))}]").search
    for number in compress(count(), map(has_ground, text.rows)):
        if not taken[origins[number]]:
            line = text.rows[number]
            if "+0" in line:  # As NumPy saves whole numbers.
                line = _FLOAT_TAIL.sub("", line)
            if leader := _COMMENT_LEADER.match(line):
                line = line[leader.end() :].removesuffix("*/")
                commented.add(number)
            elif line.lstrip()[0].isdigit() and (" # " in line or "\t#" in line or "//" in line):
                line = _TRAILING_COMMENT.sub("", line)
            if _BARE_ROW.fullmatch(line) and not re.match(r"\s*; ?[0-9]+\s*$", line):
                row = SymbolRow(origins[number] + 1, *split_row(line))
                if "#" not in row.cells and mostly_digits([row]):
                    rows[number] = row
    if not rows:
        return
    # A slip in a row must not cut the grid in two, or cost it that row.
    edges = [number for number in rows if number - 1 not in rows or number + 1 not in rows]
    for known in edges:
        for number in known - 1, known + 1:
            free = 0 <= number < len(origins) and number not in rows and not taken[origins[number]]
            if free and (like := _row_like(rows[known], text.rows[number], origins[number] + 1)):
                rows[number] = like
                edges.append(number)

    def is_whole(group: list[int]) -> bool:
        grid = [rows[number].cells.strip() for number in group]
        cells = "".join(grid).upper()
        if set(cells) - set("01"):
            both_ends = re.search("[SA]", cells) and re.search("[EGFB]", cells)
            is_sokoban = "4" in cells and (len(grid) > 9 or each_has_player)
            return bool(both_ends or is_sokoban or len(grid[0]) == 100)
        return len(grid) > 2 and grid[0].count("0") < 2 and grid[-1].count("0") < 2

    one_line_levels = all(len(row.cells) == 100 for row in rows.values())
    groups = list(row_groups(text, [number in rows for number in range(len(text.rows))]))
    each_has_player = all(any(_PLAYER.search(rows[at].cells) for at in it) for it in groups)
    for group in rejoin(text, groups, is_whole):
        live = [number for number in group if number not in commented]
        # A number beside a grid in a comment does not make that grid a leftover.
        group = live if len(live) > 1 else group
        grid = _sized_body(text, group, rows) or _without_labels([rows[number] for number in group])
        alone = len(grid) == len(rows) == sum(map(bool, map(str.strip, text.rows)))
        if len(grid) > 1 or (grid and (len(grid[0].cells) == 100 or one_line_levels or alone)):
            yield SymbolGrid(without_empty_columns(grid))


def _row_like(model: SymbolRow, line: str, number: int) -> SymbolRow | None:
    plain, width = _SPREADSHEET_ERROR.sub("0", line).translate(_PLAIN), len(model.cells.strip())
    is_short = len(plain) < 2 * len(model.cells) or any(mark in line for mark in ",;\t")
    is_code = line.lstrip().startswith(("# ", "//")) or re.search(r"[=(\[{]|: ", line[1:])
    if 2 * sum(map(plain.count, "01234SEGF")) > width > 2 and is_short and not is_code:
        row = SymbolRow(number, *split_row(line))
        if abs(len(row.cells) - len(model.cells)) < 2:
            return row
    return None


def _sized_body(text: Text, group: list[int], rows: dict[int, SymbolRow]) -> list[SymbolRow]:
    """In an exercise's input, a first line of sizes tells the grid from the ends around it."""
    head = group[0]
    while head > max(0, group[0] - 3) and _FEW_NUMBERS.fullmatch(text.rows[head - 1]):
        head -= 1
    if not _FEW_NUMBERS.fullmatch(text.rows[head]):
        return []
    heading = [int(number) for number in re.findall("[0-9]+", text.rows[head])]
    if len(heading) not in (1, 2, 6):  # A side, a size, or a size and the ends.
        return []
    size = heading[:2]
    for height, width in (size[0], size[-1]), (size[-1], size[0]):
        for first in range(min(4, len(group)) if min(size) > 1 else 0):
            numbers = group[first : first + height]
            cells = [rows[number].cells.strip() for number in numbers]
            if numbers[0] > head and list(map(len, cells)) == [width] * height:
                others = [*range(head, numbers[0]), *group[first + height :]]
                count = sum(len(re.findall("[0-9]+", text.rows[it])) for it in others)
                if set("".join(cells)) <= set("01") and count in (1, 2, 5, 6):
                    return [rows[number] for number in numbers]
    return []


def _is_coordinates(row: SymbolRow, grid: list[SymbolRow]) -> bool:
    """Two or four numbers below a 0/1 grid of another width."""
    count = len(row.cells.strip())
    is_binary = set("".join(it.cells for it in grid)) <= set("01 ")
    is_unlike = not set(row.cells) <= set("01 ") or count < len(grid[0].cells.strip()) - 1
    return count in (2, 4) and count != len(grid[0].cells.strip()) and is_binary and is_unlike


def _without_labels(rows: list[SymbolRow]) -> list[SymbolRow]:
    """Drop a line of sizes or a number above a grid, and a data frame's header and index."""
    while len(rows) > 2 and len(rows[0].cells.strip()) <= 3 < len(rows[1].cells.strip()) - 1:
        rows = rows[1:]
    while len(rows) > 3 and _is_coordinates(rows[-1], rows[:-2]):
        rows = rows[:-1]
    if len(rows) > 2 and re.fullmatch(r" ?012(3(4(5(6(7(8(9\?*)?)?)?)?)?)?)?", rows[0].cells):
        if rows[0].cells.startswith(" "):
            return [SymbolRow(row.line, row.cells[1:]) for row in rows[1:]]
        top, rest = rows[0].cells, "".join(row.cells for row in rows[1:])
        is_needed = "4" in top or (top + rest).count("2") == (top + rest).count("3")
        if not (is_needed and re.search("[2-4]", rest)):
            return rows[1:]
    return rows
