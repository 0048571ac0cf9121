"""How hard a generated level is made. Apart from the generator, so that a menu need not load it."""

from __future__ import annotations

from typing import NamedTuple


class Aim(NamedTuple):
    changes: dict[int, range]
    """For 2 to 4 boxes, the box changes that a level is aimed at."""
    lone_box_lines: range
    """With one box there is no other to change to, so its straight runs of pushes count."""
    runs_per_box: int
    """With more than 4 boxes: how often each is taken up and pulled."""
    candidates: int
    """With more than 4 boxes: the deepest of so many levels is kept."""


DIFFICULTIES = {
    "easy": Aim(
        changes={2: range(3, 4), 3: range(4, 5), 4: range(5, 6)},
        lone_box_lines=range(3, 5),
        runs_per_box=1,
        candidates=1,
    ),
    "medium": Aim(
        changes={2: range(4, 6), 3: range(5, 8), 4: range(6, 9)},
        lone_box_lines=range(5, 7),
        runs_per_box=2,
        candidates=3,
    ),
    "hard": Aim(
        changes={2: range(6, 8), 3: range(8, 11), 4: range(9, 14)},
        lone_box_lines=range(7, 10),
        runs_per_box=3,
        candidates=8,
    ),
}
