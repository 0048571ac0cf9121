"""The two halves of an exact search: pushing from the start, and pulling from the goal.

Both keep positions as a dict from a set of boxes to the set of squares where the player stands, so
one entry, and one operation, serves many positions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from ...search import Progress, Steps
from ..board import Bitboard, Board, BoxMoves, bits, reachable
from ..deadlocks.corrals import Corrals
from ..deadlocks.freeze import Freeze, cannot_be_pulled_home
from ..pi_corrals import pi_corral_fence

PositionSet = dict[Bitboard, Bitboard]
"""For each set of boxes, the squares where the player stands."""
IsDead = Callable[[Bitboard], bool]
"""Whether a search should stay out of a set of boxes that it has not met before."""
Expand = Callable[[list[tuple[int, int]], PositionSet], Iterable[Progress]]
"""Adds what follows a batch of positions. It yields on the way only on a vast board."""

DICT_SLOT_BYTES = 56
BOXES_PER_YIELD = 50
"""On a vast board, one position can have thousands of boxes to move."""

# Proving corrals dead pays on crowded boards only. It may use this much work for each position,
# and this much more for each that it has found dead.
CORRAL_ALLOWANCE, CORRAL_REWARD = 1, 150


def deadlock_test(board: Board, pulling: bool) -> IsDead:
    return partial(cannot_be_pulled_home, board) if pulling else Freeze(board).is_dead


def shared(one: PositionSet, other: PositionSet) -> PositionSet:
    """The positions that are in both sets."""
    both = ((boxes, one[boxes] & other[boxes]) for boxes in one.keys() & other.keys())
    return {boxes: players for boxes, players in both if players}


def never_dead(boxes: Bitboard) -> bool:
    return False


def _is_time_to_yield(boxes_left: Bitboard) -> bool:
    return boxes_left.bit_count() % BOXES_PER_YIELD == 0


class Side:
    """A breadth-first search that grows one layer at a time."""

    def __init__(self, board: Board, progress: Progress, pulling: bool, is_dead: IsDead) -> None:
        self.board, self.progress, self.batch = board, progress, board.batch
        self._is_dead = is_dead
        self._corrals = None if pulling else Corrals(board)
        self._allowance = self._cached = self._next_cache_count = 0
        if pulling:
            allowed = board.pushed_from(board.boxes, board.floor)
            self.frontier = {board.goals: board.floor ^ board.goals}
        else:
            allowed = board.live
            self.frontier = {board.boxes: board.player}
        self.box_moves = BoxMoves(board, allowed, pulling)
        self.unseen: PositionSet = {}
        """For each set of boxes, the free squares where the player has not stood. 0 if dead."""
        self.past: list[tuple[tuple[Bitboard, ...], tuple[Bitboard, ...]]] = []
        """The earlier layers, as keys and values: a third of the size of dicts."""

    def ignore_corrals(self) -> None:
        self._corrals = None

    def layer(self, depth: int) -> PositionSet:
        if depth == len(self.past):
            return self.frontier
        return dict(zip(*self.past[depth], strict=True))

    def players(self, layer: PositionSet, boxes: Bitboard) -> Bitboard:
        return layer.get(boxes, 0)

    def unfold(self, positions: PositionSet) -> PositionSet:
        """All the positions that these entries stand for."""
        return positions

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

    def grow(self, expand: Expand) -> Steps[None]:
        board, progress = self.board, self.progress
        following: PositionSet = {}
        entries = iter(self.frontier.items())
        while batch := list(islice(entries, self.batch)):
            if board.is_vast:
                yield from self._ask_for_room(len(batch))
            known, queued = len(self.unseen), len(following)
            yield from expand(batch, following)
            progress.nodes += len(batch)
            if progress.nodes >= self._next_cache_count:
                self._count_caches()
            progress.memory += (len(self.unseen) - known) * (DICT_SLOT_BYTES + 2 * board.int_bytes)
            progress.memory += (len(following) - queued) * (DICT_SLOT_BYTES + board.int_bytes)
            yield progress
        self.past.append((tuple(self.frontier), tuple(self.frontier.values())))
        progress.memory -= len(self.frontier) * (DICT_SLOT_BYTES - 16)
        self.frontier = following
        progress.depth += 1

    def _count_caches(self) -> None:
        """Add the caches to the memory count. Doing so for every tiny layer would be slow."""
        cached = self.box_moves.memory + (self._corrals.memory if self._corrals else 0)
        self.progress.memory += cached - self._cached
        self._cached, self._next_cache_count = cached, self.progress.nodes + self.batch

    def _ask_for_room(self, positions: int) -> Steps[None]:
        """Report the worst case first: on a vast board, one batch can fill the memory."""
        board = self.board
        most = positions * 4 * board.boxes.bit_count() * (2 * DICT_SLOT_BYTES + 3 * board.int_bytes)
        self.progress.memory += most
        yield self.progress
        self.progress.memory -= most

    def step(self, batch: list[tuple[int, int]], following: PositionSet) -> Iterable[Progress]:
        """Add all that lies one move on."""
        unseen, box_moves, is_dead = self.unseen, self.box_moves, self._is_dead
        floor, stride, is_vast = self.board.floor, self.board.stride, self.board.is_vast
        for boxes, players in batch:
            near = players << 1 | players >> 1 | players << stride | players >> stride
            left = unseen[boxes]
            if walked := near & left:
                unseen[boxes] = left ^ walked
                following[boxes] = following[boxes] | walked if boxes in following else walked
            near &= boxes
            while near:
                if is_vast and _is_time_to_yield(near):
                    yield self.progress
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

    def push(self, batch: list[tuple[int, int]], following: PositionSet) -> Iterable[Progress]:
        """Add all that lies one push on. Regions are flooded only now, once for each entry."""
        unseen, box_moves, is_dead = self.unseen, self.box_moves, self._is_dead
        floor, is_vast = self.board.floor, self.board.is_vast
        for boxes, players in batch:
            players, near = self._enter(boxes, players)
            while near:
                if is_vast and _is_time_to_yield(near):
                    yield self.progress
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

    def _enter(self, boxes: Bitboard, players: Bitboard) -> tuple[Bitboard, Bitboard]:
        """Mark the players' regions as seen. Gives them, and the boxes that are worth moving."""
        board, left = self.board, self.unseen[boxes]
        stride, movable = board.stride, boxes
        players &= left
        region = reachable(players & -players, left, stride)
        if players & ~region:
            region = reachable(players | region, left, stride)
        elif self._corrals and region and region | boxes != board.floor:
            is_dead = self._has_dead_corral(boxes, region)
            movable = 0 if is_dead else pi_corral_fence(board, boxes, region)
        self.unseen[boxes] = left ^ region
        return region, (region << 1 | region >> 1 | region << stride | region >> stride) & movable

    def _has_dead_corral(self, boxes: Bitboard, region: Bitboard) -> bool:
        """False also while the look for one has used up its allowance."""
        assert self._corrals
        self._allowance += CORRAL_ALLOWANCE
        if self._corrals.work < self._allowance and self._corrals.dead_fence(boxes, region):
            self._allowance += CORRAL_REWARD
            return True
        return False
