"""The jobs behind Watch: a recorded search, which gives any step at once, and the distance map."""

from __future__ import annotations

from array import array
from collections.abc import Generator
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from solver.level import Level, Square
from solver.maze.trace import Queued
from solver.search import Result

from .job import in_slices
from .solving import finish, start_solving

if TYPE_CHECKING:
    from solver.lessons.methods import Method
    from solver.lessons.trace import Trace

FIRST_TOLD = 1000
FRAMES = 254
NEVER = 255
SQUARES_PER_SLICE = 100_000


@dataclass(eq=False)
class SquareOrder:
    """Squares in an order. Each square's frame says roughly when it comes, so that the squares up
    to any point are one `translate`, and a short loop for the rest."""

    squares: array[int]
    frames: bytes
    per_frame: int

    def up_to(self, count: int) -> bytearray:
        frame = count // self.per_frame
        mask = bytearray(self.frames.translate(b"\1" * frame + bytes(256 - frame)))
        for square in self.squares[frame * self.per_frame : count]:
            mask[square] = 1
        return mask


@dataclass(eq=False)
class Recording:
    result: Result
    visited: SquareOrder
    found: SquareOrder
    found_before: array[int]
    details: list[Queued]

    @property
    def length(self) -> int:
        return len(self.visited.squares)

    def found_by(self, step: int) -> bytearray:
        count = self.found_before[step] if step < self.length else len(self.found.squares)
        return self.found.up_to(count)

    def known(self, step: int) -> dict[Square, Queued]:
        return {queued.square: queued for queued in self.details if queued.step <= step}

    def queue(self, step: int) -> list[Queued]:
        done = set(self.visited.squares[:step]) if self.details else set()
        waiting = (queued for square, queued in self.known(step).items() if square not in done)
        return sorted(waiting, key=lambda queued: queued.priority)


class RecordSearches(NamedTuple):
    level: Level
    algorithms: tuple[str, ...]
    order: str

    def run(self) -> Generator[None, None, list[Recording]]:
        recordings = []
        for algorithm in self.algorithms:
            solving = start_solving(
                self.level, traced=True, algorithm=algorithm, order=self.order, time_limit=0
            )
            result = yield from finish(solving)
            trace = solving.trace
            assert trace
            visited = yield from in_slices(self._order(trace.visited))
            found = yield from in_slices(self._order(trace.found))
            recordings.append(Recording(result, visited, found, trace.found_before, trace.details))
        return recordings

    def _order(self, squares: array[int]) -> Generator[None, None, SquareOrder]:
        per_frame = len(squares) // FRAMES + 1
        frames = bytearray([NEVER]) * len(self.level.cells)
        for frame in reversed(range(FRAMES)):
            for square in squares[frame * per_frame : (frame + 1) * per_frame]:
                frames[square] = frame
            yield None
        return SquareOrder(squares, bytes(frames), per_frame)


@dataclass(eq=False)
class DistanceMap:
    distances: array[int]
    """For each square; negative where the start does not reach."""
    shades: bytes
    """From 1 to the number asked for for each reached square, else 0."""


class MeasureDistances(NamedTuple):
    level: Level
    with_costs: bool
    shades: int = 1

    def run(self) -> Generator[None, None, DistanceMap]:
        from solver.maze.distances import distances_from_start

        distances = yield from in_slices(distances_from_start(self.level, self.with_costs))
        scale = (self.shades - 1) / max(1, max(distances))
        shades = bytearray()
        for start in range(0, len(distances), SQUARES_PER_SLICE):
            part = distances[start : start + SQUARES_PER_SLICE]
            shades += bytes(0 if distance < 0 else 1 + int(distance * scale) for distance in part)
            if len(part) == SQUARES_PER_SLICE:
                yield None
        return DistanceMap(distances, bytes(shades))


class RecordTextbook(NamedTuple):
    """Sokoban searches, in step. Its updates are the traces so far, each time they have doubled."""

    level: Level
    methods: tuple[Method, ...]

    def run(self) -> Generator[list[Trace] | None, None, list[Trace]]:
        from solver.lessons.recording import record
        from solver.lessons.trace import Trace

        traces = [Trace(self.level, method) for method in self.methods]
        told = FIRST_TOLD // 2
        for _ in in_slices(it for it in zip_longest(*map(record, traces))):
            is_due = (length := max(trace.length for trace in traces)) >= 2 * told
            told = length if is_due else told
            yield traces if is_due else None
        return traces
