"""Whether some of a level's boxes could all reach goals, any goals, with the others gone.

Taking boxes away never makes a level harder. So a dead group proves the level dead, and so is every
group that holds it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from heapq import heappop, heappush
from itertools import combinations, cycle
from math import comb

from ..search import Steps
from ..sokoban.board import Bitboard, Board, BoxMoves, bits, reachable, regions
from ..sokoban.deadlocks.freeze import Freeze, cannot_be_pulled_home
from ..sokoban.deadlocks.matching import can_match
from .positions import Placement
from .work import TURN

MOST_ENDINGS = 500
"""If there are more ways to choose goals for the group, there is no search by pulls."""
AWAY_PENALTY = 3
"""Pushes added for a box that is on no target, so that boxes tend to stay once they arrive."""
POSITIONS_PER_BATCH = 10
"""A position here costs about as much as this many of the exact search."""


class Groups:
    def __init__(self, board: Board) -> None:
        self.board, self.freeze = board, Freeze(board)
        self._goals_of = cache(lambda box: board.pushed_from(box, board.floor) & board.goals)

    def is_plainly_dead(self, group: Bitboard) -> bool:
        """Frozen, or with too few goals in reach. False says nothing."""
        if group & ~self.board.live or self.freeze.is_dead(group):
            return True
        if self.board.is_vast:
            return group.bit_count() > self.board.goals.bit_count()
        return not can_match([(self._goals_of(box), 1) for box in bits(group)], self.board.goals)

    def is_dead(self, group: Bitboard) -> Steps[bool]:
        """Pushing and pulling take turns. Either decides it, and often one does so far sooner."""
        yield TURN
        if not group & ~self.board.goals:
            return False
        if self.is_plainly_dead(group):
            return True
        searches = [self._pushing(group)]
        if comb(self.board.goals.bit_count(), group.bit_count()) <= MOST_ENDINGS:
            searches.append(self._pulling(group))
        turns = cycle(searches)
        while True:
            try:
                yield next(next(turns))
            except StopIteration as end:
                return not end.value

    def _pushing(self, group: Bitboard) -> Steps[bool]:
        board = self.board
        return _best_first(
            board,
            [(group, board.player)],
            BoxMoves(board, board.live, pulling=False),
            _Remoteness(board, board.goals, board.pulled_once),
            is_dead=self.freeze.is_dead,
            is_end=lambda boxes, region: not boxes & ~board.goals,
        )

    def _pulling(self, group: Bitboard) -> Steps[bool]:
        board = self.board.with_start(group, self.board.player)
        in_reach = board.pushed_from(group, board.floor)
        endings = map(sum, combinations(bits(board.goals & in_reach), group.bit_count()))
        return _best_first(
            board,
            ((it, at) for it in endings for at in regions(board.floor ^ it, board.stride)),
            BoxMoves(board, in_reach, pulling=True),
            _Remoteness(board, group, board.pushed_once),
            is_dead=lambda boxes: cannot_be_pulled_home(board, boxes),
            is_end=lambda boxes, region: boxes == group and region & board.player != 0,
        )


class _Remoteness:
    """An estimate of the pushes left: for each box off the targets, to the nearest empty one."""

    def __init__(
        self, board: Board, targets: Bitboard, spread: Callable[[Bitboard, Bitboard], Bitboard]
    ) -> None:
        self._floor, self._targets, self._spread = board.floor, targets, spread

    def __call__(self, boxes: Bitboard) -> int:
        away, near = boxes & ~self._targets, self._targets & ~boxes
        total = AWAY_PENALTY * away.bit_count()
        while away:
            total += away.bit_count()
            if (grown := near | self._spread(near, self._floor)) == near:
                return total + AWAY_PENALTY * away.bit_count()
            away, near = away & ~grown, grown
        return total


def _best_first(
    board: Board,
    roots: Iterable[Placement],
    moves: BoxMoves,
    remoteness: Callable[[Bitboard], int],
    is_dead: Callable[[Bitboard], bool],
    is_end: Callable[[Bitboard, Bitboard], bool],
) -> Steps[bool]:
    """Whether an end can be reached. Positions whose boxes are nearest their targets go first."""
    batch = max(1, board.batch // POSITIONS_PER_BATCH)
    queue: list[tuple[int, Bitboard, Bitboard]] = []
    for count, (boxes, player) in enumerate(roots, 1):
        heappush(queue, (remoteness(boxes), boxes, player))
        if count % batch == 0:
            yield TURN
    seen: dict[Bitboard, Bitboard] = {}
    count = 0
    while queue:
        _, boxes, player = heappop(queue)
        if seen.get(boxes, 0) & player:
            continue
        region = reachable(player, board.floor ^ boxes, board.stride)
        if is_end(boxes, region):
            return True
        seen[boxes] = seen.get(boxes, 0) | region
        for box in bits(board.around(region) & boxes):
            for stand, clear, change, end in moves[box]:
                if not region & stand or boxes & clear:
                    continue
                moved = boxes ^ change
                if not (seen.get(moved, 0) & end or is_dead(moved)):
                    heappush(queue, (remoteness(moved), moved, end))
            if board.is_vast:
                yield TURN
        count += 1
        if count % batch == 0:
            yield TURN
    return False
