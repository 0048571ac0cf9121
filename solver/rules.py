"""What a move does. Play, replay and verification all call `play`."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from .level import BOX, GOAL, PLAYER, WALL, Kind, Level, Square

# Every spelling of a direction, as (rows down, columns right).
STEPS = {
    letter: step
    for letters, step in (("uUnN", (-1, 0)), ("dDsS", (1, 0)), ("lLwW", (0, -1)), ("rReE", (0, 1)))
    for letter in letters
}
_SPELLING = {
    Kind.MAZE: str.maketrans("udlrUDLRnswe", "NSWENSWENSWE"),
    Kind.SOKOBAN: str.maketrans("nsweNSWEUDLR", "udlrudlrudlr"),
}


class Position(NamedTuple):
    player: Square
    boxes: frozenset[Square]


class Played(NamedTuple):
    position: Position
    moves: str
    """The moves that were made, in `NSEW` or in `lurd` with capitals for pushes."""
    obstacle: str | None
    """What stopped the next move, if not all were made."""


def start(level: Level) -> Position:
    return Position(level.players[0], level.boxes)


def is_solved(level: Level, position: Position) -> bool:
    if level.kind is Kind.MAZE:
        return bool(level.cells[position.player] & GOAL)
    return position.boxes == level.goals


def count_pushes(level: Level, moves: str) -> int | None:
    return None if level.kind is Kind.MAZE else length(moves, "pushes")[0]


def length(solution: str, goal: str) -> tuple[int, int]:
    """Of two solutions, the better for the goal, "moves" or "pushes", has the smaller length."""
    moves, pushes = len(solution), sum(map(solution.count, "UDLR"))
    return (pushes, moves) if goal == "pushes" else (moves, pushes)


def cost_of(level: Level, moves: str) -> int | None:
    """The sum over the squares entered. None on a board without costs."""
    if not level.has_costs:
        return None
    return sum(
        1 + (level.cells[at] >> 4) for at in squares_along(level, level.players[0], moves)[1:]
    )


def squares_along(level: Level, first: Square, moves: str) -> list[Square]:
    offsets = {letter: down * level.width + right for letter, (down, right) in STEPS.items()}
    return list(accumulate(map(offsets.__getitem__, moves), initial=first))


def level_at(level: Level, position: Position) -> Level:
    """The level that starts at this position."""
    cells = bytearray(level.cells)
    for player, boxes in start(level), position:
        cells[player] ^= PLAYER
        for box in boxes:
            cells[box] ^= BOX
    return replace(level, cells=bytes(cells), solutions=())


def play(level: Level, moves: str, position: Position | None = None) -> Played:
    """Make moves, in any spelling, until one is blocked. The board's edge is a wall."""
    player, boxes = position or start(level)
    cells, width, size = level.cells, level.width, len(level.cells)
    offsets = {letter: (down * width + right, right) for letter, (down, right) in STEPS.items()}
    column = player % width
    moved_boxes = set(boxes)
    spelled = bytearray(moves.translate(_SPELLING[level.kind]), "ascii")
    obstacle = None
    for number, letter in enumerate(moves):
        offset, right = offsets[letter]
        ahead = player + offset
        column += right
        if not (0 <= ahead < size and 0 <= column < width) or cells[ahead] & WALL:
            obstacle = "hits a wall"
        elif ahead in moved_boxes:
            beyond = ahead + offset
            if not (0 <= beyond < size and 0 <= column + right < width) or cells[beyond] & WALL:
                obstacle = "pushes a box into a wall"
            elif beyond in moved_boxes:
                obstacle = "pushes a box into another box"
            else:
                moved_boxes ^= {ahead, beyond}
                spelled[number] -= ord("a") - ord("A")
        if obstacle:
            del spelled[number:]
            break
        player = ahead
    return Played(Position(player, frozenset(moved_boxes)), spelled.decode(), obstacle)
