"""Gives each look in a room its piece. A naming's cost is how unlikely it is, in nats or so.

The first look of a piece costs what its shape says. A further one costs how unlike the piece's
other looks it is. The rules add the rest: one player, a goal for each box, boxes that can move.
"""

from __future__ import annotations

from collections.abc import Generator
from math import log
from typing import NamedTuple

import numpy as np

from ...level import BOX, FLOOR, GOAL, PLAYER, WALL
from .areas import Area, Plan
from .canvas import Array
from .looks import between, layouts, surprise
from .rooms import Room, wall_distances
from .shapes import Shapes

PIECES = np.array([FLOOR, WALL, GOAL, BOX, BOX | GOAL, PLAYER, PLAYER | GOAL], np.uint8)
_FLOOR, _WALL, _GOAL, _BOX, _PLACED, _PLAYER, _PLAYER_ON_GOAL = range(len(PIECES))
BEAM, FINALISTS = 600, 30
NEVER = 1e4


class Naming(NamedTuple):
    cost: float
    cells: Array
    """For each look."""


def namings(room: Room) -> Generator[None, None, list[Naming]]:
    """The likeliest first."""
    plan, looks = room.tiling.plan, room.looks
    labels = np.full(len(room.mask), -1)
    labels[room.mask] = looks.labels
    areas = [plan.area(labels == look) for look in range(len(looks.counts))]
    features = layouts(looks.tiles)
    gaps = between(features, features)
    found: dict[bytes, Naming] = {}
    for floor in _floors(gaps, looks.counts):
        for cost, cells in _by_looks(room, areas, gaps, floor):
            cost += _by_rules(plan, areas, cells.tolist())
            if (key := cells.tobytes()) not in found or cost < found[key].cost:
                found[key] = Naming(cost, cells)
        yield
    return sorted(found.values(), key=lambda naming: naming.cost)


def stuck_boxes(plan: Plan, free: Area, boxes: Area, goals: Area) -> Area:
    frozen = plan.in_blocks(plan.everything & ~free | boxes)
    return boxes & ~goals & (frozen | ~plan.pulled_from(goals, free))


def _floors(gaps: Array, counts: Array) -> list[int]:
    """The floor is among the commonest looks."""
    shares = (counts * (gaps < 10)).sum(1)
    found: list[int] = []
    for look in np.argsort(-shares, kind="stable"):
        if 3 * shares[look] >= shares.max() and all(gaps[look, other] >= 10 for other in found):
            found.append(int(look))
    return found[:3]


def _by_looks(room: Room, areas: list[Area], gaps: Array, floor: int) -> list[Naming]:
    """A beam search that names one look after another."""
    plan, counts = room.tiling.plan, room.looks.counts
    shapes, looks = Shapes(room.looks.tiles, floor), len(counts)
    as_first = _first_costs(shapes, counts)
    as_wall = surprise(wall_distances(room.looks.tiles, room.walls.tiles)).min(1) + 1.5
    corners = plan.corners(room.area)
    cornered = np.array([(area & corners).bit_count() for area in areas])
    joined = surprise(gaps)
    parted = 4 * np.clip(1 - gaps / 12, 0, 1)

    order = [floor, *(look for look in range(looks) if look != floor)]
    named, costs = np.full((1, 1), _FLOOR, np.int8), np.zeros(1)
    pieces = np.arange(len(PIECES), dtype=np.int8)[:, None]
    for step, look in enumerate(order[1:], 1):
        earlier = order[:step]
        same = named[:, None] == pieces
        again = np.where(same, joined[look, earlier], NEVER).min(2)
        added = np.where(again < NEVER, again, as_first[look])
        added[:, _WALL] = np.minimum(again[:, _WALL], as_wall[look])
        added[:, _GOAL : _PLACED + 1] += 0.3 * again[:, _GOAL : _PLACED + 1] % (0.3 * NEVER)
        added[(named >= _PLAYER).any(1), _PLAYER:] = NEVER
        added[:, _BOX] += 1.0 * cornered[look]
        added += np.where(same, 0, parted[look, earlier]).max(2)
        totals = (costs[:, None] + added).ravel()
        kept = np.argsort(totals, kind="stable")[:BEAM]
        kept = kept[totals[kept] < NEVER]
        parents, chosen = np.divmod(kept, len(PIECES))
        named, costs = np.column_stack([named[parents], chosen.astype(np.int8)]), totals[kept]
    named = named[:, np.argsort(order)]
    costs = costs + _together(named, shapes, counts)
    return [Naming(float(costs[at]), PIECES[named[at]]) for at in np.argsort(costs)[:FINALISTS]]


