"""Grids of digits: 0/1 mazes and digit Sokoban, in brackets, as CSV or as bare rows."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Set
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

from ..level import FLOOR, MAX_SIDE, WALL, Kind, Level
from ..messages import Message
from ..pieces import ALL_DIGITS, DIGITS, Legend
from . import doubts
from .collection import ReadError, broken
from .limits import MAX_LEVELS, TOO_MANY_LEVELS
from .scan import brackets
from .scan.bare_rows import bare_grids
from .scan.brackets import ABSURD_SIDE, TOO_LARGE
from .scan.cells import (
    SymbolGrid,
    SymbolRow,
    from_values,
    mostly_digits,
    split_row,
    without_empty_columns,
)
from .scan.claims import ClaimRank
from .scan.ends import assume_ends, with_assumed_ends
from .scan.legend import KNOWN, MARKERS, MAZE, OPTION, Known, level_from_symbols, unexplained
from .scan.symbols import Given, interpret, nearest, with_legend_named
from .scan.text import Block, Text, dedent

MAX_GRIDS = MAX_LEVELS + 1000
MOST_SYMBOLS = 8
_BINARY_ROWS = re.compile(r"(?:^[01][01 ,;\t]*+\n)++", re.MULTILINE)

_ONE_LINE_LEVEL = re.compile(r"(?<![0-9])(?=[0-3]{0,99}4)[0-4]{100}(?![0-9])")
_OWN_CSV = re.compile(r'(?:[0-4](?:,[0-4])++\n|\n|"(?:Title|Author|Collection|Comment):.*+\n)*+')
_FUNCTION = re.compile(r"^def \w++\(", re.MULTILINE)
_NUMERIC = set("0123456789?")
_MAZES = [Known(MAZE | markers) for markers in MARKERS]


def find(text: Text, kind: Kind | None = None) -> Iterator[Block]:
    """With `kind`, digits other than 0 and 1 are read as that kind instead of being detected."""
    if not any(map(text.whole.__contains__, "0123456789[{(")):
        return
    if len(text.whole) > MAX_LEVELS * 100:
        _refuse_early(text.whole)
    grids = []
    taken = bytearray(len(text.lines))
    for grid in chain(_bracketed(text), bare_grids(text, taken)):
        lines = grid.lines
        taken[lines.start : lines.stop] = b"\1" * len(lines)
        grids.append(grid)
        if len(grids) > MAX_GRIDS:
            raise ReadError(TOO_MANY_LEVELS)
    for number, line in enumerate(text.unkeyed_lines):
        if len(line) >= 100 and not taken[number] and "4" in line:
            grids += (
                SymbolGrid([SymbolRow(number + 1, digits)])
                for digits in _ONE_LINE_LEVEL.findall(line)
            )
    grids.sort(key=lambda grid: grid.rows[0].line)

    boards = [board for grid in grids for board in _split_digit_levels(grid)]
    # A program holds other small tables too: directions, coordinates, sizes.
    sizable = [grid for grid in boards if grid.is_sizable]
    if not sizable and _FUNCTION.search(text.whole):  # In a function, they are never boards.
        source = text.whole.split("\n")
        boards = [grid for grid in boards if not source[grid.lines.start][:1].isspace()]
    origins = text.origins
    for grid in sizable or boards:
        lines = grid.lines
        start, end = bisect_left(origins, lines.start), bisect_left(origins, lines.stop)
        start = min(start, end - 1)
        redraw = partial(_drawn_by, grid, kind)
        level = redraw(text.given(start, worst=ClaimRank.STATEMENT))
        if level.faults and text.stated_legends.statements:
            level = redraw(text.given(start))
        skipped = set(lines).difference([row.line - 1 for row in grid.rows])
        yield Block(start, end, level, bool(sizable), skipped, redraw=redraw)


def _drawn_by(grid: SymbolGrid, kind: Kind | None, given: Given) -> Level:
    level = _level(grid, kind, given)
    return with_doubt(level, given) if kind is None and not grid.is_one_line else level


def is_own_csv(text: Text) -> bool:
    """Whether Pushpath could have written it, in which case its digits are not in doubt."""
    return bool(_OWN_CSV.fullmatch(text.whole.rstrip() + "\n"))


def with_doubt(level: Level, given: Given) -> Level:
    """Marks a level whose digits nobody has explained, and which could be read the other way."""
    legend = dict(level.legend)
    if level.kind is Kind.SOKOBAN:
        is_usual = (legend.get("2"), legend.get("3")) == ("box", "goal")
        if is_usual and given.legend.keys().isdisjoint("23"):
            return replace(level, doubt=doubts.BOXES_AND_GOALS)
    elif level.cells and "1" in legend and given.legend.keys().isdisjoint("01"):
        return replace(level, doubt=doubts.WALLS_AND_FLOOR)
    return level


def from_lists(grid: Any, legend: Legend) -> Level:
    """A caller's list or array. Its digits are the documented ones, or those of the legend."""
    table = _table(grid, is_plain=not legend)
    if isinstance(table, Level):
        return table
    rows = [row.cells for row in table.rows]
    symbols = set("".join(rows))
    if _shape_fault(table.rows, _is_drawn(table.rows)) or not "".join(symbols).isdecimal():
        return _level(table, None, Given(legend))
    legend = {**ALL_DIGITS, **legend}
    if unknown := sorted(symbols - legend.keys()):
        fault = Message("unknown_digits", symbols=tuple(unknown), option=OPTION)
        return unexplained(rows, legend, Kind.OTHER, fault, 0)
    is_maze = {legend[symbol] for symbol in symbols} <= {"floor", "wall", "start", "exit"}
    level = level_from_symbols(rows, legend, 0, Kind.MAZE if is_maze else Kind.SOKOBAN)
    return assume_ends(level) if is_maze else level


