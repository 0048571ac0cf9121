"""What to show a player or a designer: dead squares, and the boxes that make a position dead."""

from __future__ import annotations

from ..level import Level, Square
from .board import Board, reachable
from .deadlocks.corrals import Corrals
from .deadlocks.freeze import Freeze


def dead_squares(level: Level) -> list[Square]:
    """Floor from which no box can get to any goal. The level needs a player, and no more."""
    board = Board(level)
    return board.squares(board.floor & ~board.live)


def boxes_at_fault(level: Level) -> list[Square]:
    """The boxes that make the position a deadlock. An empty list does not prove it solvable."""
    board = Board(level)
    boxes, region = board.boxes, reachable(board.player, board.floor ^ board.boxes, board.stride)
    stuck = (boxes & ~board.live) or (Freeze(board).frozen(boxes) & ~board.goals)
    fence = stuck or Corrals(board).dead_fence(boxes, region)
    return board.squares(fence & ~board.goals or fence)
