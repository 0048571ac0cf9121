"""A corral is floor that boxes shut the player out of. Many can never be opened.

The proof is a small search with only the corral's fence. Taking boxes away never makes a level
harder, so if even these cannot be cleared, the whole position is dead.
"""

from __future__ import annotations

from heapq import heappop, heappush

from ..board import Bitboard, Board, BoxMoves, reachable, regions
from .freeze import Freeze

MOST_POSITIONS = 150
MOST_BOXES = 12
MOST_REMEMBERED = 200_000

FenceState = tuple[Bitboard, Bitboard, Bitboard]
"""The fence, the player's region, and the empty goals that the player has yet to get to."""


class Corrals:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._pushes = BoxMoves(board, board.live, pulling=False)
        self._is_frozen = Freeze(board).is_dead
        self._dead: dict[FenceState, bool] = {}
        self._most_positions = min(MOST_POSITIONS, 4 * board.batch)
        self.work = 0

    @property
    def memory(self) -> int:
        return len(self._dead) * (120 + 2 * self._board.int_bytes) + self._pushes.memory

    def dead_fence(self, boxes: Bitboard, region: Bitboard) -> Bitboard:
        """Boxes that prove the position dead, or 0."""
        board = self._board
        hidden = board.floor ^ boxes ^ region
        for corral in regions(hidden, board.stride):
            fence = board.around(corral) & boxes
            if self._holds(fence, region, corral):
                return fence
            # Boxes that lean on the fence, and the corrals behind it, may be what holds it.
            wider = corral | reachable(board.around(fence) & hidden, hidden, board.stride)
            thicker = board.around(wider | fence) & boxes | fence
            if thicker != fence and self._holds(thicker, region, wider):
                return thicker
        return 0

    def _holds(self, fence: Bitboard, region: Bitboard, corral: Bitboard) -> bool:
        """Whether the fence is a deadlock even with all other boxes gone."""
        board = self._board
        self.work += 10
        unfilled = corral & board.goals
        if not (fence & ~board.goals or unfilled) or fence.bit_count() > MOST_BOXES:
            return False
        root = fence, reachable(region, board.floor ^ fence, board.stride), unfilled
        if root not in self._dead:
            if len(self._dead) > MOST_REMEMBERED:
                self._dead.clear()
            self._search(root)
        return self._dead[root]

    def _search(self, root: FenceState) -> None:
        """After each push, the boxes that no longer fence anything in are taken away."""
        floor, goals, stride = self._board.floor, self._board.goals, self._board.stride
        dead, pushes, is_frozen, around = (
            self._dead,
            self._pushes,
            self._is_frozen,
            self._board.around,
        )
        parents: dict[FenceState, FenceState | None] = {root: None}
        queue = [(0, 0, root)]
        for tried in range(self._most_positions):
            state = boxes, region, unfilled = heappop(queue)[2]
            near = around(region) & boxes
            while near:
                box = near & -near
                near ^= box
                for stand, target, change, end in pushes[box]:
                    if not region & stand or boxes & target or is_frozen(moved := boxes ^ change):
                        continue
                    self.work += 12
                    free = floor ^ moved
                    inside = reachable(end if target & region else region | end, free, stride)
                    hidden = free ^ inside
                    fence = moved & around(hidden)
                    fence |= moved & around(fence)
                    if fence != moved and fence:
                        inside = reachable(inside, floor ^ fence, stride)
                    following = fence, inside, unfilled & hidden
                    if following in parents or (verdict := dead.get(following)):
                        continue
                    if verdict is False or not (fence & ~goals or following[2]):
                        way_out: FenceState | None = state
                        while way_out:
                            dead[way_out], way_out = False, parents[way_out]
                        return
                    parents[following] = state
                    heappush(queue, (fence.bit_count(), -tried, following))
            if not queue:
                dead.update(dict.fromkeys(parents, True))
                return
        dead[root] = False
