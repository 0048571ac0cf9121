"""What a report holds. No search is imported here, so whoever only shows one starts quickly."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from math import log2
from typing import NamedTuple

from ..level import WALL, Basis, Level, Square
from ..messages import Message
from ..status import Status

Squares = tuple[Square, ...]

DEFAULT_WORK = 2000
"""The turns that a stage may take. A turn is a millisecond or two."""


class Topic(StrEnum):
    """The kinds of finding, in reading order."""

    PROBLEM = "problem"
    VERDICT = "verdict"
    BOXES_AT_FAULT = "boxes_at_fault"
    UNREACHABLE_GOALS = "unreachable_goals"
    EDIT = "edit"
    IDLE_BOXES = "idle_boxes"
    SPARE_FLOOR = "spare_floor"
    UNREACHABLE_FLOOR = "unreachable_floor"
    DEAD_ENDS = "dead_ends"
    LOOPS = "loops"
    MOVES = "moves"
    PUSHES = "pushes"
    COST = "cost"
    DETOUR = "detour"
    COUNT = "count"
    BOX_CHANGES = "box_changes"
    FIRST_PUSHES = "first_pushes"
    DIFFICULTY = "difficulty"


_OF_THE_SOLUTION = Topic.IDLE_BOXES, Topic.SPARE_FLOOR, Topic.BOX_CHANGES, Topic.DETOUR


class Finding(NamedTuple):
    kind: Topic
    message: Message
    squares: Squares = ()
    proven: bool = True

    @property
    def basis(self) -> Message:
        """A word or two on how far it can be trusted."""
        if self.proven:
            return Message("basis_proven")
        if self.kind in _OF_THE_SOLUTION:
            return Message("basis_solution")
        return Message("basis_estimate" if self.kind is Topic.DIFFICULTY else "basis_open")


class Bounds(NamedTuple):
    """No solution has less than `least`, and one with `most` was found."""

    least: int
    most: int | None = None


class Edit(NamedTuple):
    """One change that makes a level solvable."""

    level: Level
    message: Message
    squares: Squares
    """The wall, or the box and where it goes."""
    solution: str


class FirstPush(NamedTuple):
    box: Square
    target: Square
    is_fatal: bool | None = None
    """None while it is unknown."""


class Measures(NamedTuple):
    """How deep a Sokoban level is."""

    changes: int
    """How often the player turns to another box."""
    lines: int
    """The straight runs of pushes."""
    pushes: int
    positions: int
    is_exact: bool
    """If so, each count is the least of any solution, and the positions are all that pushes reach.
    If not, the counts are those of one solution, and the positions are those searched for it."""

    @property
    def depth(self) -> float:
        """What a solution asks of the player, however much room there is to go wrong."""
        return self.changes + self.lines / 2

    @property
    def score(self) -> float:
        return round(self.depth + log2(max(1, self.positions)), 1)

    @property
    def message(self) -> Message:
        return Message(
            "exact_difficulty" if self.is_exact else "sokoban_difficulty",
            score=self.score,
            changes=Message("n_box_changes", n=self.changes),
            lines=Message("n_box_lines", n=self.lines),
            positions=Message("positions", n=self.positions),
        )


class Difficulty(NamedTuple):
    score: float
    message: Message


class Counted(NamedTuple):
    """How many squares there are of some sort. In a huge maze, only the first are listed."""

    total: int
    squares: Squares


class Layout(NamedTuple):
    """A maze as seen from its start."""

    unreachable_floor: Counted
    dead_ends: Counted
    loops: int
    """The islands of wall that one can walk round."""
    straight_way: int
    """The moves to the nearest exit if there were no walls."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """What is known so far. A field is None or empty until it is, and where it does not apply."""

    status: Status = Status.LIMIT
    verdict: Message | None = None
    findings: tuple[Finding, ...] = ()
    """All the other fields, worded."""
    is_finished: bool = False

    boxes_at_fault: Squares = ()
    """Proven dead even with the other boxes gone."""
    is_fault_minimal: bool = False
    """Whether it is also proven that none of them can be dropped."""
    unreachable_goals: Squares = ()
    edit: Edit | None = None
    is_beyond_one_edit: bool = False

    solution: str | None = None
    """The one with the fewest moves so far. The next three fields are true of it."""
    idle_boxes: Squares = ()
    spare_floor: Squares = ()
    box_changes: int | None = None

    moves: Bounds | None = None
    pushes: Bounds | None = None
    cost: int | None = None
    count: int | None = None
    """Of the solutions with the fewest moves."""
    first_pushes: tuple[FirstPush, ...] = ()
    difficulty: Difficulty | None = None
    layout: Layout | None = None


def without_spare_floor(level: Level, report: Report) -> Level:
    """The level with wall in its place. The report's solution still holds."""
    cells = bytearray(level.cells)
    for square in report.spare_floor:
        cells[square] = WALL
    return with_cells(level, cells)


def with_cells(level: Level, cells: bytearray) -> Level:
    """The level with another board, and without the old one's solutions and reading notes."""
    return replace(
        level,
        cells=bytes(cells),
        solutions=(),
        snapshots=(),
        coded_notes=(),
        doubt=None,
        basis=Basis(),
    )


def easiest_first(difficulty: Difficulty | None) -> float:
    """A key to sort by. Levels without a known solution come last."""
    return difficulty.score if difficulty else float("inf")
