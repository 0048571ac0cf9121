"""What the canvas shows, worked out without a canvas."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from solver.level import PLAYER, WALL, Level, Point, Square
from solver.pictures.pixels import Pixels
from solver.rules import Position, level_at, squares_along

from .drawing import Area, reached
from .kinds import KINDS

# The ground is one byte a square: an ink, darkened by the cost in the upper four bits as in a
# cell, or else a shade of the ramp that shows distances.
INKS = (
    *("floor", "wall", "outside", "path", "dead", "frontier", "visited", "spare"),
    *("player", "box", "goal"),  # For thumbnails.
)
FLOOR_INK, WALL_INK, OUTSIDE_INK, PATH_INK, DEAD_INK = range(5)
FRONTIER_INK, VISITED_INK, SPARE_INK = range(5, 8)
INK_BITS = 15
RAMP = range(160, 256)

_PLAIN_GROUND = bytes(WALL_INK if cell & WALL else cell & ~INK_BITS for cell in range(256))

LONGEST_LINE = 4000
"""A longer path is coloured into the ground instead of being stroked."""
LONGEST_IN_ROOMS = 40_000
"""The same with thin walls. No way through 100 x 100 rooms is longer, even there and back."""
MOST_FAULTS_MARKED = 500


class Slide(NamedTuple):
    """How far the player has left their square, and the box that goes with them."""

    down: float = 0
    right: float = 0
    box: Square | None = None


AT_REST = Slide()


class Photo(NamedTuple):
    """A screenshot that the level was read from."""

    pixels: Pixels
    bounds: tuple[float, float, float, float]
    """The board's left, top, right and bottom, in fractions of the picture."""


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
    destinations: Collection[Square] = ()
    """Where the held box can be pushed."""
    facing: str = ""
    """In a game, where the player is a figure whatever the kind of level."""
    slide: Slide = AT_REST
    cursor: Point | None = None
    selection: Area | None = None
    labels: dict[Square, str] = field(default_factory=dict)
    sums: dict[Square, tuple[int, int]] = field(default_factory=dict)
    """For A*, the g and h that a square's label is the sum of."""
    has_thin_walls: bool = False
    """Whether the walls are drawn as lines."""
    has_rulers: bool = False
    """Whether rows and columns are numbered."""
    parents: dict[Square, Square] = field(default_factory=dict)
    next_visit: Square | None = None
    marks: dict[str, Collection[Square]] = field(default_factory=dict)
    """The squares on which each of these sprites lies, over the pieces."""
    photo: Photo | None = None
    """The picture to draw the board with, in place of Pushpath's own pieces."""

    @classmethod
    def of(cls, level: Level, ground: bytes = b"") -> Scene:
        """A level at its start, with its problems marked."""
        faults = [at for it in level.problems for at in it.squares[:MOST_FAULTS_MARKED]]
        ground = ground or ground_of(level, False)
        return cls(level, ground, level.players, level.boxes, faults=faults)

    @property
    def as_level(self) -> Level:
        """The level that starts as this looks."""
        has_moved = (self.players, self.boxes) != (self.level.players, self.level.boxes)
        is_sound = has_moved and len(self.players) == 1
        return (
            level_at(self.level, Position(self.players[0], self.boxes)) if is_sound else self.level
        )

    def show_push(self, moves: str) -> None:
        """Of these moves from the player's square, the first walk and the push that ends it."""
        self.next_push = push_ahead(self.level, self.players[-1], moves)
        if self.next_push:
            walked = len(moves) - len(moves.lstrip("lurd"))
            self.mark_push(self.next_push[walked + 1], self.next_push[-1])

    def mark_push(self, box: Square, target: Square | None) -> None:
        self.marks |= {"held": [box], "target": [] if target is None else [target]}

    def show_moves(self, moves: str, step: int) -> None:
        """The moves start at the level's start, and the last player stands at this step."""
        level = self.level
        if KINDS[level.kind].has_boxes:
            coming = moves[step : step + LONGEST_LINE]
            self.ahead = squares_along(level, self.players[-1], coming)
            self.show_push(coming)
        elif len(moves) > (LONGEST_IN_ROOMS if self.has_thin_walls else LONGEST_LINE):
            self.ground = with_path(level, self.ground, moves)
        else:
            squares = squares_along(level, level.players[0], moves)
            self.behind, self.ahead = squares[: step + 1], squares[step:]


def push_ahead(level: Level, player: Square, moves: str) -> list[Square]:
    pushes = moves.lstrip("lurd")
    if not pushes:
        return []
    after = pushes.lstrip(pushes[0])
    return squares_along(level, player, moves[: len(moves) - len(after)] + pushes[0])


@lru_cache(maxsize=2)
def ground_of(level: Level, hide_outside: bool) -> bytes:
    if not hide_outside:
        return level.cells.translate(_PLAIN_GROUND)
    return bytes(
        WALL_INK if cell & WALL else FLOOR_INK if inside or cell & ~PLAYER else OUTSIDE_INK
        for inside, cell in zip(reached(level), level.cells, strict=True)
    )


def overlay(level: Level, *layers: tuple[bytes | bytearray, int]) -> bytes:
    """The ground, with each mask's squares in its ink. Each byte of an int is a square."""
    ground = int.from_bytes(ground_of(level, False))
    for mask, ink in layers:
        squares = int.from_bytes(mask)
        ground = ground & ~(squares * INK_BITS) | squares * ink
    return ground.to_bytes(len(level.cells))


@lru_cache(maxsize=1)
def with_path(level: Level, ground: bytes, moves: str) -> bytes:
    return inked(ground, squares_along(level, level.players[0], moves), PATH_INK)


def inked(ground: bytes, squares: Iterable[Square], ink: int) -> bytes:
    changed = bytearray(ground)
    for square in squares:
        changed[square] = ink
    return bytes(changed)
