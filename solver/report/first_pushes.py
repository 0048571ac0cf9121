"""The pushes that a player can begin with, and whether each loses the level."""

from __future__ import annotations

from collections.abc import Iterator

from .. import rules
from ..level import Level, Square
from ..search import Steps
from ..sokoban.board import Bitboard, Board, bits, reachable, shift
from ..sokoban.deadlocks.freeze import Freeze
from ..status import Status
from .contents import FirstPush
from .work import TURN, first_answer, limited, rounds


class FirstPushes:
    """For a level that has a solution. It can be stopped at any turn."""

    def __init__(self, level: Level, board: Board, solution: str) -> None:
        self._level, self._board, self._freeze = level, board, Freeze(board)
        self._region = reachable(board.player, board.floor ^ board.boxes, board.stride)
        self._solved_from = board.trail(solution)[1:2]
        self.pushes: tuple[FirstPush, ...] = ()

    def run(self) -> Steps[None]:
        pushes = []
        for box, offset in self._possible():
            (square,), (target,) = map(self._board.squares, (box, shift(box, offset)))
            pushes.append(FirstPush(square, target, self._is_plainly_fatal(box, offset)))
            if len(pushes) % self._board.batch == 0:
                yield TURN
        self.pushes = tuple(pushes)
        for turns in rounds():
            for at, push in enumerate(pushes):
                if push.is_fatal is None:
                    is_fatal = yield from limited(self._is_fatal(push.box, push.target), turns)
                    pushes[at] = push._replace(is_fatal=is_fatal)
                    self.pushes = tuple(pushes)
            if all(push.is_fatal is not None for push in pushes):
                return

    def _possible(self) -> Iterator[tuple[Bitboard, int]]:
        board = self._board
        for box in bits(board.boxes & board.around(self._region)):
            for offset in board.offsets.values():
                has_room = shift(box, offset) & board.floor & ~board.boxes
                if has_room and shift(box, -offset) & self._region:
                    yield box, offset

    def _is_plainly_fatal(self, box: Bitboard, offset: int) -> bool | None:
        board, target = self._board, shift(box, offset)
        boxes = board.boxes ^ box ^ target
        if boxes in self._solved_from:
            return False
        if not target & board.live or self._freeze.is_dead(boxes):
            return True
        can_push_back = shift(target, offset) & reachable(box, board.floor ^ boxes, board.stride)
        return False if can_push_back and target & self._region else None

    def _is_fatal(self, box: Square, target: Square) -> Steps[bool | None]:
        yield TURN
        position = rules.Position(box, self._level.boxes ^ {box, target})
        status = (yield from first_answer(rules.level_at(self._level, position))).status
        return None if status is Status.LIMIT else status is Status.UNSOLVABLE
