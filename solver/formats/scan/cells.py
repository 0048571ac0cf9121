"""Rows of separated values, as one character a square."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...messages import Message, ReadError
from .brackets import ABSURD_SIDE, TOO_LARGE

CELL = r"[0-9SEGFABsegf#.]"
_WITHOUT_CELLS = str.maketrans("", "", "0123456789SEGFABsegf#.")


class SymbolRow(NamedTuple):
    line: int
    cells: str
    """One character a square: "?" for a value that is none, a space for an empty cell."""
    stray: str = ""
    last_line: int = 0


class SymbolGrid(NamedTuple):
    rows: list[SymbolRow]
    fault: Message | None = None
    notes: tuple[Message, ...] = ()
    is_sure: bool = True
    is_one_line: bool = False
    """A hundred digits, whose meaning is fixed."""

    @property
    def lines(self) -> range:
        """From 0."""
        return range(self.rows[0].line - 1, self.rows[-1].last_line or self.rows[-1].line)

    @property
    def is_sizable(self) -> bool:
        return self.is_sure and len(self.rows) > 2 and len(self.rows[0].cells) > 2


def from_values(values: list[str]) -> tuple[str, str]:
    cells = "".join(values)
    if len(cells) == len(values) and all(values) and "?" not in cells:
        return cells, ""
    words = {"true": "1", "false": "0", "": " "}
    values = [words.get(value.lower(), re.sub(r"(?<=^\d)\.0*$", "", value)) for value in values]
    known = [len(value) == 1 and value != "?" for value in values]
    stray = "" if all(known) else values[known.index(False)]
    return "".join(value if ok else "?" for value, ok in zip(values, known, strict=True)), stray


def split_row(line: str) -> tuple[str, str]:
    if len(line) > 10 * ABSURD_SIDE:
        raise ReadError(TOO_LARGE)
    line = line.replace('"', "").replace("'", "").strip(" \n")
    separator = next((mark for mark in ",;\t" if mark in line), None)
    if separator is None and re.fullmatch(f"{CELL}*", line):
        return line, ""
    line = line.replace(", ", ",")
    if line[::2].isdecimal() and not line[1::2].strip(separator or " ") and len(line) % 2:
        return line[::2], ""  # The usual case, without a step for each square.
    values = line.split(separator)
    if set(map(len, values)) != {1} or " " in values or "\t" in values or "\n" in values:
        values = list(map(str.strip, values))
    if values.count("") == len(values) - 1 and len(only := "".join(values)) > 2:
        values = list(only)
    return from_values(values)


def mostly_digits(rows: list[SymbolRow]) -> bool:
    cells = "".join(row.cells for row in rows).replace(" ", "")
    others = cells.translate(_WITHOUT_CELLS)
    return 4 * len(others) <= len(cells) > 0 and bool(re.search("[0-9#]", cells))


def without_empty_columns(rows: list[SymbolRow]) -> list[SymbolRow]:
    if not any(" " in row.cells for row in rows):
        return rows
    width = max(len(row.cells) for row in rows)
    padded = [row.cells.ljust(width) for row in rows]
    columns = [column for column in zip(*padded, strict=True) if "".join(column).strip()]
    kept = ("".join(cells).rstrip() for cells in zip(*columns, strict=True))
    return [row._replace(cells=cells) for row, cells in zip(rows, kept, strict=False)]
