"""Undo and redo for a drawing."""

from __future__ import annotations

import zlib
from dataclasses import replace
from typing import Any, NamedTuple

from solver.level import Level

_FIELDS = (
    *("width", "height", "title", "author", "solutions", "snapshots", "shows_blocks"),
    *("coded_notes", "basis", "doubt", "line"),
)


class LevelChange(NamedTuple):
    """The way to another level. It leaves alone what it did not change, such as a new name."""

    fields: dict[str, Any]
    difference: bytes
    """Which bits of the cells differ, deflated: a stroke on a huge board costs its own size."""

    def apply(self, level: Level) -> tuple[Level, LevelChange]:
        """The other level, and the way back."""
        size = self.fields.get("width", level.width) * self.fields.get("height", level.height)
        cells = _xor(level.cells, zlib.decompress(self.difference))[:size]
        back = {name: getattr(level, name) for name in self.fields}
        return replace(level, cells=cells, **self.fields), LevelChange(back, self.difference)


class History:
    def __init__(self) -> None:
        self.past: list[LevelChange] = []
        self.future: list[LevelChange] = []

    def record(self, before: Level, after: Level) -> None:
        fields = {name: getattr(before, name) for name in _FIELDS}
        changed = {name: value for name, value in fields.items() if value != getattr(after, name)}
        change = LevelChange(changed, zlib.compress(_xor(before.cells, after.cells), 3))
        is_typing = before.cells == after.cells and changed.keys() <= {"title", "author"}
        last = self.past[-1] if self.past and not self.future else None
        goes_on = last and (last.fields.keys(), last.difference) == (changed.keys(), change[1])
        if not (is_typing and goes_on):  # A name is one step, however many keys it takes.
            self.past.append(change)
        self.future.clear()

    def undo(self, level: Level) -> Level:
        return _travel(level, self.past, self.future)

    def redo(self, level: Level) -> Level:
        return _travel(level, self.future, self.past)


def _travel(level: Level, source: list[LevelChange], destination: list[LevelChange]) -> Level:
    if source:
        level, back = source.pop().apply(level)
        destination.append(back)
    return level


def _xor(one: bytes, other: bytes) -> bytes:
    bits = int.from_bytes(one, "little") ^ int.from_bytes(other, "little")
    return bits.to_bytes(max(len(one), len(other)), "little")
