"""The styles of search that take turns, and the views that sort a tree into cells."""

from __future__ import annotations

from itertools import product
from math import inf
from typing import NamedTuple

from ..board import Board
from .cells import Cell
from .features import Features
from .sinks import SinkRule
from .tree import View

PUSHES_PER_CELL = 6


def by_plan(it: Features) -> Cell:
    return it.stranded, it.unpacked, it.regions, it.cuts


def by_targets(it: Features) -> Cell:
    """Ignores the plan, for levels where many packing orders work."""
    return (it.off_targets + it.cut_off + it.regions + it.loose_cuts + it.blockers,)


def by_room(it: Features) -> Cell:
    """Makes room first, for crowded starts that early packing would jam."""
    return it.cuts + it.blockers, it.unpacked


def by_distance(it: Features) -> Cell:
    """For plateaus, where no box can be packed for a long time."""
    return it.unpacked, it.stranded, it.regions > 1, it.distance // PUSHES_PER_CELL


def by_leaving(it: Features) -> Cell:
    """For a full goal room, whose boxes must be parked long before any gets to its start."""
    return it.at_origins, it.regions, it.cuts


def by_both_ends(it: Features) -> Cell:
    """For levels where boxes must leave and arrive alternately."""
    return (it.at_origins + it.regions + it.cuts + it.unpacked + it.stranded,)


PUSHING_VIEWS = by_plan, by_distance, by_targets, by_room
PULLING_VIEWS = by_leaving, by_both_ends, by_distance, by_plan


def views_for(pulling: bool) -> tuple[View, ...]:
    return PULLING_VIEWS if pulling else PUSHING_VIEWS


class Style(NamedTuple):
    turns: int
    """Its turns in each round."""
    hauling_turns: int
    """Its turns on a haul: a level where many boxes have far to go."""
    plan: SinkRule | None
    """Without a plan, any box on any target counts as packed."""
    pulling: bool = False
    views: tuple[View, ...] = ()
    """Empty means all the views for its direction."""
    is_relay: bool = False
    """It aims at positions which the other half has reached, instead of the other end."""
    is_greedy: bool = False
    """Run the greedy search in place of a tree."""
    opens: bool = False
    """It also follows the other half's plan."""
    limit: float = inf
    """A greedy search gives up after this many turns."""


# Each style solves some levels soon that the others never do. Their turns go by how many.
PUSHING_TREE = Style(turns=5, hauling_turns=10, plan=SinkRule.MATCHED)
PUSHING_STYLES = (
    PUSHING_TREE,
    Style(turns=6, hauling_turns=1, plan=None, pulling=True, is_relay=True, is_greedy=True),
)
"""A tree from the start, and a relay that pulls towards it."""
PULLING_TREE = Style(turns=5, hauling_turns=12, plan=SinkRule.MATCHED, pulling=True, opens=True)
PULLING_STYLES = PULLING_TREE, Style(turns=3, hauling_turns=6, plan=SinkRule.MATCHED, is_relay=True)
"""The reverse, for levels that are tight at their end."""
GREEDY_STYLES = (
    Style(turns=6, hauling_turns=1, plan=None, pulling=True, is_greedy=True),
    Style(turns=9, hauling_turns=1, plan=None, is_greedy=True, limit=1500),
)
"""For long shuffles in cramped levels."""
STYLES = *PUSHING_STYLES, *PULLING_STYLES, *GREEDY_STYLES

HAULING_WAYS, HAULING_PUSHES = 1e10, 5
"""A haul has this many ways to place its boxes, and this mean distance from box to goal."""

# A plan takes long on a wide board, and most of those need none.
WIDE_STYLES = (
    Style(turns=4, hauling_turns=4, plan=None),
    Style(turns=4, hauling_turns=4, plan=SinkRule.MATCHED),
    Style(turns=1, hauling_turns=1, plan=SinkRule.MATCHED, pulling=True),
)

# Further helpers each trust one view.
NARROW_STYLES = tuple(
    Style(turns=1, hauling_turns=1, plan=plan, pulling=pulling, views=(view,))
    for pulling, plan in product((False, True), (SinkRule.ANY, SinkRule.MATCHED))
    for view in views_for(pulling)
)


WAYPOINTS: tuple[View, ...] = (
    lambda it: (it.regions, it.cut_off, it.loose_cuts + it.blockers, it.distance),
    lambda it: (it.regions, it.distance),
)
"""A relay aims in turn at the position with most room, and at the open one that is nearest."""


def styles_for(board: Board, lane: int) -> tuple[Style, ...]:
    """The styles of a lane. The lead has all of its own, since a helper may never start."""
    if lane > 1 or (lane and board.is_wide):
        return (NARROW_STYLES[(lane - 1) % len(NARROW_STYLES)],)
    if board.is_wide:
        return WIDE_STYLES
    styles = STYLES if lane == 0 else (*PULLING_STYLES, *GREEDY_STYLES)
    return (
        tuple(it._replace(turns=it.hauling_turns) for it in styles) if _is_haul(board) else styles
    )


def _is_haul(board: Board) -> bool:
    pushes, near = 0, board.goals
    while away := board.boxes & board.live & ~near:
        pushes += away.bit_count()
        near |= board.pulled_once(near, board.floor)
    return board.ways >= HAULING_WAYS and pushes >= HAULING_PUSHES * board.boxes.bit_count()
