"""Bipartite deadlocks: every goal needs a box of its own that can still get there."""

from __future__ import annotations

from collections import Counter

from ..board import Bitboard, Board, bits, reachable

Demands = list[tuple[Bitboard, int]]
"""Sets of squares, each with the number of goals that can be filled from exactly that set."""

MOST_REMEMBERED = 4000


class Matching:
    def __init__(self, board: Board, pulling: bool = False) -> None:
        self._board = board
        self._targets = board.boxes if pulling else board.goals
        self._sources = board.pushed_from if pulling else board.pulled_from
        self._demands: dict[Bitboard, Demands] = {}
        self.work = self.memory = 0

    def is_dead(self, boxes: Bitboard, player: Bitboard, frozen: Bitboard = 0) -> bool:
        """Frozen boxes count as walls, for the other boxes and for the player."""
        board = self._board
        floor = reachable(player, board.floor ^ frozen, board.stride) if frozen else board.floor
        if (boxes ^ self._targets) & ~floor:
            return True
        if board.is_vast:  # One test would hold up the search for seconds.
            return False
        if floor not in self._demands:
            if len(self._demands) > MOST_REMEMBERED:
                self._demands.clear()
                self.memory = 0
            sources = Counter(self._sources(goal, floor) for goal in bits(self._targets & floor))
            self._demands[floor] = sorted(sources.items(), key=lambda item: item[0].bit_count())
            self.memory += 200 + (1 + len(sources)) * (64 + board.int_bytes)
            self.work += 20 * sources.total()
        return not can_match(self._demands[floor], boxes & floor)


def can_match(demands: Demands, boxes: Bitboard) -> bool:
    """Whether every demand can get its boxes: bipartite matching by augmenting paths."""
    held = [0] * len(demands)
    spare = boxes
    for needy, (squares, count) in enumerate(demands):
        for _ in range(count):
            if box := squares & spare & -(squares & spare):
                held[needy] |= box
            elif not (box := _make_room(demands, held, needy, spare)):
                return False
            spare ^= box
    return True


def _make_room(demands: Demands, held: list[Bitboard], needy: int, spare: Bitboard) -> Bitboard:
    """Find an augmenting path and apply it. Returns the spare box that it used, or 0."""
    passes_to: dict[int, tuple[int, Bitboard]] = {needy: (needy, 0)}
    queue = [needy]
    for at in queue:
        squares = demands[at][0]
        if taken := squares & spare & -(squares & spare):
            held[at] |= taken
            while at != needy:
                receiver, box = passes_to[at]
                held[at] ^= box
                held[receiver] |= box
                at = receiver
            return taken
        for other, boxes in enumerate(held):
            if (useful := boxes & squares) and other not in passes_to:
                passes_to[other] = at, useful & -useful
                queue.append(other)
    return 0
