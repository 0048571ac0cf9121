"""A level's report, stage by stage: the cheapest findings first, each within its own limit."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import Any

from ..formats import doubts
from ..level import Kind, Level, Square
from ..messages import Message
from ..search import Result, Steps
from ..sokoban.board import Bitboard, Board
from ..sokoban.bounds.lone_box import LoneBox
from ..sokoban.bounds.pushes import least_pushes
from ..solving.driver import Solving
from ..solving.options import Options
from ..status import Status
from . import faults, mazes
from .contents import DEFAULT_WORK, Bounds, Edit, Report
from .difficulty import FINDING_SHARE, first_result, maze_difficulty, sokoban_difficulty
from .edits import Mend, mending_edit
from .first_pushes import FirstPushes
from .groups import Groups
from .usage import usage
from .wording import findings
from .work import TURN, first_answer, limited, to_the_end

_HAS_SOLUTION = Message("has_solution")
_HUNTS_PER_STAGE = 4
"""The hunt for a small dead group is short, as every level with a solution waits for it."""


def analyze(level: Level, work: int = DEFAULT_WORK) -> Generator[Report, None, Report]:
    """Yields the report so far after each turn: the same object, until there is news.

    `work` is the turns that each stage may take. The last report is yielded and returned.
    """
    if level.problems:
        analysis = _Analysis(level, work)
        analysis.learn(status=Status.INVALID, verdict=level.problems[0].coded)
    else:
        analysis = (_Maze if level.kind is Kind.MAZE else _Sokoban)(level, work)
    yield analysis.report
    for _ in analysis.run():
        yield analysis.report
    analysis.learn(is_finished=True)
    yield analysis.report
    return analysis.report


class _Analysis:
    """What both kinds of level share."""

    def __init__(self, level: Level, work: int) -> None:
        self.level, self.work, self.report = level, work, Report()

    def run(self) -> Iterator[object]:
        return iter(())

    def learn(self, **facts: Any) -> None:
        if any(getattr(self.report, name) != value for name, value in facts.items()):
            report = replace(self.report, **facts)
            self.report = replace(report, findings=findings(self.level, report))

    def _stage(self, steps: Steps[Any], note: Callable[[], None]) -> Steps[None]:
        """Runs within the limit, and takes note of what is known after each turn."""
        for _ in limited(steps, self.work):
            note()
            yield TURN
        note()

    def _solve(self, options: Options, take: Callable[[Result], None]) -> Steps[None]:
        solving = Solving(self.level, options)
        known = None

        def note() -> None:
            nonlocal known
            news = solving.progress.answer, solving.progress.depth
            if news != known:
                known = news
                take(solving.result())

        yield from self._stage(to_the_end(solving), note)

    def _refute(self) -> None:
        verdict = Message("no_path" if self.level.kind is Kind.MAZE else "no_solution")
        if self.level.doubt:
            verdict = doubts.with_other_reading(self.level, is_solved=False)
        self.learn(status=Status.UNSOLVABLE, verdict=verdict, moves=None, pushes=None)

    def _try_other_reading(self) -> Steps[None]:
        """If the digits could mean another board, says whether that one has a solution."""
        if self.level.doubt:
            solving = Solving(self.level, Options(optimize="none", time_limit=0))
            if (yield from limited(to_the_end(solving), self.work)):
                result = solving.result()
                if result.status is Status.UNSOLVABLE:
                    self.learn(verdict=result.coded)


class _Maze(_Analysis):
    def run(self) -> Steps[None]:
        level = self.level
        result = yield from first_answer(level)
        if result.solution is not None:
            moves = None if level.has_costs else Bounds(len(result.solution), len(result.solution))
            self.learn(
                status=Status.SOLVED,
                verdict=Message("has_path"),
                solution=result.solution,
                moves=moves,
                cost=result.cost,
                difficulty=maze_difficulty(result),
            )
        elif result.status is Status.UNSOLVABLE:
            self._refute()
            yield from self._try_other_reading()
        reached = yield from mazes.reached_from(level, level.players)
        self.learn(layout=(yield from mazes.layout(level, reached)))
        if result.status is Status.UNSOLVABLE:
            yield from self._mend(reached)
        elif not level.has_costs:
            options = Options(time_limit=0, all_shortest=True)
            yield from self._solve(options, lambda result: self.learn(count=result.count))

    def _mend(self, reached: mazes.Rows) -> Steps[None]:
        if (wall := (yield from mazes.wall_between(self.level, reached))) is None:
            self.learn(is_beyond_one_edit=True)
            return
        path = (yield from first_answer(Mend(wall).applied_to(self.level))).solution
        if path is not None:
            self.learn(edit=Mend(wall).as_edit(self.level, path))


class _Sokoban(_Analysis):
    def __init__(self, level: Level, work: int) -> None:
        super().__init__(level, work)
        self._board = Board(level)
        self._groups = Groups(self._board)

    def run(self) -> Steps[None]:
        group = yield from self._look()
        if self.report.status is Status.LIMIT:
            yield from self._find_solution()
        if self.report.status is Status.SOLVED:
            yield from self._measure()
        elif self.report.status is Status.UNSOLVABLE:
            yield from self._blame(group or self._board.boxes)
            yield from self._try_other_reading()
            yield from self._mend()

    def _look(self) -> Steps[Bitboard]:
        """Finds the faults that need little or no search. Gives a dead group of boxes, or 0."""
        level, board = self.level, self._board
        if walled_off := faults.out_of_reach(level, board, level.boxes):
            self._refute()
            self.learn(boxes_at_fault=(min(walled_off),), is_fault_minimal=True)
        yield TURN
        lone = LoneBox(board)
        group = yield from faults.plainly_dead_group(self._groups, lone)
        if group:
            self._refute()
        for goals in islice(faults.unreachable_goals(level, board, lone), self.work):
            if goals:
                self._refute()
                self.learn(
                    unreachable_goals=tuple(sorted([*self.report.unreachable_goals, *goals]))
                )
            yield TURN
        if group or walled_off:
            return group
        hunt = faults.small_dead_group(self._groups)
        if small := (yield from limited(hunt, self.work // _HUNTS_PER_STAGE)):
            self._refute()
        return small or 0

    def _find_solution(self) -> Steps[None]:
        if least := (yield from limited(least_pushes(self._board, TURN), self.work)):
            self.learn(moves=Bounds(least), pushes=Bounds(least))
        if not (result := (yield from first_result(self.level, self.work))):
            return
        if result.status is Status.UNSOLVABLE:
            self._refute()
        else:
            self._take(result, "pushes")
            if result.solution is not None:
                difficulty = yield from sokoban_difficulty(self.level, result, self.work)
                self.learn(difficulty=difficulty)

    def _measure(self) -> Steps[None]:
        for unit in "moves", "pushes":
            report = self.report
            if unit == "pushes" and report.pushes and report.pushes.least == report.pushes.most:
                break
            options = Options(
                optimize=unit, all_shortest=unit == "moves", shorten=report.solution, time_limit=0
            )
            yield from self._solve(options, partial(self._take, unit=unit))
        first = FirstPushes(self.level, self._board, self.report.solution or "")
        yield from self._stage(first.run(), lambda: self.learn(first_pushes=first.pushes))

    def _take(self, result: Result, unit: str) -> None:
        """Notes a search's result, which may tighten the bounds of both moves and pushes."""
        report, found, least = self.report, result.solution, result.lower_bound or 0
        pushes = _tightened(report.pushes, least if unit == "pushes" else 0, result.pushes)
        moves = _tightened(report.moves, max(least, pushes.least), result.moves)
        facts: dict[str, object] = {
            "moves": moves,
            "pushes": pushes,
            "count": result.count or report.count,
        }
        if found is not None and found != report.solution:
            is_shorter = report.solution is None or len(found) < len(report.solution)
            # Of the shortest solutions, the report keeps to the one that `solve` gives.
            if is_shorter or result.optimal == "moves":
                facts |= usage(self.level, self._floor, found)._asdict()
                facts |= {"solution": found, "status": Status.SOLVED, "verdict": _HAS_SOLUTION}
        self.learn(**facts)

    @cached_property
    def _floor(self) -> list[Square]:
        return self._board.squares(self._board.floor)

    def _blame(self, group: Bitboard) -> Steps[None]:
        if self.report.boxes_at_fault:
            return
        shrinking, shown = faults.Shrinking(self._groups, group), None

        def note() -> None:
            nonlocal shown
            news = shrinking.group, shrinking.is_minimal
            if news != shown:
                shown = news
                at_fault = tuple(self._board.squares(shrinking.group))
                self.learn(boxes_at_fault=at_fault, is_fault_minimal=shrinking.is_minimal)

        yield from self._stage(shrinking.run(), note)

    def _mend(self) -> Steps[None]:
        mending = mending_edit(self.level, self._board, self.report.boxes_at_fault)
        edit = yield from limited(mending, FINDING_SHARE * self.work)
        self.learn(edit=edit if isinstance(edit, Edit) else None, is_beyond_one_edit=edit is False)


def _tightened(bounds: Bounds | None, least: int, found: int | None) -> Bounds:
    old = bounds or Bounds(0)
    lengths = [length for length in (old.most, found) if length is not None]
    return Bounds(max(old.least, least), min(lengths, default=None))
