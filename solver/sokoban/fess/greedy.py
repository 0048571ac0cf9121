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
from .mover import FAR, WORK_PER_YIELD, Mover

Entry = tuple[Bitboard, Bitboard, Any]
"""The boxes, the player, and the entry before or None."""

DIVING_PENALTY = 2
"""Pushes added for a box that is on no target."""
PULL_WORK, PUSH_WORK = 12, 25
ENTRY_BYTES, SEEN_BYTES = 72, 56
EVERYWHERE = -1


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
    # By the boxes' distance, less what it is at first.
    waiting: dict[int, deque[Entry]] = defaultdict(deque)
    waiting[0].extend((mover.origins, region, None) for region in mover.first_regions)
    seen: dict[Bitboard, Bitboard] = {}
    entries = held = work = 0
    while waiting:
        if work + deadlocks.work >= WORK_PER_YIELD:
            memory = entries * (ENTRY_BYTES + board.int_bytes) + moves.memory + deadlocks.memory
            memory += len(seen) * (SEEN_BYTES + board.int_bytes)
            progress.memory += memory - held
            held, work = memory, -deadlocks.work
            yield progress
        queue = waiting[distance := min(waiting)]
        boxes, player, before = entry = queue.pop() if dives else queue.popleft()
        if not queue:
            del waiting[distance]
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
                    waiting[others + far[(change ^ box).bit_length()]].append((moved, end, entry))
                    entries += 1
    return []


def _way_back(board: Board, entry: Entry | None) -> list[Position]:
    path = []
    while entry:
        boxes, player, entry = entry
        path.append((boxes, reachable(player, board.floor ^ boxes, board.stride)))
    return path
