"""One lane of one Solve: find an answer, improve it, prove it. The strategies take turns.

| Strategy | Gives | Runs |
| --- | --- | --- |
| exact | The best answer, in tie order, and a rising bound | Throughout, in the lead |
| finder | Any answer | Until there is one |
| optimiser | Shorter answers | From then on |
| guided | A rising bound on pushes, and an answer that meets it | From then on |

`shares.py` says how many turns each gets, and why.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from operator import attrgetter

from ..rules import length
from ..search import NO_SOLUTION, Answer, Progress, Search, Steps
from .best import Best
from .board import Board
from .bounds.guided import guided_search
from .bounds.pushes import least_pushes, steps_to_a_box
from .exact.choice import exact_search
from .fess.feature_search import feature_search
from .fess.styles import Style, styles_for
from .lanes import ALONE, Lane, LaneReport
from .optimizer import shorten
from .shares import GUIDE, GUIDE_LANE, HELPER, SHARES
from .tidying import tidy

BOUND_FIRST_WAYS = 1e6
"""With fewer ways to place the boxes, the head start is likely to make a bound needless."""

BOUND_TURNS = 40
"""The exact search has these right after the first answer. It begins with the bound on walking."""

PATIENCE = 200
"""For so many turns after a gain, an optimiser keeps to its solution though another is better."""

_MEMORY = attrgetter("memory")


@dataclass(eq=False)
class Strategy:
    search: Search
    answer: Answer | None = None
    nodes: int = 0
    memory: int = 0
    depth: int = 0
    turns_since_gain: float = 0


class Portfolio:
    def __init__(
        self,
        board: Board,
        optimize: str,
        memory_limit: int = 0,
        count_ties: bool = False,
        exact_only: bool = False,
        known: str | None = None,
        lane: Lane = ALONE,
    ) -> None:
        """`known` is a solution to begin with."""
        self._board, self._lane, self._memory_limit = board, lane, memory_limit
        self._wants_best, self._exact_only = optimize != "none", exact_only
        self._unit = unit = "moves" if optimize == "moves" else "pushes"
        self.total = Progress(answer=None if known is None else Answer(known))
        self._best = Best(board, unit, self.total)
        self._reports: dict[int, LaneReport] = {}
        if lane.is_lead:
            self._shares = next(row for row in SHARES if board.ways < row.ways)
        else:
            self._shares = GUIDE if lane.number == GUIDE_LANE else HELPER
        is_plain = exact_only or not self._wants_best
        self._exact = Strategy(exact_search(board, unit, count_ties, is_plain))
        self._resting: set[Style] = set()
        """The trees that a living helper grows."""
        self._finder = Strategy(
            feature_search(board, styles_for(board, lane.number), self._resting, memory_limit)
        )
        self._running = [self._exact] if lane.is_lead else []

    def run(self) -> Search:
        board, best = self._board, self._best
        if board.walled_off or board.boxes & ~board.live:
            best.settle(NO_SOLUTION)
            yield self.total
            return
        if self.total.answer:
            yield from self._find_bound()
        else:
            yield from self._find()
        yield self.total
        if best.solution and not best.is_settled:
            yield from self._tidy(best.solution)
        if self._wants_best:
            yield from self._improve()
            # Of the fewest moves, the first in tie order is still wanted, and perhaps the count.
            yield from self._play(self._exact, inf)

    def hear(self, report: LaneReport) -> None:
        """Between turns, take in what another lane has found."""
        last = self._reports.get(report.lane, LaneReport(report.lane))
        self._reports[report.lane] = report
        if self._lane.is_lead:
            self.total.nodes += max(0, report.nodes - last.nodes)
            styles = styles_for(self._board, report.lane) if report.lane else ()
            if report.is_last:
                self._resting.difference_update(styles)
            else:
                self._resting.update(styles)
        if report.bound is None:
            self._best.settle(NO_SOLUTION)
        else:
            self._best.raise_bound(report.bound)
        if report.solution and report.solution != last.solution:
            self._best.offer(report.solution)
        self._retire()

    # The stages.

    def _find(self) -> Steps[None]:
        """Until there is an answer."""
        is_bound_first = self._board.ways >= BOUND_FIRST_WAYS
        if not self._exact_only:
            self._running.append(self._finder)
        if is_bound_first:
            yield from self._find_bound()
        yield from self._play(self._exact, self._shares.head_start)
        if not is_bound_first and not self._best.is_settled:
            yield from self._find_bound()
        turns = self._shares.proving if self._wants_best else self._shares.finding
        if self._unit == "moves" and turns != self._shares.finding:
            # A turn of A* takes twice as long as one of breadth-first search, and the first
            # answer must not wait for that.
            turns = turns._replace(finder=2 * turns.finder)
        while self._running and not self.total.answer:
            yield from self._play(self._finder, turns.finder)
            if not self.total.answer:
                yield from self._play(self._exact, turns.exact)

    def _find_bound(self) -> Steps[None]:
        if not self._lane.is_lead:  # A helper is told the bound.
            return
        pushes = yield from least_pushes(self._board, self.total)
        if pushes is None:
            self._best.settle(NO_SOLUTION)
        else:
            walk = steps_to_a_box(self._board) if self._unit == "moves" else 0
            self._best.raise_bound(pushes + walk)
        self._retire()

    def _tidy(self, solution: str) -> Steps[None]:
        self._best.offer((yield from tidy(self._board, self.total, solution, self._unit)))
        self._retire()
        yield self.total

    def _improve(self) -> Steps[None]:
        """Until the answer is proven, or no strategy has anything left to try."""
        best = self._best
        if best.is_proven or not best.solution:
            return
        can_guide = self._unit == "pushes" and not (self._board.is_wide or self._exact_only)
        turns = self._shares.guiding if can_guide else self._shares.improving
        optimiser, guided = self._new_optimiser(), Strategy(guided_search(self._board))
        if turns.optimiser:
            self._running.append(optimiser)
        if turns.guided:
            self._running.append(guided)
        if self._unit == "moves":
            yield from self._play(self._exact, BOUND_TURNS)
        while self._running and not best.is_proven:
            if optimiser.turns_since_gain < self._shares.patience:
                yield from self._play(optimiser, max(turns.optimiser, turns.exact))
            else:
                yield from self._play(optimiser, turns.optimiser)
            # Once the exact search has the higher bound, it is the nearer to a proof.
            is_overtaken = self._exact in self._running and 0 < guided.depth < self._exact.depth
            if not (self._has_guide or is_overtaken) or self._running == [guided]:
                yield from self._play(guided, turns.guided)
            yield from self._play(self._exact, turns.exact)
            if turns.optimiser and self._is_left_behind(optimiser):
                self._drop(optimiser)
                self._running.append(optimiser := self._new_optimiser())
        # A guided search, here or in another lane, minds only the pushes and walks a lot.
        if can_guide and (guided.answer or self._reports) and not best.is_settled:
            yield from self._tidy(best.solution)

    def _new_optimiser(self) -> Strategy:
        solution = self._best.solution or ""
        return Strategy(
            shorten(self._board, solution, self._unit, self._lane.number), Answer(solution)
        )

    # The other lanes.

    @property
    def _has_guide(self) -> bool:
        report = self._reports.get(GUIDE_LANE)
        return report is not None and not report.is_last

    def _is_left_behind(self, optimiser: Strategy) -> bool:
        """Whether it has stopped gaining, while another lane has a shorter solution."""
        is_gaining = optimiser in self._running and optimiser.turns_since_gain < PATIENCE
        if is_gaining or self._best.is_proven or not (self._reports and optimiser.answer):
            return False
        own, best = optimiser.answer.solution or "", self._best.solution or ""
        return length(best, self._unit)[0] < length(own, self._unit)[0]

    # Taking turns.

    def _play(self, strategy: Strategy, turns: float) -> Steps[None]:
        total, is_exact = self.total, strategy is self._exact
        while turns > 0 and strategy in self._running:
            if (progress := next(strategy.search, None)) is None:
                self._drop(strategy)
                return
            nodes = progress.nodes - strategy.nodes
            total.nodes += nodes
            strategy.nodes, strategy.memory = progress.nodes, progress.memory
            strategy.depth = progress.depth
            # The exact search yields after each layer, however few positions that has.
            done = max(nodes / self._board.batch, 0.02) if is_exact else 1
            turns -= done
            strategy.turns_since_gain += done
            self._best.raise_bound(progress.depth)
            if (answer := progress.answer) and answer is not strategy.answer:
                strategy.answer, strategy.turns_since_gain = answer, 0
                if is_exact or answer.solution is None:
                    self._best.settle(answer)
                else:
                    self._best.offer(answer.solution)
            self._retire()
            self._keep_within_memory()
            yield total

    def _retire(self) -> None:
        """Drop the strategies that have nothing more to give."""
        if self._best.is_proven:
            has_ties = self._unit == "moves" and self._best.solution is not None
            for strategy in [it for it in self._running if not (has_ties and it is self._exact)]:
                self._drop(strategy)
        elif self.total.answer:
            self._drop(self._finder)

    def _keep_within_memory(self) -> None:
        """At the memory limit, drop the largest strategy. The last one is left for the driver."""
        running, total = self._running, self.total
        total.memory = sum(map(_MEMORY, running))
        if self._reports and self._lane.is_lead:  # It has whatever the helpers do not use.
            total.memory += sum(map(_MEMORY, self._reports.values()))
        if 0 < self._memory_limit <= total.memory and len(running) > 1:
            hungriest = max(running, key=_MEMORY)
            self._drop(hungriest)
            total.memory -= hungriest.memory

    def _drop(self, strategy: Strategy) -> None:
        if strategy in self._running:
            self._running.remove(strategy)
            strategy.search.close()  # Frees its tables.
