"""One opening of one level. It holds what lasts only that long, and its scope ends their jobs."""

from __future__ import annotations

from app.common.scene import Photo
from app.common.viewport import Viewport
from app.state.context import Context

from .answers import Answers
from .board import GameBoard
from .cursor import Cursor
from .edits import Edits
from .solver import Solver
from .steps import MoveSteps
from .walls import Walls


class Visit:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.scope = context.session.visit_scope
        self.edits = Edits(context)
        self.walls = Walls(context)
        self.cursor = Cursor(self.edits)
        self.viewport = Viewport()
        self._photo: tuple[GameBoard, Photo] | None = None

    # An edit makes another board, so these are built anew after each one.

    @property
    def board(self) -> GameBoard:
        return self.context.session.board_scope.part(GameBoard, self.context)

    @property
    def solver(self) -> Solver:
        board = self.board
        return board.scope.part(Solver, board)

    @property
    def answers(self) -> Answers:
        board = self.board
        return board.scope.part(Answers, board)

    @property
    def steps(self) -> MoveSteps:
        board = self.board
        return board.scope.part(MoveSteps, board, self.viewport)

    @property
    def photo(self) -> Photo | None:
        """The screenshot that this very board was read from."""
        return self._photo[1] if self._photo and self._photo[0] is self.board else None

    def take_photo(self, photo: Photo) -> None:
        self._photo = self.board, photo
