"""What one level is aimed at.

Aiming at the most of everything makes levels that are all cramped and alike. So each level draws
a profile of its own, and the generator looks for the level that misses it least.
"""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from .plots import BuildingPlot, RoomSymmetry

MOST_WIDTH, MOST_HEIGHT = 15, 12
"""A few boxes have no use for a larger plot."""


class RoomProfile(NamedTuple):
    plot: BuildingPlot
    boxes: int
    floor: int
    """In squares."""
    corridor_percent: int
    goal_groups: int


class Profile(NamedTuple):
    room: RoomProfile
    changes: int
    lines: int
    pushes: int
    corners_percent: int
    """The corners of the walls, for each 100 squares of floor."""
    open_percent: int
    boxes_on_goals: int
    """At the start."""


def draw_profile(random: Random, width: int, height: int, boxes: int, changes: int) -> Profile:
    """The ranges follow those of Microban's small levels."""
    plot = _draw_plot(random, min(width, MOST_WIDTH), min(height, MOST_HEIGHT))
    floor = 10 + 2 * boxes + changes // 2 + random.randint(0, 12) + random.randint(0, 12)
    floor = min(floor, plot.inside.bit_count() * 3 // 4)
    room = RoomProfile(
        plot=plot,
        boxes=boxes,
        floor=floor,
        corridor_percent=random.choice([0, 5, 10, 15, 20, 20, 25, 30, 40, 55]),
        goal_groups=min(boxes, random.choice([1, 1, 1, 1, 1, 1, 2, 2, boxes, boxes])),
    )
    lines = changes + 1 + floor * random.randint(18, 40) // 100
    return Profile(
        room=room,
        changes=changes,
        lines=lines,
        pushes=lines * (random.randint(90, 140) + 3 * floor) // 100,
        corners_percent=random.randint(76, 96) - floor * 3 // 4,
        open_percent=random.choice([0, 0, 0, 0, 0, 3, 5, 8]),
        boxes_on_goals=min(boxes - 1, random.choice([0, 0, 0, 0, 0, 0, 0, 0, 1, 1])),
    )


def _draw_plot(random: Random, width: int, height: int) -> BuildingPlot:
    if min(width, height) < 7 or random.randrange(7) > 0:
        return BuildingPlot(width, height)
    # With odd sides, a row and a column of squares lie on the axes.
    odd_width, odd_height = width - 1 + width % 2, height - 1 + height % 2
    return BuildingPlot(odd_width, odd_height, random.choice(list(RoomSymmetry)))
