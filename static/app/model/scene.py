"""What the canvas shows, worked out without a canvas."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate

from solver.level import GOAL, PLAYER, WALL, Level, Point, Square
from solver.rules import STEPS

from .desk import Desk
from .drawing import Area, brush, fill

# The ground is one byte a square, and each value is a colour.
INKS = "floor", "wall", "outside", "path", "dead", "player", "box", "goal"
FLOOR_INK, WALL_INK, OUTSIDE_INK, PATH_INK, DEAD_INK = range(5)

LONGEST_LINE = 4000
"""A longer path is coloured into the ground instead of being stroked."""


@dataclass
class Scene:
    level: Level
    ground: bytes
    players: list[Square]
    boxes: frozenset[Square]
    behind: list[Square] = field(default_factory=list)
    ahead: list[Square] = field(default_factory=list)
    next_push: list[Square] = field(default_factory=list)
    """The walk up to the next push, and on to where that box stops."""
    faults: list[Square] = field(default_factory=list)
    held: Square | None = None
    cursor: Point | None = None
    selection: Area | None = None


def scene_of(desk: Desk) -> Scene:
    level, game = desk.level, desk.game
    ground = ground_of(level, desk.playing and not desk.is_maze)
    if not game:
        faults = [square for problem in level.problems for square in problem.squares[:500]]
        return Scene(level, ground, level.players, level.boxes, faults=faults)
    player, boxes = game.position
    scene = Scene(level, ground, [player], boxes)
    moves, step = game.moves, desk.timeline.step
    if desk.is_maze and len(moves) > LONGEST_LINE:
        scene.ground = _with_path(level, moves)
    elif desk.is_maze:
        squares = squares_along(level, level.players[0], moves)
        scene.behind, scene.ahead = squares[: step + 1], squares[step:]
    else:
        scene.ahead = squares_along(level, player, moves[step : step + LONGEST_LINE])
        scene.next_push = push_ahead(level, player, moves[step : step + LONGEST_LINE])
    return scene


def squares_along(level: Level, start: Square, moves: str) -> list[Square]:
    offsets = {letter: down * level.width + right for letter, (down, right) in STEPS.items()}
    return list(accumulate(map(offsets.__getitem__, moves), initial=start))


def push_ahead(level: Level, player: Square, moves: str) -> list[Square]:
    pushes = moves.lstrip("lurd")
    if not pushes:
        return []
    after = pushes.lstrip(pushes[0])
    return squares_along(level, player, moves[: len(moves) - len(after)] + pushes[0])


@lru_cache(maxsize=2)
def ground_of(level: Level, hide_outside: bool) -> bytes:
    walls = level.mask(WALL)
    if not hide_outside:
        return walls
    plain = Level(level.kind, level.width, level.height, walls)
    inside = fill(plain, divmod(level.players[0], level.width), brush("goal", level.kind)).cells
    return bytes(
        WALL_INK if mark & WALL else FLOOR_INK if mark & GOAL or cell & ~PLAYER else OUTSIDE_INK
        for mark, cell in zip(inside, level.cells, strict=True)
    )


@lru_cache(maxsize=1)
def _with_path(level: Level, moves: str) -> bytes:
    ground = bytearray(level.mask(WALL))
    for square in squares_along(level, level.players[0], moves):
        ground[square] = PATH_INK
    return bytes(ground)
