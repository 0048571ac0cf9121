"""A report on a whole shelf: how hard each level is, and which levels are the same."""

from __future__ import annotations

from functools import partial
from math import inf

from app.jobs.pool import Pool
from app.jobs.reporting import Rate
from app.jobs.slot import Slot

from ...common.notices import Notices
from ...common.words import sentences, word
from ...state.library import LevelRef, Library
from ...store import entries
from ...store.entries import Entry
from ..files import FindTwins

MOST_TWINS_NAMED = 3


class Ratings:
    def __init__(self, pool: Pool, notices: Notices, library: Library) -> None:
        self._library = library
        self._slot = Slot(pool, notices.report)
        self.shelf = ""
        self._scores: dict[str, float | None] = {}
        """By board. None where no solution was found."""
        self._twins: dict[str, list[str]] = {}
        """For a level's id, the ids of all that are the same."""
        self._waiting: list[Entry] = []
        self._unsorted: list[str] = []
        """The ids in the order that sorting replaced."""

    @property
    def running(self) -> bool:
        return self._slot.running

    @property
    def summary(self) -> str:
        if self.running:
            return word("rating", n=len(self._waiting))
        groups = {tuple(self._numbers(group)) for group in self._twins.values()}
        groups = {group for group in groups if len(group) > 1}
        named = [word("twin_levels", numbers=it) for it in sorted(groups)[:MOST_TWINS_NAMED]]
        more = word("more_twins", n=len(groups) - len(named)) * (len(groups) > len(named))
        return sentences([*(named or [word("no_twins")]), more, word("difficulty_untested")])

    @property
    def can_sort(self) -> bool:
        return not (self.running or self._unsorted) and bool(self._library.about(self.shelf))

    @property
    def can_unsort(self) -> bool:
        return bool(self._unsorted)

    def remark(self, ref: LevelRef, entry: Entry) -> str:
        if ref.shelf != self.shelf or entry["key"] not in self._scores:
            return ""
        score = self._scores[entry["key"]]
        rated = word("unrated") if score is None else word("rated", score=score)
        others = self._numbers([it for it in self._twins.get(ref.id, [])[:2] if it != ref.id])
        return word("same_as", rated=rated, number=others[0]) if others else rated

    def start(self, shelf: str) -> None:
        def found(groups: list[list[str]]) -> None:
            self._twins = {level_id: group for group in groups for level_id in group}
            self.shelf = shelf
            self._next()

        levels = self._library.levels(shelf)
        self.shelf, self._unsorted, self._waiting = "", [], levels[::-1]
        self._slot.start(FindTwins(levels), found)

    def stop(self) -> None:
        self._slot.cancel()

    def sort(self) -> None:
        """Levels without a difficulty come last."""

        def difficulty(entry: Entry) -> float:
            return inf if (score := self._scores.get(entry["key"])) is None else score

        levels = self._library.levels(self.shelf)
        self._unsorted = [entry["id"] for entry in levels]
        self._library.change_collection(self.shelf, levels=sorted(levels, key=difficulty))

    def unsort(self) -> None:
        places = {level_id: place for place, level_id in enumerate(self._unsorted)}
        levels = sorted(self._library.levels(self.shelf), key=lambda it: places.get(it["id"], inf))
        self._library.change_collection(self.shelf, levels=levels)
        self._unsorted = []

    def _numbers(self, ids: list[str]) -> list[int]:
        """As the levels stand now."""
        numbers = self._library.shelf(self.shelf).numbers
        return sorted(numbers[level_id] + 1 for level_id in ids if level_id in numbers)

    def _next(self) -> None:
        while self._waiting and self._waiting[-1]["key"] in self._scores:
            self._waiting.pop()
        if self._waiting:
            entry = self._waiting[-1]
            self._slot.start(Rate(entries.to_level(entry)), partial(self._take, entry))

    def _take(self, entry: Entry, score: float | None) -> None:
        """Levels that are the same share a score, though a search may find one a little sooner."""
        twins = (
            self._library.find(LevelRef(self.shelf, it)) for it in self._twins.get(entry["id"], ())
        )
        self._scores |= {it["key"]: score for it in (entry, *twins) if it}
        self._next()
