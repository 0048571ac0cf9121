"""The squares that a learner's search said it visited, as a reel."""

from __future__ import annotations

from typing import NamedTuple

from app.common.kinds import KINDS
from app.common.scene import VISITED_INK, Scene, ground_of, inked
from app.common.words import word
from solver.lessons.outcome import Outcome
from solver.level import WALL, Level


class VisitsReel(NamedTuple):
    level: Level
    outcome: Outcome

    @property
    def length(self) -> int:
        return len(self.outcome.visits)

    def scene(self, step: int) -> Scene:
        """A wall that was visited is marked, as that is often the bug."""
        level, visits = self.level, self.outcome.visits
        visited = set(visits[:step])
        walls = {square for square in visited if level.cells[square] & WALL}
        ground = ground_of(level, KINDS[level.kind].has_boxes)
        scene = Scene.of(level, inked(ground, visited - walls, VISITED_INK))
        scene.marks, scene.next_visit = {"fault": walls}, next(iter(visits[step : step + 1]), None)
        return scene

    def caption(self, step: int) -> str:
        count = step if step < self.length else self.outcome.visit_count
        return word("caption", name=word("your_search"), counts=word("visited", n=count))
