"""Fewest moves or pushes by A* from both ends, which takes the least wasteful positions first.

The breadth-first searches go half of a solution's length from each end. This one goes only half of
the gap between the lower bound and that length. `bounds/waste.py` says what each move wastes.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import count

from ...search import NO_SOLUTION, Progress, Search, Steps
from ..board import Bitboard, Board, reachable, shift
from ..bounds.push_graph import PushGraph
from ..bounds.walking import find_heights
from ..bounds.waste import DOWNHILL_WASTE, Waste, find_waste
from .fewest_moves import fewest_moves
from .fewest_pushes import fewest_pushes
from .sides import DICT_SLOT_BYTES, PositionSet, Side, deadlock_test, shared

CHANGE_OVER = 2
"""A side pauses within a layer once its size is this many times the other's."""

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
    side, other = forward, backward
    for total in count(-1):
        progress.depth = max(progress.depth, waste.length(total))
        if forward.meets(backward, total) or backward.meets(forward, total):
            break
        # The smaller side works. One layer can be huge, so they may change over in its middle.
        while not (yield from side.advance()):
            if side.size() > CHANGE_OVER * other.size():
                side, other = other, side
        if not side.size() and total > side.last_used_layer + max(waste.ends):
            return None
        if side.size() > other.size():
            side, other = other, side

    from_start, from_end = forward.layers.copy(), backward.layers.copy()
    later = yield from forward.follow(from_end, total)
    earlier = yield from backward.follow(from_start, total)
    return {board.boxes, *earlier, *later, board.goals}


class _Frontier(Side):
    """Dijkstra's search from one end. Layer n holds the positions whose least waste is n."""

    def __init__(self, board: Board, progress: Progress, pulling: bool, waste: Waste) -> None:
        super().__init__(board, progress, pulling, deadlock_test(board, pulling))
        self.layers: list[PositionSet] = []
        self.last_used_layer = 0
        self._growing: PositionSet = {}
        """The next layer, as far as it has been expanded."""
        self._wave: PositionSet = {}
        """Positions that are about to join it."""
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
        return len(self._wave) + sum(map(len, self.waiting.values()))

    def meets(self, other: _Frontier, total: int) -> bool:
        """Whether a position beyond this side's layers is in the other's, at this waste in all."""
        unfinished = [(len(self.layers), self._wave), (len(self.layers), self._growing)]
        return any(
            shared(positions, other.layers[total - waste])
            for waste, positions in [*unfinished, *self.waiting.items()]
            if 0 <= total - waste < len(other.layers)
        )

    def advance(self, only: PositionSet | None = None) -> Steps[bool]:
        """Expand one batch, of the positions in `only` if given. True if a layer was finished."""
        waste = len(self.layers)
        # A move that wastes nothing leads into the same layer, so a layer comes in waves.
        wave = self._wave = self._wave or self.waiting.pop(waste, {})
        if not wave:
            if self._growing:
                self.last_used_layer = waste
            self._in_layers += len(self._growing)
            self.layers.append(self._growing)
            self._growing = {}
            return True
        batch = [wave.popitem() for _ in range(min(self.batch, len(wave)))]
        if only is not None:
            batch = [(boxes, players & only[boxes]) for boxes, players in batch if boxes in only]
        self._expand(batch, waste, self._growing)
        self.progress.nodes += len(batch)
        self._count_memory()
        yield self.progress
        return False

    def follow(self, theirs: list[PositionSet], total: int) -> Steps[set[Bitboard]]:
        """Go on through the other side's layers. Returns the boxes of the positions in both."""
        found: set[Bitboard] = set()
        while (waste := len(self.layers)) <= total:
            if (yield from self.advance(only=theirs[total - waste])):
                found.update(shared(self.layers[waste], theirs[total - waste]))
        return found

    def _count_memory(self) -> None:
        entries = len(self.unseen) + self._in_layers + self.size() + len(self._growing)
        memory = entries * (DICT_SLOT_BYTES + 3 * self.board.int_bytes // 2)
        if self._corrals:
            memory += self._corrals.memory
        self.progress.memory += memory - self._counted
        self._counted = memory

    def _without_dead_region(self, boxes: Bitboard, players: Bitboard) -> Bitboard:
        """The free squares, less the first player's region if a corral makes that one dead."""
        free = self.board.floor ^ boxes
        region = reachable(players & -players, free, self.board.stride)
        return free ^ region if region != free and self._has_dead_corral(boxes, region) else free

    def _expand(self, batch: list[tuple[int, int]], waste: int, layer: PositionSet) -> None:
        unseen, waiting, moves, is_dead = self.unseen, self.waiting, self._moves, self._is_dead
        floor, stride, counts_walks = self.board.floor, self.board.stride, bool(self._free_steps)
        east, west, south, north = self._free_steps or (0, 0, 0, 0)
        for boxes, players in batch:
            if (left := unseen.get(boxes)) is None:
                left = 0 if is_dead(boxes) else floor ^ boxes
                if left and counts_walks and self._corrals:
                    left = self._without_dead_region(boxes, players)
                unseen[boxes] = left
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
