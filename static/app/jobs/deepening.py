"""The job that looks for small edits which make a Sokoban level harder."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple

from solver.level import Level

from .job import with_updates

if TYPE_CHECKING:
    from solver.making.harder import HarderOffers


class FindHarderEdits(NamedTuple):
    """Its updates are the offers so far."""

    level: Level

    def run(self) -> Generator[HarderOffers, None, HarderOffers]:
        from solver.making.harder import make_harder

        return with_updates(make_harder(self.level))
