"""The rules of reverse play. Moves are spelled `lurd`, and a capital pulls the box behind."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterator

from app.common.drawing import reached
from solver.directions import BY_LETTER, DIRECTIONS
from solver.level import WALL, Level, Square
from solver.rules import Position

_OPPOSITE = str.maketrans("lurdLURD", "rdluRDLU")


def beside(level: Level, square: Square, letter: str) -> Square | None:
    """None for a wall, and beyond the edge."""
    way, (row, column) = BY_LETTER[letter], divmod(square, level.width)
    row, column = row + way.down, column + way.right
    if not (0 <= row < level.height and 0 <= column < level.width):
        return None
    to = row * level.width + column
    return None if level.cells[to] & WALL else to


def box_behind(level: Level, position: Position, letter: str) -> Square | None:
    """The box that a step in this direction can pull."""
    behind = beside(level, position.player, BY_LETTER[letter].opposite.letter)
    return behind if behind in position.boxes else None


def play(level: Level, moves: str, position: Position) -> Position | None:
    """None if one of the moves cannot be made."""
    for letter in moves:
        player, boxes = position
        to = beside(level, player, letter)
        if to is None or to in boxes:
            return None
        if letter.isupper():
            if (box := box_behind(level, position, letter)) is None:
                return None
            boxes = boxes ^ {box, player}
        position = Position(to, boxes)
    return position


def as_pushes(moves: str) -> str:
    """The forward moves that undo these."""
    return moves[::-1].translate(_OPPOSITE)


def flood(level: Level, first: Square, boxes: Collection[Square]) -> Iterator[tuple[Square, str]]:
    """Each square that can be walked to, with a shortest way there. The nearest first."""
    queue, seen = deque([(first, "")]), {first}
    while queue:
        square, moves = queue.popleft()
        yield square, moves
        for way in DIRECTIONS:
            to = beside(level, square, way.letter)
            if to is not None and to not in seen and to not in boxes:
                seen.add(to)
                queue.append((to, moves + way.letter))


def walk(level: Level, position: Position, to: Square) -> str | None:
    ways = flood(level, position.player, position.boxes)
    return next((moves for square, moves in ways if square == to), None)


def can_start_on(level: Level, square: Square) -> bool:
    is_inside = 0 <= square < len(level.cells) and reached(level)[square]
    return bool(is_inside) and square not in level.goals


def starting_areas(level: Level) -> list[list[Square]]:
    """The finished boxes cut the floor into areas. These are the ones with a box to pull."""
    inside = [square for square, is_inside in enumerate(reached(level)) if is_inside]
    areas, seen = [], set(level.goals)
    for first in [*level.players, *inside]:
        if first not in seen:
            area = [square for square, _ in flood(level, first, level.goals)]
            seen.update(area)
            areas.append(area)
    return [area for area in areas if any(_can_pull_from(level, square) for square in area)]


def _can_pull_from(level: Level, square: Square) -> bool:
    return any(play(level, pull, Position(square, level.goals)) for pull in "LURD")
