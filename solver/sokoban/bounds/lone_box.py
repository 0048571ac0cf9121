"""How many pushes a box needs when it is alone, given which side of it the player is on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import permutations
from operator import or_

from ..board import Bitboard, Board, bits, shift
from .assignment import NEVER, Costs

BitNumber = int
"""The number of a square's bit."""

BySide = list[Bitboard]
"""Four bitboards of box squares, one for each side of the box that the player can get to."""

SIDES = range(4)


def places(squares: Bitboard) -> list[BitNumber]:
    return [square.bit_length() - 1 for square in bits(squares)]


def costs_by_square(squares: Bitboard, by_goal: Iterable[list[int]]) -> dict[int, Costs]:
    """Turns each goal's `distances` into each square's costs, by its `bit_length`."""
    rows = list(zip(*by_goal, strict=True))
    return {place + 1: rows[place + 1] for place in places(squares)}


class LoneBox:
    def __init__(self, board: Board) -> None:
        self._floor = board.floor
        self._offsets = offsets = list(board.offsets.values())
        self._has_side = [board.floor & shift(board.floor, -offset) for offset in offsets]
        self.first_sides: BySide = [0] * len(offsets)
        """The sides that the player can get to from the start."""
        self._linked = dict.fromkeys(permutations(range(len(offsets)), 2), 0)
        """For two sides, the squares where the player can walk round a box between them."""
        blocks, order = _blocks(board)
        squares_by_pattern: dict[tuple[tuple[int, bool], ...], Bitboard] = {}
        for place, block in blocks.items():
            # A step belongs to the block of the end that was found later.
            steps = [
                blocks[max(place, place + offset, key=order.__getitem__)]
                if place + offset in blocks
                else -1 - side
                for side, offset in enumerate(offsets)
            ]
            pattern = tuple((steps.index(step), step == block) for step in steps)
            squares_by_pattern[pattern] = squares_by_pattern.get(pattern, 0) | 1 << place
        for pattern, squares in squares_by_pattern.items():
            for side, (_, is_first) in enumerate(pattern):
                self.first_sides[side] |= squares if is_first else 0
            for one, other in self._linked:
                self._linked[one, other] |= squares if pattern[one] == pattern[other] else 0

    def distances(self, goal: Bitboard, sides: Sequence[int], pulling: bool = False) -> list[int]:
        """The distance to `goal` from each square, with the player on the best of `sides`.

        The list is indexed by a square's `bit_length`.
        """
        table, seen = [NEVER] * (self._floor.bit_length() + 1), 0
        for distance, ring in enumerate(self.rings(goal, pulling)):
            new = reduce(or_, map(ring.__getitem__, sides)) & ~seen
            seen |= new
            for square in bits(new):
                table[square.bit_length()] = distance
        return table

    def rings(self, goals: Bitboard, pulling: bool = False) -> Iterator[BySide]:
        """Breadth-first layers from the goals: the box squares at distance 0, 1, 2 and so on."""
        ring = [goals & squares for squares in self._has_side]
        unseen = self._has_side
        while any(ring):
            yield ring
            unseen = [squares & ~new for squares, new in zip(unseen, ring, strict=True)]
            earlier = [
                shift(squares, -offset if pulling else offset) & left
                for squares, offset, left in zip(ring, self._offsets, unseen, strict=True)
            ]
            ring = earlier.copy()
            for (one, other), squares in self._linked.items():
                ring[one] |= earlier[other] & squares


def _blocks(board: Board) -> tuple[dict[BitNumber, BitNumber], dict[BitNumber, int]]:
    """The floor's biconnected blocks, by a depth-first search from the player.

    Gives the block of the step into each square, and the order in which they were found. A box
    leaves two of its neighbours connected exactly if the steps to them lie in one block.
    """
    floor, offsets = set(places(board.floor)), board.offsets.values()
    root = board.player.bit_length() - 1
    order, lowest, parents = {root: 0}, {root: 0}, {}
    stack = [(root, iter(offsets))]
    while stack:
        place, untried = stack[-1]
        for offset in untried:
            if (near := place + offset) in order:
                lowest[place] = min(lowest[place], order[near])
            elif near in floor:
                order[near] = lowest[near] = len(order)
                parents[near] = place
                stack.append((near, iter(offsets)))
                break
        else:
            stack.pop()
            if stack:
                lowest[parents[place]] = min(lowest[parents[place]], lowest[place])
    blocks = {root: root}
    for place, parent in parents.items():
        blocks[place] = place if lowest[place] >= order[parent] else blocks[parent]
    return blocks, order
