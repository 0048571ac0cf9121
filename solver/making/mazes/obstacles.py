"""A field of scattered walls, for watching searches. It has no rooms."""

from __future__ import annotations

from collections import deque
from random import Random

from ...level import FLOOR, WALL
from ...search import Progress, Steps
from .graph import STEPS_PER_YIELD
from .square import SquareMaze

OBSTACLE_SHARE = 0.35
"""At 0.3 a path seldom has to turn back, and past 0.4 the floor falls apart into islands."""


def scatter_obstacles(maze: SquareMaze, random: Random) -> Steps[None]:
    """If the walls leave no path, the fewest that give one are taken away."""
    width, cells = maze.width, maze.cells
    inner = bytearray(len(cells))
    for row in range(width, (maze.height - 1) * width, width):
        for square in range(row + 1, row + width - 1):
            cells[square] = WALL if random.random() < OBSTACLE_SHARE else FLOOR
            inner[square] = True
        yield Progress()
    maze.exit = (maze.height - 1) * width - 2
    cells[maze.exit] = FLOOR
    yield from _break_through(maze, untried=inner)


def _break_through(maze: SquareMaze, untried: bytearray) -> Steps[None]:
    """A flood that enters a wall only when no floor is left, so it crosses as few as can be."""
    cells, offsets = maze.cells, (1, maze.width, -1, -maze.width)
    sides = bytearray(len(cells))
    waiting = deque([maze.start])
    untried[maze.start] = False
    steps = 0
    while (square := waiting.popleft()) != maze.exit:
        for side, offset in enumerate(offsets):
            ahead = square + offset
            if untried[ahead]:
                untried[ahead], sides[ahead] = False, side
                if cells[ahead] == WALL:
                    waiting.append(ahead)
                else:
                    waiting.appendleft(ahead)
        steps += 1
        if steps % STEPS_PER_YIELD == 0:
            yield Progress()
    while square != maze.start:
        cells[square] = FLOOR
        square -= offsets[sides[square]]
