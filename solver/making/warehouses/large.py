"""Makes a level of many boxes. It has too many positions to list, so a beam search pulls them."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import nsmallest
from random import Random

from ...level import Level
from ...report.measures import measures_of_result
from ...report.positions import Floorplan
from ...report.work import first_answer, limited
from ...search import Progress, Steps
from ..difficulties import Aim
from .plots import BuildingPlot, level_of
from .profiles import RoomProfile
from .pulling import Pulled, Puller, used_floor, with_start
from .rooms import RoomMaker

BEAM_WIDTH = 10
"""How many positions are kept after each run of pulls."""
SOLVING_TURNS = 1200
MOST_ROOMS = 400


def large_level(
    random: Random, plot: BuildingPlot, boxes: int, aim: Aim, progress: Progress
) -> Steps[Level | None]:
    """The deepest of the candidates, by the solutions that the solver finds.

    The progress counts two for each candidate: one when it is made, and one when it is measured.
    """
    rated: list[tuple[float, Level]] = []
    for room in _rooms(random, plot, boxes):
        plan = yield from _pulled_apart(random, room, runs=aim.runs_per_box * boxes + 2)
        if plan is None:
            continue
        progress.nodes += 1
        level = level_of(plan)
        result = yield from limited(first_answer(level), SOLVING_TURNS)
        # The pulls prove it solvable. But unmeasured, it is kept only for want of another.
        depth = measures_of_result(level, result).depth if result else 0
        rated.append((depth, level))
        progress.nodes += 1
        if len(rated) == aim.candidates:
            break
    return max(rated, key=lambda it: it[0])[1] if rated else None


def _rooms(random: Random, plot: BuildingPlot, boxes: int) -> Iterator[Floorplan]:
    inside = plot.inside.bit_count()
    for number in range(MOST_ROOMS):
        # Where room after room fails, the boxes are short of space: they get more, and lie apart.
        failures = number // 25
        floor = boxes * random.randint(6, 9) + inside // 10
        profile = RoomProfile(
            plot=plot,
            boxes=boxes,
            floor=min(floor, inside * min(100, 75 + 3 * failures) // 100),
            corridor_percent=0 if failures else random.randint(0, 25),
            goal_groups=min(boxes, random.randint(1, 3) + failures),
        )
        if room := RoomMaker(random, profile).new_room():
            yield room


def _pulled_apart(random: Random, room: Floorplan, runs: int) -> Steps[Floorplan | None]:
    """A start with no box on a goal, if one is found, with wall where its solution does not go."""
    rings = list(room.rings(room.goals))
    # A box that is a few pulls from the goals is out of the others' way.
    near_goals = [sum(rings[:pulls]) for pulls in (2, 3, 5)]

    def rank(it: Pulled) -> int:
        on_goals = (it.boxes & room.goals).bit_count()
        crowding = sum([(it.boxes & near).bit_count() for near in near_goals])
        is_shut_in = it.region.bit_count() < 5
        return 10 * on_goals + 2 * crowding + 15 * is_shut_in - it.lines + random.randrange(8)

    puller, start = Puller(room, Progress()), None
    layer = puller.solved
    for _ in range(runs):
        kept: list[Pulled] = []
        for position in layer:
            kept += nsmallest(3, (yield from puller.next_layer([position])), key=rank)
        layer = nsmallest(BEAM_WIDTH, kept, key=rank)
        start = next((it for it in layer if not it.boxes & room.goals), start)
    if start is None:
        return None
    return with_start(random, room, start, used_floor(room, start))
