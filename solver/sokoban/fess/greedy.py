"""Greedy best-first search over single pushes or pulls, by distance to the targets.

Some levels need a long shuffle before any box is packed, and no feature rewards that. This search
is about twenty times as fast per position as a tree. It works best pulling, since pulls seldom lead
deep into a deadlock and so need no costly tests.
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
from .macro import MacroPosition
from .mover import FAR, SQUARE_MASK, WORK_PER_YIELD, Mover

QueueEntry = tuple[Bitboard, Bitboard, Any, int]
"""The boxes, the player, the parent entry or None, and the distance relative to the root's."""

DIVING_PENALTY = 2
"""When diving, a box that is not on a target counts as this much further away."""
STALE_PENALTY = 6
PULL_WORK, PUSH_WORK = 14, 27
ENTRY_BYTES, SEEN_BYTES, KIND_BYTES = 80, 56, 110
EVERYWHERE = -1


class Novelty:
    """Penalises positions that resemble earlier ones, to lead the search off plateaus.

    Two positions are of one kind if they have the same distance, and their last move ended on the
    same square.
    """

    def __init__(self) -> None:
        self.counts: dict[int, int] = {}
        self._squares: dict[int, Bitboard] = {}
        """Where any position of each kind had a box."""

    def penalty(self, distance: int, square: int, boxes: Bitboard) -> int:
        """1 for each doubling of the kind's count, and more if no box is on a new square."""
        kind = distance * (SQUARE_MASK + 1) + square
        count, squares = self.counts.get(kind, 0), self._squares.get(kind, 0)
        self.counts[kind] = count + 1
        if (wider := squares | boxes) == squares:
            return count.bit_length() + STALE_PENALTY
        self._squares[kind] = wider
        return count.bit_length()


def greedy_search(mover: Mover, theirs: Half, dives: bool = False) -> Steps[list[MacroPosition]]:
    """Search until the other half is met. An empty path proves that there is no solution.

    Ties go to the oldest position. With `dives` they go to the newest, and boxes tend to stay on
    targets. The two settings solve different levels.
    """
    yield from mover.prepare()
    board, progress, pulling = mover.board, mover.progress, mover.pulling
    floor, stride, far = board.floor, board.stride, mover.distances(mover.targets)
    if dives:
        far = bytearray(min(it + DIVING_PENALTY, FAR) if it else 0 for it in far)
    moves, deadlocks = BoxMoves(board, mover.live, pulling), Deadlocks(board)
    novelty = Novelty()
    waiting: dict[int, deque[QueueEntry]] = defaultdict(deque)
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


def _way_back(board: Board, entry: QueueEntry | None) -> list[MacroPosition]:
    path = []
    while entry:
        boxes, player, entry, _ = entry
        path.append((boxes, reachable(player, board.floor ^ boxes, board.stride)))
    return path
