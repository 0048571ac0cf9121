"""Thin walls: a view of a maze's grid in which the even rows and columns are narrow.

Counting from 0, a square with an odd row and column is a room, one with both even is a post, and
any other is a wall or a door. A room that is itself a wall is no part of the maze.
"""

from __future__ import annotations

from ..directions import DIRECTIONS, Direction
from ..level import WALL, Kind, Level, Square
from ..rules import squares_along

NARROW = 0.15
"""The share of the distance between two rooms that a wall takes."""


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


def size_in_rooms(level: Level) -> tuple[int, int]:
    return (level.width - 1) // 2, (level.height - 1) // 2


def size_in_squares(columns: int, rows: int) -> tuple[int, int]:
    return 2 * columns + 1, 2 * rows + 1


def is_room(level: Level, square: Square) -> bool:
    row, column = divmod(square, level.width)
    return row % 2 == 1 and column % 2 == 1


def steps_in_rooms(level: Level, moves: str) -> int:
    """One for each room entered, and one for a last move that stops in a door or a gap."""
    entered = squares_along(level, level.players[0], moves)[1:]
    steps = sum(is_room(level, square) for square in entered)
    if entered and not is_room(level, entered[-1]):
        steps += 1
    return steps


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


def line_start(line: int, narrow: float = NARROW) -> float:
    """Where a row or a column begins. A room and a wall together are 1 wide.

    For the level's width or height, that is the size of the whole.
    """
    return line // 2 + (narrow if line % 2 else 0)


def line_width(line: int, narrow: float = NARROW) -> float:
    return 1 - narrow if line % 2 else narrow


def line_at(position: float, narrow: float = NARROW) -> int:
    """The row or column at a position. It may lie off the board."""
    pairs, rest = divmod(position, 1)
    return 2 * int(pairs) + (1 if rest >= narrow else 0)


def _open_ways(level: Level, square: Square) -> list[Direction]:
    index, stride = level.fenced_index(square), level.width + 1
    return [
        way for way in DIRECTIONS if not level.fenced_walls[index + way.down * stride + way.right]
    ]
