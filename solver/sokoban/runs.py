"""A solution as a list of runs. A run is a series of pushes of one box."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..search import Progress, Steps
from .board import CACHE_BYTES, Bitboard, BitPosition, Board, reachable, shift
from .fess.macro import MacroPosition, route

WORK_PER_YIELD = 3000
"""Work is counted in steps of a flood on a small board."""
MAJOR = 1 << 24
"""A cost is MAJOR times the measure being optimised, plus the other measure."""
BLOCKED = MAJOR * MAJOR


class Run:
    def __init__(self, squares: Sequence[Bitboard]) -> None:
        self.squares = squares
        self.first, self.last, self.player = squares[0], squares[-1], squares[-2]
        self.pushes = len(squares) - 1
        self.turns: list[tuple[Bitboard, Bitboard, Bitboard]] = []
        """Before each straight line: the box, where the player is, and where they must stand."""
        self.needs = player = 0
        """The squares that no other box may be on."""
        for box, target in pairwise(squares):
            stand = shift(box, box.bit_length() - target.bit_length())
            if stand != player:
                self.turns.append((box, player, stand))
            self.needs |= stand | target
            player = box


def runs_of(trail: Sequence[Bitboard], straight: bool) -> list[Run]:
    paths: list[list[Bitboard]] = []
    heading = 0
    for before, after in pairwise(trail):
        box, target = before & ~after, after & ~before
        offset = target.bit_length() - box.bit_length()
        if not paths or paths[-1][-1] != box or (straight and offset != heading):
            paths.append([box])
        paths[-1].append(target)
        heading = offset
    return list(map(Run, paths))


class Draft:
    """The solution that is being shortened."""

    def __init__(self, board: Board, progress: Progress, goal: str) -> None:
        self._board, self._progress = board, progress
        self.runs: list[Run] = []
        self.states: list[BitPosition] = []
        """Before each run, and after the last."""
        self.work = self._yielded_at = 0
        self._step_cost = 1 if goal == "pushes" else MAJOR
        self._costs: dict[tuple[Run, Bitboard, Bitboard], int] = {}
        self._routes: dict[tuple[Bitboard, MacroPosition, MacroPosition], list[Run] | None] = {}
        self._scale = 1 + board.floor.bit_length() // 1000

    def distance(self, one: Bitboard, other: Bitboard) -> int:
        """The fewest pushes between two squares, were there no walls."""
        self.work += self._scale
        (row, column), (other_row, other_column) = (
            divmod(it.bit_length() - 1 + self._board.origin, self._board.stride)
            for it in (one, other)
        )
        return abs(row - other_row) + abs(column - other_column)

    def after(self, at: int, runs: list[Run]) -> BitPosition | None:
        """The position after playing `runs` in place of run `at`, or None if they are blocked."""
        boxes, player = self.states[at]
        if self.cost((boxes, player), runs) >= BLOCKED:
            return None
        for run in runs:
            boxes, player = boxes ^ run.first ^ run.last, run.player
        return boxes, player

    def route(self, state: BitPosition, box: Bitboard, end: Run) -> Steps[list[Run] | None]:
        """Take `box` to where the run `end` finishes, and leave the player where it does.

        Returns one run, no run if the box is there already, or None if it cannot get there.
        """
        board, (boxes, player) = self._board, state
        others = boxes ^ box
        if not boxes & box or others & end.last:
            return None
        if box == end.last:
            return []
        if others & end.player:
            return None
        start = box, reachable(player, board.floor ^ boxes, board.stride)
        finish = end.last, reachable(end.player, board.floor ^ others ^ end.last, board.stride)
        if (key := (others, start, finish)) in self._routes:
            return self._routes[key]
        squares, tried = yield from route(board, self._progress, *key)
        self.work += 30 * tried * self._scale
        runs = self._routes[key] = [Run([box, *squares])] if squares else None
        yield from self.pause()  # This may empty the cache.
        return runs

    def try_instead(self, start: int, stop: int, runs: list[Run]) -> bool:
        """Replace runs[start:stop] if that is cheaper, counting the walk to the next run."""
        state, following = self.states[start], self.runs[stop : stop + 1]
        cost = self.cost(state, runs + following)
        if cost >= BLOCKED or cost >= self.cost(state, self.runs[start : stop + 1]):
            return False
        self.replace(start, stop, runs)
        return True

    def replace(self, start: int, stop: int, runs: list[Run]) -> None:
        self.runs[start:stop] = runs
        self.states = [(self._board.boxes, self._board.player)]
        for run in self.runs:
            self.states.append((self.states[-1][0] ^ run.first ^ run.last, run.player))
        self.work += len(self.runs) * self._scale

    def cost(self, state: BitPosition, runs: list[Run]) -> int:
        (boxes, player), costs, total = state, self._costs, 0
        for run in runs:
            self.work += self._scale
            if not boxes & run.first or (boxes ^ run.first) & run.needs:
                return BLOCKED
            if (cost := costs.get(key := (run, boxes, player))) is None:
                cost = costs[key] = self._cost_of_run(run, boxes ^ run.first, player)
            if (total := total + cost) >= BLOCKED:
                break
            boxes, player = boxes ^ run.first ^ run.last, run.player
        return total

    def _cost_of_run(self, run: Run, others: Bitboard, first_player: Bitboard) -> int:
        stride, free, steps = self._board.stride, self._board.floor ^ others, 0
        for box, player, stand in run.turns:
            ring = player or first_player
            unseen = free ^ box ^ ring
            while ring and not ring & stand:
                ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & unseen
                unseen ^= ring
                steps += 1
            if not ring:
                break
        self.work += steps * self._scale
        cost = steps * self._step_cost + run.pushes * (MAJOR + 1)
        return cost if ring else BLOCKED

    def pause(self, work: int = 0) -> Iterator[Progress]:
        self.work += work * self._scale
        if self.work - self._yielded_at >= WORK_PER_YIELD:
            self._yielded_at = self.work
            entries = len(self._costs) + 3 * len(self._routes)
            if entries * (150 + self._board.int_bytes) > CACHE_BYTES:
                self._costs.clear()
                self._routes.clear()
            yield self._progress
