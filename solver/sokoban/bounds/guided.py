"""Fewest pushes by IDA*: only the pushes are tried after which the bound allows a given total.

Where the bound is close, those are few. Each total that fails raises the bound by 2.
"""

from __future__ import annotations

from typing import NamedTuple

from ...search import Answer, Progress, Search, Steps
from ..board import Bitboard, Board, bits, reachable, shift
from ..deadlocks.detector import Deadlocks
from ..pi_corrals import pi_corral_fence
from .assignment import NEVER, Assignment
from .lone_box import SIDES, LoneBox, costs_by_square

WORK_PER_YIELD = 1200
POSITION_BYTES = 130


class Push(NamedTuple):
    """They sort so that the likeliest comes last."""

    slack: int
    """How far the total allowed is above the bound, at most."""
    is_same_box: bool
    nearness: int
    box: Bitboard
    target: Bitboard
    side: int
    before: tuple[Bitboard, ...]
    """The boxes at the start and after each earlier push."""
    assignment: Assignment
    """Before the push."""


def guided_search(board: Board) -> Search:
    """Raises `depth` as it goes. It ends without an answer if there is no solution."""
    search = _Guided(board)
    progress = search.progress
    while search.least_total < NEVER:
        progress.depth = search.least_total
        if trail := (yield from search.within(progress.depth)):
            progress.answer = Answer((yield from board.spell(progress, trail)), "pushes")
            yield progress
            return


class _Guided:
    def __init__(self, board: Board) -> None:
        self._board, self.progress = board, Progress()
        self._deadlocks, lone = Deadlocks(board), LoneBox(board)
        self._costs = [
            costs_by_square(
                board.floor, (lone.distances(goal, [side]) for goal in bits(board.goals))
            )
            for side in SIDES
        ]
        self._first = Assignment(board.goals.bit_count())
        for box in bits(board.boxes):
            side = next(side for side, squares in enumerate(lone.first_sides) if squares & box)
            self._first.add(self._costs[side][box.bit_length()])
        self.least_total = self._first.cost
        self._table_bytes = 4 * board.floor.bit_count() * (120 + 8 * board.goals.bit_count())
        self._is_cut = False

    def within(self, total: int) -> Steps[tuple[Bitboard, ...] | None]:
        """The boxes after each push of a solution with so many."""
        board, progress, deadlocks = self._board, self.progress, self._deadlocks
        fewest: dict[tuple[Bitboard, Bitboard], int] = {}
        region = reachable(board.player, board.floor ^ board.boxes, board.stride)
        self._is_cut = False
        stack = self._pushes((board.boxes,), region, 0, self._first, total - self._first.cost)
        work = -deadlocks.work
        while stack:
            if work + deadlocks.work >= WORK_PER_YIELD:
                work = -deadlocks.work
                positions = len(fewest) * (POSITION_BYTES + 2 * board.int_bytes)
                progress.memory = self._table_bytes + positions + deadlocks.memory
                yield progress
            _, _, _, box, target, side, before, assignment = stack.pop()
            boxes, pushes = before[-1] ^ box ^ target, len(before)
            if boxes == board.goals:
                return *before, boxes
            region = reachable(box, board.floor ^ boxes, board.stride)
            work += 6
            if fewest.get((boxes, region), NEVER) <= pushes:
                continue
            fewest[boxes, region] = pushes
            costs = self._costs[side]
            assignment = assignment.exchanged(costs[box.bit_length()], costs[target.bit_length()])
            work += 60
            if (slack := total - pushes - assignment.cost) < 0:
                self._is_cut |= assignment.cost < NEVER
            elif not deadlocks.is_dead(boxes, region):
                stack += self._pushes((*before, boxes), region, target, assignment, slack)
                progress.nodes += 1
        self.least_total = total + 2 if self._is_cut else NEVER
        return None

    def _pushes(
        self,
        trail: tuple[Bitboard, ...],
        region: Bitboard,
        last_box: Bitboard,
        assignment: Assignment,
        slack: int,
    ) -> list[Push]:
        board, boxes, pushes = self._board, trail[-1], []
        movable, room = pi_corral_fence(board, boxes, region), board.live & ~boxes
        for side, offset in enumerate(board.offsets.values()):
            costs = self._costs[side]
            for box in bits(movable & shift(region, -offset) & shift(room, offset)):
                target = shift(box, -offset)
                if self._deadlocks.freeze.is_dead(boxes ^ box ^ target):
                    continue
                old, new = costs[box.bit_length()], costs[target.bit_length()]
                if (left := slack - 1 - assignment.least_change(old, new)) < 0:
                    self._is_cut = True
                else:
                    is_same = box == last_box
                    pushes.append(
                        Push(left, is_same, -min(new), box, target, side, trail, assignment)
                    )
        return sorted(pushes)
