"""Makes a level of a few boxes: the best of many random rooms, improved by small changes.

A miss is how far a level is from its profile, in points. Points are whole numbers, and nothing
depends on the order of a set, so a seed gives the same level in every Python.
"""

from __future__ import annotations

from math import inf
from random import Random
from typing import NamedTuple

from ...report.positions import Floorplan, PositionGraph
from ...search import Progress, Steps
from . import gate, shapes
from .profiles import Profile
from .pulling import Pulled, Puller, idle_boxes, used_floor, with_start
from .rooms import RoomMaker

NEW_ROOMS_PERCENT = 20
"""Of the work. The rest goes into changing the best room."""
LEAST_ROOMS = 40
"""No room may take more of the work than would leave enough for so many."""
NODES_PER_ROOM = 60
"""Making a room, and judging its shape, costs about as much as this many positions."""
SLACK = 12
"""A change may miss by up to this much more and still be kept, to get off a local peak."""
CLOSE_ENOUGH = 30
PER_CHANGE = 35
"""The points for each box change too few."""


class RatedPlan(NamedTuple):
    plan: Floorplan
    changes: int
    miss: int
    passes_gate: bool = False


class Climb:
    def __init__(self, random: Random, profile: Profile, progress: Progress, work: int) -> None:
        self._random, self._profile, self._progress, self._work = random, profile, progress, work
        self._rooms = RoomMaker(random, profile.room)
        self._tried: set[Floorplan] = set()
        self._parents: list[Floorplan] = []
        """The room that is being changed, with and without its unused floor."""
        self._parents_miss = inf
        self._best: RatedPlan | None = None

    def run(self) -> Steps[Floorplan | None]:
        """The nearest to the profile that passes the gate, or if none does, the nearest."""
        progress = self._progress
        while progress.nodes < self._work and not self._is_done():
            if self._parents and 100 * progress.nodes > NEW_ROOMS_PERCENT * self._work:
                room = self._rooms.changed(self._random.choice(self._parents))
                progress.nodes += NODES_PER_ROOM // 6
            else:
                room = self._rooms.new_room()
                progress.nodes += NODES_PER_ROOM
            while room and room not in self._tried:
                self._tried.add(room)
                room = yield from self._try(room)
            yield progress
        return self._best.plan if self._best else None

    def _is_done(self) -> bool:
        return self._best is not None and self._best.passes_gate and self._best.miss <= CLOSE_ENOUGH

    def _try(self, room: Floorplan) -> Steps[Floorplan | None]:
        """Keeps the room if it is good. If it has spare floor, gives it without, to try next."""
        self._progress.nodes += NODES_PER_ROOM
        attempt = yield from self._with_best_start(room)
        if attempt is None:
            return None
        # The gate costs far more than the rest, and can only add to the miss.
        allowed = self._parents_miss + self._random.randint(0, SLACK)
        if attempt.miss > allowed:
            return None
        plan = attempt.plan
        graph = PositionGraph(plan, self._progress)
        if not (yield from graph.explore(self._work // LEAST_ROOMS)):
            return None
        inspection = yield from gate.inspect(graph)
        passes = gate.passes(plan, attempt.changes, inspection)
        miss = attempt.miss + _gate_miss(inspection) + (0 if passes else 25)
        attempt = attempt._replace(miss=miss, passes_gate=passes)
        if miss <= allowed:
            self._parents, self._parents_miss = [room, plan], miss
        best = self._best
        if best is None or (passes, -miss) > (best.passes_gate, -best.miss):
            self._best = attempt
        spare = inspection.spare & self._profile.room.plot.image(inspection.spare)
        return self._rooms.checked(plan._replace(floor=plan.floor ^ spare)) if spare else None

    def _with_best_start(self, room: Floorplan) -> Steps[RatedPlan | None]:
        """The level, with wall wherever its solution does not go."""
        profile, puller = self._profile, Puller(room, self._progress)
        last_node = self._progress.nodes + self._work // LEAST_ROOMS
        layers = [puller.solved]
        while len(layers) < profile.changes + 2 and self._progress.nodes < last_node:
            if not (layer := (yield from puller.next_layer(layers[-1], last_node))):
                break
            layers.append(layer)
        starts = []
        for changes, layer in list(enumerate(layers[1:]))[-2:]:
            start = min(layer, key=lambda it: self._start_miss(room, it))
            miss = self._start_miss(room, start) + PER_CHANGE * (profile.changes - changes)
            starts.append((miss, changes, start))
            self._progress.nodes += len(layer) // 2
        if not starts:
            return None
        miss, changes, start = min(starts, key=lambda it: it[0])
        floor = profile.room.plot.symmetric(used_floor(room, start))
        self._progress.nodes += start.pushes
        if not (plan := with_start(self._random, room, start, floor)):
            return None
        miss += _shape_miss(plan, profile) + 40 * idle_boxes(start).bit_count()
        return RatedPlan(plan, changes, miss)

    def _start_miss(self, room: Floorplan, start: Pulled) -> int:
        profile = self._profile
        on_goals = (start.boxes & room.goals).bit_count()
        return (
            30 * abs(on_goals - profile.boxes_on_goals)
            + 6 * shapes.stray_boxes(start.boxes, room.stride)
            + 50 * abs(start.lines - profile.lines) // profile.lines
            + 70 * abs(start.pushes - profile.pushes) // profile.pushes
            + (15 if start.region.bit_count() < 3 else 0)
        )


def _shape_miss(plan: Floorplan, profile: Profile) -> int:
    floor, wanted = plan.floor.bit_count(), profile.room
    return (
        120 * abs(floor - wanted.floor) // wanted.floor
        + abs(100 * shapes.corridor_squares(plan) // floor - wanted.corridor_percent)
        + 2 * max(0, 100 * shapes.corners(plan) // floor - profile.corners_percent)
        + 6 * shapes.pinches(plan)
        + 10 * abs(shapes.open_squares(plan) - floor * profile.open_percent // 100)
        + 30 * shapes.nooks(plan).bit_count()
        + 30 * abs(shapes.goal_groups(plan) - wanted.goal_groups)
        + 8 * (plan.goals & ~wanted.plot.image(plan.goals)).bit_count()
    )


def _gate_miss(inspection: gate.Inspection) -> int:
    return (
        5 * inspection.spare.bit_count()
        + 12 * max(0, gate.LEAST_COUNTER_PUSHES - inspection.counter_pushes)
        + inspection.greedy_wins
    )
