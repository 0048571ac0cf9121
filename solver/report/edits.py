"""One edit that gives a level a solution: a box moved by a square, or a wall removed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..directions import DIRECTIONS
from ..level import BOX, PLAYER, WALL, Level, Square
from ..messages import Message
from ..search import Steps
from ..sokoban.board import Board
from ..sokoban.bounds.lone_box import LoneBox
from ..status import Status
from .contents import Edit, Squares, with_cells
from .faults import unreachable_goals
from .groups import Groups
from .work import TURN, first_answer, limited, rounds


class Mend(NamedTuple):
    """An edit that is yet to be tried."""

    square: Square
    target: Square | None = None
    """Where the box on the square goes. None removes the wall there."""

    def applied_to(self, level: Level) -> Level:
        cells = bytearray(level.cells)
        if self.target is None:
            cells[self.square] &= ~WALL
        else:
            cells[self.square] &= ~BOX
            cells[self.target] |= BOX
        return with_cells(level, cells)

    def as_edit(self, level: Level, solution: str) -> Edit:
        edited, where = self.applied_to(level), level.places([self.square])
        if self.target is None:
            return Edit(edited, Message("edit_remove_wall", where=where), (self.square,), solution)
        message = Message("edit_move_box", where=where, to=level.places([self.target]))
        return Edit(edited, message, (self.square, self.target), solution)


def neighbours(level: Level, square: Square) -> Iterator[Square]:
    row, column = divmod(square, level.width)
    for way in DIRECTIONS:
        if 0 <= row + way.down < level.height and 0 <= column + way.right < level.width:
            yield square + way.down * level.width + way.right


def mending_edit(level: Level, board: Board, at_fault: Squares) -> Steps[Edit | bool]:
    """False if it is proven that there is none. `at_fault` is a dead group."""
    mends = yield from _mends(level, board, at_fault)
    for turns in rounds():
        unsettled = []
        for mend in mends:
            found = yield from limited(_solution_after(mend, level, at_fault), turns)
            if isinstance(found, str):
                return mend.as_edit(level, found)
            if found is None:
                unsettled.append(mend)
        if not unsettled:
            break
        mends = unsettled
    return False


def _mends(level: Level, board: Board, at_fault: Squares) -> Steps[list[Mend]]:
    """All that could help, the gentlest first. Moving any other box leaves the group dead."""
    moves = [
        Mend(box, target)
        for box in at_fault
        for target in neighbours(level, box)
        if not level.cells[target] & (WALL | BOX | PLAYER)
    ]
    inside = set(board.squares(board.floor))
    yield TURN
    walls = {near for square in inside for near in neighbours(level, square)} - inside
    yield TURN
    row, column = divmod(at_fault[0], level.width)

    def harshness(wall: Square) -> tuple[bool, int, Square]:
        around = list(neighbours(level, wall))
        is_outer = len(around) < 4 or any(it not in inside and not level.cells[it] for it in around)
        return is_outer, abs(wall // level.width - row) + abs(wall % level.width - column), wall

    # A move that finishes the level leaves nothing to play.
    unmatched = level.boxes ^ level.goals
    finishing = [it for it in moves if unmatched == {it.square, it.target}]
    removals = map(Mend, sorted(walls, key=harshness))
    return [*(move for move in moves if move not in finishing), *removals, *finishing]


def _solution_after(mend: Mend, level: Level, at_fault: Squares) -> Steps[str | bool | None]:
    """False if there is none. The group and the goals are asked first, as that is far quicker."""
    edited = mend.applied_to(level)
    yield TURN
    if len(at_fault) < len(level.boxes):
        group = {mend.target if box == mend.square else box for box in at_fault}
        cells = bytearray(edited.cells)
        for box in edited.boxes - group:
            cells[box] &= ~BOX
        board = Board(with_cells(edited, cells))
        if (yield from Groups(board).is_dead(board.boxes)):
            return False
    board = Board(edited)
    for goals in unreachable_goals(edited, board, LoneBox(board)):
        if goals:
            return False
        yield TURN
    result = yield from first_answer(edited)
    return False if result.status is Status.UNSOLVABLE else result.solution
