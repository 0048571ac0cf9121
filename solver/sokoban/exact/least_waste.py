"""Fewest moves or pushes by A* from both ends, which takes the least wasteful positions first.

The breadth-first searches go half of a solution's length from each end. This one goes only half of
the gap between the lower bound and that length. `bounds/waste.py` says what each move wastes.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import count, islice

from ...search import NO_SOLUTION, Progress, Search, Steps
from ..board import Bitboard, Board, shift
from ..bounds.push_graph import PushGraph
from ..bounds.walking import find_heights
from ..bounds.waste import DOWNHILL_WASTE, Waste, find_waste
from .fewest_moves import fewest_moves
from .fewest_pushes import fewest_pushes
from .sides import DICT_SLOT_BYTES, PositionSet, Side, deadlock_test, shared

WastefulMove = tuple[Bitboard, Bitboard, Bitboard, Bitboard, int]
"""A `BoxMove`, and its waste."""


def least_waste(board: Board, unit: str, count_ties: bool = False) -> Search:
    """Gives the answer of `fewest_moves` or `fewest_pushes`. The level must not be solved yet."""
    progress = Progress()
    within = yield from _boxes_of_best_solutions(board, progress, unit)
    if within is None:
        progress.answer = NO_SOLUTION
        yield progress
        return
    # Among these few positions, the breadth-first search picks the first solution and counts ties.
    nodes, held = progress.nodes, len(within) * (DICT_SLOT_BYTES + board.int_bytes)
    search = (
        fewest_moves(board, count_ties, within) if unit == "moves" else fewest_pushes(board, within)
    )
    for inner in search:
        progress.nodes, progress.memory = nodes + inner.nodes, held + inner.memory
        progress.answer = inner.answer
        yield progress


def _boxes_of_best_solutions(
    board: Board, progress: Progress, unit: str
) -> Steps[set[Bitboard] | None]:
    """The sets of boxes that the best solutions go through. None if there is no solution."""
    graph, heights = PushGraph(board, progress), None
    yield from graph.build()
    if unit == "moves" and not (heights := (yield from find_heights(graph, progress))):
        return None
    waste = yield from find_waste(graph, heights)
    if not waste.ends:
        return None
    forward, backward = (_Frontier(board, progress, pulling, waste) for pulling in (False, True))

    # Each round shows that no solution wastes just `total`, which is one more than the two sides'
    # last layers together. Such a solution would step from one side's layers into the other's.
    for total in count(-1):
        progress.depth = max(progress.depth, waste.length(total))
        if forward.meets(backward, total) or backward.meets(forward, total):
            break
        side = min(forward, backward, key=_Frontier.size)
        if not side.waiting and total > side.last_full_layer + max(waste.ends):
            return None
        yield from side.add_layer()

    within = {board.boxes, board.goals}
    for side, other in (forward, backward), (backward, forward):
        yield from side.follow(other, total, within)
    return within


class _Frontier(Side):
    """Dijkstra's search from one end. Layer n holds the positions whose least waste is n."""

    def __init__(self, board: Board, progress: Progress, pulling: bool, waste: Waste) -> None:
        super().__init__(board, progress, pulling, deadlock_test(board, pulling))
        self.layers: list[PositionSet] = []
        self.last_full_layer = 0
        self.waiting: dict[int, PositionSet] = defaultdict(dict)
        """By waste, the positions that lie one move beyond the layers."""
        if pulling:
            self.waiting.update({at: {board.goals: squares} for at, squares in waste.ends.items()})
        else:
            self.waiting[0] = {board.boxes: board.player}
        self._moves: dict[Bitboard, list[WastefulMove]] = defaultdict(list)
        for (box, target), cost in waste.pushes.items():
            stand = shift(box, box.bit_length() - target.bit_length())
            if pulling:
                self._moves[target].append((box, stand | box, box | target, stand, cost))
            else:
                self._moves[box].append((stand, target, box | target, box, cost))
        self._free_steps: list[Bitboard] = []
        """For east, west, south and north, the squares from which that step wastes nothing."""
        if heights := waste.heights:
            rise = -1 if pulling else 1
            for offset in 1, -1, board.stride, -board.stride:
                self._free_steps.append(
                    sum(
                        square
                        for square, height in heights.items()
                        if heights.get(shift(square, offset)) == height + rise
                    )
                )
        self._in_layers = self._counted = 0

    def size(self) -> int:
        return sum(map(len, self.waiting.values()))

    def meets(self, other: _Frontier, total: int) -> bool:
        """Whether a waiting position is in the other side's layers, at this waste in all."""
        return any(
            shared(positions, other.layers[total - waste])
            for waste, positions in self.waiting.items()
            if 0 <= total - waste < len(other.layers)
        )

    def add_layer(self) -> Steps[None]:
        layer: PositionSet = {}
        yield from self._fill(len(self.layers), layer)
        if layer:
            self.last_full_layer = len(self.layers)
        self._in_layers += len(layer)
        self.layers.append(layer)

    def follow(self, other: _Frontier, total: int, within: set[Bitboard]) -> Steps[None]:
        """Go on through the other side's layers, only by positions on a best solution."""
        for waste in range(len(self.layers), total + 1):
            layer: PositionSet = {}
            yield from self._fill(waste, layer, other.layers[total - waste])
            within.update(layer)

    def _fill(self, waste: int, layer: PositionSet, only: PositionSet | None = None) -> Steps[None]:
        """A move that wastes nothing adds to the same layer, so this goes on until none is left."""
        while positions := self.waiting.pop(waste, None):
            entries = iter((positions if only is None else shared(positions, only)).items())
            while batch := list(islice(entries, self.batch)):
                self._expand(batch, waste, layer)
                self.progress.nodes += len(batch)
                self._count_memory(len(positions) + len(layer))
                yield self.progress

    def _count_memory(self, unfiled: int) -> None:
        entries = len(self.unseen) + self._in_layers + self.size() + unfiled
        memory = entries * (DICT_SLOT_BYTES + 3 * self.board.int_bytes // 2)
        if self._corrals:
            memory += self._corrals.memory
        self.progress.memory += memory - self._counted
        self._counted = memory

    def _expand(self, batch: list[tuple[int, int]], waste: int, layer: PositionSet) -> None:
        unseen, waiting, moves, is_dead = self.unseen, self.waiting, self._moves, self._is_dead
        floor, stride, counts_walks = self.board.floor, self.board.stride, bool(self._free_steps)
        east, west, south, north = self._free_steps or (0, 0, 0, 0)
        for boxes, players in batch:
            if (left := unseen.get(boxes)) is None:
                left = unseen[boxes] = 0 if is_dead(boxes) else floor ^ boxes
            if not (players := players & left):
                continue
            if counts_walks:
                new = players
                while new:
                    left ^= new
                    players |= new
                    new = left & (
                        (new & east) << 1
                        | (new & west) >> 1
                        | (new & south) << stride
                        | (new & north) >> stride
                    )
                unseen[boxes] = left
                near = players << 1 | players >> 1 | players << stride | players >> stride
                if downhill := near & left:
                    later = waiting[waste + DOWNHILL_WASTE]
                    later[boxes] = later[boxes] | downhill if boxes in later else downhill
                near &= boxes
            else:
                players, near = self._enter(boxes, players)
            layer[boxes] = layer[boxes] | players if boxes in layer else players
            while near:
                box = near & -near
                near ^= box
                for stand, clear, change, end, cost in moves[box]:
                    if (
                        players & stand
                        and not boxes & clear
                        and unseen.get(moved := boxes ^ change, end) & end
                    ):
                        later = waiting[waste + cost]
                        later[moved] = later[moved] | end if moved in later else end
