"""Levels to the text of a file."""

from __future__ import annotations

from ..level import BOX, GOAL, PLAYER, WALL, Kind, Level
from ..messages import Message, Refusal
from .collection import Collection, Unwritable, check_amount
from .registry import FORMATS, WRITTEN

_LAYERED = bytes(
    bool(cell & WALL and cell & (BOX | GOAL | PLAYER)) or cell & (BOX | PLAYER) == BOX | PLAYER
    for cell in range(256)
)


def write_text(collection: Collection, format: str) -> str:
    """Raises `Refusal`, naming the first level that the format cannot hold, and why.

    A file past the readers' limits is refused too.
    """
    if format not in FORMATS or not (write := FORMATS[format].write):
        raise Refusal(Message("unwritten_format", name=format, choices=tuple(WRITTEN)))
    if not collection:
        raise Refusal(Message("nothing_to_write"))
    check_amount(len(collection), sum(len(level.cells) for level in collection))
    try:
        for level in collection:
            _check(level, format)
        return write(collection)
    except Unwritable as error:
        name = _name(error.level, collection)
        raise Refusal(Message("unwritable", level=name, format=format, cause=error.cause)) from None


def _name(level: Level, collection: Collection) -> Message:
    if len(collection) > 1:
        name = Message("level_number", number=collection.index(level) + 1)
    else:
        name = Message("the_level")
    return Message("titled_level", level=name, title=level.title) if level.title else name


def _check(level: Level, format: str) -> None:
    if level.faults or level.kind is Kind.OTHER:
        raise Unwritable(level, level.problems[0].coded)
    if level.kind not in FORMATS[format].holds:
        others = tuple(name for name in WRITTEN if level.kind in FORMATS[name].holds)
        maze = level.kind is Kind.MAZE
        raise Unwritable(
            level, Message("formats_for_mazes" if maze else "formats_for_sokoban", formats=others)
        )
    if 1 in level.cells.translate(_LAYERED) or (level.kind is Kind.MAZE and level.count(BOX)):
        raise Unwritable(level, level.problems[-1].coded)
