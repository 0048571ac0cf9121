"""A maze's layout, in time that grows with its squares. A row is one int, with a bit a square."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from itertools import islice

from ..level import GOAL, PLAYER, WALL, Level, Square
from ..maze.distances import distances
from ..maze.grid import Grid
from ..search import Progress, Steps
from .contents import Counted, Layout
from .work import TURN

MOST_LISTED = 50_000
SQUARES_PER_TURN = 60_000
_REACHED_DIGITS = b"1" * 128 + b"0" * 128
"""By the highest byte of a distance, which is negative where nobody gets."""

Rows = list[int]
"""The first column is the highest bit."""


def reached_from(level: Level, roots: Iterable[Square]) -> Steps[Rows]:
    grid = Grid(level)
    yield TURN
    ones = b"\1" * len(grid.walls)
    found = yield from distances(grid, Progress(), map(level.fenced_index, roots), ones)
    highest = found.itemsize - 1 if sys.byteorder == "little" else 0
    rows = []
    for row in range(level.height):
        start = level.fenced_index(row * level.width)
        signs = found[start : start + level.width].tobytes()[highest :: found.itemsize]
        rows.append(int(signs.translate(_REACHED_DIGITS), 2))
        yield from _pause(level, row)
    return rows


def layout(level: Level, reached: Rows) -> Steps[Layout]:
    walls, ends = (yield from _rows(level, WALL)), (yield from _rows(level, PLAYER | GOAL))
    unreachable, dead_ends = [], []
    steps = blocks = 0
    for row, (above, here, below) in enumerate(_with_neighbours(reached)):
        left, right = here >> 1, here << 1
        one_way_on = (left ^ right ^ above ^ below) & ~(left & right | above & below)
        dead_ends.append(here & one_way_on & ~ends[row])
        unreachable.append((1 << level.width) - 1 & ~(here | walls[row]))
        steps += (here & left).bit_count() + (here & below).bit_count()
        blocks += (here & left & below & below >> 1).bit_count()
        yield from _pause(level, row)
    # By Euler's formula, the faces between the steps. All but the open 2 x 2 blocks hold walls.
    loops = steps - sum(map(int.bit_count, reached)) + 1 - blocks
    start_row, start_column = divmod(level.players[0], level.width)
    exits = (divmod(square, level.width) for square in level.goals)
    return Layout(
        unreachable_floor=(yield from _counted(level, unreachable)),
        dead_ends=(yield from _counted(level, dead_ends)),
        loops=loops,
        straight_way=min(abs(y - start_row) + abs(x - start_column) for y, x in exits),
    )


def wall_between(level: Level, reached: Rows) -> Steps[Square | None]:
    """In a maze without a path, a wall that touches both the start's floor and an exit's."""
    beyond = yield from reached_from(level, level.goals)
    touching = []
    for row, sides in enumerate(zip(*map(_with_neighbours, (reached, beyond)), strict=True)):
        near, far = (above | below | here >> 1 | here << 1 for above, here, below in sides)
        touching.append(near & far & (1 << level.width) - 1)
        yield from _pause(level, row)
    return next(iter((yield from _counted(level, touching)).squares), None)


def _with_neighbours(rows: Rows) -> Iterable[tuple[int, int, int]]:
    return zip([0, *rows], rows, [*rows[1:], 0], strict=False)


def _rows(level: Level, flags: int) -> Steps[Rows]:
    digits = bytes(ord("1" if cell & flags else "0") for cell in range(256))
    rows = []
    for row, cells in enumerate(level.rows()):
        rows.append(int(cells.translate(digits), 2))
        yield from _pause(level, row)
    return rows


def _counted(level: Level, rows: Rows) -> Steps[Counted]:
    squares: list[Square] = []
    for row, flags in enumerate(rows):
        if flags and len(squares) < MOST_LISTED:
            ones = islice(re.finditer("1", f"{flags:0{level.width}b}"), MOST_LISTED - len(squares))
            squares += (row * level.width + one.start() for one in ones)
            yield TURN
    return Counted(sum(map(int.bit_count, rows)), tuple(squares))


def _pause(level: Level, row: int) -> Steps[None]:
    if (row + 1) % (SQUARES_PER_TURN // level.width) == 0:
        yield TURN
