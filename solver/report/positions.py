"""Every position that pushes can reach in a small Sokoban level, and the pushes between them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..search import Progress, Steps
from ..sokoban.board import Bitboard, Board, bits, reachable, shift

NODES_PER_TURN = 256

Placement = tuple[Bitboard, Bitboard]
"""The boxes, and where the player is: their whole region, or any square of it."""


class Floorplan(NamedTuple):
    """A level as bare bitboards. Unlike a `Board` it costs nothing to make or to change."""

    stride: int
    floor: Bitboard
    goals: Bitboard
    boxes: Bitboard = 0
    player: Bitboard = 0

    @classmethod
    def of(cls, board: Board) -> Floorplan:
        return cls(board.stride, board.floor, board.goals, board.boxes, board.player)

    @property
    def offsets(self) -> tuple[int, int, int, int]:
        return -self.stride, self.stride, 1, -1

    def around(self, squares: Bitboard) -> Bitboard:
        return squares << 1 | squares >> 1 | squares << self.stride | squares >> self.stride

    def rings(self, goals: Bitboard) -> Iterator[Bitboard]:
        """The squares from which a lone box needs 0, 1, 2... pushes to the nearest of the goals."""
        ring = reached = goals
        while ring:
            yield ring
            pulled = 0
            for offset in self.offsets:
                pulled |= shift(ring, offset) & shift(self.floor, -offset)
            ring = pulled & self.floor & ~reached
            reached |= ring


@dataclass(slots=True, eq=False)
class GraphPush:
    box: Bitboard
    target: Bitboard
    offset: int
    before: int
    after: int
    """Positions, by their numbers in the graph."""


class PositionGraph:
    """Position 0 is the start.

    Plainly fatal pushes are left out: those onto a dead square, or into a frozen 2 x 2 block.
    """

    def __init__(self, plan: Floorplan, progress: Progress) -> None:
        self.plan, self.progress = plan, progress
        start = reachable(plan.player, plan.floor ^ plan.boxes, plan.stride)
        self.positions: list[Placement] = [(plan.boxes, start)]
        self.pushes: list[list[GraphPush]] = []
        """Those out of each position."""
        self.solvable: set[int] = set()

    def explore(self, most_positions: int) -> Steps[bool]:
        """False if there are more positions than that. The graph is then of no use."""
        stride, floor, goals = self.plan.stride, self.plan.floor, self.plan.goals
        progress, positions = self.progress, self.positions
        options = _push_options(self.plan)
        numbers = {positions[0]: 0}
        for before, (boxes, region) in enumerate(positions):
            pushes: list[GraphPush] = []
            self.pushes.append(pushes)
            if boxes == goals:
                continue
            for box in bits(boxes):
                for stand, target, offset, blocks in options[box]:
                    if not stand & region or target & boxes:
                        continue
                    moved = boxes ^ box ^ target
                    if any(moved & block == block for block in blocks):
                        continue
                    position = moved, reachable(box, floor ^ moved, stride)
                    after = numbers.setdefault(position, len(positions))
                    if after == len(positions):
                        positions.append(position)
                    pushes.append(GraphPush(box, target, offset, before, after))
            if len(positions) > most_positions:
                return False
            progress.nodes += 4  # A position costs about as much as four plain steps.
            if before % (NODES_PER_TURN // 4) == 0:
                yield progress
        yield from self._mark_solvable()
        return True

    def is_solved(self, position: int) -> bool:
        return self.positions[position][0] == self.plan.goals

    def fewest(self, counts: Callable[[GraphPush | None, GraphPush], bool]) -> Steps[int]:
        """The least number of pushes that count, over all solutions. There must be a solution.

        `counts` is given the push before, or None at the start, and the push itself.
        """
        total, followed = 0, 0
        taken: set[GraphPush] = set()
        same_total: list[GraphPush | None] = [None]
        while same_total:
            one_more: list[GraphPush | None] = []
            for last in same_total:
                if last in taken:
                    continue
                position = last.after if last else 0
                if self.is_solved(position):
                    return total
                if last:
                    taken.add(last)
                for push in self.pushes[position]:
                    if push.after in self.solvable and push not in taken:
                        (one_more if counts(last, push) else same_total).append(push)
                self.progress.nodes += 1
                followed += 1
                if followed % NODES_PER_TURN == 0:
                    yield self.progress
            total, same_total = total + 1, one_more
        raise ValueError("The level has no solution.")

    def _mark_solvable(self) -> Steps[None]:
        parents: list[list[int]] = [[] for _ in self.positions]
        for position, pushes in enumerate(self.pushes):
            for push in pushes:
                parents[push.after].append(position)
            if position % (10 * NODES_PER_TURN) == 0:
                yield self.progress
        queue = list(filter(self.is_solved, range(len(self.positions))))
        self.solvable.update(queue)
        for position in queue:
            for parent in parents[position]:
                if parent not in self.solvable:
                    self.solvable.add(parent)
                    queue.append(parent)


_PushOption = tuple[Bitboard, Bitboard, int, list[Bitboard]]
"""Where the player stands, where the box goes, the offset, and the fatal blocks at that square."""


def _push_options(plan: Floorplan) -> dict[Bitboard, list[_PushOption]]:
    """For each square, the pushes of a box there that the walls allow."""
    blocks = {square: _fatal_blocks(plan, square) for square in bits(sum(plan.rings(plan.goals)))}
    return {
        box: [
            (shift(box, -offset), target, offset, blocks[target])
            for offset in plan.offsets
            if (target := shift(box, offset)) in blocks and shift(box, -offset) & plan.floor
        ]
        for box in bits(plan.floor)
    }


def _fatal_blocks(plan: Floorplan, square: Bitboard) -> list[Bitboard]:
    """The floor of each 2 x 2 block at the square in which a box could freeze off its goal."""
    blocks = []
    for pair in square | square << 1, square | square >> 1:
        for offset in plan.stride, -plan.stride:
            block = (pair | shift(pair, offset)) & plan.floor
            if block & ~plan.goals and block.bit_count() <= plan.goals.bit_count():
                blocks.append(block)
    return blocks
