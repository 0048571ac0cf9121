"""Fewest moves: breadth-first search from both ends."""

from __future__ import annotations

from collections.abc import Container
from itertools import islice

from ...search import NO_SOLUTION, Answer, Search, Steps
from ...ties import all_shortest, first_shortest
from ..board import Bitboard, BitPosition, Board, shift
from .sides import PositionSet, Side, shared
from .two_way import TwoWay


def fewest_moves(
    board: Board, count_ties: bool = False, within: Container[Bitboard] | None = None
) -> Search:
    """Finds the first shortest solution in the order u, d, r, l."""
    search = TwoWay(board, within)
    progress, forward, backward = search.progress, search.forward, search.backward
    for side in forward, backward:
        side.unseen = {boxes: board.floor ^ boxes ^ at for boxes, at in side.frontier.items()}

    # The frontiers first touch when their depths add up to the optimum, and every shortest
    # solution then passes through a position that they share.
    while not (meeting := shared(forward.frontier, backward.frontier)):
        side = search.smaller_side()
        if not side.frontier:
            progress.answer = NO_SOLUTION
            yield progress
            return
        yield from side.grow(side.step)

    onward_layers = yield from _trace(search, meeting, backward)
    layers = yield from _trace(search, meeting, forward)
    layers = list(map(forward.unfold, [*reversed(layers), meeting, *onward_layers, {}]))

    def onward(state: BitPosition, depth: int) -> list[tuple[str, BitPosition]]:
        boxes, player = state
        moves = []
        for letter, offset in board.offsets.items():
            ahead = shift(player, offset)
            moved = boxes ^ ahead ^ shift(ahead, offset) if ahead & boxes else boxes
            # A blocked move gives a position that no layer holds.
            if layers[depth + 1].get(moved, 0) & ahead:
                moves.append((letter.upper() if ahead & boxes else letter, (moved, ahead)))
        return moves

    start = board.boxes, board.player
    (solution,) = yield from first_shortest(progress, start, onward, 1)
    progress.answer = Answer(solution, "moves")
    yield progress
    if count_ties:
        yield from all_shortest(progress, start, onward, "moves")


def _trace(search: TwoWay, meeting: PositionSet, side: Side) -> Steps[list[PositionSet]]:
    """This side's positions on shortest solutions, by layer, from the meeting to its root."""
    # It may only enter positions that the side has held.
    tracer = search.new_side(pulling=side is search.forward, is_dead=lambda boxes: True)
    layers = [meeting]
    for depth in reversed(range(len(side.past))):
        tracer.unseen = dict.fromkeys(layers[-1], 0) | side.layer(depth)
        entries = iter(layers[-1].items())
        layers.append({})
        while batch := list(islice(entries, tracer.batch)):
            yield from tracer.step(batch, layers[-1])
            yield side.progress
    return layers[1:]
