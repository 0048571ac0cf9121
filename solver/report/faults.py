"""Why a Sokoban level has no solution."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import reduce
from operator import and_, or_

from ..level import WALL, Level, Square
from ..search import Steps, finish
from ..sokoban.board import Bitboard, Board, bits, reachable
from ..sokoban.bounds.lone_box import LoneBox
from ..sokoban.deadlocks.corrals import Corrals
from ..sokoban.deadlocks.freeze import Freeze
from .contents import with_cells
from .groups import Groups
from .work import FIRST_ROUND, TURN, limited, rounds

RINGS_PER_TURN, GOALS_PER_TURN = 40, 8
NEAR = 3
"""Boxes more steps apart than this are seldom at fault together."""


def out_of_reach(level: Level, board: Board, pieces: frozenset[Square]) -> frozenset[Square]:
    """The boxes or goals behind walls. A box that is already on a goal there does not count."""
    if not board.walled_off:
        return frozenset()
    return (pieces & (level.boxes ^ level.goals)).difference(board.squares(board.floor))


def with_fixed_boxes_as_walls(level: Level, board: Board) -> Level:
    """A box on a goal that no push can move, not even to a dead square, is as good as a wall."""
    fixed = Freeze(board.with_goals(board.floor)).frozen(board.boxes) & board.goals
    cells = bytearray(level.cells)
    for square in board.squares(fixed):
        cells[square] = WALL
    return with_cells(level, cells) if fixed else level


def boxes_that_reach(board: Board, lone: LoneBox, goals: Bitboard, enough: int) -> Steps[Bitboard]:
    """Those that could get to one of the goals if each were alone. It stops once it has enough."""
    found = board.boxes & goals
    for number, ring in enumerate(lone.rings(goals), 1):
        found |= board.boxes & reduce(or_, map(and_, ring, lone.first_sides))
        if found.bit_count() >= enough:
            break
        if number % RINGS_PER_TURN == 0:
            yield TURN
    return found


def unreachable_goals(level: Level, board: Board, lone: LoneBox) -> Iterator[Collection[Square]]:
    """The goals that no lone box can reach. Each item is one turn's finds, and may be empty."""
    if (settled := with_fixed_boxes_as_walls(level, board)) is not level:
        board = Board(settled)
        lone = LoneBox(board)
    near = board.pushed_from(board.boxes, board.floor)
    yield {*out_of_reach(settled, board, settled.goals), *board.squares(board.goals & ~near)}
    for number, goal in enumerate(bits(board.goals & near & ~board.boxes), 1):
        if not finish(boxes_that_reach(board, lone, goal, enough=1)):
            yield board.squares(goal)
        elif board.is_wide or number % GOALS_PER_TURN == 0:
            yield ()


def plainly_dead_group(groups: Groups, lone: LoneBox) -> Steps[Bitboard]:
    """Boxes that are dead without a search, or 0."""
    board = groups.board
    alive = yield from boxes_that_reach(board, lone, board.goals, board.boxes.bit_count())
    if lost := board.boxes & ~alive:
        return lost & -lost
    if groups.freeze.is_dead(board.boxes):
        return groups.freeze.frozen(board.boxes)
    return board.boxes if groups.is_plainly_dead(board.boxes) else 0


def small_dead_group(groups: Groups) -> Steps[Bitboard]:
    """A few boxes that a short search proves dead, or 0."""
    for group in _suspects(groups.board):
        if (yield from limited(groups.is_dead(group), FIRST_ROUND)):
            return group
    return 0


def _suspects(board: Board) -> Iterator[Bitboard]:
    """The fence of a corral that cannot be opened, then pairs of neighbours, then clusters."""
    region = reachable(board.player, board.floor ^ board.boxes, board.stride)
    if not board.is_vast and (fence := Corrals(board).dead_fence(board.boxes, region)):
        yield fence
    clusters = set()
    for box in bits(board.boxes):
        near = box
        for _ in range(NEAR):
            near |= board.around(near) & board.floor
        clusters.add(near & board.boxes)
        yield from (box | other for other in bits(near & board.boxes) if other > box)
    yield from (cluster for cluster in sorted(clusters) if cluster.bit_count() > 2)


class Shrinking:
    """Drops boxes from a dead group while it stays dead. It can be stopped at any turn."""

    def __init__(self, groups: Groups, group: Bitboard) -> None:
        self._groups, self.group = groups, group
        self._needed = 0
        """The boxes without which the group is alive. No smaller group can do without them."""

    @property
    def is_minimal(self) -> bool:
        return self.group == self._needed or self.group.bit_count() == 1

    def run(self) -> Steps[None]:
        if self._groups.is_plainly_dead(self.group):
            yield from self._drop_plainly()
        for turns in rounds():
            for box in self._doubtful():
                is_dead = yield from limited(self._groups.is_dead(self.group ^ box), turns)
                if is_dead:
                    self.group ^= box
                elif is_dead is not None:
                    self._needed |= box
            if self.is_minimal:
                return

    def _drop_plainly(self) -> Steps[None]:
        """Halves first, then quarters, as a few boxes of thousands may be at fault."""
        size = self.group.bit_count()
        while size > 1:
            size = (size + 1) // 2
            boxes = self._doubtful()
            for start in range(0, len(boxes), size):
                rest = self.group ^ sum(boxes[start : start + size])
                if self._groups.is_plainly_dead(rest):
                    self.group = rest
                yield TURN

    def _doubtful(self) -> list[Bitboard]:
        """Boxes on goals first: they are the least likely to be at fault."""
        boxes, goals = self.group & ~self._needed, self._groups.board.goals
        return [*bits(boxes & goals), *bits(boxes & ~goals)]
