"""Levels from the rows that a reader has found."""

from __future__ import annotations

from collections.abc import Sequence

from ...level import MAX_SIDE, Kind, Level
from ...messages import Message

MAX_LINES = 1_000_000


def broken(kind: Kind, fault: Message, line: int = 0) -> Level:
    """A level that could not be read keeps its place in the collection."""
    return Level(kind, 0, 0, b"", faults=(fault,), line=line)


def level_from_rows(
    kind: Kind, rows: Sequence[bytes], line: int = 0, legend: tuple[tuple[str, str], ...] = ()
) -> Level:
    """Rows of cells as a level. Short rows are filled up with floor."""
    width, most = max(map(len, rows), default=0), MAX_SIDE[kind]
    if width > most or len(rows) > most:
        fault = Message(
            "maze_too_large" if kind is Kind.MAZE else "sokoban_too_large",
            width=width,
            height=len(rows),
            most=most,
        )
        return broken(kind, fault, line)
    cells = b"".join([row.ljust(width, b"\0") for row in rows])
    return Level(kind, width, len(rows), cells, line=line, legend=legend)