def _first_costs(shapes: Shapes, counts: Array) -> Array:
    """[look, piece]"""
    player = shapes.as_player() + NEVER * (counts > 1)
    never, box = np.full(len(counts), NEVER), shapes.as_box()
    return np.column_stack(
        [never, never, shapes.as_goal(), box, 0.5 + box / 2, player, player + 2.5]
    )


def _together(named: Array, shapes: Shapes, counts: Array) -> Array:
    """What each naming's pieces cost in view of each other."""
    uses = named[None] == np.arange(len(PIECES))[:, None, None]
    number, first = (uses * counts).sum(2), uses.argmax(2)
    has = number > 0
    goal, box, placed = first[_GOAL], first[_BOX], first[_PLACED]
    costs = has[_GOAL] * has[_BOX] * shapes.as_goal_and_box()[goal, box]
    costs = costs + has[_PLACED] * np.where(has[_BOX], shapes.as_placed_box()[placed, box], 2)
    under = shapes.shows_under()
    costs += 3 * has[_GOAL] * has[_PLAYER] * np.maximum(under[first[_PLAYER], goal], 0)
    costs -= 3 * has[_GOAL] * has[_PLAYER_ON_GOAL] * under[first[_PLAYER_ON_GOAL], goal]
    costs += 14 * ~(has[_PLAYER] | has[_PLAYER_ON_GOAL])
    costs += 8 * ~has[_BOX] + 10 * ~(has[_BOX] | has[_PLACED])
    costs += 4 * has[_BOX] * ~has[_GOAL]
    # Many games draw a box on a goal like any other, so spare boxes are likelier than spare goals.
    spare = number[_BOX] - number[_GOAL] - number[_PLAYER_ON_GOAL]
    costs += (4 * (spare > 0) + 6 * (spare < 0)) + 3 * np.log1p(np.abs(spare))
    crowding = (number[_BOX] + number[_PLACED]) / counts.sum()
    costs += 30 * np.maximum(crowding - 0.35, 0)
    return np.asarray(costs)


def _by_rules(plan: Plan, areas: list[Area], cells: list[int]) -> float:
    """People photograph games that are stuck, so these are penalties, and no more."""

    def holding(flag: int) -> Area:
        return sum(area for area, cell in zip(areas, cells, strict=True) if cell & flag)

    room = sum(areas)
    free, boxes, goals = room & ~holding(WALL), holding(BOX), holding(GOAL)
    cut_off = free & ~plan.flood(holding(PLAYER) or free, free)
    hidden_goals = max(boxes.bit_count() - goals.bit_count(), 0)
    stuck = stuck_boxes(plan, free, boxes, goals).bit_count()
    unserved = (goals & ~plan.pushed_from(boxes, free)).bit_count()

    def huddling(area: Area) -> float:
        return (area & plan.beside(area)).bit_count() / (area.bit_count() + 1)

    return (
        3 * log(1 + max(stuck - hidden_goals, 0))
        + 3 * log(1 + unserved)
        + 10 * log(room.bit_count() / (free & ~cut_off).bit_count())
        + 3 * log(1 + (cut_off & (boxes ^ goals)).bit_count())
        + 1.0 * (huddling(boxes & ~goals) - huddling(goals & ~boxes))
    )
