"""Quick ways to shorten a solution, each a change to a few of its runs.

Every walk becomes a shortest one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..rules import length
from ..search import Progress, Steps
from .board import CACHE_BYTES, Board
from .runs import BLOCKED, Draft, Run, runs_of

FARTHEST = 12
"""How many runs may lie between two that change places, or swap their ends."""
SHORT_STRETCH = 3
INTS_PER_PUSH = 4
WORK_PER_PASS = 250_000
"""What a pass does not use is left to the next."""

Rewrite = Callable[[Draft, int], Steps[bool]]
"""Tries to gain at one run, and says whether it did."""


def tidy(board: Board, progress: Progress, solution: str, goal: str) -> Steps[str]:
    """The result is never longer, for the goal: "moves" or "pushes"."""
    if INTS_PER_PUSH * length(solution, "pushes")[0] * board.int_bytes > CACHE_BYTES:
        return solution  # This memory is not counted towards the limit, so it must stay small.
    draft, trail = Draft(board, progress, goal), board.trail(solution)
    # Joins first, as they gain most for the work. Last, each straight line is a run of its own.
    passes: list[tuple[bool, Sequence[Rewrite]]] = [
        (False, [_join]),
        (False, [_join, _park_on_the_way, _swap_ends]),
        (False, [_join, _shift]),
        (True, [_join, _shift]),
    ]
    for number, (straight, changes) in enumerate(passes, 1):
        draft.replace(0, len(draft.runs), runs_of(trail, straight))
        yield from _improve(draft, changes, number * WORK_PER_PASS)
        trail = [board.boxes]
        for run in draft.runs:
            others = trail[-1] ^ run.first
            trail += (others | square for square in run.squares[1:])
    return (yield from board.spell(progress, trail))


def _improve(draft: Draft, changes: Sequence[Rewrite], most_work: int) -> Steps[None]:
    """Goes round until no run gains, or the work allowed is spent."""
    at = fruitless = 0
    while fruitless < len(draft.runs) and draft.work < most_work:
        at %= len(draft.runs)
        for change in changes:
            if (yield from change(draft, at)):
                fruitless = 0
                break
        else:
            at, fruitless = at + 1, fruitless + 1


def _join(draft: Draft, at: int) -> Steps[bool]:
    """Merge this run with the next one that starts where it ends, or ends where it starts."""
    runs, one = draft.runs, draft.runs[at]
    yield from draft.pause((len(runs) - at) // 4)
    for stop, other in enumerate(runs[at + 1 :], at + 2):
        if other.first == one.last:
            box, end = one.first, other
        elif other.last == one.first:
            box, end = other.first, one
        else:
            continue
        between = runs[at + 1 : stop - 1]
        for before, after in (between, []), ([], between):
            if state := draft.after(at, before):
                joined = yield from draft.route(state, box, end)
                if joined is not None and draft.try_instead(at, stop, before + joined + after):
                    return True
        return False
    return False


def _park_on_the_way(draft: Draft, at: int) -> Steps[bool]:
    """Park a waiting box on a square of its way there or back, which saves the detour."""
    runs, one = draft.runs, draft.runs[at]
    later = next((it for it in range(at + 1, len(runs)) if runs[it].first == one.last), None)
    if later is None:
        return False
    between, other = runs[at + 1 : later], runs[later]
    needed = 0
    for run in between:
        needed |= run.needs
    yield from draft.pause(len(between) + one.pushes + other.pushes)
    pushes = one.pushes + other.pushes
    for done, square in enumerate(one.squares[1:-1], 1):
        if not square & needed and done + draft.distance(square, other.last) < pushes:
            before = [Run(one.squares[: done + 1]), *between]
            if state := draft.after(at, before):
                rest = yield from draft.route(state, square, other)
                if rest is not None and draft.try_instead(at, later + 1, before + rest):
                    return True
            yield from draft.pause()
    for left, square in enumerate(other.squares[-2:0:-1], 1):
        if not square & needed and draft.distance(one.first, square) + left < pushes:
            first = yield from draft.route(draft.states[at], one.first, Run(other.squares[:-left]))
            after = [*between, Run(other.squares[-left - 1 :])]
            if first is not None and draft.try_instead(at, later + 1, first + after):
                return True
            yield from draft.pause()
    return False


def _swap_ends(draft: Draft, at: int) -> Steps[bool]:
    """Each of two boxes goes where the other went."""
    runs, one = draft.runs, draft.runs[at]
    for stop, other in enumerate(runs[at + 1 : at + 1 + FARTHEST], at + 2):
        least = draft.distance(one.first, other.last) + draft.distance(other.first, one.last)
        are_apart = len({one.first, one.last, other.first, other.last}) == 4
        if not are_apart or least >= one.pushes + other.pushes:
            continue
        between = runs[at + 1 : stop - 1]
        for early, late in (other, one), (one, other):
            first = yield from draft.route(draft.states[at], early.first, late)
            if first is not None and (state := draft.after(at, first + between)):
                last = yield from draft.route(state, late.first, early)
                if last is not None and draft.try_instead(at, stop, first + between + last):
                    return True
    return False


def _shift(draft: Draft, at: int) -> Steps[bool]:
    """Swap the stretch of runs before `at` with the stretch from `at`. One must be short."""
    runs = draft.runs
    for start in reversed(range(max(at - FARTHEST, 0), at)):
        longest = FARTHEST if at - start <= SHORT_STRETCH else SHORT_STRETCH
        for stop in range(at + 1, min(at + longest, len(runs)) + 1):
            if draft.cost(draft.states[start], runs[at:stop]) >= BLOCKED:
                break
            if draft.try_instead(start, stop, runs[at:stop] + runs[start:at]):
                return True
        yield from draft.pause()
    return False
