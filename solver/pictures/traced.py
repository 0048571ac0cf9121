"""What goes into the tracing of a maze, and what comes out. None of it needs NumPy.

A position is (x, y) in pixels, from 0 at the top left of the upright picture.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ..messages import Message

XY = tuple[float, float]


class Crop(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class PenStroke(NamedTuple):
    """A line that the person drew: a wall, or with `erases` a clearing."""

    points: tuple[XY, ...]
    width: float
    erases: bool = False


@dataclass(frozen=True)
class Corrections:
    """All that the person has said about a picture. What is None is found by Pushpath."""

    start: XY | None = None
    exit: XY | None = None
    strokes: tuple[PenStroke, ...] = ()
    """A later one covers an earlier one."""
    crop: Crop | None = None
    light_walls: bool | None = None


class TraceStatus(StrEnum):
    FOUND = "found"
    NO_WAY = "no_way"
    NEEDS_ENDS = "needs_ends"
    NO_MAZE = "no_maze"


class DoubtKind(StrEnum):
    NARROW_GAP = "narrow_gap"
    FAINT_LINE = "faint_line"


_CODES: dict[TraceStatus | DoubtKind, str] = {
    TraceStatus.FOUND: "trace_found",
    TraceStatus.NO_WAY: "trace_no_way",
    TraceStatus.NEEDS_ENDS: "trace_needs_ends",
    TraceStatus.NO_MAZE: "trace_no_maze",
    DoubtKind.NARROW_GAP: "trace_narrow_gap",
    DoubtKind.FAINT_LINE: "trace_faint_line",
}


class DoubtfulPlace(NamedTuple):
    """Where the route may pass through a wall."""

    kind: DoubtKind
    x: float
    y: float

    @property
    def message(self) -> Message:
        return Message(_CODES[self.kind], x=round(self.x), y=round(self.y))


@dataclass(frozen=True)
class Tracing:
    """A way through a picture of a maze, or why there is none. It proves nothing."""

    status: TraceStatus
    route: list[XY] | None = None
    start: XY | None = None
    exit: XY | None = None
    doubts: tuple[DoubtfulPlace, ...] = ()
    corridor: float = 0
    """The usual width of a corridor, in pixels."""

    @property
    def message(self) -> Message:
        return Message(_CODES[self.status])


class Overlay(NamedTuple):
    """A coarser picture to lay over the person's own, with a byte for each pixel, row by row."""

    covers: Crop
    width: int
    values: bytes
