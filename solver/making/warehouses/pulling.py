"""Finds starts for a room by pulling the boxes off their goals. Every start has a solution."""

from __future__ import annotations

from math import inf
from random import Random
from typing import NamedTuple

from ...report.positions import NODES_PER_TURN, Floorplan
from ...search import Progress, Steps
from ...sokoban.board import Bitboard, bits, reachable, regions, shift


class Pulled(NamedTuple):
    """A position, and a solution from it."""

    boxes: Bitboard
    region: Bitboard
    following: Pulled | None = None
    """The position after the solution's first push. None if this one is solved."""
    box: Bitboard = 0
    offset: int = 0
    """The first push moves `box` against this offset."""
    pushes: int = 0
    lines: int = 0


class Puller:
    """A breadth-first search whose step is a run: any number of pulls of one box.

    So a position in the nth layer needs n - 1 box changes, and no solution has fewer.
    """

    def __init__(self, room: Floorplan, progress: Progress) -> None:
        self._room, self._progress = room, progress
        ends = regions(room.floor ^ room.goals, room.stride)
        self.solved = [Pulled(room.goals, region) for region in ends]
        self._seen = {room.goals: room.floor}
        """For each set of boxes, the player's squares with which it was seen."""
        self._taken_up: dict[tuple[Bitboard, Bitboard], Bitboard] = {}
        """The same for each set of boxes, and one of them that was pulled on from there."""
        self._pulls = {
            box: [
                (shift(box, offset), shift(box, 2 * offset), offset)
                for offset in room.offsets
                if shift(box, offset) & room.floor and shift(box, 2 * offset) & room.floor
            ]
            for box in bits(room.floor)
        }

    def next_layer(self, layer: list[Pulled], last_node: float = inf) -> Steps[list[Pulled]]:
        """The new positions one run away. It stops short once the progress passes `last_node`."""
        found: list[Pulled] = []
        progress, taken_up = self._progress, self._taken_up
        pause = progress.nodes
        for start in layer:
            for box in bits(start.boxes & self._room.around(start.region)):
                regions_done = taken_up.get((start.boxes, box), 0)
                if not regions_done & start.region:
                    taken_up[start.boxes, box] = regions_done | start.region
                    self._run(start, box, found)
                if progress.nodes >= pause:
                    pause = progress.nodes + NODES_PER_TURN
                    yield progress
            if progress.nodes > last_node:
                break
        return found

    def _run(self, start: Pulled, first_square: Bitboard, found: list[Pulled]) -> None:
        """Pulls one box wherever it can go, and adds the new positions to `found`."""
        floor, stride = self._room.floor, self._room.stride
        seen, taken_up = self._seen, self._taken_up
        others = start.boxes ^ first_square
        queue = [(first_square, start)]
        for box, at in queue:
            for target, player, offset in self._pulls[box]:
                if not target & at.region or player & others:
                    continue
                boxes = others | target
                regions_done = taken_up.get((boxes, target), 0)
                if regions_done & player:
                    continue
                region = reachable(player, floor ^ boxes, stride)
                taken_up[boxes, target] = regions_done | region
                lines = at.lines + (at is start or at.offset != offset)
                pulled = Pulled(boxes, region, at, target, offset, at.pushes + 1, lines)
                queue.append((target, pulled))
                regions_seen = seen.get(boxes, 0)
                if not regions_seen & player:
                    seen[boxes] = regions_seen | region
                    found.append(pulled)
        self._progress.nodes += len(queue)


def used_floor(room: Floorplan, start: Pulled) -> Bitboard:
    """The floor that the start's solution needs, if the player begins at the first push."""
    used = room.goals | start.boxes
    walks = []
    at, player = start, shift(start.box, start.offset)
    while at.following:
        stand = shift(at.box, at.offset)
        used |= stand | at.box
        walks.append((player, stand, at.boxes))
        at, player = at.following, at.box
    # The pushes come first, so that a walk keeps to their floor where it can.
    for player, stand, boxes in walks:
        near = reachable(player, used & ~boxes, room.stride)
        if not near & stand:
            used |= _shortest_way(room, near, stand, room.floor & ~boxes)
    return used


def idle_boxes(start: Pulled) -> Bitboard:
    """Those that the start's solution never moves."""
    idle, at = start.boxes, start
    while at.following:
        at = at.following
        idle &= at.boxes
    return idle


def with_start(random: Random, room: Floorplan, start: Pulled, floor: Bitboard) -> Floorplan | None:
    """The level on that floor. None if it is in pieces, or the player must start on a goal."""
    region = reachable(shift(start.box, start.offset), floor & ~start.boxes, room.stride)
    if not region & ~room.goals or reachable(region, floor, room.stride) != floor:
        return None
    player = random.choice(list(bits(region & ~room.goals)))
    return Floorplan(room.stride, floor, room.goals, start.boxes, player)


def _shortest_way(room: Floorplan, sources: Bitboard, target: Bitboard, free: Bitboard) -> Bitboard:
    within = [sources]
    while not within[-1] & target:
        within.append(within[-1] | room.around(within[-1]) & free)
    way = square = target
    for nearer in reversed(within[:-1]):
        square = next(bits(room.around(square) & nearer))
        way |= square
    return way
