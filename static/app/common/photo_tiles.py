"""A later position of a screenshot's level, pieced together from that screenshot's own squares."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from solver.level import BOX, FLOOR, GOAL, PLAYER, Level, Square

from .drawing import reached
from .scene import Scene


class Patch(NamedTuple):
    square: Square
    source: Square | None
    """A square of the picture that looks as this one should, or as its ground should."""
    sprite: str
    """Pushpath's own piece, where the picture has none like it."""


def patches(scene: Scene) -> list[Patch]:
    """For each square that no longer holds what the picture shows there."""
    level = scene.level
    first_with = _first_squares(level)
    changed = (level.boxes ^ scene.boxes) | ({*level.players} ^ {*scene.players})
    found = []
    for square in sorted(changed):
        ground = level.cells[square] & GOAL
        piece, sprite = FLOOR, "goal" if ground else ""
        if square in scene.boxes:
            piece, sprite = BOX, "box-home" if ground else "box"
        elif square in scene.players:
            piece, sprite = PLAYER, "player-down"
        if ground | piece in first_with:
            found.append(Patch(square, first_with[ground | piece], ""))
        else:
            found.append(Patch(square, first_with.get(ground, first_with.get(FLOOR)), sprite))
    return found


@lru_cache(maxsize=1)
def _first_squares(level: Level) -> dict[int, Square]:
    """By cell. Floor outside the walls does not count, as games draw it otherwise."""
    inside = [square for square, is_reached in enumerate(reached(level)) if is_reached]
    return {level.cells[square]: square for square in reversed(inside)}
