"""Levels to the text of a file."""

from __future__ import annotations

from ..level import BOX, GOAL, PLAYER, WALL, Kind, Level
from .collection import Collection, Unwritable
from .registry import FORMATS, WRITTEN

_LAYERED = bytes(
    bool(cell & WALL and cell & (BOX | GOAL | PLAYER)) or cell & (BOX | PLAYER) == BOX | PLAYER
    for cell in range(256)
)


def write_text(collection: Collection, format: str) -> str:
    """Raises `ValueError`, naming the first level that the format cannot hold, and why."""
    if format not in FORMATS or not (write := FORMATS[format].write):
        raise ValueError(f"Cannot write {format!r}. Choose from {', '.join(WRITTEN)}.")
    if not collection:
        raise ValueError("There are no levels to write.")
    try:
        for level in collection:
            _check(level, format)
        return write(collection)
    except Unwritable as error:
        level, cause = error.args
        name = f"Level {collection.index(level) + 1}" if len(collection) > 1 else "The level"
        title = f" ({level.title})" if level.title else ""
        raise ValueError(f"{name}{title} cannot be written as {format}. {cause}") from None


def _check(level: Level, format: str) -> None:
    if level.faults or level.kind is Kind.OTHER:
        raise Unwritable(level, level.problems[0].message)
    if level.kind not in FORMATS[format].holds:
        others = ", ".join(name for name in WRITTEN if level.kind in FORMATS[name].holds)
        what = "a maze" if level.kind is Kind.MAZE else "a Sokoban level"
        raise Unwritable(level, f"It is {what}, which these formats hold: {others}.")
    if 1 in level.cells.translate(_LAYERED) or (level.kind is Kind.MAZE and level.boxes):
        raise Unwritable(level, level.problems[-1].message)