def from_json(grid: Any, given: Given) -> Level:
    """A file's list, which may follow any known legend."""
    table = _table(grid, is_plain=not given.legend)
    if isinstance(table, Level):
        return with_legend_named(table, given)
    return _level(table, None, given)


def _table(grid: Any, is_plain: bool) -> SymbolGrid | Level:
    """The rows of symbols. A plain grid of 0 and 1 becomes a level at once, which is quicker."""
    if len(shape := getattr(grid, "shape", (0, 0))) != 2:
        raise ReadError(Message("not_a_grid"))
    if max(shape) > (most := MAX_SIDE[Kind.MAZE]):  # Before it is copied.
        fault = Message("maze_too_large", width=shape[1], height=shape[0], most=most)
        return broken(Kind.MAZE, fault)
    grid = _as_lists(grid)
    is_table = isinstance(grid, list) and set(map(type, grid)) == {list}
    if is_table and len(set(map(len, grid))) == 1 and is_plain:
        with suppress(TypeError, ValueError):  # The usual case, without a step for each square.
            cells, width = b"".join(map(bytearray, grid)), len(grid[0])
            if cells and max(width, len(grid)) <= MAX_SIDE[Kind.MAZE]:
                found = (("0", "floor"), ("1", "wall"))
                level = Level(Kind.MAZE, width, len(grid), cells, legend=found)
                level = with_assumed_ends(level)
                # Any other number than 0 and 1 shows as a cost, a box or an end.
                ends = (cells[end] for end in (*level.players, *level.goals))
                if not (level.has_costs or level.boxes or max(ends, default=0) > WALL):
                    return level
    try:
        rows = [SymbolRow(0, *from_values([str(value) for value in row])) for row in grid]
    except TypeError:
        raise ReadError(Message("not_a_grid")) from None
    if not rows or not rows[0].cells:
        raise ReadError(Message("empty_grid"))
    return SymbolGrid(rows)


def _as_lists(grid: Any) -> Any:
    """Arrays and tuples, which then take the quick way too. NumPy is known by its methods."""
    if hasattr(grid, "tolist"):
        # Truth values and floats would be read by their spelling, a square at a time.
        if getattr(getattr(grid, "dtype", None), "kind", "") in ("b", "f"):
            is_wall = grid == 1
            grid = is_wall.astype("uint8") if (is_wall | (grid == 0)).all() else grid
        return grid.tolist()
    if isinstance(grid, list | tuple):
        rows = (row.tolist() if hasattr(row, "tolist") else row for row in grid)
        return [list(row) if isinstance(row, tuple) else row for row in rows]
    return grid


def _refuse_early(source: str) -> None:
    if source.count("]]") > MAX_GRIDS:
        raise ReadError(TOO_MANY_LEVELS)
    if "4" in source and any(islice(_ONE_LINE_LEVEL.finditer(source), MAX_LEVELS, None)):
        raise ReadError(TOO_MANY_LEVELS)
    runs = _BINARY_ROWS.finditer(source) if source.count("\n") > ABSURD_SIDE else ()
    if any(run[0].count("\n") > ABSURD_SIDE for run in runs):
        raise ReadError(TOO_LARGE)


