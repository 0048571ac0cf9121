"""Every first move of a shortest solution. Each move is tried, and what it leaves is solved."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from .. import rules
from ..level import Kind, Level
from ..messages import Message, Refusal
from ..search import Result
from ..sokoban.board import TIE_ORDER
from ..status import Status
from .batch import solving_with
from .options import Options

SLICE_SECONDS = 0.005
UNPROVING = "greedy", "dfs"


class LimitError(RuntimeError):
    """A limit stopped a search before it had proven what was asked."""


def first_moves(level: Level, options: Options) -> list[str]:
    """The limits on time and nodes are for all the searches together."""
    is_maze = level.kind is Kind.MAZE
    if is_maze and options.algorithm in UNPROVING:
        raise Refusal(Message("proves_nothing", algorithm=options.algorithm or ""))
    if is_maze and options.all_shortest:
        options = replace(options, algorithm="bfs")  # As in `solve`, that overlooks costs.
    prover = _Prover(replace(options, all_shortest=False))
    wants_any = options.optimize == "none" and not is_maze
    best = prover.solve(level, lambda it: bool(it.optimal or (wants_any and it.solution)))
    if best.status is Status.INVALID:
        raise Refusal(best.coded)
    if not best.solution:
        return []
    prover.options = replace(prover.options, shorten=None)
    unit = None if wants_any else best.optimal
    least = _measure(level, best.solution, unit)

    def is_best(move: str, position: rules.Position) -> bool:
        if move.islower() and unit != "moves":
            return True  # The step costs nothing, and can be taken back.
        after = rules.level_at(level, position)
        return prover.has_solution(after, unit, least - _measure(level, move, unit))

    tried = (rules.play(level, letter) for letter in (options.order if is_maze else TIE_ORDER))
    return [
        move
        for position, move, obstacle in tried
        if not obstacle and (move == best.solution[0] or is_best(move, position))
    ]


def _measure(level: Level, moves: str, unit: str | None) -> int:
    if unit == "cost":
        return rules.cost_of(level, moves) or 0
    return rules.length(moves, unit)[0] if unit else 0


class _Prover:
    def __init__(self, options: Options) -> None:
        self.options = options
        self._seconds, self._nodes = 0.0, 0

    def has_solution(self, level: Level, unit: str | None, most: int) -> bool:
        def is_enough(result: Result) -> bool:
            return result.solution is not None and _measure(level, result.solution, unit) <= most

        def is_too_far(result: Result) -> bool:
            return unit is not None and (result.lower_bound or 0) > most

        return is_enough(self.solve(level, lambda it: is_enough(it) or is_too_far(it)))

    def solve(self, level: Level, settles: Callable[[Result], bool]) -> Result:
        """Only until the question is settled, which a bound often does long before the end."""
        with solving_with(level, self._what_is_left()) as solving:
            while not (solving.advance(SLICE_SECONDS) or settles(solving.result())):
                pass
            result = solving.result()
        self._seconds += result.seconds
        self._nodes += result.nodes
        if settles(result) or result.status in (Status.UNSOLVABLE, Status.INVALID):
            return result
        megabytes, memory = self.options.memory_limit, Message("ran_out_of_memory")
        if megabytes and not solving.ran_out_of_memory:
            memory = Message("memory_limit_reached", megabytes=megabytes)
        raise _stopped_by(self._limit_reached() or memory)

    def _what_is_left(self) -> Options:
        if limit := self._limit_reached():
            raise _stopped_by(limit)
        options = self.options
        return replace(
            options,
            time_limit=options.time_limit and options.time_limit - self._seconds,
            node_limit=options.node_limit and options.node_limit - self._nodes,
        )

    def _limit_reached(self) -> Message | None:
        if 0 < self.options.time_limit <= self._seconds:
            return Message("time_limit_reached", seconds=self.options.time_limit)
        if 0 < self.options.node_limit <= self._nodes:
            return Message("node_limit_reached", n=self.options.node_limit)
        return None


def _stopped_by(limit: Message) -> LimitError:
    return LimitError(str(Message("best_moves_unproven", stopped=limit)))
