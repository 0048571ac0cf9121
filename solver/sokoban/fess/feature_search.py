"""The search for large levels. Several trees take turns, and share what they learn."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import cycle

from ...search import NO_SOLUTION, Answer, Progress, Search, Steps
from ..board import Board
from .greedy import greedy_search
from .half import Half
from .macro import Position, spell
from .mover import Mover
from .packing import Packing
from .plan import find_plan
from .policy import Policy, fitted_tables
from .styles import WAYPOINTS, Method, Style
from .tree import Tree

FIRST_WAYPOINT = 600
"""So many positions of the other half are there to choose it from."""
FIRST_RELAY_TURNS, LONGER = 800, 1.5
GREEDY_TURNS = 3000

Path = list[Position]
"""From the start to the goal. An empty one is a proof that there is none; None proves nothing."""


def feature_search(board: Board, styles: Sequence[Style], resting: Container[Style] = ()) -> Search:
    """A style has no turns while it is in `resting`, which the caller may change at any time."""
    progress = Progress()
    halves = {pulling: Half(Mover(board, progress, pulling)) for pulling in (False, True)}
    methods = {Method.TREE: _grow, Method.RELAY: _relay, Method.GREEDY: _hurry}
    trees = {
        it: methods[it.method](it, halves[it.pulling], halves[not it.pulling]) for it in styles
    }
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


def _grow(style: Style, mine: Half, theirs: Half) -> Steps[Path | None]:
    mover = mine.mover
    yield from mine.prepare()
    packing = Packing((yield from find_plan(mover, style.plan)) if style.plan else [mover.targets])
    yield from packing.prepare(mover)
    policy = Policy(mine.terrain, fitted_tables(mover.pulling))
    meeting = yield from Tree(mine, packing, policy, style.views).grow(theirs)
    if meeting:
        return mine.path_through(meeting, theirs)
    return None if mover.board.is_vast else []  # There, most moves were left out.


def _hurry(style: Style, mine: Half, theirs: Half) -> Steps[Path | None]:
    yield from mine.prepare()
    own = Half(mine.mover)  # So that all it holds is freed when it gives up.
    return (yield from _try(greedy_search(own, theirs), GREEDY_TURNS, mine.mover.progress))


def _relay(style: Style, mine: Half, theirs: Half) -> Steps[Path | None]:
    """Many levels are tight at both ends and loose between. Each half gets out of its own end, but
    not into the other. A waypoint may be out of reach, so each try is limited and proves nothing.
    """
    progress, turns = mine.mover.progress, FIRST_RELAY_TURNS
    while len(theirs.features) < FIRST_WAYPOINT:
        yield progress
    tried: set[Position] = set()
    views = cycle(WAYPOINTS)
    while True:
        view = next(views)
        if untried := [(view(it), at) for at, it in theirs.features.items() if at not in tried]:
            tried.add(waypoint := min(untried)[1])
            if path := (
                yield from _try(_grow(style, mine.towards(waypoint), theirs), turns, progress)
            ):
                return path
            turns = int(turns * LONGER)
        yield progress


def _try(tree: Steps[Path | None], turns: int, progress: Progress) -> Steps[Path | None]:
    """Gives the tree so many turns, and then its memory back."""
    held = 0
    try:
        for _ in range(turns):
            before = progress.memory
            next(tree)
            held += progress.memory - before
            yield progress
    except StopIteration as end:
        path: Path | None = end.value
        return path
    finally:
        progress.memory -= held
    return None
