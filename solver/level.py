"""What a level is, and what may be wrong with one."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property
from typing import Any

from .messages import Message, Refusal, as_message

Square = int
"""An index into `Level.cells`: row * width + column."""

Point = tuple[int, int]
"""A row and a column, counted from 0."""

# A cell is one byte of these flags. In a maze, PLAYER is the start and GOAL an exit.
FLOOR, WALL, GOAL, BOX, PLAYER = 0, 1, 2, 4, 8

COSTS = {cost: cost - 1 << 4 for cost in range(1, 10)}
"""What it costs to enter a maze's square stands in the cell's upper four bits."""


class Kind(StrEnum):
    MAZE = "maze"
    SOKOBAN = "sokoban"
    OTHER = "other"


MAX_SIDE = {Kind.MAZE: 2049, Kind.SOKOBAN: 128, Kind.OTHER: 128}
MAX_PLACES_NAMED = 6
_FEW = 8
"""Finding this many cells one by one is quicker than a pass over the board."""


@dataclass(frozen=True)
class Problem:
    """Why a level cannot be played, and the squares at fault."""

    message: Message
    squares: tuple[Square, ...] = ()


@dataclass(frozen=True, repr=False)
class Level:
    """A maze or a Sokoban level. It may be unfinished: see `problems`."""

    kind: Kind
    width: int
    height: int
    cells: bytes
    title: str = ""
    author: str = ""
    comment: str = ""
    solutions: tuple[str, ...] = ()
    """Solutions that came with the level and passed a replay."""
    notes: tuple[Message, ...] = field(default=(), compare=False)
    """What the reader assumed or set aside."""
    faults: tuple[Message, ...] = ()
    """What the reader could not make sense of. A level with faults is never played."""
    line: int = field(default=0, compare=False)
    """Where the board begins in its file, from 1; 0 if it has no such place."""
    legend: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """Each symbol that the reader found, and the piece that it took it for, or "" for none."""
    doubt: Message | None = field(default=None, compare=False)
    """How to choose the other reading, if its digits could as well be meant the other way."""

    def __post_init__(self) -> None:
        if len(self.cells) != self.width * self.height:
            size = f"{self.width} x {self.height}"
            raise ValueError(f"A {size} board cannot have {len(self.cells)} squares.")

    def __repr__(self) -> str:
        return f"<Level {self.title!r}: {self.kind}, {self.width} x {self.height}>"

    def _repr_svg_(self) -> str:
        from .formats.notebook import to_figure  # Here, so that the page starts without it.

        return to_figure(self, remark=" ".join(problem.message for problem in self.problems))

    def to_grid(self, legend: str | Mapping[Any, str] | None = None) -> list[list[int]]:
        """Rows of digits: 0 floor, 1 wall, 2 box, 3 goal, 4 player, and on a goal 5 box, 6 player.

        A maze is 0 and 1 alone, and raises `ValueError` if it has costs. `legend` gives other
        digits, as it does in `read`.
        """
        from .formats.number_lists import to_lists

        return to_lists(self, legend)

    @classmethod
    def from_coordinates(
        cls,
        kind: str,
        width: int,
        height: int,
        *,
        player: Point,
        goals: Iterable[Point],
        walls: Iterable[Point] = (),
        boxes: Iterable[Point] = (),
        title: str = "",
    ) -> Level:
        """Build a level from (row, column) pairs. In a maze, `goals` are the exits."""
        width, height = operator.index(width), operator.index(height)
        blank = cls(Kind(kind), width, height, bytes(width * height))
        cells = bytearray(blank.cells)
        for flag, points in ((PLAYER, [player]), (GOAL, goals), (WALL, walls), (BOX, boxes)):
            for point in points:
                cells[blank.square(point)] |= flag
        return cls(blank.kind, width, height, bytes(cells), title)

    def square(self, point: Point) -> Square:
        row, column = map(operator.index, point)  # NumPy's small integers would overflow.
        if not (0 <= row < self.height and 0 <= column < self.width):
            raise Refusal(
                Message(
                    "outside_board",
                    row=row + 1,
                    column=column + 1,
                    height=self.height,
                    width=self.width,
                )
            )
        return row * self.width + column

    def mask(self, flag: int) -> bytes:
        """One byte a square: 1 where it has the flag, else 0."""
        return self.cells.translate(_mask_table(flag))

    def find(self, flag: int) -> list[Square]:
        found = []
        for cell in set((self._unusual + bytes([WALL])).translate(None, _lacking(flag))):
            square = -1
            while (square := self.cells.find(cell, square + 1)) >= 0:
                found.append(square)
        return sorted(found)

    def fenced(self, squares: bytes) -> bytes:
        """A byte for each square, with a 1 after each row and a row of them above and below."""
        width = self.width
        rows = [squares[start : start + width] for start in range(0, len(squares), width)]
        return b"\1".join([b"\1" * width, *rows, b"\1" * (width + 1)])

    def fenced_index(self, square: Square) -> int:
        return square + square // self.width + self.width + 1

    def unfenced_square(self, index: int) -> Square:
        return index - self.width - index // (self.width + 1)

    def rows(self) -> list[bytes]:
        return [self.cells[row * self.width : (row + 1) * self.width] for row in range(self.height)]

    @cached_property
    def _unusual(self) -> bytes:
        """The cells that are not plain floor or wall: one pass over the board serves every flag."""
        return bytes(bytearray(self.cells).translate(None, bytes([FLOOR, WALL])))

    @cached_property
    def fenced_walls(self) -> bytes:
        """With a wall all round, no step needs a bounds check."""
        if len(self._unusual) > _FEW:
            return self.fenced(self.mask(WALL))
        walls = bytearray(self.cells)
        for cell in self._unusual:
            walls[walls.find(cell)] &= WALL
        return self.fenced(bytes(walls))

    @cached_property
    def fenced_text(self) -> str:
        """The same, as Python indexes a str faster than bytes."""
        return self.fenced_walls.decode()

    @cached_property
    def players(self) -> list[Square]:
        return self.find(PLAYER)

    @cached_property
    def boxes(self) -> frozenset[Square]:
        return frozenset(self.find(BOX))

    @cached_property
    def goals(self) -> frozenset[Square]:
        return frozenset(self.find(GOAL))

    @cached_property
    def has_costs(self) -> bool:
        return bool(self._unusual.translate(None, bytes(range(16))))

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """Every reason why this level cannot be played; empty if it can."""
        if self.faults:
            return tuple(Problem(as_message(fault)) for fault in self.faults)
        if self.kind is Kind.OTHER:
            return (Problem(Message("unknown_kind")),)
        return tuple(_problems(self))

    def places(self, squares: Sequence[Square]) -> Message:
        """Name squares for people, who count from 1: "row 2, column 5"."""
        points = (divmod(square, self.width) for square in squares[:MAX_PLACES_NAMED])
        named = tuple(Message("place", row=row + 1, column=column + 1) for row, column in points)
        if (rest := len(squares) - MAX_PLACES_NAMED) > 0:
            return Message("places_and_more", places=named, n=rest)
        return Message("places", places=named)


@cache
def _mask_table(flag: int) -> bytes:
    return bytes(cell & flag != 0 for cell in range(256))


@cache
def _lacking(flag: int) -> bytes:
    return bytes(cell for cell in range(256) if not cell & flag)


def _problems(level: Level) -> Iterable[Problem]:
    maze = level.kind is Kind.MAZE
    player, goal = ("start", "exit") if maze else ("player", "goal")
    players, boxes, goals = level.players, sorted(level.boxes), sorted(level.goals)

    if not players:
        yield Problem(Message("no_start" if maze else "no_player"))
    elif len(players) > 1:
        n, where = len(players), level.places(players)
        message = Message("several_starts" if maze else "several_players", n=n, where=where)
        yield Problem(message, tuple(players))

    if maze:
        if not goals:
            yield Problem(Message("no_exit"))
        if boxes:
            yield Problem(Message("boxes_in_maze", where=level.places(boxes)), tuple(boxes))
    elif not boxes and not goals:
        yield Problem(Message("no_boxes"))
    elif len(boxes) != len(goals):
        more_boxes = len(boxes) > len(goals)
        spare = sorted(level.boxes - level.goals if more_boxes else level.goals - level.boxes)
        message = Message(
            "spare_boxes" if more_boxes else "spare_goals",
            boxes=Message("boxes", n=len(boxes)),
            goals=Message("goals", n=len(goals)),
            where=level.places(spare),
        )
        yield Problem(message, tuple(spare))

    for piece, squares in ((player, players), (goal, goals), ("box", boxes)):
        if buried := tuple(square for square in squares if level.cells[square] & WALL):
            where = level.places(buried)
            yield Problem(Message("inside_wall", piece=Message(piece), where=where), buried)
    if shared := tuple(square for square in players if square in level.boxes):
        where = level.places(shared)
        yield Problem(Message("inside_box", piece=Message(player), where=where), shared)
