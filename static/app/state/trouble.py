"""What the page says when stored work is missing, or cannot be saved."""

from __future__ import annotations

from app.common.words import listed, sentences, word
from app.store import schema
from app.store.records import Records

MOST_NAMED = 5
_UNTITLED = {
    "collection": "lost_collection",
    "drawing": "lost_drawing",
    "game": "lost_game",
    "bookmarks": "lost_bookmarks",
    "reverse": "lost_game",
    "solutions": "lost_solutions",
    "code": "lost_code",
}


def describe_trouble(records: Records, unreadable: int) -> str:
    parts = [describe_missing(records)]
    if records.failure:
        parts.append(word("cannot_save", cause=records.failure))
    if unreadable:
        parts.append(word("set_aside", n=unreadable))
    return sentences(parts)


def describe_missing(records: Records) -> str:
    """What the library lacks, and so would a backup."""
    if records.read_failure:
        return word("cannot_read", cause=records.read_failure)
    if not records.lost:
        return ""
    names = [_name(key, title) for key, title in records.lost.items()]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED:] = [word("lost_more", n=len(names) - MOST_NAMED)]
    return word("lost_items", names=listed(names))


def _name(key: str, title: str) -> str:
    if title:
        return word("lost_titled", title=title)
    return word(_UNTITLED.get(schema.kind_of(key), "lost_other"))
