"""What every reader returns or raises, and the limits that they share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

from ..level import MAX_SIDE, Kind, Level

MAX_BYTES = 16 << 20
MAX_LEVELS = 20_000
TOO_MANY_LEVELS = f"There are more than {MAX_LEVELS:,} levels. Split the file."
MAX_SQUARES = 64 << 20
"""In all of a file's boards together: run-length text can describe far more than it holds."""


class ReadError(ValueError):
    """Input that cannot be read. The message says what is wrong, where, and what would mend it."""


@dataclass(frozen=True)
class Collection(Sequence[Level]):
    """The levels of one file or link, in their order."""

    levels: tuple[Level, ...]
    title: str = ""
    author: str = ""
    comment: str = ""
    notes: tuple[str, ...] = ()
    """What the reader guessed about the file as a whole."""

    def __len__(self) -> int:
        return len(self.levels)

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Level]: ...
    def __getitem__(self, index: int | slice) -> Level | Sequence[Level]:
        return self.levels[index]


class Unwritable(Exception):
    """Its arguments are a level, and why a format cannot hold it."""


class Tally:
    """Stops a reader as soon as its levels pass the limits."""

    def __init__(self) -> None:
        self._levels = self._squares = 0

    def add(self, level: Level) -> Level:
        self._levels += 1
        self._squares += len(level.cells)
        if self._levels > MAX_LEVELS:
            raise ReadError(TOO_MANY_LEVELS)
        if self._squares > MAX_SQUARES:
            raise ReadError(f"The boards have more than {MAX_SQUARES:,} squares. Split the file.")
        return level


def broken(kind: Kind, fault: str, line: int = 0) -> Level:
    """A level that could not be read keeps its place in the collection."""
    return Level(kind, 0, 0, b"", faults=(fault,), line=line)


def level_from_rows(kind: Kind, rows: Sequence[bytes], line: int = 0, pad: int = 0) -> Level:
    """Rows of cells as a level. Short rows are filled up with `pad`."""
    width, most = max(map(len, rows), default=0), MAX_SIDE[kind]
    if width > most or len(rows) > most:
        fault = (
            f"The board is {width} x {len(rows)}; a {kind} board may be {most} x {most} at most."
        )
        return broken(kind, fault, line)
    cells = b"".join(row.ljust(width, bytes([pad])) for row in rows)
    return Level(kind, width, len(rows), cells, line=line)


def legend(cells: dict[str, int]) -> bytes:
    """A table for `bytes.translate`, from the characters that stand for each cell."""
    table = bytearray(256)
    for characters, cell in cells.items():
        for character in characters:
            table[ord(character)] = cell
    return bytes(table)
