"""A maze that the page has made: its seed, its title, and its way into the library."""

from __future__ import annotations

import os
from dataclasses import replace

from app.common.mode_names import PLAY
from app.common.words import word
from app.store import entries
from solver.level import Level

from .context import Context
from .library import DRAWINGS, LevelRef

SEEDS = 100_000


def new_seed() -> int:
    return int.from_bytes(os.urandom(4)) % SEEDS


def friendly_title(seed: int, noun: str = "") -> str:
    """Such as "The Twisty Garden". Seeds that follow each other differ in both words."""
    moods, places = word("maze_moods").split("|"), word("maze_places").split("|")
    mood, place = moods[seed % len(moods)], places[seed % len(places)]
    return word("maze_title", mood=mood, place=noun or place)


def open_made(context: Context, level: Level, title: str, mode: str = PLAY) -> None:
    entry = entries.from_level(replace(level, title=title))
    context.navigator.open_entry(entry | {"made": True}, mode)


def keep_if_made(context: Context) -> None:
    """For a move. An edit makes a drawing of any level anyway.

    The game stays outside the shelf, whose heading would move the board under the finger.
    """
    session, library = context.session, context.library
    if session.entry.get("made") and session.key not in library.shelf(DRAWINGS).boards:
        library.save_drawing(LevelRef(), entries.from_level(session.level), session.tab)
