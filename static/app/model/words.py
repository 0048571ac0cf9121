"""Sentences, from the table in `index.html` that holds all of the page's words."""

from __future__ import annotations

import json

_table: dict[str, str | list[str]] = {}


def load(table: str) -> None:
    _table.update(json.loads(table))


def word(key: str, /, **values: object) -> str:
    """A list in the table is a singular and a plural, chosen by the value `n`."""
    text = _table[key]
    if isinstance(text, list):
        text = text[values["n"] != 1]
    return text.format(**values)


def length_of(moves: int, pushes: int | None, cost: int | None = None) -> str:
    text = word("moves", n=moves) + ("" if cost is None else word("cost", n=cost))
    return text if pushes is None else f"{text}, {word('pushes', n=pushes)}"
