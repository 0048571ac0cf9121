"""How hard a generated level is made. Apart from the generator, so that a menu need not load it."""

from __future__ import annotations

from typing import NamedTuple


class Difficulty(NamedTuple):
    candidates: int
    """The hardest of so many is kept."""
    pulls_per_box: int
    breadth: int
    """How many positions are kept after each pull."""


DIFFICULTIES = {
    "easy": Difficulty(1, 4, 60),
    "medium": Difficulty(4, 8, 150),
    "hard": Difficulty(14, 30, 300),
}
