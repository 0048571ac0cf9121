"""How deep a Sokoban level is. The report, the generator and the course all go by this."""

from __future__ import annotations

from itertools import pairwise

from ..level import Level
from ..search import Progress, Result, Steps
from ..sokoban.board import Board
from .contents import Measures
from .positions import Floorplan, GraphPush, PositionGraph
from .usage import box_changes, pushes_of

MOST_EXACT_BOXES = 4
MOST_POSITIONS = 30_000


def exact_measures(level: Level) -> Steps[Measures | None]:
    """None if the level is too large for that, or has no solution."""
    graph = yield from whole_graph(level)
    if graph is None or not graph.solvable:
        return None
    # Each count is the least over all solutions, so they may come from different ones.
    return Measures(
        changes=(yield from graph.fewest(_changes_box)),
        lines=(yield from graph.fewest(_begins_line)),
        pushes=(yield from graph.fewest(lambda last, push: True)),
        positions=len(graph.positions),
        is_exact=True,
    )


def whole_graph(level: Level) -> Steps[PositionGraph | None]:
    """None if the level is too large, or if a piece lies behind walls."""
    if len(level.boxes) > MOST_EXACT_BOXES:
        return None
    board = Board(level)
    if board.is_wide or board.walled_off:
        return None
    graph = PositionGraph(Floorplan.of(board), Progress())
    is_whole = yield from graph.explore(MOST_POSITIONS)
    return graph if is_whole else None


def measures_of_result(level: Level, result: Result) -> Measures:
    """For a level that is too large: the counts of the one solution that was found."""
    pushes = pushes_of(level, result.solution or "")
    going_straight_on = sum(
        box == last_target and target - box == last_target - last_box
        for (last_box, last_target), (box, target) in pairwise(pushes)
    )
    return Measures(
        changes=box_changes(pushes),
        lines=len(pushes) - going_straight_on,
        pushes=len(pushes),
        positions=result.nodes,
        is_exact=False,
    )


def _changes_box(last: GraphPush | None, push: GraphPush) -> bool:
    return last is not None and last.target != push.box


def _begins_line(last: GraphPush | None, push: GraphPush) -> bool:
    return last is None or last.target != push.box or last.offset != push.offset
