"""Quick ways to shorten a solution, which treat it as a list of runs: pushes of one box in a row.

Two runs become one if a box need not have stopped, and runs change places if that saves
walking. Every walk becomes a shortest one.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..rules import length
from ..search import Progress, Steps
from .board import CACHE_BYTES, Bitboard, Board, reachable, shift
from .fess.macro import Position, route

FARTHEST_SHIFT = 12
"""How many others a run may be moved past, just to save walking."""
SHORT_STRETCH = 3
INTS_PER_PUSH = 4

# Work is counted in steps of a flood on a small board.
WORK_PER_YIELD, MOST_WORK = 3000, 500_000
MAJOR = 1 << 24
"""In a cost, what is optimised weighs this much, and the other measure 1."""
BLOCKED = MAJOR * MAJOR

State = tuple[Bitboard, Bitboard]
"""The boxes and the player."""


class Run:
    def __init__(self, squares: Sequence[Bitboard]) -> None:
        self.squares = squares
        self.first, self.last, self.player = squares[0], squares[-1], squares[-2]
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


def tidy(board: Board, progress: Progress, solution: str, goal: str) -> Steps[str]:
    """The result is never longer, for the goal: "moves" or "pushes"."""
    if INTS_PER_PUSH * length(solution, "pushes")[0] * board.int_bytes > CACHE_BYTES:
        return solution  # What is held here is not counted, so it has to be little.
    tidier, trail = _Tidier(board, progress, goal), board.trail(solution)
    # Joins first, as they gain most for the work. Last, each straight line is a run of its own.
    for straight, shifts in (False, 0), (False, FARTHEST_SHIFT), (True, FARTHEST_SHIFT):
        runs = yield from tidier.improve(_runs(trail, straight), shifts)
        trail = [board.boxes]
        for run in runs:
            others = trail[-1] ^ run.first
            trail += (others | square for square in run.squares[1:])
    return (yield from board.spell(progress, trail))


def _runs(trail: Sequence[Bitboard], straight: bool) -> list[Run]:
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


class _Tidier:
    def __init__(self, board: Board, progress: Progress, goal: str) -> None:
        self._board, self._progress = board, progress
        self._runs: list[Run] = []
        self._step_cost = 1 if goal == "pushes" else MAJOR
        self._costs: dict[tuple[Run, Bitboard, Bitboard], int] = {}
        self._routes: dict[tuple[Bitboard, Position, Position], list[Run] | None] = {}
        self._states: list[State] = []
        """Before each run, and after the last."""
        self._work = self._yielded_at = 0
        self._scale = 1 + board.floor.bit_length() // 1000

    def improve(self, runs: list[Run], shifts: int) -> Steps[list[Run]]:
        """Goes round until no run gains, or the work allowed is spent."""
        self._replace(0, len(self._runs), runs)
        at = fruitless = 0
        while fruitless < len(self._runs) and self._work < MOST_WORK:
            at %= len(self._runs)
            if (yield from self._join(at)) or (yield from self._shift(at, shifts)):
                fruitless = 0
            else:
                at, fruitless = at + 1, fruitless + 1
        return self._runs

    def _join(self, at: int) -> Steps[bool]:
        """One box does the job of two runs: this, and the next to go on from it or to refill it."""
        runs, one = self._runs, self._runs[at]
        self._work += (len(runs) - at) * self._scale // 4
        yield from self._pause()
        for stop, other in enumerate(runs[at + 1 :], at + 2):
            if other.first == one.last:
                box, end = one.first, other
            elif other.last == one.first:
                box, end = other.first, one
            else:
                continue
            between = runs[at + 1 : stop - 1]
            for before, after in (between, []), ([], between):
                if self._cost(self._states[at], before) >= BLOCKED:
                    continue
                state = _after(self._states[at], before)
                joined = yield from self._route(state, box, end)
                if joined is not None and self._try(at, stop, before + joined + after):
                    return True
        return False

    def _shift(self, at: int, most: int) -> Steps[bool]:
        """Two stretches of runs change places. They meet here, and one of them is short."""
        runs = self._runs
        for start in reversed(range(max(at - most, 0), at)):
            longest = most if at - start <= SHORT_STRETCH else SHORT_STRETCH
            for stop in range(at + 1, min(at + longest, len(runs)) + 1):
                if self._cost(self._states[start], runs[at:stop]) >= BLOCKED:
                    break
                if self._try(start, stop, runs[at:stop] + runs[start:at]):
                    return True
            yield from self._pause()
        return False

    def _route(self, state: State, box: Bitboard, end: Run) -> Steps[list[Run] | None]:
        """The runs, none or one, that take the box to where `end` leaves its box and the player."""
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
        self._work += 30 * tried * self._scale
        runs = self._routes[key] = [Run([box, *squares])] if squares else None
        yield from self._pause()  # This may empty the cache.
        return runs

    def _try(self, start: int, stop: int, runs: list[Run]) -> bool:
        """Put these in place of a stretch, if that is shorter with the walk to the next run."""
        state, following = self._states[start], self._runs[stop : stop + 1]
        cost = self._cost(state, runs + following)
        if cost >= BLOCKED or cost >= self._cost(state, self._runs[start : stop + 1]):
            return False
        self._replace(start, stop, runs)
        return True

    def _replace(self, start: int, stop: int, runs: list[Run]) -> None:
        self._runs[start:stop] = runs
        self._states = [(self._board.boxes, self._board.player)]
        for run in self._runs:
            self._states.append((self._states[-1][0] ^ run.first ^ run.last, run.player))
        self._work += len(self._runs) * self._scale

    def _cost(self, state: State, runs: list[Run]) -> int:
        (boxes, player), costs, total = state, self._costs, 0
        for run in runs:
            self._work += self._scale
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
        self._work += steps * self._scale
        cost = steps * self._step_cost + (len(run.squares) - 1) * (MAJOR + 1)
        return cost if ring else BLOCKED

    def _pause(self) -> Iterator[Progress]:
        if self._work - self._yielded_at >= WORK_PER_YIELD:
            self._yielded_at = self._work
            entries = len(self._costs) + 3 * len(self._routes)
            if entries * (150 + self._board.int_bytes) > CACHE_BYTES:
                self._costs.clear()
                self._routes.clear()
            yield self._progress


def _after(state: State, runs: list[Run]) -> State:
    for run in runs:
        state = state[0] ^ run.first ^ run.last, run.player
    return state
