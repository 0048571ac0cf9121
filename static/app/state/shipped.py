"""The shelves of levels that come with the page."""

from __future__ import annotations

from app.common.words import word
from app.store.entries import Entry

PACKS = {
    "course/1": "static/levels/course/1-first-steps.sok",
    "course/2": "static/levels/course/2-easy.sok",
    "course/3": "static/levels/course/3-medium.sok",
    "course/4": "static/levels/course/4-hard.sok",
    "course/5": "static/levels/course/5-expert.sok",
}
"""The course, in order, with each pack's file."""
FIRST_PACK = "course/1"
STARTER = "starter"
"""An older set. It is listed only for those who have played in it."""
SHIPPED = PACKS | {STARTER: "static/levels/starter.sok"}


def shipped_title(shelf: str) -> str:
    return word("shelf_starter" if shelf == STARTER else f"pack_{shelf[-1]}")


def titled(shelf: str, levels: list[Entry]) -> list[Entry]:
    """With their ids, and with titles in the page's language."""
    entries = []
    for number, entry in enumerate(levels, 1):
        if shelf == STARTER:
            title = word("starter_title", n=number)
        else:
            title = word("pack_level", pack=shipped_title(shelf), n=number)
        entries.append(entry | {"id": str(number - 1), "title": title})
    return entries
