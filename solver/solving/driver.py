"""Choose a search for a level, drive it within its limits, and check what it finds."""

from __future__ import annotations

import gc
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from time import perf_counter

from .. import rules
from ..formats import doubts
from ..formats.moves import read_moves
from ..level import Kind, Level
from ..maze.distances import counting_ties
from ..maze.fast.shortcuts import quick_breadth_first
from ..maze.grid import Grid
from ..maze.searches import ALGORITHMS, default_algorithm
from ..maze.trace import MazeTrace
from ..messages import Message, sentences
from ..search import Answer, Progress, Result
from ..sokoban.board import Board
from ..sokoban.lanes import ALONE, Lane, LaneReport
from ..sokoban.portfolio import Portfolio
from ..status import Status
from .options import MEGABYTE, Options

OTHER_READING_NODES = 20_000
"""How far a Sokoban level without a solution is searched with its digits the other way round."""
_BEST = {
    "moves": Message("fewest_moves"),
    "pushes": Message("fewest_pushes"),
    "cost": Message("least_cost"),
}
_OUT_OF_MEMORY = Message("ran_out_of_memory")
_NO_SEARCH: Iterator[Progress] = iter(())


class Solving:
    """One level being solved, a slice of time at a call."""

    def __init__(
        self, level: Level, options: Options, traced: bool = False, lane: Lane = ALONE
    ) -> None:
        if not lane.is_lead:
            options = replace(options, memory_limit=options.memory_limit / lane.lanes)
        self.level, self.options, self.lane = level, options, lane
        self.progress = Progress()
        self.seconds = 0.0
        self.trace: MazeTrace | None = None
        self._algorithm = options.algorithm or (
            "bfs" if options.all_shortest else default_algorithm(level)
        )
        self._answer: Answer | None = None
        self._ended = False
        self._limit: Message | None = None
        self._other: Solving | None = None
        self._portfolio: Portfolio | None = None
        problems = [problem.coded for problem in level.problems]
        self._refusal = sentences(*problems) if problems else None
        # The search must not refer back to this object, or its tables would outlive it.
        self._search = _NO_SEARCH
        if not self._refusal:
            self._search = self._maze(traced) if level.kind is Kind.MAZE else self._sokoban()

    def advance(self, seconds: float = math.inf) -> bool:
        """Search for about this long. True once there is nothing more to do."""
        began, before = perf_counter(), self.seconds
        # Searches make many containers and few cycles, so collecting only costs them time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            self._advance(began - before, before + seconds)
        except MemoryError:
            # Nothing new is made here: the tables are freed only once the error is gone.
            self._search, self._limit, self._ended = _NO_SEARCH, _OUT_OF_MEMORY, True
        finally:
            if self._ended:
                self._portfolio = None
            if collecting:
                gc.enable()
        is_unsolvable = self._answer and self._answer.solution is None
        if self._ended and is_unsolvable and self.level.doubt and self.lane.is_lead:
            self._other = self._other or self._solving_other_reading()
            return self._other.advance(seconds - (perf_counter() - began))
        return self._ended

    @property
    def wants_help(self) -> bool:
        """Whether other lanes could still add something."""
        is_proven = self._answer and (self._answer.optimal or self._answer.solution is None)
        return bool(self._portfolio) and not (self._ended or is_proven or self.options.algorithm)

    def report(self) -> LaneReport:
        """What to tell the other lanes."""
        solution, progress = self._answer.solution if self._answer else None, self.progress
        bound = 0 if self._refusal else self.lower_bound
        return LaneReport(self.lane.number, solution, bound, progress.nodes, progress.memory)

    def hear(self, reports: Iterable[LaneReport]) -> None:
        """Between slices, take in what other lanes have found. A solution is replayed."""
        if portfolio := self._portfolio:
            for report in reports:
                portfolio.hear(report)
            self.progress = portfolio.total
            if self.progress.answer is not self._answer:
                self._accept(self.progress.answer)

    def _solving_other_reading(self) -> Solving:
        """A proof about a guessed board must not pass for one about the person's."""
        limit = self.options.time_limit
        options = Options(
            optimize="none",
            time_limit=limit and max(limit - self.seconds, limit / 10),
            node_limit=0 if self.level.kind is Kind.MAZE else OTHER_READING_NODES,
            memory_limit=self.options.memory_limit,
        )
        self._search = _NO_SEARCH  # Frees its tables.
        return Solving(doubts.other_reading(self.level), options)

    def _advance(self, origin: float, until: float) -> None:
        while not self._ended:
            if (progress := next(self._search, None)) is None:
                self._ended = True
                break
            self.progress = progress
            if progress.answer is not self._answer:
                self._accept(progress.answer)
            self.seconds = perf_counter() - origin
            self._limit = self._limit_reached()
            self._ended = self._limit is not None
            if self.seconds >= until:
                break

    @property
    def lower_bound(self) -> int | None:
        """What `result` would give, but cheap enough to ask for after every slice."""
        level, answer = self.level, self._answer
        if self._refusal or (answer and answer.solution is None):
            return None
        if answer and answer.solution is not None and answer.optimal:
            if answer.optimal == "cost":
                return rules.cost_of(level, answer.solution)
            return rules.length(answer.solution, answer.optimal)[0]
        return _steps_without_walls(level) if level.kind is Kind.MAZE else self.progress.depth

    def result(self) -> Result:
        """The best that is known now."""
        level, answer = self.level, self._answer
        if self._refusal:
            return Result(Status.INVALID, self._refusal)
        nodes, seconds = self.progress.nodes, self.seconds
        if not answer:
            message, bound = self._describe_unfinished(), self.lower_bound
            return Result(Status.LIMIT, message, nodes=nodes, seconds=seconds, lower_bound=bound)
        if (solution := answer.solution) is None:
            result = Result(
                Status.UNSOLVABLE,
                self._resting(self._describe_proof()),
                nodes=nodes,
                seconds=seconds,
            )
            result = replace(result, is_solvable_otherwise=self._is_solvable_otherwise)
            return replace(result, count=0, solutions=()) if self.options.all_shortest else result
        pushes, cost = rules.count_pushes(level, solution), rules.cost_of(level, solution)
        return Result(
            Status.SOLVED,
            self._resting(self._describe_solution(answer, len(solution), pushes, cost)),
            solution=solution,
            moves=len(solution),
            pushes=pushes,
            cost=cost,
            optimal=answer.optimal,
            nodes=nodes,
            seconds=seconds,
            count=answer.count,
            solutions=answer.solutions,
            lower_bound=self.lower_bound,
        )

    @property
    def ran_out_of_memory(self) -> bool:
        return self._limit is _OUT_OF_MEMORY

    def _resting(self, answer: Message) -> Message:
        """An answer names what it rests on."""
        basis = self.level.basis.message
        return Message("resting_on", answer=answer, basis=basis) if basis else answer

    @property
    def _why_stopped(self) -> Message:
        return self._limit or Message("stopped")

    @property
    def _is_solvable_otherwise(self) -> bool:
        other = self._other.result().status if self._other else None
        needs_proof = self.level.kind is Kind.MAZE or self.level.basis.is_from_picture
        return other is Status.SOLVED or (other is Status.LIMIT and not needs_proof)

    def _describe_proof(self) -> Message:
        other = self._other.result().status if self._other else None
        # A picture can be misread in more ways than the one that was tried.
        is_from_picture = self.level.doubt and self.level.basis.is_from_picture
        if is_from_picture or other in (Status.SOLVED, Status.LIMIT):
            return doubts.with_other_reading(self.level, is_solved=other is Status.SOLVED)
        return Message("no_path" if self.level.kind is Kind.MAZE else "no_solution")

    def _describe_unfinished(self) -> Message:
        maze, by_moves = self.level.kind is Kind.MAZE, self.options.optimize == "moves"
        searched = Message("squares" if maze else "positions", n=self.progress.nodes)
        parts = [Message("no_solution_yet", stopped=self._why_stopped, searched=searched)]
        if depth := self.progress.depth:
            parts.append(Message("at_least_moves" if by_moves else "at_least_pushes", n=depth))
        return sentences(*parts)

    def _describe_solution(
        self, answer: Answer, moves: int, pushes: int | None, cost: int | None
    ) -> Message:
        maze = self.level.kind is Kind.MAZE
        measures = [Message("maze_moves" if maze else "moves", n=moves)]
        if pushes is not None:
            measures.append(Message("pushes", n=pushes))
        if cost is not None:
            measures.append(Message("cost", n=cost))
        if answer.optimal:
            parts = [Message("solved_proven", measures=tuple(measures), best=_BEST[answer.optimal])]
        else:
            parts = [Message("solved_unproven", measures=tuple(measures))]
        if cost is not None and not ALGORITHMS[self._algorithm].minds_costs:
            parts.append(Message("ignores_costs", algorithm=self._algorithm))
        if maze:
            parts.append(Message("squares_visited", n=self.progress.nodes))
        if self.options.all_shortest and answer.count is None:
            parts.append(Message("ties_uncounted", stopped=self._why_stopped))
        return sentences(*parts)

    def _already_solved(self, optimal: str | None) -> Iterator[Progress]:
        ties = (1, ("",)) if self.options.all_shortest else (None, None)
        return iter([Progress(answer=Answer("", optimal, *ties))])

    def _maze(self, traced: bool) -> Iterator[Progress]:
        level, grid = self.level, Grid(self.level, self.options.order)
        self.trace = MazeTrace(grid) if traced else None
        if grid.start in grid.exits:
            proven = "cost" if level.has_costs else "moves"
            return self._already_solved(None if self._algorithm in ("greedy", "dfs") else proven)
        # Watching and a node limit both need the squares one by one.
        if self._algorithm == "bfs" and not traced and not self.options.node_limit:
            search = quick_breadth_first(grid)
        else:
            search = ALGORITHMS[self._algorithm].search(grid, self.trace)
        return counting_ties(grid, search) if self.options.all_shortest else search

    def _sokoban(self) -> Iterator[Progress]:
        level, options = self.level, self.options
        known = None
        if options.algorithm and options.algorithm != "bfs":
            self._refusal = Message("for_mazes_only", algorithm=options.algorithm)
        elif options.shorten is not None:
            position, known, obstacle = rules.play(level, read_moves(options.shorten))
            if obstacle:
                self._refusal = Message("shorten_blocked", obstacle=obstacle, step=len(known) + 1)
            elif not rules.is_solved(level, position):
                self._refusal = Message("shorten_unfinished")
        if self._refusal:
            return _NO_SEARCH
        if level.boxes == level.goals:
            return self._already_solved("pushes" if options.optimize == "pushes" else "moves")
        self._portfolio = Portfolio(
            Board(level),
            options.optimize,
            memory_limit=int(min(options.memory_limit * MEGABYTE, 2**62)),
            count_ties=options.all_shortest,
            exact_only=options.algorithm == "bfs",
            known=known,
            lane=self.lane,
        )
        return self._portfolio.run()

    def _accept(self, answer: Answer | None) -> None:
        if answer and answer.solution is not None:
            for solution in answer.solutions or [answer.solution]:
                played = rules.play(self.level, solution)
                if played.moves != solution or not rules.is_solved(self.level, played.position):
                    raise RuntimeError(f"The search gave a wrong solution: {solution}")
        self._answer = answer

    def _limit_reached(self) -> Message | None:
        options = self.options
        if 0 < options.time_limit <= self.seconds:
            return Message("time_limit_reached", seconds=options.time_limit)
        if 0 < options.node_limit <= self.progress.nodes:
            return Message("node_limit_reached", n=options.node_limit)
        if 0 < options.memory_limit * MEGABYTE <= self.progress.memory:
            return Message("memory_limit_reached", megabytes=options.memory_limit)
        return None


def _steps_without_walls(maze: Level) -> int:
    row, column = divmod(maze.players[0], maze.width)
    exits = (divmod(square, maze.width) for square in maze.goals)
    return min(abs(row - y) + abs(column - x) for y, x in exits)