def _bracketed(text: Text) -> Iterator[SymbolGrid]:
    if not brackets.may_have_grids(text.whole):
        return
    for listed in brackets.grids(text.program.code):
        rows = [
            SymbolRow(first, *split_row(content.rstrip().removesuffix(",")), last)
            for first, last, content in listed.rows
        ]
        if any(row.stray.startswith("-") for row in rows) and len(rows[0].cells) < 3:
            continue  # Offsets.
        if _has_negative_cells(rows) or (mostly_digits(rows) and not _is_drawn(rows)):
            yield SymbolGrid(without_empty_columns(rows), listed.fault, listed.notes)
        elif len(rows) > 2 and len(rows[0].cells) > 2:
            cells = "".join(row.cells for row in rows)
            if 10 * cells.count("?") < len(cells) and len(set(cells)) <= MOST_SYMBOLS:
                is_sure = _is_drawn(rows) or not text.named_symbols.keys().isdisjoint(cells)
                yield SymbolGrid(rows, listed.fault, listed.notes, is_sure)


def _has_negative_cells(rows: list[SymbolRow]) -> bool:
    """As where -1 is a wall. A table of directions is narrower."""
    is_board = min(len(rows), len(rows[0].cells)) > 3 and all(
        set(it.cells) <= _NUMERIC for it in rows
    )
    return is_board and all(row.stray in ("", "-1", "-1.0") for row in rows)


def _is_drawn(rows: list[SymbolRow]) -> bool:
    """In characters such as `#`, where an empty cell is floor."""
    return any("#" in row.cells for row in rows) and not any("1" in row.cells for row in rows)


def _split_digit_levels(grid: SymbolGrid) -> list[SymbolGrid]:
    """Digit Sokoban comes as one line of a hundred, or as ten lines of ten, with no gap between."""
    rows = grid.rows
    with_player = sum("4" in row.cells for row in rows)
    with_pieces = sum("2" in row.cells or "3" in row.cells or "4" in row.cells for row in rows)
    if 2 * with_pieces >= len(rows) and any(len(row.cells) == 100 for row in rows):
        if with_player > 1 or len(rows) < 3:
            return [SymbolGrid(_in_tens(row), is_one_line=True) for row in rows]
    elif len(rows) == 10 * with_player > 10 and len(rows[0].cells) == 10:
        tens = [rows[start : start + 10] for start in range(0, len(rows), 10)]
        if all(any("4" in row.cells for row in ten) for ten in tens):
            return list(map(SymbolGrid, tens))
    return [grid]


def _in_tens(row: SymbolRow) -> list[SymbolRow]:
    line, cells, stray, last_line = row
    return [
        SymbolRow(line, cells[at : at + 10], stray, last_line) for at in range(0, len(cells), 10)
    ]


def _level(grid: SymbolGrid, kind: Kind | None, given: Given) -> Level:
    rows, line = grid.rows, grid.rows[0].line
    is_drawn = _is_drawn(rows)
    drawn = [row.cells for row in rows]
    used = set("".join(drawn))
    digits = sorted(used & set("23456789"))
    likely = kind or (Kind.MAZE if not digits else Kind.SOKOBAN if "4" in used else Kind.OTHER)
    if fault := grid.fault or _shape_fault(rows, is_drawn):
        return broken(likely, fault, line)
    known = _legends(kind, digits, "4" in used or not given.legend.keys().isdisjoint(digits))
    is_digit_sokoban = kind is Kind.SOKOBAN or (grid.is_one_line and likely is Kind.SOKOBAN)
    if is_digit_sokoban and used <= DIGITS.keys() and not given.legend:
        level: Level | None
        level = with_legend_named(level_from_symbols(drawn, DIGITS, line, Kind.SOKOBAN), given)
    else:
        level = interpret(dedent(drawn) if is_drawn else drawn, line, given, known)
    if kind is not Kind.MAZE and not used.isdisjoint("56"):
        level = _with_pieces_on_goals(drawn, line, given, level)
    if level is None:
        legend = nearest(drawn, given, known)
        return unexplained(drawn, legend, likely, _symbol_fault(rows, used, legend.keys()), line)
    if grid.notes:
        level = replace(level, coded_notes=(*level.coded_notes, *grid.notes))
    return assume_ends(level) if level.kind is Kind.MAZE else level


