"""What the walls alone say about each square, for one direction of search."""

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
    """Its regions less its loops: the squares, less neighbouring pairs, plus blocks of four."""
    across, along = area & area >> 1, area & area >> stride
    blocks = across & across >> stride
    return area.bit_count() - across.bit_count() - along.bit_count() + blocks.bit_count()


class Terrain:
    """Its tables are by a square's `bit_length`, and stay empty where they would cost too much."""

    def __init__(self, mover: Mover) -> None:
        self.mover = mover
        self.doors = narrows(mover.board.floor, mover.board.stride)
        floor, stride = mover.board.floor, mover.board.stride
        rows = floor & floor << 1 & floor >> 1
        self._by_walls = ~(rows & rows << stride & rows >> stride)
        self._bare_shape = _euler_number(floor, stride)
        self.costs: dict[int, Costs] = {}
        """A lone box's pushes or pulls to each target."""
        self.choices: dict[int, int] = {}
        """How many targets it can get to."""
        self.barred: dict[int, Bitboard] = {}
        """The squares from which a box here bars every way to a target."""
        self.bottlenecks = 0
        """The squares that bar any."""
        self._supplies: dict[Bitboard, tuple[int, Bitboard]] = {}

    def cuts(self, boxes: Bitboard) -> int:
        """A chain of boxes from wall to wall either parts the floor or breaks a loop in it."""
        board, chained = self.mover.board, boxes & self._by_walls
        while (grown := board.block_around(chained) & boxes) != chained:
            chained = grown
        return _euler_number(board.floor ^ chained, board.stride) - self._bare_shape

    def cut_off(self, boxes: Bitboard) -> int:
        """The empty targets and the loose boxes that boxes on targets keep apart."""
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
        """Backwards: a target that a box can get to is filled last, so it is free until then."""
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
        for square in () if board.is_wide else bits(mover.live & ~mover.targets):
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
