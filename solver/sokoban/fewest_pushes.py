"""Fewest pushes: breadth-first search from both ends, where walking is free."""

from __future__ import annotations

from ..search import NO_SOLUTION, Answer, Progress, Search, Steps
from .board import Bitboard, Board, reachable
from .sides import Side


def fewest_pushes(board: Board) -> Search:
    progress = Progress()
    forward, backward = Side(board, progress, pulling=False), Side(board, progress, pulling=True)
    for side in forward, backward:
        side.unseen = {boxes: board.floor ^ boxes for boxes in side.frontier}

    while not (meeting := _meeting(forward, backward)):
        side = min(forward, backward, key=lambda side: len(side.frontier))
        if not side.frontier:
            progress.answer = NO_SOLUTION
            yield progress
            return
        yield from side.grow(side.push)

    earlier = yield from _trace(forward, backward, *meeting)
    later = yield from _trace(backward, forward, *meeting)
    solution = board.spell([*reversed(earlier), meeting[0], *later])
    progress.answer = Answer(solution, "pushes")
    yield progress


def _meeting(forward: Side, backward: Side) -> tuple[Bitboard, Bitboard] | None:
    board = forward.board
    for boxes in sorted(forward.frontier.keys() & backward.frontier.keys()):
        region = reachable(forward.frontier[boxes], board.floor ^ boxes, board.stride)
        if shared := region & backward.frontier[boxes]:
            return boxes, shared & -shared
    return None


def _trace(side: Side, other: Side, boxes: Bitboard, player: Bitboard) -> Steps[list[Bitboard]]:
    """The boxes after each push, from the meeting back to the side's root."""
    board = side.board
    trail = []
    for depth in reversed(range(len(side.past))):
        layer = side.layer(depth)
        boxes, player = next(
            (moved, end)
            for moved, end in other.nearest_first(boxes, player)
            if moved in layer and reachable(end, board.floor ^ moved, board.stride) & layer[moved]
        )
        trail.append(boxes)
        yield side.progress
    return trail
