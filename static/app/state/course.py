"""Owns the player's stars, and knows where in the course they go on."""

from __future__ import annotations

from app.common.words import word
from app.store.entries import Entry
from app.store.records import Records

from .library import LevelRef, Library
from .progress import NO_GAME, has_solved
from .shipped import FIRST_PACK, PACKS

MOST_STARS = 3
NEAR_THE_FEWEST = 1.2
"""So many times the fewest moves still earn a star."""


def star_marks(count: int) -> str:
    return "★" * count + "☆" * (MOST_STARS - count)


class Course:
    def __init__(self, records: Records, library: Library) -> None:
        self._records, self._library = records, library

    @property
    def is_loaded(self) -> bool:
        return all(map(self._library.levels, PACKS))

    def stars(self, entry: Entry) -> int:
        """The most that one win has earned. A finished level has at least one."""
        stored = self._records.get(f"stars/{entry['key']}")
        return stored["stars"] if stored else int(has_solved(self._records, entry["key"]))

    def award(self, entry: Entry, stars: int) -> None:
        if stars > self.stars(entry):
            self._records.put(f"stars/{entry['key']}", {"stars": stars})

    def lesson(self, ref: LevelRef) -> str:
        """Each level of the first pack teaches one thing."""
        return word(f"first_step_{int(ref.id) + 1}") if ref.shelf == FIRST_PACK else ""

    def unfinished_after(self, ref: LevelRef) -> LevelRef | None:
        """The next one, and past the end the first that was left out. None if all are finished."""
        levels = self._levels
        refs = list(levels)
        at = refs.index(ref) + 1 if ref in levels else 0
        return next((it for it in refs[at:] + refs[:at] if not self._is_finished(levels[it])), None)

    def place_to_go_on(self) -> LevelRef:
        """The level that was played last, or the next one if that is finished."""
        levels = self._levels
        last = max(levels, key=lambda ref: last_played(self._records, levels[ref]["key"]))
        if not self._is_finished(levels[last]):
            return last
        return self.unfinished_after(last) or last

    @property
    def _levels(self) -> dict[LevelRef, Entry]:
        """Of the packs that have been loaded."""
        library = self._library
        return {LevelRef(pack, it["id"]): it for pack in PACKS for it in library.levels(pack)}

    def _is_finished(self, entry: Entry) -> bool:
        return has_solved(self._records, entry["key"])


def last_played(records: Records, board_key: str) -> float:
    """0 for never."""
    lines = (records.get(f"game/{board_key}") or NO_GAME)["lines"]
    return max((line["time"] for line in lines.values()), default=0)
