"""What a move does. Play, replay and verification all call `play`."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from operator import length_hint
from typing import NamedTuple

from .directions import BY_LETTER, DIRECTIONS, offsets_of
from .level import BOX, GOAL, PLAYER, Basis, Kind, Level, Square
from .messages import Message

_LETTERS = "".join(BY_LETTER).encode()
_SPELLING = {
    Kind.MAZE: {ord(letter): ord(way.compass) for letter, way in BY_LETTER.items()},
    Kind.SOKOBAN: {ord(letter): ord(way.letter) for letter, way in BY_LETTER.items()},
}
_PUSHES = [direction.letter.upper() for direction in DIRECTIONS]


class Position(NamedTuple):
    player: Square
    boxes: frozenset[Square]


class Played(NamedTuple):
    position: Position
    moves: str
    """The moves that were made, in `NSEW` or in `lurd` with capitals for pushes."""
    obstacle: Message | None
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
    """A sort key: the better solution for the goal, "moves" or "pushes", has the smaller one."""
    moves, pushes = len(solution), sum(map(solution.count, _PUSHES))
    return (pushes, moves) if goal == "pushes" else (moves, pushes)


def cost_of(level: Level, moves: str) -> int | None:
    """The sum over the squares entered. None on a board without costs."""
    if not level.has_costs:
        return None
    if not moves:  # A board that is being drawn may have no player yet.
        return 0
    return sum(
        1 + (level.cells[at] >> 4) for at in squares_along(level, level.players[0], moves)[1:]
    )


def squares_along(level: Level, first: Square, moves: str) -> list[Square]:
    offsets = offsets_of(BY_LETTER, level.width)
    return list(accumulate(map(offsets.__getitem__, moves), initial=first))


def level_at(level: Level, position: Position) -> Level:
    """The level that starts at this position."""
    cells = bytearray(level.cells)
    for player, boxes in start(level), position:
        cells[player] ^= PLAYER
        for box in boxes:
            cells[box] ^= BOX
    basis = Basis(legend=level.basis.legend)  # The start is no longer where the text put it.
    return replace(level, cells=bytes(cells), solutions=(), snapshots=(), doubt=None, basis=basis)


def play(level: Level, moves: str, position: Position | None = None) -> Played:
    """Make moves, in any spelling, until one is blocked. The board's edge is a wall."""
    player, boxes = position or start(level)
    walls, moved_boxes = level.fenced_walls, set(map(level.fenced_index, boxes))
    # A maze may be huge, and is played a few moves at a call, so it is never copied.
    taken = bytearray(walls if boxes else b"")
    for box in moved_boxes:
        taken[box] = 1
    board = taken.decode() if boxes else level.fenced_text
    offsets, at = _offsets(level.width + 1), level.fenced_index(player)
    spelled = bytearray(moves.translate(_SPELLING[level.kind]), "ascii")
    if stray := spelled.translate(None, _LETTERS):
        raise ValueError(f"{chr(stray[0])!r} is not a move.")
    obstacle = None
    for letter in (rest := iter(spelled)):
        at += offsets[letter]
        if board[at] != "\0":
            number, beyond = len(spelled) - length_hint(rest) - 1, at + offsets[letter]
            if walls[at]:
                obstacle = Message("hits_wall")
            elif taken[beyond]:
                obstacle = Message("box_into_wall" if walls[beyond] else "box_into_box")
            if obstacle:
                at -= offsets[letter]
                del spelled[number:]
                break
            taken[at], taken[beyond] = 0, 1
            board = taken.decode()
            moved_boxes ^= {at, beyond}
            spelled[number] -= ord("a") - ord("A")
    boxes = frozenset(map(level.unfenced_square, moved_boxes))
    return Played(Position(level.unfenced_square(at), boxes), spelled.decode(), obstacle)


@lru_cache(maxsize=8)
def _offsets(stride: int) -> list[int]:
    """By a letter's code, as a list is quicker than a dict."""
    offsets = [0] * 128
    for letter, offset in offsets_of(BY_LETTER, stride).items():
        offsets[ord(letter)] = offset
    return offsets
