"""Greedy search: move a box one square, always from where the boxes are nearest to the targets.

A long shuffle may have to come before any box is packed, and no feature rewards it. This search
looks at some twenty positions in the time that a tree takes for one. It is at its best pulling,
which seldom leads far into a dead end, and so needs no dear test for deadlocks.
"""

from __future__ import annotations

from collections import defaultdict, deque
from typing import Any

from ...search import Steps
from ..board import Bitboard, Board, BoxMoves, reachable
from ..deadlocks.detector import Deadlocks
from ..deadlocks.freeze import cannot_be_pulled_home
from ..pi_corrals import pi_corral_fence
from .half import Half
from .macro import Position
from .mover import FAR, SQUARE_MASK, WORK_PER_YIELD, Mover

Entry = tuple[Bitboard, Bitboard, Any, int]
"""The boxes, the player, the entry before or None, and the distance less what it is at first."""

DIVING_PENALTY = 2
"""Pushes added for a box that is on no target."""
STALE_PENALTY = 6
PULL_WORK, PUSH_WORK = 14, 27
ENTRY_BYTES, SEEN_BYTES, KIND_BYTES = 80, 56, 110
EVERYWHERE = -1


class Novelty:
    """Leads off plateaus, where the same few moves come again with every mix of the other boxes.

    Positions are of a kind if they share the distance, and the square that the last box went to.
    """

    def __init__(self) -> None:
        self.counts: dict[int, int] = {}
        self._squares: dict[int, Bitboard] = {}
        """Where any position of each kind had a box."""

    def penalty(self, distance: int, square: int, boxes: Bitboard) -> int:
        """A push each time that the kind's count doubles, and more if no box is anywhere new."""
        kind = distance * (SQUARE_MASK + 1) + square
        count, squares = self.counts.get(kind, 0), self._squares.get(kind, 0)
        self.counts[kind] = count + 1
        if (wider := squares | boxes) == squares:
            return count.bit_length() + STALE_PENALTY
        self._squares[kind] = wider
        return count.bit_length()


def greedy_search(mover: Mover, theirs: Half, dives: bool = False) -> Steps[list[Position]]:
    """Until it meets the other half. An empty path is a proof that there is none.

    Among equals, the oldest position goes first. If it `dives`, the newest does, and boxes tend to
    stay on targets. That gets through other levels.
    """
    yield from mover.prepare()
    board, progress, pulling = mover.board, mover.progress, mover.pulling
    floor, stride, far = board.floor, board.stride, mover.distances(mover.targets)
    if dives:
        far = bytearray(it and min(it + DIVING_PENALTY, FAR) for it in far)
    moves, deadlocks = BoxMoves(board, mover.live, pulling), Deadlocks(board)
    novelty = Novelty()
    waiting: dict[int, deque[Entry]] = defaultdict(deque)
    waiting[0].extend((mover.origins, region, None, 0) for region in mover.first_regions)
    seen: dict[Bitboard, Bitboard] = {}
    entries = held = work = 0
    while waiting:
        if work + deadlocks.work >= WORK_PER_YIELD:
            memory = entries * (ENTRY_BYTES + board.int_bytes) + moves.memory + deadlocks.memory
            memory += len(seen) * (SEEN_BYTES + board.int_bytes)
            memory += len(novelty.counts) * (KIND_BYTES + board.int_bytes)
            progress.memory += memory - held
            held, work = memory, -deadlocks.work
            yield progress
        queue = waiting[rank := min(waiting)]
        boxes, player, before, distance = entry = queue.pop() if dives else queue.popleft()
        if not queue:
            del waiting[rank]
        if (stood := seen.get(boxes, 0)) & player:
            continue
        if not stood and (
            cannot_be_pulled_home(board, boxes) if pulling else deadlocks.freeze.is_dead(boxes)
        ):
            seen[boxes] = EVERYWHERE
            continue
        region = reachable(player, floor ^ boxes, stride)
        seen[boxes] = stood | region
        if (boxes, region) in theirs.reached:
            path = theirs.reached[boxes, region].path()[::-1] + _way_back(board, before)
            return path if pulling else path[::-1]
        progress.nodes += 1
        work += PULL_WORK if pulling else PUSH_WORK
        near = boxes & mover.can_move_onto(mover.live & ~boxes, region)
        if not pulling:
            near &= 0 if deadlocks.is_dead(boxes, region) else pi_corral_fence(board, boxes, region)
        while near:
            box = near & -near
            near ^= box
            others = distance - far[box.bit_length()]
            for stand, clear, change, end in moves[box]:
                if boxes & clear or not region & stand:
                    continue
                if not seen.get(moved := boxes ^ change, 0) & end:
                    after = others + far[square := (change ^ box).bit_length()]
                    rank = after + novelty.penalty(after, square, moved)
                    waiting[rank].append((moved, end, entry, after))
                    entries += 1
    return []


def _way_back(board: Board, entry: Entry | None) -> list[Position]:
    path = []
    while entry:
        boxes, player, entry, _ = entry
        path.append((boxes, reachable(player, board.floor ^ boxes, board.stride)))
    return path
