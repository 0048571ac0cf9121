"""A reel is anything that can be shown a step at a time: moves, or a search."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from solver.directions import BY_LETTER
from solver.drawing.thin_view import shows_thin_walls
from solver.level import Level

from .kinds import KINDS
from .positions import Positions
from .scene import Scene, ground_of


class Reel(Protocol):
    """Past its length, it stays at its end."""

    @property
    def length(self) -> int: ...

    def scene(self, step: int) -> Scene: ...

    def caption(self, step: int) -> str: ...


class MovesReel:
    def __init__(self, level: Level, moves: str, caption: str = "") -> None:
        self._level, self._moves, self._caption = level, moves, caption
        self._positions = Positions(level)

    @property
    def length(self) -> int:
        return len(self._moves)

    @property
    def after_pushes(self) -> list[int]:
        """The steps at which a box has just moved. A maze has none."""
        pushes = enumerate(self._moves if KINDS[self._level.kind].has_boxes else "", 1)
        return [step for step, move in pushes if move.isupper()]

    def scene(self, step: int) -> Scene:
        level, made = self._level, self._moves[:step]
        player, boxes = self._positions.after(made)
        has_boxes = KINDS[level.kind].has_boxes
        scene = Scene(level, ground_of(level, has_boxes), [player], boxes)
        scene.facing = BY_LETTER[made[-1:] or "d"].name
        scene.has_thin_walls = shows_thin_walls(level)
        if not has_boxes:
            scene.show_moves(self._moves, len(made))
        return scene

    def caption(self, step: int) -> str:
        return self._caption


def longest(reels: Sequence[Reel]) -> int:
    return max((reel.length for reel in reels), default=0)
