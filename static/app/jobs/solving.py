"""The jobs that search."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from solver import rules
from solver.level import BOX, GOAL, PLAYER, WALL, Kind, Level, Square
from solver.maze.grid import DEFAULT_ORDER
from solver.search import Result
from solver.sokoban.lanes import ALONE, Lane, LaneReport
from solver.status import Status

from .job import SLICE_SECONDS, in_slices

if TYPE_CHECKING:
    from solver.solving.driver import Solving
    from solver.solving.verdict import Verdict

CHECK_SECONDS = 3
COMPARE_SECONDS = 10
ROUTE_SECONDS = 10


class SolveProgress(NamedTuple):
    nodes: int
    seconds: float
    result: Result | None
    """The best so far, in the update in which it is new."""
    lower_bound: int | None
    report: LaneReport | None
    """For the helpers, as long as they could add something."""


Heard = tuple[LaneReport, ...]


class Solve(NamedTuple):
    """The fields up to `shorten` mean what they do in `solver.options.Options`."""

    level: Level
    optimize: str = "moves"
    time_limit: float = 0
    memory_limit: float = 512
    all_shortest: bool = False
    algorithm: str | None = None
    order: str = DEFAULT_ORDER
    shorten: str | None = None
    enough_seconds: float = inf
    """After so long, any answer ends the search."""
    lane: Lane = ALONE
    heard: Heard = ()
    """What other lanes had found before it started."""

    def begin(self) -> Solving:
        options = self._asdict()
        del options["enough_seconds"], options["heard"]
        solving = start_solving(**options)
        solving.hear(self.heard)
        return solving

    def run(self) -> Generator[SolveProgress, Heard | None, Result]:
        solving, answer = self.begin(), None
        while not solving.advance(SLICE_SECONDS):
            is_new, answer = solving.progress.answer is not answer, solving.progress.answer
            if answer and solving.seconds > self.enough_seconds:
                break
            heard = yield SolveProgress(
                solving.progress.nodes,
                solving.seconds,
                solving.result() if is_new else None,
                solving.lower_bound,
                solving.report() if solving.wants_help else None,
            )
            solving.hear(heard or ())
        return solving.result()


class Help(NamedTuple):
    """A helper's lane of a Solve."""

    solve: Solve

    def run(self) -> Generator[LaneReport, Heard | None, LaneReport]:
        solving = self.solve.begin()
        while not solving.advance(SLICE_SECONDS):
            solving.hear((yield solving.report()) or ())
        return solving.report().as_last()


class Assess(NamedTuple):
    """A bounded look at whether a drawing can be solved. Its updates are the answers so far."""

    level: Level
    seconds: float

    def run(self) -> Generator[Result | None, None, Result]:
        solving = start_solving(self.level, time_limit=self.seconds, memory_limit=128)
        answer = None
        while not solving.advance(SLICE_SECONDS):
            is_new, answer = solving.progress.answer is not answer, solving.progress.answer
            yield solving.result() if is_new else None
        return solving.result()


class CheckAnswer(NamedTuple):
    """Yields the replay's verdict, and returns it held against the shortest solution."""

    level: Level
    answer: str

    def run(self) -> Generator[Verdict | None, None, Verdict]:
        from solver.solving.verdict import compare, replay_answer

        replayed = replay_answer(self.level, self.answer)
        yield replayed
        if not replayed.valid:
            return replayed
        counts = not self.level.has_costs
        solving = start_solving(self.level, time_limit=COMPARE_SECONDS, all_shortest=counts)
        return compare(self.level, replayed, (yield from finish(solving)))


class FindDeadSquares(NamedTuple):
    level: Level

    def run(self) -> Generator[None, None, list[Square]]:
        from solver.sokoban.diagnosis import dead_squares

        yield from ()
        return dead_squares(self.level)


class FindLastSolvable(NamedTuple):
    """Returns the last step that is not proven dead, and what is known of it."""

    level: Level
    moves: str
    needs_solution: bool = False
    """Count a step as dead unless a solution is found from it."""

    def run(self) -> Generator[None, None, tuple[int, Status]]:
        steps = [step for step, letter in enumerate(self.moves) if letter.isupper()] or [0]
        found = 0, Status.UNSOLVABLE
        while steps:
            middle = len(steps) // 2
            position = rules.play(self.level, self.moves[: steps[middle]]).position
            status = yield from status_of(rules.level_at(self.level, position))
            if status is Status.UNSOLVABLE or (self.needs_solution and status is Status.LIMIT):
                steps = steps[:middle]
            else:
                found, steps = (steps[middle], status), steps[middle + 1 :]
        return found


class FindRoute(NamedTuple):
    """The moves that take the player, or one box, to a square. The other boxes stay put."""

    level: Level
    position: rules.Position
    to: Square
    box: Square | None = None

    def run(self) -> Generator[None, None, str | None]:
        cells = bytearray(self.level.mask(WALL))
        for square in self.position.boxes:
            cells[square] = BOX if square == self.box else WALL
        cells[self.position.player] |= PLAYER
        cells[self.to] |= GOAL
        kind = Kind.MAZE if self.box is None else Kind.SOKOBAN
        puzzle = replace(self.level, kind=kind, cells=bytes(cells))
        solving = start_solving(
            puzzle, optimize="pushes", algorithm="bfs", time_limit=ROUTE_SECONDS
        )
        return (yield from finish(solving)).solution


class FindDestinations(NamedTuple):
    level: Level
    position: rules.Position
    box: Square

    def run(self) -> Generator[None, None, set[Square]]:
        from solver.sokoban.destinations import destinations

        return in_slices(destinations(self.level, self.position, self.box))


OPEN_ENDED = Solve, Help
"""They may take any amount of memory, and so are the likely cause if a worker dies."""


def start_solving(
    level: Level, traced: bool = False, lane: Lane = ALONE, **options: Any
) -> Solving:
    from solver.solving.driver import Solving
    from solver.solving.options import Options

    return Solving(level, Options(**options), traced, lane)


def finish(solving: Solving) -> Generator[None, None, Result]:
    while not solving.advance(SLICE_SECONDS):
        yield None
    return solving.result()


def status_of(level: Level) -> Generator[None, None, Status]:
    solving = start_solving(level, optimize="none", time_limit=CHECK_SECONDS)
    return (yield from finish(solving)).status
