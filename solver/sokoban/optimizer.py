"""Shortens a solution by searching again, exactly, among the positions near it.

Near means that one or two boxes stand a few squares from where the solution has them. The solution
itself is among those positions, so the search never finds a longer one.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Container, Sequence

from ..rules import length
from ..search import Answer, Progress, Search, Steps
from .board import Bitboard, Board, bits
from .exact.fewest_moves import fewest_moves
from .exact.fewest_pushes import fewest_pushes
from .tidying import tidy

# How many other squares a first box and a second box may stand on, from cheap to dear.
VICINITIES = (0, 0), (2, 0), (6, 0), (20, 0), (100, 0), (4, 2), (10, 4), (30, 8)
CHEAP = 5
MOST_SETS = 150_000
"""A larger vicinity is searched a stretch of the solution at a time."""

SET_SLOT_BYTES = 60
LAYER_WORK, SETS_PER_POSITION = 3, 12
"""For counting work: a layer costs as much as 3 positions, and a position as 12 box sets."""

_SEARCHES: dict[str, Callable[[Board, Container[Bitboard]], Search]] = {
    "moves": lambda board, within: fewest_moves(board, within=within),
    "pushes": fewest_pushes,
}


def shorten(board: Board, solution: str, goal: str, lane: int = 0) -> Search:
    """Yield each shorter solution. A vicinity is searched again for as long as it gains.

    Helper lanes skip the first `CHEAP` vicinities, and each starts at a different one of the rest.
    """
    progress, near = Progress(), _Near(board)
    skipped = CHEAP + (lane - 1) % (len(VICINITIES) - CHEAP) if lane else 0
    for first, second in VICINITIES[skipped:]:
        gained = not (second and board.is_vast)  # There the pairs of boxes are too many.
        while gained:
            before, start = length(solution, goal)[0], 0
            while start < len(trail := board.trail(solution)):
                within, start = yield from _vicinity(progress, trail, start, near, first, second)
                found = yield from _best_within(board, progress, within, goal)
                del within  # Or it would be held while the next is made.
                if found and length(found, goal) < length(solution, goal):
                    progress.answer = Answer(found)
                    yield progress
                    solution = yield from tidy(board, progress, found, goal)
                    if length(solution, goal) < length(found, goal):
                        progress.answer = Answer(solution)
                        yield progress
            gained = length(solution, goal)[0] < before


def _best_within(
    board: Board, progress: Progress, within: set[Bitboard], goal: str
) -> Steps[str | None]:
    """The best solution that uses only these box sets.

    The exact search yields after every layer. Layers here are tiny, so several make one turn.
    """
    held, nodes = len(within) * (SET_SLOT_BYTES + board.int_bytes), progress.nodes
    work = 0
    for inner in _SEARCHES[goal](board, within):
        work += LAYER_WORK + nodes + inner.nodes - progress.nodes
        progress.nodes, progress.memory = nodes + inner.nodes, held + inner.memory
        if inner.answer:
            return inner.answer.solution
        if work >= board.batch:
            work = 0
            yield progress
    return None


class _Near(dict[int, Sequence[int]]):
    """For a square, the squares that a box there can be pushed or pulled to, nearest first.

    Squares are stored as bit numbers, which take far less memory than bitboards.
    """

    def __init__(self, board: Board) -> None:
        self.board = board

    def changes(self, box: Bitboard, boxes: Bitboard, most: int) -> list[Bitboard]:
        """Masks that move this box to each of its `most` nearest squares, if that is free."""
        places = self[box.bit_length() - 1][:most] if most else ()
        return [box | square for place in places if not (square := 1 << place) & boxes]

    def __missing__(self, place: int) -> Sequence[int]:
        board, most = self.board, max(first for first, _ in VICINITIES)
        places = self[place] = array("H")
        ring = seen = 1 << place
        while ring and len(places) < most:
            ring = board.pushed_once(ring, board.floor) | board.pulled_once(ring, board.floor)
            ring &= board.live & ~seen
            seen |= ring
            places.extend(square.bit_length() - 1 for square in bits(ring))
        return places


def _vicinity(
    progress: Progress, trail: list[Bitboard], start: int, near: _Near, first: int, second: int
) -> Steps[tuple[set[Bitboard], int]]:
    """The box sets near the trail from push `start` on, and the push where room ran out."""
    within = set(trail)
    work = 0
    most = len(within) + MOST_SETS * 80 // (near.board.int_bytes + 16)
    for at in range(start, len(trail)):
        boxes = trail[at]
        seconds = [near.changes(box, boxes, first)[:second] for box in bits(boxes) if second]
        for box in bits(boxes):
            ones = near.changes(box, boxes, first)
            within.update(map(boxes.__xor__, ones))
            for others in seconds:
                within.update(boxes ^ a ^ b for a in ones for b in others if not a & b)
            work += SETS_PER_POSITION // 2 + len(ones) * (1 + len(seconds) * second // 2)
            if work >= SETS_PER_POSITION * near.board.batch:
                work = 0
                progress.memory = len(within) * (SET_SLOT_BYTES + near.board.int_bytes)
                yield progress
            if len(within) > 2 * most:
                break
        if len(within) > most:
            return within, at + 1
    return within, len(trail)
