"""Tables that depend only on the walls, for one direction of search."""

from __future__ import annotations

from ...search import Steps
from ..board import Bitboard, bits, reachable
from ..bounds.assignment import NEVER, Costs
from ..bounds.lone_box import SIDES, LoneBox, costs_by_square
from .macro import narrows
from .mover import Mover

MOST_MATCHED = 100
"""With more boxes, matching them to targets would take most of a position's time."""


def _euler_number(area: Bitboard, stride: int) -> int:
    """The number of connected regions minus the number of holes, counted without a flood fill."""
    across, along = area & area >> 1, area & area >> stride
    blocks = across & across >> stride
    return area.bit_count() - across.bit_count() - along.bit_count() + blocks.bit_count()


class Terrain:
    """Tables are indexed by a square's `bit_length`. On a very large board they stay empty."""

    def __init__(self, mover: Mover) -> None:
        self.mover = mover
        self.doors = narrows(mover.board.floor, mover.board.stride)
        """Squares where a box may split the empty floor."""
        floor, stride = mover.board.floor, mover.board.stride
        rows = floor & floor << 1 & floor >> 1
        self._by_walls = ~(rows & rows << stride & rows >> stride)
        self._bare_shape = _euler_number(floor, stride)
        self.costs: dict[int, Costs] = {}
        """For each square, the pushes or pulls that a lone box needs to each target."""
        self.choices: dict[int, int] = {}
        """For each square, how many targets a lone box can get to."""
        self.barred: dict[int, Bitboard] = {}
        """For each bottleneck, the squares that a box standing on it cuts off from all targets."""
        self.bottlenecks = 0
        """The squares that have an entry in `barred`."""
        self._supplies: dict[Bitboard, tuple[int, Bitboard]] = {}

    def cuts(self, boxes: Bitboard) -> int:
        """How many of the player's routes the boxes block.

        A chain of boxes from wall to wall either splits the floor or breaks a loop in it. Both
        raise the floor's Euler number by one. Boxes that touch no wall are left out.
        """
        board, chained = self.mover.board, boxes & self._by_walls
        while (grown := board.block_around(chained) & boxes) != chained:
            chained = grown
        return _euler_number(board.floor ^ chained, board.stride) - self._bare_shape

    def cut_off(self, boxes: Bitboard) -> int:
        """How many empty targets and unpacked boxes the packed boxes have cut off."""
        if self.mover.board.is_vast:
            return 0
        packed = boxes & self.mover.targets
        if packed not in self._supplies:
            self.mover.progress.memory += 200 + 2 * self.mover.board.int_bytes
            self.mover.spend(60)
            self._supplies[packed] = self._supply(packed)
        unfillable, useless = self._supplies[packed]
        return unfillable + (boxes & useless).bit_count()

    def _supply(self, packed: Bitboard) -> tuple[int, Bitboard]:
        """The number of empty targets that no box can get to, and the squares that reach none.

        It works inwards from the origins. A target that a box can get to could be filled last, so
        it counts as floor from then on.
        """
        mover, board = self.mover, self.mover.board
        empty, sources = mover.targets ^ packed, mover.origins & ~mover.targets
        free = board.floor ^ mover.targets
        walk = reachable(sources, free, board.stride)
        while True:
            arrived = mover.moved_once(sources, walk | empty, walk) & ~sources
            if not arrived:
                break
            sources |= arrived
            if arrived & empty:
                free |= arrived
                walk = reachable(walk | arrived, free, board.stride)
        back = board.pushed_from if mover.pulling else board.pulled_from
        useful = back(empty, board.floor ^ packed)
        return (empty & ~sources).bit_count(), board.floor & ~useful & ~packed

    def prepare(self) -> Steps[None]:
        mover, board = self.mover, self.mover.board
        yield from mover.prepare()
        if not board.is_vast and board.boxes.bit_count() <= MOST_MATCHED:
            yield from self._measure_targets()
        if board.is_wide:
            return
        for square in bits(mover.live & ~mover.targets):
            sources = yield from mover.sources(mover.targets, board.floor ^ square)
            if barred := mover.live & ~square & ~sources:
                self.barred[square.bit_length()] = barred
                self.bottlenecks |= square

    def _measure_targets(self) -> Steps[None]:
        mover, board = self.mover, self.mover.board
        lone, by_target = LoneBox(board), []
        for target in bits(mover.targets):
            by_target.append(lone.distances(target, SIDES, mover.pulling))
            if mover.spend(100 + board.floor.bit_count() // 2):
                yield mover.progress
        self.costs = costs_by_square(mover.live | mover.origins, by_target)
        self.choices = {at: len(it) - it.count(NEVER) for at, it in self.costs.items()}
        mover.progress.memory += len(self.costs) * (200 + 8 * len(by_target))
