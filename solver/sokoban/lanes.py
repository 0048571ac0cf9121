"""Several cores on one Sokoban level: each is a lane, and they tell each other what they find."""

from __future__ import annotations

from typing import NamedTuple


class Lane(NamedTuple):
    """Lane 0 leads: it runs every strategy and gives the result. The others only help."""

    number: int = 0
    lanes: int = 1

    @property
    def is_lead(self) -> bool:
        return self.number == 0


ALONE = Lane()


class LaneReport(NamedTuple):
    """What one lane tells the others. It holds totals, so only the newest one matters."""

    lane: int
    solution: str | None = None
    bound: int | None = 0
    """No solution is shorter. None is a proof that there is no solution."""
    nodes: int = 0
    memory: int = 0
    is_last: bool = False

    def as_last(self) -> LaneReport:
        """The report of a lane that has ended or died. Its memory is free again."""
        return self._replace(memory=0, is_last=True)
