"""Seeded Sokoban levels. `docs/course.md` describes the method.

Work is counted, and never timed, so a seed gives the same level on every machine.
"""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace
from datetime import date
from random import Random

from ..level import Level
from ..messages import Message, Refusal
from ..report.measures import MOST_EXACT_BOXES
from ..search import Progress, Steps
from .difficulties import DIFFICULTIES, Aim
from .warehouses.climbing import Climb
from .warehouses.large import large_level
from .warehouses.plots import BuildingPlot, level_of
from .warehouses.profiles import Profile, draw_profile

SIDES = range(6, 25)
MOST_BOXES = 12
SQUARES_PER_BOX = 5

WORK = {1: 150_000, 2: 250_000, 3: 450_000, 4: 1_000_000}
"""By the number of boxes. A unit is about one position searched."""
DAILY_WORK = 270_000


@dataclass(slots=True)
class MakingProgress(Progress):
    work: int = 1

    @property
    def share(self) -> float:
        """Of the work that is allowed, from 0 to 1. A good level may come before the end."""
        return min(1.0, self.nodes / self.work)


Making = Generator[MakingProgress, None, Level]


def generate_sokoban(width: int, height: int, boxes: int, difficulty: str, seed: int) -> Making:
    """A level that fits the size, its outer walls included."""
    if width not in SIDES or height not in SIDES:
        raise Refusal(Message("generated_level_size", least=SIDES[0], most=SIDES[-1]))
    if difficulty not in DIFFICULTIES:
        raise Refusal(Message("unknown_difficulty", name=difficulty, choices=tuple(DIFFICULTIES)))
    most = min(MOST_BOXES, (width - 2) * (height - 2) // SQUARES_PER_BOX)
    if not 1 <= boxes <= most:
        raise Refusal(Message("generated_level_boxes", width=width, height=height, n=most))
    random, aim = Random(seed), DIFFICULTIES[difficulty]
    if boxes <= MOST_EXACT_BOXES:
        profile = _profile_for(aim, random, width, height, boxes)
        level = yield from level_like(profile, random, WORK[boxes])
    else:
        progress = MakingProgress(work=2 * aim.candidates)
        steps = large_level(random, BuildingPlot(width, height), boxes, aim, progress)
        level = yield from _showing(progress, steps)
    title = f"{difficulty.capitalize()}, {Message('boxes', n=boxes)}, seed {seed}"
    return replace(level, title=title)


def daily_sokoban(day: date) -> Making:
    """The same for everyone on that date, which is its title."""
    random = Random(day.toordinal())
    profile = _profile_for(DIFFICULTIES["medium"], random, width=11, height=10, boxes=3)
    level = yield from level_like(profile, random, DAILY_WORK)
    return replace(level, title=day.isoformat())


def level_like(profile: Profile, random: Random, work: int) -> Making:
    """The nearest to the profile that so much work finds."""
    progress = MakingProgress(work=work)

    def climb() -> Steps[Level | None]:
        plan = yield from Climb(random, profile, progress, work).run()
        return level_of(plan) if plan else None

    return _showing(progress, climb())


def _profile_for(aim: Aim, random: Random, width: int, height: int, boxes: int) -> Profile:
    if boxes > 1:
        return draw_profile(random, width, height, boxes, random.choice(aim.changes[boxes]))
    lines = random.choice(aim.lone_box_lines)
    profile = draw_profile(random, width, height, boxes, changes=0)
    return profile._replace(lines=lines, pushes=2 * lines)


def _showing(progress: MakingProgress, steps: Steps[Level | None]) -> Making:
    """Yields this progress, whichever search the steps are in."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            level: Level | None = end.value
            if level is None:
                raise Refusal(Message("no_good_level")) from None
            return level
        yield progress
