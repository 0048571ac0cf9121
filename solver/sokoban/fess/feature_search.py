"""The search for large levels. Several trees take turns, and share what they learn."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import cycle
from typing import TypeVar

from ...search import NO_SOLUTION, Answer, Progress, Search, Steps
from ..board import Board
from .greedy import greedy_search
from .half import Half
from .macro import MacroPosition, spell
from .mover import Mover
from .opening import Opening
from .packing import Packing
from .policy import Policy, fitted_tables
from .sinks import SinkRule
from .styles import WAYPOINTS, Style, views_for
from .tree import Tree

FIRST_WAYPOINT = 300
"""A relay waits until the other half has this many positions to choose a waypoint from."""
FIRST_TREE_TURNS, FIRST_GREEDY_TURNS, LONGER = 800, 60, 1.5
"""The turns of a relay's first try, and the factor by which each later try is longer."""
TRIES_IN_MEMORY, MOST_TRY_BYTES = 5, 128 << 20
"""One try may use a fifth of the memory limit, and 128 MB at most."""

Found = TypeVar("Found")
Path = list[MacroPosition]
"""Positions from the start to the goal. An empty path proves that there is no solution."""


def feature_search(
    board: Board, styles: Sequence[Style], resting: Container[Style] = (), memory_limit: int = 0
) -> Search:
    """A style has no turns while it is in `resting`, which the caller may change at any time."""
    progress = Progress()
    halves = {pulling: Half(Mover(board, progress, pulling)) for pulling in (False, True)}
    room = min(memory_limit / TRIES_IN_MEMORY, MOST_TRY_BYTES) if memory_limit else MOST_TRY_BYTES
    trees = {it: _start(it, halves[it.pulling], halves[not it.pulling], room) for it in styles}
    path: Path | None = None
    while trees and path is None:
        try:
            for style, tree in trees.items():
                for _ in range(0 if style in resting else style.turns):
                    yield next(tree)
        except StopIteration as end:
            path = end.value
            del trees[style]
    if path is not None:
        progress.answer = Answer((yield from spell(board, progress, path))) if path else NO_SOLUTION
        yield progress


def _start(style: Style, mine: Half, theirs: Half, room: float) -> Steps[Path | None]:
    if style.is_relay:
        return _relay(style, mine, theirs, room)
    if style.is_greedy:
        return _try(greedy_search(mine.mover, theirs), style.limit, room, mine.mover.progress)
    return _grow(style, mine, theirs)


def _grow(style: Style, mine: Half, theirs: Half) -> Steps[Path | None]:
    mover = mine.mover
    plan = (yield from mine.plan(style.plan)) if style.plan else [mover.targets]
    their_plan = (yield from theirs.plan(SinkRule.MATCHED)) if style.opens else None
    yield from mine.prepare()
    packing = Packing(plan)
    yield from packing.prepare(mover)
    policy = Policy(mine.terrain, fitted_tables(mover.pulling))
    opening = Opening(mover, their_plan) if their_plan else None
    views = style.views or views_for(mover.pulling)
    meeting = yield from Tree(mine, packing, policy, views, opening).grow(theirs)
    if meeting:
        return mine.path_through(meeting, theirs)
    return None if mover.board.is_vast else []  # A vast board skips moves, so it proves nothing.


def _relay(style: Style, mine: Half, theirs: Half, room: float) -> Steps[Path | None]:
    """Search towards a waypoint: a position that the other half has reached.

    Many levels are cramped at both ends and open in the middle. Each half can get out of its own
    end, but not into the other. A waypoint may be unreachable, so each try is limited and proves
    nothing.
    """
    progress = mine.mover.progress
    turns = FIRST_GREEDY_TURNS if style.is_greedy else FIRST_TREE_TURNS
    while len(theirs.features) < FIRST_WAYPOINT:
        yield progress
    tried: set[MacroPosition] = set()
    views = cycle(WAYPOINTS)
    while True:
        view = next(views)
        if untried := [(view(it), at) for at, it in theirs.features.items() if at not in tried]:
            tried.add(waypoint := min(untried)[1])
            half = mine.towards(waypoint)
            tree = (
                greedy_search(half.mover, theirs, dives=True)
                if style.is_greedy
                else _grow(style, half, theirs)
            )
            if path := (yield from _try(tree, turns, room, progress)):
                return path
            del half, tree  # Or they would be held while no waypoint is left.
            turns = int(turns * LONGER)
        yield progress


def _try(
    search: Steps[Found], turns: float, room: float, progress: Progress
) -> Steps[Found | None]:
    """Run a search within `turns` and `room` bytes. Returns None if it does not finish."""
    held = 0
    try:
        while turns > 0 and held < room:
            turns -= 1
            before = progress.memory
            next(search)
            held += progress.memory - before
            yield progress
    except StopIteration as end:
        held += progress.memory - before
        found: Found = end.value
        return found
    finally:
        progress.memory -= held
    return None
