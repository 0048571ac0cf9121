"""Choose a search for a level, drive it within its limits, and check what it finds."""

from __future__ import annotations

import math
from dataclasses import dataclass
from time import perf_counter

from . import rules
from .level import Kind, Level, counted
from .maze.breadth_first import breadth_first
from .maze.grid import Grid
from .search import NO_SOLUTION, Answer, Progress, Result, Search, Status
from .sokoban.board import Board
from .sokoban.fewest_moves import fewest_moves
from .sokoban.fewest_pushes import fewest_pushes

GOALS = ("moves", "pushes", "none")
MEGABYTE = 1 << 20


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to solve. Limits are per level, and 0 means none."""

    optimize: str = "moves"
    time_limit: float = 60
    node_limit: int = 0
    memory_limit: float = 512
    all_shortest: bool = False

    def __post_init__(self) -> None:
        if self.optimize not in GOALS:
            raise ValueError(f"Cannot optimize {self.optimize!r}. Choose {', '.join(GOALS)}.")
        if self.all_shortest and self.optimize != "moves":
            raise ValueError("All shortest solutions are counted for fewest moves only.")
        for name in "time_limit", "node_limit", "memory_limit":
            if not getattr(self, name) >= 0:
                raise ValueError(f"The {name.replace('_', ' ')} must be 0 (none) or more.")


class Solving:
    """One level being solved, a slice of time at a call."""

    def __init__(self, level: Level, options: Options) -> None:
        self.level, self.options = level, options
        self.progress = Progress()
        self.seconds = 0.0
        self._answer: Answer | None = None
        self._ended_by: str | None = None
        self._search = _search(level, options)

    def advance(self, seconds: float = math.inf) -> bool:
        """Search for about this long. True once there is nothing more to do."""
        began, before = perf_counter(), self.seconds
        while self._ended_by is None:
            if (progress := next(self._search, None)) is None:
                self._ended_by = ""
                break
            self.progress = progress
            if progress.answer is not self._answer:
                self._accept(progress.answer)
            self.seconds = before + perf_counter() - began
            self._ended_by = self._limit_reached()
            if self.seconds - before >= seconds:
                break
        return self._ended_by is not None

    def result(self) -> Result:
        """The best that is known now."""
        level, answer, nodes, seconds = self.level, self._answer, self.progress.nodes, self.seconds
        if level.problems:
            return Result(Status.INVALID, " ".join(problem.message for problem in level.problems))
        maze = level.kind is Kind.MAZE
        searched = f"{counted(nodes, 'square' if maze else 'position')} searched"
        stopped = self._ended_by or "Stopped"
        if answer is None:
            message = f"{stopped} with no solution yet: {searched}."
            if self.progress.depth:
                unit = "moves" if self.options.optimize == "moves" else "pushes"
                message += f" None has fewer than {self.progress.depth:,} {unit}."
            return Result(Status.LIMIT, message, nodes=nodes, seconds=seconds)
        if answer.solution is None:
            message = "No path" if maze else "No solution: proven."
            count, listed = (0, ()) if self.options.all_shortest else (None, None)
            return Result(
                Status.UNSOLVABLE,
                message,
                nodes=nodes,
                seconds=seconds,
                count=count,
                solutions=listed,
            )
        moves, pushes = len(answer.solution), rules.count_pushes(level, answer.solution)
        message = counted(moves, "move")
        if pushes is not None:
            message += f", {counted(pushes, 'push', 'pushes')}"
        message += f"; fewest {answer.optimal}, proven." if answer.optimal else "; not proven best."
        if self.options.all_shortest and answer.count is None:
            message += f" {stopped} before the shortest solutions were counted."
        return Result(
            Status.SOLVED,
            message,
            answer.solution,
            moves,
            pushes,
            answer.optimal,
            nodes,
            seconds,
            answer.count,
            answer.solutions,
        )

    def _accept(self, answer: Answer | None) -> None:
        if answer and answer.solution is not None:
            for solution in answer.solutions or [answer.solution]:
                played = rules.play(self.level, solution)
                if played.moves != solution or not rules.is_solved(self.level, played.position):
                    raise RuntimeError(f"The search gave a wrong solution: {solution}")
        self._answer = answer

    def _limit_reached(self) -> str | None:
        options = self.options
        if 0 < options.time_limit <= self.seconds:
            return f"Reached the time limit of {options.time_limit:g} s"
        if 0 < options.node_limit <= self.progress.nodes:
            return f"Reached the node limit of {options.node_limit:,}"
        if 0 < options.memory_limit * MEGABYTE <= self.progress.memory:
            return f"Reached the memory limit of {options.memory_limit:g} MB"
        return None


def solve_with(level: Level, options: Options) -> Result:
    solving = Solving(level, options)
    solving.advance()
    return solving.result()


def _search(level: Level, options: Options) -> Search:
    if level.problems:
        return
    if rules.is_solved(level, rules.start(level)):
        optimal = (
            "pushes" if (level.kind, options.optimize) == (Kind.SOKOBAN, "pushes") else "moves"
        )
        ties = (1, ("",)) if options.all_shortest else (None, None)
        yield Progress(answer=Answer("", optimal, *ties))
    elif level.kind is Kind.MAZE:
        yield from breadth_first(Grid(level), options.all_shortest)
    elif (board := Board(level)).walled_off or board.boxes & ~board.live:
        yield Progress(answer=NO_SOLUTION)
    elif options.optimize == "moves":
        yield from fewest_moves(board, options.all_shortest)
    else:
        yield from fewest_pushes(board)
