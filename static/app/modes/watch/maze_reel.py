"""A recorded maze search, as it looks at any step."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from app.common.scene import (
    FRONTIER_INK,
    LONGEST_LINE,
    RAMP,
    VISITED_INK,
    WALL_INK,
    Scene,
    overlay,
    with_path,
)
from app.common.words import length_of, listed, word
from app.jobs.watching import DistanceMap, Recording
from solver import rules
from solver.level import WALL, Level
from solver.maze.trace import LARGEST_DETAILED

_RAMP_OF_SHADE = bytes([0, *RAMP]).ljust(256, b"\0")


class MazeReel(NamedTuple):
    level: Level
    name: str
    recording: Recording

    @property
    def length(self) -> int:
        return self.recording.length

    def scene(self, step: int) -> Scene:
        recording, step = self.recording, min(step, self.length)
        scene, known = self._with_path(step, None), recording.known(step)
        scene.labels = {square: str(queued.distance) for square, queued in known.items()}
        scene.parents = {square: queued.parent for square, queued in known.items()}
        if self.name in ("astar", "greedy"):
            scene.labels = {square: str(queued.priority[0]) for square, queued in known.items()}
        if self.name == "astar":
            scene.sums = {
                at: (it.distance, it.priority[0] - it.distance) for at, it in known.items()
            }
        if recording.details and step < self.length:
            scene.next_visit = recording.visited.squares[step]
        return scene

    def on_map(self, found: DistanceMap | None) -> Scene:
        scene = self._with_path(self.length, found)
        if found and len(self.level.cells) <= LARGEST_DETAILED:
            scene.labels = {at: str(far) for at, far in enumerate(found.distances) if far > 0}
        return scene

    def caption(self, step: int) -> str:
        result, parts = self.recording.result, [word("visited", n=min(step, self.length))]
        if step >= self.length and result.moves is None:
            parts.append(word("no_path_short"))
        elif step >= self.length and result.moves is not None:
            parts.append(length_of(result.moves, None, result.cost))
        return word("caption", name=word(f"name_{self.name}"), counts=listed(parts))

    def _with_path(self, step: int, shown: DistanceMap | None) -> Scene:
        level, path = self.level, self.recording.result.solution if step == self.length else None
        scene = Scene.of(level, _ground(level, self.recording, step, shown, path))
        scene.has_rulers = True
        if path and len(path) <= LONGEST_LINE:
            scene.ahead = rules.squares_along(level, level.players[0], path)
        return scene


@lru_cache(maxsize=2)
def _ground(
    level: Level, recording: Recording, step: int, shown: DistanceMap | None, path: str | None
) -> bytes:
    if shown:
        walls = int.from_bytes(level.mask(WALL)) * WALL_INK
        shades = int.from_bytes(shown.shades.translate(_RAMP_OF_SHADE))
        ground = (shades | walls).to_bytes(len(level.cells))
    else:
        found, visited = recording.found_by(step), recording.visited.up_to(step)
        ground = overlay(level, (found, FRONTIER_INK), (visited, VISITED_INK))
    return with_path(level, ground, path) if path and len(path) > LONGEST_LINE else ground
