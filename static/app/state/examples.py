"""The levels that the first screen offers."""

from __future__ import annotations

from solver.lessons.mission import mission_level
from solver.level import Level

from ..common.words import word


def example(name: str) -> Level:
    return mission_level(name, word(f"example_{name}"))
