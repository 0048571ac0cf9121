"""Seeded mazes. Rooms lie on odd rows and columns, and a generator opens the walls between them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from random import Random

from ..level import FLOOR, GOAL, MAX_SIDE, PLAYER, WALL, Kind, Level
from ..messages import Message, Refusal
from ..search import Progress, Steps

SMALLEST_SIDE = 5
STEPS_PER_YIELD = 2000
OBSTACLE_SHARE = 0.35
"""At 0.3 a path seldom has to turn back, and past 0.4 the floor falls apart into islands."""

# Beside FLOOR and WALL while the work goes on.
_UNVISITED, _WAITING = 2, 3

Carving = Iterator[None]
"""Yields once for each step of work."""


class MazeInProgress:
    """The squares being carved. Two spare rows at the end catch steps off the top and bottom."""

    def __init__(self, width: int, height: int, random: Random) -> None:
        self.width, self.height, self.random = width, height, random.random
        self.cells = bytearray([WALL]) * (width * (height + 2))
        self.rows = [
            range(row * width + 1, (row + 1) * width - 1, 2) for row in range(1, height - 1, 2)
        ]
        for row in self.rows:
            self.cells[row.start : row.stop : 2] = bytes([_UNVISITED]) * len(row)
        self.offsets = 2, 2 * width, -2, -2 * width
        self.start, self.exit = self.rows[0][0], self.rows[-1][-1]

    def neighbours(self, room: int, state: int) -> list[int]:
        return [room + offset for offset in self.offsets if self.cells[room + offset] == state]

    def pick(self, options: list[int]) -> int:
        return options[int(self.random() * len(options))]

    def join(self, room: int, other: int) -> None:
        self.cells[room] = self.cells[(room + other) // 2] = FLOOR


def _backtracker(maze: MazeInProgress) -> Carving:
    path = [maze.start]
    maze.cells[maze.start] = FLOOR
    while path:
        if options := maze.neighbours(path[-1], _UNVISITED):
            maze.join(room := maze.pick(options), path[-1])
            path.append(room)
        else:
            path.pop()
        yield


def _prim(maze: MazeInProgress) -> Carving:
    waiting = [maze.start]
    while waiting:
        at = int(maze.random() * len(waiting))
        room, waiting[at] = waiting[at], waiting[-1]
        waiting.pop()
        maze.join(room, maze.pick(maze.neighbours(room, FLOOR) or [room]))
        for other in maze.neighbours(room, _UNVISITED):
            maze.cells[other] = _WAITING
            waiting.append(other)
        yield


def _wilson(maze: MazeInProgress) -> Carving:
    """Random walks join the maze. Only the last way out of a room counts, which erases loops."""
    cells, offsets, random = maze.cells, maze.offsets, maze.random
    middle = maze.rows[len(maze.rows) // 2]
    cells[middle[len(middle) // 2]] = FLOOR
    ways = bytearray(len(cells))
    for first in (room for row in maze.rows for room in row):
        room = first
        while cells[room]:
            way = int(random() * 4)
            if cells[room + offsets[way]] != WALL:
                ways[room] = way
                room += offsets[way]
            yield
        room = first
        while cells[room]:
            maze.join(room, room + offsets[ways[room]])
            room += offsets[ways[room]]


def _obstacles(maze: MazeInProgress) -> Carving:
    """Scattered walls. If they leave no path, the fewest that give one are taken away."""
    width, cells, random = maze.width, maze.cells, maze.random
    untried = bytearray(len(cells))
    for row in range(width, (maze.height - 1) * width, width):
        cells[row + 1 : row + width - 1] = (random() < OBSTACLE_SHARE for _ in range(width - 2))
        untried[row + 1 : row + width - 1] = b"\1" * (width - 2)
        yield from [None] * (width // 8)
    maze.exit = (maze.height - 1) * width - 2
    cells[maze.exit] = FLOOR
    yield from _break_through(maze, untried)


def _break_through(maze: MazeInProgress, untried: bytearray) -> Carving:
    """A flood that enters a wall only when no floor is left, so it crosses as few as can be."""
    cells, offsets = maze.cells, list(enumerate((1, maze.width, -1, -maze.width)))
    ways = bytearray(len(cells))
    waiting = deque([maze.start])
    untried[maze.start] = False
    while (square := waiting.popleft()) != maze.exit:
        for way, offset in offsets:
            if untried[ahead := square + offset]:
                untried[ahead], ways[ahead] = False, way
                (waiting.append if cells[ahead] else waiting.appendleft)(ahead)
        yield
    while square != maze.start:
        cells[square] = FLOOR
        square -= offsets[ways[square]][1]
        yield


GENERATORS: dict[str, Callable[[MazeInProgress], Carving]] = {
    "backtracker": _backtracker,
    "prim": _prim,
    "wilson": _wilson,
    "obstacles": _obstacles,
}


def generate_maze(method: str, width: int, height: int, loops: float, seed: int) -> Steps[Level]:
    """`loops` is the share of the remaining walls between rooms that is opened too."""
    most = MAX_SIDE[Kind.MAZE]
    if not SMALLEST_SIDE <= min(width, height) <= max(width, height) <= most:
        raise Refusal(Message("generated_maze_size", least=SMALLEST_SIDE, most=most))
    if method not in GENERATORS:
        raise Refusal(Message("unknown_method", name=method, choices=tuple(GENERATORS)))
    if not 0 <= loops <= 1:
        raise Refusal(Message("bad_loops"))
    maze, progress = MazeInProgress(width, height, Random(seed)), Progress()
    for progress.nodes, _ in enumerate(GENERATORS[method](maze)):
        if progress.nodes % STEPS_PER_YIELD == 0:
            yield progress
    for row in maze.rows if loops else ():
        doors = [room + 1 for room in row[:-1]]
        doors += (room + width for room in row if row is not maze.rows[-1])
        for door in doors:
            if maze.random() < loops:
                maze.cells[door] = FLOOR
        yield progress
    maze.cells[maze.start], maze.cells[maze.exit] = PLAYER, GOAL
    title = f"{method.capitalize()} maze, seed {seed}"
    return Level(Kind.MAZE, width, height, bytes(maze.cells[: width * height]), title)
