"""Gives each look in a room its piece. A naming's cost is how unlikely it is, in nats or so.

A network says what each look may be, and which are the same piece. The rules add the rest: one
player, a goal for each box, boxes that can move.
"""

from __future__ import annotations

from functools import cache
from math import log
from typing import NamedTuple

import numpy as np

from ...level import BOX, FLOOR, GOAL, PLAYER, WALL
from . import fitted_pieces
from .areas import Area, Plan
from .canvas import Array
from .networks import Weights, piece_odds, unpacked
from .rooms import Room
from .traits import traits_of

PIECES = np.array([FLOOR, WALL, GOAL, BOX, BOX | GOAL, PLAYER, PLAYER | GOAL], np.uint8)
BEAM, FINALISTS = 150, 16
NEVER = 1e4
TRUST = 0.8
"""The network is surer than games that it has never seen warrant."""
PAIRS, RULES = 0.5, 0.7


class Naming(NamedTuple):
    by_looks: float
    by_numbers: float
    by_rules: float
    cells: Array
    """For each look."""

    @property
    def cost(self) -> float:
        return self.by_looks + self.by_numbers + self.by_rules


def namings(room: Room) -> list[Naming]:
    """The likeliest first."""
    cells, by_looks = _by_looks(room)
    by_numbers = _by_numbers(cells, room.looks.counts)
    found = [
        Naming(float(by_looks[at]), float(by_numbers[at]), _by_rules(room, cells[at]), cells[at])
        for at in np.argsort(by_looks + by_numbers)[:FINALISTS]
    ]
    return sorted(found, key=lambda naming: naming.cost)


def with_boxes_for_goals(room: Room, naming: Naming) -> Naming | None:
    """The naming with its boxes and goals exchanged. None if the looks rule that out."""
    exchanged = naming.cells.copy()
    exchanged[naming.cells == BOX], exchanged[naming.cells == GOAL] = GOAL, BOX
    cells, by_looks = _by_looks(room)
    if not (found := np.flatnonzero((cells == exchanged).all(1))).size:
        return None
    by_numbers = float(_by_numbers(exchanged[None], room.looks.counts)[0])
    return Naming(float(by_looks[found[0]]), by_numbers, _by_rules(room, exchanged), exchanged)


def stuck_boxes(plan: Plan, free: Area, boxes: Area, goals: Area) -> Area:
    frozen = plan.in_blocks(plan.everything & ~free | boxes)
    return boxes & ~goals & (frozen | ~plan.pulled_from(goals, free))


@cache
def _weights() -> Weights:
    return unpacked(fitted_pieces.WEIGHTS)


def _by_looks(room: Room) -> tuple[Array, Array]:
    """A beam search that names one look after another: [naming, look], and their costs."""
    counts = room.looks.counts
    odds, same = piece_odds(_weights(), *traits_of(room))
    odds, same = TRUST * odds[: len(counts)], TRUST * same
    alone = np.logaddexp.reduce(odds, axis=1, keepdims=True) - odds
    is_player = PIECES & PLAYER > 0
    alone += NEVER * np.outer(counts > 1, is_player)
    joined, parted = PAIRS * np.logaddexp(0, -same), PAIRS * np.logaddexp(0, same)

    named, costs = np.zeros((1, 0), np.uint8), np.zeros(1)
    for look in range(len(counts)):
        is_same = named[:, None] == PIECES[:, None]
        with_others = np.where(is_same, joined[look, :look], parted[look, :look])
        added = alone[look] + with_others.max(2, initial=0)
        added += NEVER * np.outer((named & PLAYER).any(1), is_player)
        totals = (costs[:, None] + added).ravel()
        kept = np.argsort(totals, kind="stable")[:BEAM]
        kept = kept[totals[kept] < NEVER]
        parents, chosen = np.divmod(kept, len(PIECES))
        named, costs = np.column_stack([named[parents], PIECES[chosen]]), totals[kept]
    return named, costs


def _by_numbers(cells: Array, counts: Array) -> Array:
    players, boxes, goals = ((cells & flag > 0) @ counts for flag in (PLAYER, BOX, GOAL))
    # Many games draw a box on a goal like any other, so spare boxes are likelier than spare goals.
    spare: Array = boxes - goals
    costs: Array = 3 * (spare > 0) + 7 * (spare < 0) + 2 * np.log1p(np.abs(spare))
    costs += 12 * (players == 0) + 10 * (boxes == 0) + 3 * (goals == 0)
    return costs


def _by_rules(room: Room, cells: Array) -> float:
    """People photograph games that are stuck, so these are penalties, and no more."""
    plan, named = room.tiling.plan, list(zip(room.areas, cells.tolist(), strict=True))

    def holding(flag: int) -> Area:
        return sum(area for area, cell in named if cell & flag)

    free, boxes, goals = room.area & ~holding(WALL), holding(BOX), holding(GOAL)
    cut_off = free & ~plan.flood(holding(PLAYER) or free, free)
    hidden_goals = max(boxes.bit_count() - goals.bit_count(), 0)
    stuck = stuck_boxes(plan, free, boxes, goals).bit_count()
    unserved = (goals & ~plan.pushed_from(boxes, free)).bit_count()
    return RULES * (
        3 * log(1 + max(stuck - hidden_goals, 0))
        + 3 * log(1 + unserved)
        + 5 * log((1 + room.area.bit_count()) / (1 + (free & ~cut_off).bit_count()))
        + 3 * log(1 + (cut_off & (boxes ^ goals)).bit_count())
    )
