"""The moves that a swipe, a tap or a tracing finger means in a maze. None of them finds the way."""

from __future__ import annotations

from solver.directions import BY_LETTER, BY_STEP, DIRECTIONS, Direction
from solver.level import GOAL, WALL, Level, Point

LONGEST_RUN = 10_000
"""A corridor may be a ring."""


def run_to_fork(level: Level, first: Point, letter: str) -> str:
    """Round corners, until there is a choice, a dead end or an exit."""
    ways, at, moves = [BY_LETTER[letter]], first, ""
    while len(ways) == 1 and _is_open(level, _beside(at, ways[0])) and len(moves) < LONGEST_RUN:
        at, moves, back = _beside(at, ways[0]), moves + ways[0].compass, ways[0].opposite
        if _is_exit(level, at) or at == first:
            break
        ways = [it for it in DIRECTIONS if it != back and _is_open(level, _beside(at, it))]
    return moves


def in_sight(level: Level, first: Point, last: Point) -> str | None:
    """Along one row or column. None if there is a wall in between."""
    return straight_on(level, first, last) if first[0] == last[0] or first[1] == last[1] else None


def straight_on(level: Level, first: Point, last: Point) -> str | None:
    """A way whose every move brings it nearer, so it may cut a corner but never rounds a wall.

    It ends at an exit on the way. None if there is no such way.
    """
    steps = (1 if last[0] > first[0] else -1, 0), (0, 1 if last[1] > first[1] else -1)
    waiting, seen = [(first, "")], {first}
    while waiting:
        at, moves = waiting.pop()
        if at == last or (moves and _is_exit(level, at)):
            return moves
        for axis, step in enumerate(steps):
            ahead = _beside(at, BY_STEP[step])
            if at[axis] != last[axis] and ahead not in seen and _is_open(level, ahead):
                seen.add(ahead)
                waiting.append((ahead, moves + BY_STEP[step].compass))
    return None


def traced(made: str, moves: str) -> tuple[int, str]:
    """How many of the moves that are made stay, and the new ones. Going back rubs the trail out."""
    kept = len(made)
    while kept and moves and BY_LETTER[made[kept - 1]] == BY_LETTER[moves[0]].opposite:
        kept, moves = kept - 1, moves[1:]
    return kept, moves


def _beside(point: Point, way: Direction) -> Point:
    return point[0] + way.down, point[1] + way.right


def _is_open(level: Level, point: Point) -> bool:
    row, column = point
    is_on_board = 0 <= row < level.height and 0 <= column < level.width
    return is_on_board and not level.cells[row * level.width + column] & WALL


def _is_exit(level: Level, point: Point) -> bool:
    return bool(level.cells[level.square(point)] & GOAL)