def _with_pieces_on_goals(
    rows: list[str], line: int, given: Given, other: Level | None
) -> Level | None:
    """The reading with 5 for a box and 6 for the player on a goal, unless another is convincing.

    gym-sokoban has the same digits. A board with one each of 2 to 5 and 0 all round fits both.
    """
    is_guess = other and ("0", "wall") in other.legend and not given.legend
    if other and not other.problems and not (is_guess and _falls_apart(other)):
        return other
    level = interpret(rows, line, given, [Known(ALL_DIGITS)])
    return level if level and level.kind is Kind.SOKOBAN and not level.problems else other


def _falls_apart(level: Level) -> bool:
    """Whether it has no bare floor, or walls part the player from a box or a goal."""
    walls, stride = bytearray(level.fenced_walls), level.width + 1
    untried = [level.fenced_index(level.players[0])]
    while untried:
        if not walls[at := untried.pop()]:
            walls[at] = 1
            untried += at - 1, at + 1, at - stride, at + stride
    pieces = map(level.fenced_index, level.boxes | level.goals)
    return FLOOR not in level.cells or not all(walls[at] for at in pieces)


def _legends(kind: Kind | None, digits: list[str], has_player: bool) -> list[Known]:
    if kind is Kind.SOKOBAN:
        return [KNOWN["digits"]]
    if kind is Kind.MAZE:
        ends = dict.fromkeys(digits, "exit") | dict.fromkeys(digits[:1], "start")
        return [Known({**known.legend, **ends}) for known in _MAZES]
    return [known for name, known in KNOWN.items() if has_player or name != "digits"]


def _symbol_fault(rows: list[SymbolRow], used: set[str], explained: Set[str]) -> Message:
    strays = {symbol for symbol in used - explained if not symbol.isdigit()}
    if not strays and not any(map(str.isdigit, used)):
        return Message("unknown_symbols")
    if not strays:
        option = Message("option", name="format")
        return Message("ambiguous_digits", symbols=tuple(sorted(used)), option=option)
    if strays <= set("SEGFABsegf") and "1" in used:
        return Message("unknown_markers", letters=tuple(sorted(it for it in used if it.isalpha())))
    number, row = next(it for it in enumerate(rows, 1) if not strays.isdisjoint(it[1].cells))
    column = min(row.cells.index(symbol) for symbol in strays if symbol in row.cells)
    if used.isdisjoint("01"):
        place, symbol = _place(row, number), row.cells[column]
        return Message("not_a_symbol", row=place, column=column + 1, text=symbol, line=row.line)
    marked = row._replace(cells="0" * column + "?", stray=row.cells[column])
    return _row_fault(marked, number, 0)


def _shape_fault(rows: list[SymbolRow], is_drawn: bool) -> Message | None:
    drawn = "".join([row.cells for row in rows])
    if len({len(row.cells) for row in rows}) == 1 and "?" not in drawn and " " not in drawn:
        return None
    ((width, _),) = Counter(len(row.cells) for row in rows).most_common(1)
    # A Sokoban board in lists is ragged as it is in text.
    may_be_ragged = is_drawn and ("@" in drawn or "$" in drawn)
    for number, row in enumerate(rows, 1):
        has_gap = " " in row.cells and not is_drawn
        if "?" in row.cells or has_gap or (len(row.cells) != width and not may_be_ragged):
            return _row_fault(
                row._replace(cells=row.cells.replace(" ", ".")) if is_drawn else row, number, width
            )
    return None


def _place(row: SymbolRow, number: int) -> Message:
    if row.line:
        return Message("row_at_line", row=number, line=row.line)
    return Message("row", row=number)


def _row_fault(row: SymbolRow, number: int, width: int) -> Message:
    line, place = row.line, _place(row, number)
    if "?" in row.cells:
        column, text = row.cells.index("?") + 1, row.stray[:20]
        return Message("not_a_digit", row=place, column=column, text=text, line=line)
    if " " in row.cells:
        return Message("empty_cell", row=place, column=row.cells.index(" ") + 1, line=line)
    return Message("row_unlike_others", row=place, n=len(row.cells), width=width, line=line)
