"""Thin walls: a view of a maze's grid in which the even rows and columns are lines.

Counting from 0, a square with an odd row and column is a room, one with both even is a post, and
any other is a wall or a door. A room that is itself a wall is no part of the maze.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from ..directions import DIRECTIONS, Direction
from ..level import WALL, Kind, Level, Square


@lru_cache(maxsize=4)  # The page asks many times in each frame.
def has_thin_walls(level: Level) -> bool:
    """Whether every post is a wall. A side of even length must end in a spare line of wall."""
    width, height = level.width, level.height
    if level.kind is not Kind.MAZE or min(width, height) < 5 or level.has_costs:
        return False
    walls = level.mask(WALL)
    solid = [walls[row * width : (row + 1) * width : 2] for row in range(0, height, 2)]
    if width % 2 == 0:
        solid.append(walls[width - 1 :: width])
    if height % 2 == 0:
        solid.append(walls[-width:])
    return all(0 not in squares for squares in solid)


def shows_thin_walls(level: Level) -> bool:
    return not level.shows_blocks and has_thin_walls(level)


def shown_size(level: Level) -> tuple[int, int]:
    """As a person counts it: in rooms where the walls are thin, else in squares."""
    return size_in_rooms(level) if shows_thin_walls(level) else (level.width, level.height)


def shown_steps(level: Level, moves: int, after: int = 0) -> int:
    """The steps that a person counts for so many moves, made `after` so many from the start.

    With thin walls, rooms and doors take turns. Each room entered is a step, and so is a last
    move that stops in a door or a gap.
    """
    if not moves or not shows_thin_walls(level) or not level.players:
        return moves
    begins_in_room = is_room(level, level.players[0]) == (after % 2 == 0)
    return (moves + 1) // 2 if begins_in_room else moves // 2 + 1


def size_in_rooms(level: Level) -> tuple[int, int]:
    return (level.width - 1) // 2, (level.height - 1) // 2


def size_in_squares(columns: int, rows: int) -> tuple[int, int]:
    return 2 * columns + 1, 2 * rows + 1


def is_room(level: Level, square: Square) -> bool:
    row, column = divmod(square, level.width)
    return row % 2 == 1 and column % 2 == 1


def way_in(level: Level, square: Square) -> Direction | None:
    """If the square is a gap in an outer wall, the direction that leads into the maze."""
    if is_room(level, square):
        return None
    ways = _open_ways(level, square)
    return ways[0] if len(ways) == 1 else None


def room_at(level: Level, square: Square) -> Square:
    """The room itself, or one that a door or a gap opens on."""
    if is_room(level, square) or not (ways := _open_ways(level, square)):
        return square
    return square + ways[0].down * level.width + ways[0].right


def wall_lines(level: Level, rooms_beside: int) -> list[list[tuple[float, float]]]:
    """The walls that have a room on so many of their sides, 1 or 2. Those in a row make one line.

    A line is its two ends, as x and y in rooms from the first post.
    """
    walls, width = level.mask(WALL), level.width
    rows = [walls[first : first + width] for first in range(0, len(walls), width)]
    across = _wall_runs(rows, rooms_beside)
    down = _wall_runs([walls[column::width] for column in range(width)], rooms_beside)
    lines: list[list[tuple[float, float]]] = [[(a, y), (b, y)] for y, a, b in across]
    return lines + [[(x, a), (x, b)] for x, a, b in down]


def _wall_runs(lines: list[bytes], rooms_beside: int) -> Iterator[tuple[int, int, int]]:
    """Each straight wall's line and its two ends.

    Walls lie on the even lines, at the odd squares. A line's odd squares are made one int, a byte
    each and 1 for a wall, so that one operation serves the whole line.
    """
    length = len(lines[0]) // 2
    outside = int.from_bytes(b"\1" * length)
    padded = [outside, *(int.from_bytes(line[1::2]) for line in lines), outside]
    for line in range(0, len(lines), 2):
        before, here, after = padded[line : line + 3]
        room_on_one_side = before ^ after
        rooms_on_both_sides = ~(before | after)
        drawn = here & (room_on_one_side if rooms_beside == 1 else rooms_on_both_sides)
        for run in re.finditer(b"\1+", drawn.to_bytes(length)):
            yield line // 2, run.start(), run.end()


def lone_posts(level: Level) -> Iterator[tuple[int, int]]:
    """Those that no wall touches, as x and y in rooms."""
    walls, width = level.mask(WALL), level.width
    for row in range(2, level.height - 1, 2):
        for post in re.finditer(b"\0\1(?=\0)", walls[row * width : (row + 1) * width]):
            column = post.start() + 1
            square = row * width + column
            if column % 2 == 0 and not walls[square - width] and not walls[square + width]:
                yield column // 2, row // 2


def _open_ways(level: Level, square: Square) -> list[Direction]:
    index, stride = level.fenced_index(square), level.width + 1
    return [
        way for way in DIRECTIONS if not level.fenced_walls[index + way.down * stride + way.right]
    ]
