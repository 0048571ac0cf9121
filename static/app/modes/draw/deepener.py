"""Make it harder: a few small edits of the drawing, each with its measures."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from app.common.words import sentences, tell, word
from app.jobs.deepening import FindHarderEdits
from app.visit.visit import Visit
from solver.report.contents import Measures

if TYPE_CHECKING:
    from solver.making.harder import HarderOffers


class Deepener:
    """Of one board. Taking an offer makes another, so the other offers go."""

    def __init__(self, visit: Visit) -> None:
        self._board, self._edits = visit.board, visit.edits
        self._slot = visit.board.scope.slot()
        self._found: HarderOffers | None = None
        visit.context.tasks.add(self, visit.board.scope)

    @property
    def activity(self) -> str:
        if not self._slot.running:
            return ""
        return word("deepening", n=self._found.tried if self._found else 0)

    @property
    def summary(self) -> str:
        found = self._found
        if not (found and found.before) or self._slot.running:
            return ""
        now = word("depth_now", measures=_worded(found.before))
        return sentences([now, word("pick_an_edit" if found.edits else "no_harder_edit")])

    @property
    def offers(self) -> list[str]:
        """Only once all are found, so that none changes under a finger."""
        edits = self._found.edits if self._found and not self._slot.running else ()
        return [
            word("harder_offer", edit=tell(it.message), measures=_worded(it.measures))
            for it in edits
        ]

    def start(self) -> None:
        self._board.context.notices.clear()
        self._slot.start(FindHarderEdits(self._board.level), self._take, self._take)

    def stop(self) -> None:
        self._slot.cancel()

    def pick(self, number: str) -> None:
        if self._found:
            cells = self._found.edits[int(number)].level.cells
            self._edits.make(replace(self._edits.level, cells=cells))

    def _take(self, found: HarderOffers) -> None:
        self._found = found


def _worded(measures: Measures) -> str:
    pushes = word("n_pushes", n=measures.pushes)
    return word("depth", score=measures.score, n=measures.changes, pushes=pushes)
