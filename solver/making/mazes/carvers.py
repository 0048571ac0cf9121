"""Ways to open doors until the rooms form a spanning tree. They know no geometry."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil
from random import Random

from ...search import Progress, Steps
from .graph import STEPS_PER_YIELD, Door, RoomGraph, RoomId

Carving = Iterator[Door | None]
"""Yields for each step of work: the door that it opened, if any."""

Carver = Callable[[RoomGraph, RoomId, Random], Carving]

# A room's state. The first two are the values of `RoomGraph.is_room`.
_NO_ROOM, _UNVISITED, _WAITING, _JOINED = range(4)


def carve(carving: Carving, open_door: Callable[[RoomId, RoomId], None]) -> Steps[None]:
    """Runs a carver. Each door is opened before the carver goes on."""
    progress = Progress()
    for step, door in enumerate(carving):
        if door:
            open_door(*door)
        if step % STEPS_PER_YIELD == 0:
            progress.nodes = step
            yield progress


def backtracker(graph: RoomGraph, root: RoomId, random: Random) -> Carving:
    states = bytearray(graph.is_room)
    states[root] = _JOINED
    return _growing_tree(graph, states, root, random, winding=1)


def prim(graph: RoomGraph, root: RoomId, random: Random) -> Carving:
    """The maze takes in a random room of those that border on it."""
    states = bytearray(graph.is_room)
    waiting = [root]
    while waiting:
        at = int(random.random() * len(waiting))
        room = waiting[at]
        waiting[at] = waiting[-1]
        waiting.pop()
        around = graph.neighbours(room)
        joined = [other for other in around if states[other] == _JOINED]
        parent = _pick(joined or [room], random)
        states[room] = _JOINED
        for other in around:
            if states[other] == _UNVISITED:
                states[other] = _WAITING
                waiting.append(other)
        yield (parent, room) if joined else None


def wilson(graph: RoomGraph, root: RoomId, random: Random) -> Carving:
    """Random walks join the maze. Only the last way out of a room counts, which erases loops."""
    states = bytearray(graph.is_room)
    states[root] = _JOINED
    sides = bytearray(len(states))
    for first in graph.rooms():
        room = first
        while states[room] != _JOINED:
            around = graph.neighbours(room)
            side = int(random.random() * len(around))
            if states[around[side]] != _NO_ROOM:
                sides[room] = side
                room = around[side]
            yield None
        room = first
        while states[room] != _JOINED:
            states[room] = _JOINED
            onward = graph.neighbours(room)[sides[room]]
            yield room, onward
            room = onward


CARVERS: dict[str, Carver] = {"backtracker": backtracker, "prim": prim, "wilson": wilson}


def wander(
    graph: RoomGraph, start: RoomId, nearness: Mapping[RoomId, int], pull: float, random: Random
) -> Steps[list[RoomId]]:
    """A way from the start to the exit that never crosses itself.

    `nearness` ranks the rooms by their distance from the exit, which has rank 0. `pull` is the
    chance that a step heads for the exit.
    """
    states = bytearray(graph.is_room)
    states[start] = _JOINED
    way = [start]
    steps = 0
    while nearness[way[-1]]:
        options = [room for room in graph.neighbours(way[-1]) if states[room] == _UNVISITED]
        if not options:
            way.pop()
        elif random.random() < pull:
            way.append(min(options, key=nearness.__getitem__))
        else:
            way.append(_pick(options, random))
        states[way[-1]] = _JOINED
        steps += 1
        if steps % STEPS_PER_YIELD == 0:
            yield Progress()
    return way


def branch_out(
    graph: RoomGraph, way: Sequence[RoomId], fork_share: float, winding: float, random: Random
) -> Carving:
    """Fills the rooms beside a way with wrong branches, from about `fork_share` of its rooms.

    The branches grow in turns, so that each gets its part of the space.
    """
    states = bytearray(graph.is_room)
    for room in way:
        states[room] = _JOINED
    shuffled = sorted(way[:-1], key=lambda _: random.random())
    forks = shuffled[: ceil(fork_share * len(shuffled))]
    branches = deque(_growing_tree(graph, states, fork, random, winding) for fork in forks)
    while branches:
        branch = branches.popleft()
        for door in branch:
            yield door
            if door:  # Its turn is over.
                branches.append(branch)
                break
    # The way may enclose pockets that no branch got into.
    for room in way:
        yield from _growing_tree(graph, states, room, random, winding)


def _growing_tree(
    graph: RoomGraph, states: bytearray, root: RoomId, random: Random, winding: float
) -> Carving:
    """`winding` is the chance of going on from the newest room. Less gives a bushier tree."""
    neighbours, chance = graph.neighbours, random.random
    growing = [root]
    while growing:
        room = growing[-1]
        options = [other for other in neighbours(room) if states[other] == _UNVISITED]
        if not options:
            growing.pop()
            yield None
            continue
        onward = options[int(chance() * len(options))]
        states[onward] = _JOINED
        growing.append(onward)
        if winding < 1 and chance() > winding:
            at = int(chance() * len(growing))
            growing[at], growing[-1] = growing[-1], growing[at]
        yield room, onward


def _pick(options: Sequence[RoomId], random: Random) -> RoomId:
    # Python promises the same numbers in every version only for `random()`.
    return options[int(random.random() * len(options))]
