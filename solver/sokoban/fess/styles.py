"""The trees that take turns in a feature search, and the views that each is grown by."""

from __future__ import annotations

from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from ..board import Board
from .cells import Cell
from .features import Features
from .plan import Rule
from .tree import View

PUSHES_PER_CELL = 6


def by_plan(it: Features) -> Cell:
    return it.stranded, it.unpacked, it.regions, it.doors


def by_targets(it: Features) -> Cell:
    """For where the plan's order is only one of many."""
    return it.cut_off, it.off_targets, it.regions, it.doors


def by_room(it: Features) -> Cell:
    """For crowded openings, which packing too early would jam."""
    return it.regions, it.doors, it.blockers, it.unpacked


def by_distance(it: Features) -> Cell:
    """For plateaus, where no box can be packed for a long time."""
    return it.unpacked, it.stranded, it.regions > 1, it.distance // PUSHES_PER_CELL


VIEWS = by_plan, by_distance, by_targets, by_room


class Method(Enum):
    TREE = auto()
    RELAY = auto()
    """A tree that aims at positions which the other half has reached, instead of the other end."""
    GREEDY = auto()


class Style(NamedTuple):
    turns: int
    plan: Rule | None
    """Without a plan, any box on any target counts as packed."""
    pulling: bool = False
    views: tuple[View, ...] = VIEWS
    method: Method = Method.TREE


# Each style solves some levels soon that the others never do. Their turns go by how many.
PUSHING_STYLES = Style(6, Rule.MATCHED), Style(3, Rule.MATCHED, pulling=True, method=Method.RELAY)
"""A tree from the start, and a relay that pulls towards it."""
PULLING_STYLES = Style(4, Rule.MATCHED, pulling=True), Style(4, Rule.MATCHED, method=Method.RELAY)
"""The reverse, for levels that are tight at their end."""
PLANLESS = Style(2, None)
"""For scattered goals, where a plan's order misleads."""
STYLES = *PUSHING_STYLES, *PULLING_STYLES, PLANLESS

GREEDY = Style(8, None, method=Method.GREEDY)
"""For long shuffles in cramped levels. It is either quick or lost, and soon gives up."""
GREEDY_WAYS = 1e11
"""With more ways to place the boxes, it only takes time from the others."""

# A plan takes long on a wide board, and most of those need none.
WIDE_STYLES = Style(4, None), Style(4, Rule.MATCHED), Style(1, Rule.MATCHED, pulling=True)

# Further helpers each trust one view.
NARROW_STYLES = tuple(
    Style(1, plan, pulling, (view,))
    for pulling, plan, view in product((False, True), (Rule.ANY, Rule.MATCHED), VIEWS)
)


WAYPOINTS: tuple[View, ...] = (
    lambda it: (it.regions, it.cut_off, it.doors + it.blockers, it.distance),
    lambda it: (it.regions, it.distance),
)
"""A relay aims in turn at the position with most room, and at the open one that is nearest."""


def styles_for(board: Board, lane: int) -> tuple[Style, ...]:
    """The lead has all that it would have alone, as a helper may die or never start."""
    if lane == 0:
        return WIDE_STYLES if board.is_wide else STYLES + (GREEDY,) * (board.ways < GREEDY_WAYS)
    if board.is_wide or lane > 1:
        return (NARROW_STYLES[(lane - 1) % len(NARROW_STYLES)],)
    return *PULLING_STYLES, PLANLESS
