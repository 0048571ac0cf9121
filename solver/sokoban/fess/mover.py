"""Generates macro moves in one direction: pushes to the goals, or pulls to the start.

In both directions, boxes begin on the "origins" and must end on the "targets".
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ...search import Progress, Steps
from ..board import Bitboard, Board, bits, reachable, regions
from .macro import MacroPosition, destinations

WORK_PER_YIELD = 1000
"""Work is counted, not timed, so that results repeat. A unit is roughly a microsecond."""

FAR = 255

# A move is packed into one int, so that a heap of moves is small and quick:
#     weight | the box's square | its new square | the side where the player ends
# A square is stored as its `bit_length`. Callers add the weight, above `MOVE_BITS`.
SIDE_BITS, SQUARE_BITS = 2, 15
BOX_SHIFT, MOVE_BITS = SIDE_BITS + SQUARE_BITS, SIDE_BITS + 2 * SQUARE_BITS
SIDE_MASK, SQUARE_MASK = (1 << SIDE_BITS) - 1, (1 << SQUARE_BITS) - 1
ABOVE, BELOW, LEFT, RIGHT = range(4)


class Option(NamedTuple):
    """Where one box can go."""

    box: Bitboard
    area: Bitboard
    """The player's region if the box were not there."""
    regions: int
    """How many regions the floor would have if the box were not there."""
    plain: Bitboard
    """This field and the next two are those of `Destinations`."""
    parting: list[tuple[Bitboard, Bitboard]]
    squares: Bitboard

    def only(self, squares: Bitboard) -> Option:
        parting = [place for place in self.parting if place[0] & squares]
        return Option(
            box=self.box,
            area=self.area,
            regions=self.regions,
            plain=self.plain & squares,
            parting=parting,
            squares=self.squares & squares,
        )


class Mover:
    def __init__(self, board: Board, progress: Progress, pulling: bool) -> None:
        self.board, self.progress, self.pulling = board, progress, pulling
        floor, stride = board.floor, board.stride
        start = board.boxes, [reachable(board.player, floor ^ board.boxes, stride)]
        end = board.goals, list(regions(floor ^ board.goals, stride))
        self.origins, self.first_regions = end if pulling else start
        self.targets, self.last_regions = start if pulling else end
        self.step_back = board.pushed_once if pulling else board.pulled_once
        """The squares from which one move takes a lone box to the given ones."""
        self._sides = -stride, stride, -1, 1
        self._work = 0
        self._scale = 1 + floor.bit_length() // 1000
        self.live = self.reverse_live = floor

    def prepare(self) -> Steps[None]:
        self.live = yield from self.sources(self.targets, self.board.floor)
        self.reverse_live = yield from self.sources(self.origins, self.board.floor, reverse=True)

    def sources(self, targets: Bitboard, floor: Bitboard, reverse: bool = False) -> Steps[Bitboard]:
        """The squares from which a lone box can get to one of `targets`."""
        pulling = self.pulling == reverse
        found = yield from destinations(targets & floor, floor, floor, floor, self, pulling)
        return targets | found.squares

    def options(
        self,
        movable: Bitboard,
        position: MacroPosition,
        parts: list[Bitboard],
        reverse: bool = False,
    ) -> Steps[list[Option]]:
        """Where each of the `movable` boxes can go. `parts` are the position's regions."""
        options, region = [], position[1]
        allowed, pulling = (
            (self.reverse_live, not self.pulling) if reverse else (self.live, self.pulling)
        )
        for box in bits(movable & self.board.around(region)):
            around = self.board.around(box)
            touched = [part for part in parts if part & around]
            area = box | sum(touched)
            found = yield from destinations(box, region, area, allowed, self, pulling)
            if found.squares & ~box:
                count = len(parts) - len(touched) + 1
                options.append(Option(box, area, count, found.plain, found.parting, found.squares))
        return options

    def can_move_onto(self, squares: Bitboard, region: Bitboard) -> Bitboard:
        """The squares from which the player can move a box onto `squares` in one step."""
        stride = self.board.stride
        if self.pulling:
            squares &= region
            across = (squares & region >> 1) >> 1 | (squares & region << 1) << 1
            along = (squares & region >> stride) >> stride | (squares & region << stride) << stride
            return across | along
        across = region << 1 & squares >> 1 | region >> 1 & squares << 1
        return across | region << stride & squares >> stride | region >> stride & squares << stride

    def moved_once(self, boxes: Bitboard, room: Bitboard, region: Bitboard) -> Bitboard:
        """The squares of the room that one push or pull can take any of these boxes to."""
        stride = self.board.stride
        if self.pulling:
            across = boxes << 1 & region >> 1 | boxes >> 1 & region << 1
            along = boxes << stride & region >> stride | boxes >> stride & region << stride
        else:
            across = (boxes & region << 1) << 1 | (boxes & region >> 1) >> 1
            along = (boxes & region << stride) << stride | (boxes & region >> stride) >> stride
        return room & (across | along)

    def moves(self, option: Option) -> Iterator[tuple[int, Bitboard, Bitboard]]:
        """Each move, with the box's square and the player's region."""
        box, area, _, plain, parting, _ = option
        stride, code = self.board.stride, box.bit_length() << BOX_SHIFT
        for square, side in chain(((at, area ^ at) for at in bits(plain)), parting):
            if square != box:
                if square >> stride & side:
                    way = ABOVE
                elif square << stride & side:
                    way = BELOW
                else:
                    way = LEFT if square >> 1 & side else RIGHT
                yield code | square.bit_length() << SIDE_BITS | way, square, side

    def regions_after(self, option: Option, square: Bitboard, side: Bitboard) -> int:
        rest = option.area ^ square ^ side
        if (rest & self.board.around(square)).bit_count() > 1:
            return option.regions + len(list(regions(rest, self.board.stride)))
        return option.regions + (rest != 0)

    def after(self, boxes: Bitboard, move: int) -> MacroPosition:
        box, square = (move >> BOX_SHIFT & SQUARE_MASK) - 1, (move >> SIDE_BITS & SQUARE_MASK) - 1
        boxes ^= 1 << box | 1 << square
        player = 1 << square + self._sides[move & SIDE_MASK]
        return boxes, reachable(player, self.board.floor ^ boxes, self.board.stride)

    def distances(self, targets: Bitboard, reverse: bool = False) -> bytearray:
        """The pushes from each square to the nearest target, by the square's `bit_length`."""
        board = self.board
        step = board.pushed_once if self.pulling != reverse else board.pulled_once
        table = bytearray([FAR]) * (board.floor.bit_length() + 1)
        ring = seen = targets
        for distance in range(FAR):
            for square in bits(ring):
                table[square.bit_length()] = distance
            if not (ring := step(ring, board.floor) & ~seen):
                break
            seen |= ring
        return table

    def spend(self, work: int) -> bool:
        """Count some work. Returns True when it is time to yield."""
        self._work += work * self._scale
        if self._work < WORK_PER_YIELD:
            return False
        self._work -= WORK_PER_YIELD
        return True

    def pay(self, work: int) -> Steps[None]:
        """Count work that is already done, and yield once for each turn that it was worth."""
        while self.spend(work):
            work = 0
            yield self.progress
