"""The two halves of an exact search: pushing from the start, and pulling from the goal.

Both keep positions as a dict from a set of boxes to the set of squares where the player stands, so
one entry, and one operation, serves many positions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from ..search import Progress, Steps
from .board import Bitboard, Board, bits, reachable, shift
from .freeze import Freeze

Positions = dict[Bitboard, Bitboard]

BoxMove = tuple[Bitboard, Bitboard, Bitboard, Bitboard]
"""Where the player must stand, a square that must hold no box, the box's old and new square, and
where the player ends."""

DICT_SLOT_BYTES = 56


class BoxMoves(dict[Bitboard, list[BoxMove]]):
    """For a box's square, the pushes or pulls that walls allow. Filled on demand."""

    def __init__(self, board: Board, allowed: Bitboard, pulling: bool) -> None:
        self._board, self._allowed, self._pulling = board, allowed, pulling

    def __missing__(self, box: Bitboard) -> list[BoxMove]:
        moves = self[box] = []
        for offset in self._board.offsets.values():
            target = shift(box, offset) & self._allowed
            if self._pulling:
                stand, clear = target, shift(target, offset) & self._board.floor
                end = clear
            else:
                stand, clear, end = shift(box, -offset) & self._board.floor, target, box
            if stand and clear:
                moves.append((stand, clear, box | target, end))
        return moves


class Side:
    """A breadth-first search that grows one layer at a time."""

    def __init__(self, board: Board, progress: Progress, pulling: bool) -> None:
        self.board, self.progress = board, progress
        self.is_dead: Callable[[Bitboard], bool]
        if pulling:
            allowed = board.pushed_from(board.boxes, board.floor)
            self.is_dead = lambda boxes: False
            self.frontier = {board.goals: board.floor ^ board.goals}
        else:
            allowed = board.live
            self.is_dead = Freeze(board).is_dead
            self.frontier = {board.boxes: board.player}
        self.box_moves = BoxMoves(board, allowed, pulling)
        self.unseen: Positions = {}
        """For each set of boxes, the free squares where the player has not stood. 0 if dead."""
        self.past: list[tuple[tuple[Bitboard, ...], tuple[Bitboard, ...]]] = []
        """The earlier layers, as keys and values: a third of the size of dicts."""

    def layer(self, depth: int) -> Positions:
        if depth == len(self.past):
            return self.frontier
        return dict(zip(*self.past[depth], strict=True))

    def nearest_first(self, boxes: Bitboard, ring: Bitboard) -> Iterator[tuple[Bitboard, Bitboard]]:
        """The boxes and the player after each push or pull, shortest walk first."""
        unseen = self.board.floor ^ boxes ^ ring
        while ring:
            near = self.board.around(ring)
            for box in bits(near & boxes):
                for stand, clear, change, end in self.box_moves[box]:
                    if ring & stand and not boxes & clear:
                        yield boxes ^ change, end
            ring = near & unseen
            unseen ^= ring

    def grow(self, expand: Callable[[list[tuple[int, int]], Positions], None]) -> Steps[None]:
        board, progress = self.board, self.progress
        following: Positions = {}
        entries = iter(self.frontier.items())
        while batch := list(islice(entries, board.batch)):
            known, queued = len(self.unseen), len(following)
            expand(batch, following)
            progress.nodes += len(batch)
            progress.memory += (len(self.unseen) - known) * (DICT_SLOT_BYTES + 2 * board.int_bytes)
            progress.memory += (len(following) - queued) * (DICT_SLOT_BYTES + board.int_bytes)
            yield progress
        self.past.append((tuple(self.frontier), tuple(self.frontier.values())))
        progress.memory -= len(self.frontier) * (DICT_SLOT_BYTES - 16)
        self.frontier = following
        progress.depth += 1

    def step(self, batch: list[tuple[int, int]], following: Positions) -> None:
        """Add all that lies one move on."""
        unseen, box_moves, is_dead = self.unseen, self.box_moves, self.is_dead
        floor, stride = self.board.floor, self.board.stride
        for boxes, players in batch:
            near = players << 1 | players >> 1 | players << stride | players >> stride
            left = unseen[boxes]
            if walked := near & left:
                unseen[boxes] = left ^ walked
                following[boxes] = following[boxes] | walked if boxes in following else walked
            near &= boxes
            while near:
                box = near & -near
                near ^= box
                for stand, clear, change, end in box_moves[box]:
                    if players & stand and not boxes & clear:
                        moved = boxes ^ change
                        if moved not in unseen:
                            if is_dead(moved):
                                unseen[moved] = 0
                            else:
                                unseen[moved] = floor ^ moved ^ end
                                following[moved] = end
                        elif (left := unseen[moved]) & end:
                            unseen[moved] = left ^ end
                            following[moved] = following.get(moved, 0) | end

    def push(self, batch: list[tuple[int, int]], following: Positions) -> None:
        """Add all that lies one push on. Regions are flooded only now, once for each entry."""
        unseen, box_moves, is_dead = self.unseen, self.box_moves, self.is_dead
        floor, stride = self.board.floor, self.board.stride
        for boxes, players in batch:
            left = unseen[boxes]
            players = reachable(players & left, left, stride)
            unseen[boxes] = left ^ players
            near = (players << 1 | players >> 1 | players << stride | players >> stride) & boxes
            while near:
                box = near & -near
                near ^= box
                for stand, clear, change, end in box_moves[box]:
                    if players & stand and not boxes & clear:
                        moved = boxes ^ change
                        if moved not in unseen:
                            if is_dead(moved):
                                unseen[moved] = 0
                            else:
                                unseen[moved] = floor ^ moved
                                following[moved] = end
                        elif unseen[moved] & end:
                            following[moved] = following.get(moved, 0) | end
