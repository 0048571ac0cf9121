"""What a level is, and what may be wrong with one."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from .messages import Message, Refusal, Value, sentences
from .pieces import ALL_DIGITS, MAZE_DIGITS, PIECES, parse_legend
from .pieces import BOX as BOX
from .pieces import FLOOR as FLOOR
from .pieces import GOAL as GOAL
from .pieces import PLAYER as PLAYER
from .pieces import WALL as WALL

Square = int
"""An index into `Level.cells`: row * width + column."""

Point = tuple[int, int]
"""A row and a column, counted from 0."""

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
_MOST_PIECES_KEPT = 32
"""A level keeps the squares of this many pieces. As a set, each takes some 100 bytes."""


@dataclass(frozen=True)
class Problem:
    """Why a level cannot be played, and the squares at fault."""

    coded: Message
    cells: bytes = field(default=b"", repr=False)
    at_fault: bytes = field(default=b"", repr=False)
    """For each value of a cell, 1 if it is at fault, else 0."""

    @property
    def message(self) -> str:
        return str(self.coded)

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        """Found on demand, as a file may have millions and few are ever shown."""
        return tuple(_ones(self.cells.translate(self.at_fault or None)))


class Basis(NamedTuple):
    """What a board rests on, where neither its format nor the person settled it."""

    legend: Message | None = None
    """As in "2 is a box, 3 is a goal"."""
    ends: Message | None = None
    """Where the ends came from, or that nothing gives them."""
    swap_hint: Message | None = None
    """Set if the maze looks as if 1 meant free."""
    assumed: int = 0
    """PLAYER if the start is only assumed, GOAL if the exit is, or both."""
    is_legend_stated: bool = False
    is_from_picture: bool = False

    @property
    def message(self) -> Message | None:
        """The words that stand beside an answer."""
        return sentences(self.legend, self.ends) if self.legend or self.ends else None

    def to_data(self) -> dict[str, Any]:
        """JSON data, which is empty for a board that rests on nothing."""
        fields = {name: value for name, value in self._asdict().items() if value}
        return {
            name: it.to_data() if isinstance(it, Message) else it for name, it in fields.items()
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Basis:
        """Raises `ValueError` or `TypeError` for what `to_data` did not give."""

        def message(name: str) -> Message | None:
            return Message.from_data(data[name]) if name in data else None

        data = dict(data)
        return cls(
            legend=message("legend"),
            ends=message("ends"),
            swap_hint=message("swap_hint"),
            assumed=operator.index(data.get("assumed", 0)),
            is_legend_stated=bool(data.get("is_legend_stated")),
            is_from_picture=bool(data.get("is_from_picture")),
        )


class Snapshot(NamedTuple):
    """A saved game."""

    name: str
    moves: str
    step: int
    """So many of the moves are made. The rest can be redone."""


class _Pieces(NamedTuple):
    players: list[Square]
    boxes: frozenset[Square]
    goals: frozenset[Square]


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
    coded_notes: tuple[Message, ...] = field(default=(), compare=False)
    """What the reader assumed or set aside."""
    faults: tuple[Message, ...] = ()
    """What the reader could not make sense of. A level with faults is never played."""
    line: int = field(default=0, compare=False)
    """Where the board begins in its file, from 1; 0 if it has no such place."""
    legend: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """Each symbol that the reader found, and the piece that it took it for, or "" for none."""
    doubt: Message | None = field(default=None, compare=False)
    """How to choose the other reading, if its digits could as well be meant the other way."""
    basis: Basis = field(default=Basis(), compare=False)
    snapshots: tuple[Snapshot, ...] = ()
    """Saved games that came with the level, and whose moves can be made."""
    shows_blocks: bool = False
    """Whether a maze that could be shown with thin walls is to be shown with blocks."""

    def __post_init__(self) -> None:
        if len(self.cells) != self.width * self.height:
            size = f"{self.width} x {self.height}"
            raise ValueError(f"A {size} board cannot have {len(self.cells)} squares.")

    def __repr__(self) -> str:
        return f"<Level {self.title!r}: {self.kind}, {self.width} x {self.height}>"

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(map(str, self.coded_notes))

    def _repr_svg_(self) -> str:
        from .drawing.notebook import to_figure  # Here, so that the page starts without it.

        return to_figure(self, remark=" ".join(problem.message for problem in self.problems))

    def to_grid(self, legend: str | Mapping[Any, str] | None = None) -> list[list[int]]:
        """Rows of digits: 0 floor, 1 wall, 2 box, 3 goal, 4 player, and on a goal 5 box, 6 player.

        A maze is 0 and 1 alone, and raises `ValueError` if it has costs. `legend` gives other
        digits, as it does in `read`.
        """
        if self.faults:
            raise Refusal(sentences(*self.faults))
        if self.has_costs:
            raise Refusal(Message("grid_with_costs"))
        table = _digit_table(self, parse_legend(legend))
        return [list(row.translate(table)) for row in self.rows()]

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

    def count(self, flag: int) -> int:
        """How many squares have a PLAYER, a BOX or a GOAL. It lists none of them."""
        return len(self._unusual.translate(None, _lacking(flag)))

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

    @property
    def players(self) -> list[Square]:
        return self._pieces.players

    @property
    def boxes(self) -> frozenset[Square]:
        return self._pieces.boxes

    @property
    def goals(self) -> frozenset[Square]:
        return self._pieces.goals

    @property
    def _pieces(self) -> _Pieces:
        return self._few_pieces or _many_pieces(self.cells)

    @cached_property
    def _few_pieces(self) -> _Pieces | None:
        if self.count(PLAYER | BOX | GOAL) > _MOST_PIECES_KEPT:
            return None
        return _Pieces(self.find(PLAYER), frozenset(self.find(BOX)), frozenset(self.find(GOAL)))

    @cached_property
    def has_costs(self) -> bool:
        return bool(self._unusual.translate(None, bytes(range(16))))

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """Every reason why this level cannot be played; empty if it can."""
        if self.faults:
            return tuple(map(Problem, self.faults))
        if self.kind is Kind.OTHER:
            return (Problem(Message("unknown_kind")),)
        return tuple(_problems(self))

    def places(self, squares: Sequence[Square]) -> Message:
        """Name squares for people, who count from 1: "row 2, column 5"."""
        return _places(squares[:MAX_PLACES_NAMED], len(squares), self.width)


def _digit_table(level: Level, chosen: dict[str, str]) -> bytearray:
    """For each value of a cell, the digit that stands for it."""
    for symbol in chosen:
        if symbol not in "0123456789":
            raise Refusal(Message("grid_needs_digits", symbol=symbol))
    is_maze = level.kind is Kind.MAZE
    usual = MAZE_DIGITS if is_maze else ALL_DIGITS
    unnamed = {symbol: piece for symbol, piece in usual.items() if symbol not in chosen}
    digits = {PIECES[piece]: int(symbol) for symbol, piece in (unnamed | chosen).items()}
    unmarked = sum(end for end in (PLAYER, GOAL) if end not in digits) if is_maze else 0
    table = bytearray(256)
    for cell in set(level.cells):
        shown = cell & ~unmarked
        if shown not in digits:
            where = level.places([level.cells.index(cell)])
            for piece, flags in PIECES.items():
                if flags == shown:
                    raise Refusal(Message("grid_lacks_digit", piece=piece, where=where))
            raise Refusal(Message("grid_of_heap", where=where))
        table[cell] = digits[shown]
    return table


def _places(first: Iterable[Square], total: int, width: int) -> Message:
    points = (divmod(square, width) for square in first)
    named = tuple(Message("place", row=row + 1, column=column + 1) for row, column in points)
    if total > len(named):
        return Message("places_and_more", places=named, n=total - len(named))
    return Message("places", places=named)


@lru_cache(maxsize=4)
def _many_pieces(cells: bytes) -> _Pieces:
    """Kept for the last few boards only. For a whole collection, they could take gigabytes."""

    def squares(flag: int) -> Iterator[Square]:
        return _ones(cells.translate(_mask_table(flag)))

    return _Pieces(list(squares(PLAYER)), frozenset(squares(BOX)), frozenset(squares(GOAL)))


def _ones(mask: bytes) -> Iterator[Square]:
    square = -1
    while (square := mask.find(1, square + 1)) >= 0:
        yield square


@cache
def _mask_table(flag: int) -> bytes:
    return bytes(cell & flag != 0 for cell in range(256))


@cache
def _lacking(flag: int) -> bytes:
    return bytes(cell for cell in range(256) if not cell & flag)


@cache
def _pattern_table(having: int, lacking: int) -> bytes:
    return bytes(cell & having == having and not cell & lacking for cell in range(256))


def _problem_at(level: Level, code: str, having: int, lacking: int = 0, **values: Value) -> Problem:
    """At fault are the squares with all the flags of `having`, and none of `lacking`."""
    at_fault = _pattern_table(having, lacking)
    mask = level.cells.translate(at_fault)
    where = _places(islice(_ones(mask), MAX_PLACES_NAMED), mask.count(1), level.width)
    return Problem(Message(code, **values, where=where), level.cells, at_fault)


def _problems(level: Level) -> Iterable[Problem]:
    maze = level.kind is Kind.MAZE
    player, goal = ("start", "exit") if maze else ("player", "goal")
    players, boxes, goals = level.count(PLAYER), level.count(BOX), level.count(GOAL)

    if not players:
        yield Problem(Message("no_start" if maze else "no_player"))
    elif players > 1:
        yield _problem_at(level, "several_starts" if maze else "several_players", PLAYER, n=players)

    if maze:
        if not goals:
            yield Problem(Message("no_exit"))
        if boxes:
            yield _problem_at(level, "boxes_in_maze", BOX)
    elif not boxes and not goals:
        yield Problem(Message("no_boxes"))
    elif boxes != goals:
        code, spare, partner = "spare_boxes", BOX, GOAL
        if goals > boxes:
            code, spare, partner = "spare_goals", GOAL, BOX
        n_boxes, n_goals = Message("boxes", n=boxes), Message("goals", n=goals)
        yield _problem_at(level, code, spare, lacking=partner, boxes=n_boxes, goals=n_goals)

    for piece, flag in (player, PLAYER), (goal, GOAL), ("box", BOX):
        if _has_both(level, flag, WALL):
            yield _problem_at(level, "inside_wall", flag | WALL, piece=Message(piece))
    if _has_both(level, PLAYER, BOX):
        yield _problem_at(level, "inside_box", PLAYER | BOX, piece=Message(player))


def _has_both(level: Level, piece: int, other: int) -> bool:
    """Whether they share a square."""
    return 1 in level._unusual.translate(_pattern_table(piece | other, 0))
