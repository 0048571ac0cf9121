"""A report on a whole shelf: how hard each level is, and which levels are the same."""

from __future__ import annotations

from collections.abc import Callable
from math import inf

from app.common.words import sentences, word
from app.jobs.reporting import Rate
from app.jobs.slot import Query
from app.panels.files import FindTwins
from app.state.context import Context
from app.state.library import LevelRef
from app.store import entries
from app.store.entries import Entry

from .shelf_runner import ShelfRunner

MOST_TWINS_NAMED = 3


class Ratings:
    """Scores are kept by board. All else follows from the levels that the shelf has now."""

    def __init__(self, context: Context) -> None:
        self._library = context.library
        self.runner = ShelfRunner(context, _rating, self._take)
        self._scores: dict[str, float | None] = {}
        """None where no solution was found."""
        self._twins: Query[None, dict[str, list[str]]] = context.scope.query(self._finding_twins)
        self._unsorted: list[str] = []
        """The ids in the order that sorting replaced."""

    @property
    def summary(self) -> str:
        if self.runner.running:
            at, total = self.runner.progress
            return word("rating", n=total - at + 1)
        unrated = sum(entry["key"] not in self._scores for entry in self._levels)
        rest = word("not_rated_yet", n=unrated) if unrated else ""
        return sentences([self._twins_summary, rest, word("difficulty_untested")])

    @property
    def can_sort(self) -> bool:
        is_collection = bool(self._library.about(self.runner.shelf))
        return is_collection and not (self.runner.running or self._unsorted)

    @property
    def can_unsort(self) -> bool:
        return bool(self._unsorted)

    def remark(self, ref: LevelRef, entry: Entry) -> str:
        if ref.shelf != self.runner.shelf or entry["key"] not in self._scores:
            return ""
        score = self._score(entry)
        rated = word("unrated") if score is None else word("rated", score=score)
        others = [it for it in self._twins_of(ref.id) if it != ref.id]
        return word("same_as", rated=rated, number=self._number(others[0])) if others else rated

    def start(self, shelf: str) -> None:
        self._unsorted = []
        self.runner.start(shelf, lambda board: board not in self._scores)

    def sort(self) -> None:
        """Levels without a difficulty come last."""

        def difficulty(entry: Entry) -> float:
            score = self._score(entry)
            return inf if score is None else score

        self._unsorted = [entry["id"] for entry in self._levels]
        self._reorder(difficulty)

    def unsort(self) -> None:
        places = {level_id: place for place, level_id in enumerate(self._unsorted)}
        self._reorder(lambda entry: places.get(entry["id"], inf))
        self._unsorted = []

    @property
    def _levels(self) -> list[Entry]:
        return self._library.levels(self.runner.shelf)

    @property
    def _twins_summary(self) -> str:
        if self._twins.reply is None:
            return ""
        groups = sorted({tuple(map(self._number, ids)) for ids in self._twins.reply.values()})
        parts = [word("twin_levels", numbers=group) for group in groups[:MOST_TWINS_NAMED]]
        if len(groups) > MOST_TWINS_NAMED:
            parts.append(word("more_twins", n=len(groups) - MOST_TWINS_NAMED))
        return sentences(parts) or word("no_twins")

    def _twins_of(self, level_id: str) -> list[str]:
        return (self._twins.reply or {}).get(level_id, [level_id])

    def _score(self, entry: Entry) -> float | None:
        """Twins share the first one's, though a search may find one of them a little sooner."""
        first = self._library.find(LevelRef(self.runner.shelf, self._twins_of(entry["id"])[0]))
        return self._scores.get((first or entry)["key"])

    def _number(self, level_id: str) -> int:
        return self._library.shelf(self.runner.shelf).numbers[level_id] + 1

    def _reorder(self, key: Callable[[Entry], float]) -> None:
        self._library.change_collection(self.runner.shelf, levels=sorted(self._levels, key=key))

    def _finding_twins(self) -> FindTwins | None:
        return FindTwins(self._levels) if self.runner.shelf else None

    def _take(self, board: str, score: float | None) -> None:
        self._scores[board] = score


def _rating(entry: Entry) -> Rate:
    return Rate(entries.to_level(entry))
