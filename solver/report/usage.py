"""What a Sokoban solution uses of its level."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from .. import rules
from ..level import Level, Square
from .contents import Squares


class Usage(NamedTuple):
    idle_boxes: Squares
    spare_floor: Squares
    box_changes: int


def usage(level: Level, floor: Iterable[Square], solution: str) -> Usage:
    """`floor` is what lies within the player's walls."""
    path = rules.squares_along(level, level.players[0], solution)
    # Wherever a box has been, it is on a goal now, or the player followed it there.
    touched = {*path, *level.goals}
    return Usage(
        idle_boxes=tuple(sorted(level.boxes.difference(path))),
        spare_floor=tuple(square for square in floor if square not in touched),
        box_changes=box_changes(pushes_of(level, solution)),
    )


def pushes_of(level: Level, solution: str) -> list[tuple[Square, Square]]:
    """For each push, the box's square before and after."""
    path = rules.squares_along(level, level.players[0], solution)
    return [
        (box, box + (box - player))
        for (player, box), letter in zip(pairwise(path), solution, strict=True)
        if letter.isupper()
    ]


def box_changes(pushes: list[tuple[Square, Square]]) -> int:
    """How often a push moves another box than the push before."""
    return sum(box != last_target for (_, last_target), (box, _) in pairwise(pushes))
