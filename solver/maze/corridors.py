"""Breadth-first search of a maze without loops, a corridor at a time.

Where there is one way to each square, nothing needs marking or queueing between forks.
"""

from __future__ import annotations

from itertools import islice
from typing import Any

from ..search import NO_SOLUTION, Answer, Progress, Steps
from .grid import Grid
from .rooms import SHUT, Rooms, rooms_of

FORKS_PER_YIELD = 1000
FORK_BYTES = 170

Way = tuple[Any, Any]
"""A step, and a table of what follows it in a room of each code. That is another way or, where
the corridor ends, None and the ways on from there."""

Fork = tuple[int, list[Way], int, Any, Any]
"""A room, the ways on from it, its depth, and the fork and the way that led to it."""

# Two more codes, which end a corridor. After them, a way's table holds its moves.
_EXIT, _PASSED, _MOVES = 16, 17, 18


def follow_corridors(grid: Grid, progress: Progress) -> Steps[Answer | None]:
    """Gives up, with None, at the first loop."""
    if not (rooms := rooms_of(grid)):
        return None
    codes, ways = rooms.codes, _ways(grid, rooms)
    open_ways = [way for letter, way in ways.items() if not codes[rooms.start] & SHUT[letter]]
    codes[rooms.start], codes[rooms.exit] = _PASSED, _EXIT
    forks: list[Fork] = [(rooms.start, open_ways, 0, None, None)]
    waiting = iter(forks)
    last, exit_depth, longest = None, len(codes), 0
    progress.nodes = 1
    while True:
        lengths = []
        for fork in islice(waiting, FORKS_PER_YIELD):
            first, branches, depth, _, _ = fork
            for way in branches:
                room, length = first, 0
                step, onward = way
                while step is not None:
                    room += step
                    length += 1
                    step, onward = onward[codes[room]]
                lengths.append(length)
                if onward:
                    codes[room] = _PASSED
                    if depth < exit_depth:
                        forks.append((room, onward, depth + length, fork, way))
                elif onward is None:
                    if codes[room] == _PASSED:
                        return None
                    codes[room], exit_depth = _PASSED, depth + length
                    last = room, open_ways, exit_depth, fork, way
        if not lengths:
            break
        longest = max(longest, *lengths)
        progress.nodes += rooms.pitch * sum(lengths)
        progress.memory = len(codes) + FORK_BYTES * len(forks)
        yield progress
    if last is None:
        return NO_SOLUTION
    route: dict[int, Way] = {}
    while last[3]:
        route[last[3][0]] = last[4]
        last = last[3]
    nearest = exit_depth - longest
    late = [fork for fork in forks if fork[2] >= nearest]
    progress.nodes -= _surplus(rooms, late, route, exit_depth)
    moves: list[str] = []
    for room, way in reversed(route.items()):
        _spell(codes, room, way, moves)
    return Answer("".join(moves), "moves")


def _ways(grid: Grid, rooms: Rooms) -> dict[str, Way]:
    steps = {"E": 1, "S": rooms.stride, "W": -1, "N": -rooms.stride}
    ways: dict[str, Way] = {letter: (steps[letter], []) for letter in grid.offsets}
    for letter, (step, table) in ways.items():
        ahead = [(SHUT[to], way) for to, way in ways.items() if way[0] != -step]
        for code in range(_EXIT):
            onward = [way for shut, way in ahead if not code & shut]
            table.append(onward[0] if len(onward) == 1 else (None, onward))
        table += (None, None), (None, None), letter * rooms.pitch
    return ways


def _spell(codes: bytearray, room: int, way: Way, moves: list[str]) -> list[str]:
    """Adds a corridor's moves, an item for each room."""
    step, onward = way
    while step is not None:
        room += step
        moves.append(onward[_MOVES])
        step, onward = onward[codes[room]]
    return moves


def _surplus(rooms: Rooms, late: list[Fork], route: dict[int, Way], exit_depth: int) -> int:
    """How many of the squares walked a queue of squares would not visit before it stops."""
    surplus = 0
    follows_route: dict[int, bool] = {}
    for fork in late:
        room, branches, depth, _, _ = fork
        for way in branches:
            end = depth + len(_spell(rooms.codes, room, way, []))
            if end >= exit_depth:
                surplus += rooms.pitch * (end - max(depth, exit_depth))
                surplus += depth < exit_depth and _comes_later(fork, way, route, follows_route)
    return surplus


def _comes_later(fork: Fork, way: Way, route: dict[int, Way], known: dict[int, bool]) -> bool:
    """Whether this way's path leaves the route by a later direction. `known` saves climbing."""
    climbed = []
    while (room := fork[0]) not in route and room not in known:
        climbed.append(room)
        fork, way = fork[3:]
    if room in route:
        steps = [step for step, _ in fork[1]]
        later = steps.index(way[0]) > steps.index(route[room][0])
    else:
        later = known[room]
    known |= dict.fromkeys(climbed, later)
    return later
