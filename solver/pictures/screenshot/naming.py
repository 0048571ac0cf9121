"""Gives each look in a room its piece. A naming's cost is about minus its log probability.

A network says what each look may be, and which are the same piece. The rules add the rest: one
player, a goal for each box, boxes that can move.
"""

from __future__ import annotations

from math import log
from typing import NamedTuple

import numpy as np

from ...level import BOX, FLOOR, GOAL, PLAYER, WALL
from ..arrays.colours import NumArray
from .areas import BitGrid, SquareSet
from .networks import fitted, piece_odds
from .rooms import Room
from .traits import traits_of

PIECES = np.array([FLOOR, WALL, GOAL, BOX, BOX | GOAL, PLAYER, PLAYER | GOAL], np.uint8)
BEAM, FINALISTS = 150, 16
NEVER = 1e4
TRUST = 0.8
"""Scales the network's log odds down. It is too sure about games that it has never seen."""
PAIRS, RULES = 0.5, 0.7
"""The weights of "these two looks are the same piece", and of Sokoban's rules."""


class Naming(NamedTuple):
    by_looks: float
    by_numbers: float
    by_rules: float
    cells: NumArray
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


def stuck_boxes(bits: BitGrid, free: SquareSet, boxes: SquareSet, goals: SquareSet) -> SquareSet:
    frozen = bits.in_blocks(bits.everything & ~free | boxes)
    return boxes & ~goals & (frozen | ~bits.pulled_from(goals, free))


def _by_looks(room: Room) -> tuple[NumArray, NumArray]:
    """A beam search that names one look after another: [naming, look], and their costs."""
    counts = room.looks.counts
    odds, same = piece_odds(fitted("pieces"), *traits_of(room))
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


def _by_numbers(cells: NumArray, counts: NumArray) -> NumArray:
    players, boxes, goals = ((cells & flag > 0) @ counts for flag in (PLAYER, BOX, GOAL))
    # Many games draw a box on a goal like any other, so spare boxes are likelier than spare goals.
    spare: NumArray = boxes - goals
    costs: NumArray = 3 * (spare > 0) + 7 * (spare < 0) + 2 * np.log1p(np.abs(spare))
    costs += 12 * (players == 0) + 10 * (boxes == 0) + 3 * (goals == 0)
    return costs


def _by_rules(room: Room, cells: NumArray) -> float:
    """People photograph games that are stuck, so a broken rule costs, but is allowed."""
    bits, named = room.tiling.bits, list(zip(room.areas, cells.tolist(), strict=True))

    def holding(flag: int) -> SquareSet:
        return sum(area for area, cell in named if cell & flag)

    free, boxes, goals = room.area & ~holding(WALL), holding(BOX), holding(GOAL)
    cut_off = free & ~bits.flood(holding(PLAYER) or free, free)
    hidden_goals = max(boxes.bit_count() - goals.bit_count(), 0)
    stuck = stuck_boxes(bits, free, boxes, goals).bit_count()
    unserved = (goals & ~bits.pushed_from(boxes, free)).bit_count()
    return RULES * (
        3 * log(1 + max(stuck - hidden_goals, 0))
        + 3 * log(1 + unserved)
        + 5 * log((1 + room.area.bit_count()) / (1 + (free & ~cut_off).bit_count()))
        + 3 * log(1 + (cut_off & (boxes ^ goals)).bit_count())
    )
