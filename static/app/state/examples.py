"""The levels that the menu offers. Their titles are in the page's language."""

from __future__ import annotations

from app.common.words import word
from app.store import entries
from app.store.entries import Entry
from solver.lessons.mission import BOARDS, mission_level
from solver.level import Level


def example(name: str) -> Level:
    return mission_level(name, word(f"example_{name}"))


def example_entry(name: str) -> Entry:
    return entries.from_level(example(name)) | {"example": name}


def retitled(entry: Entry) -> Entry:
    """An example may have been opened in another language. Any other level stays as it is."""
    name = entry.get("example")
    return entry | {"title": word(f"example_{name}")} if name in BOARDS else entry
