"""The pieces slide to where the board already is. Input never waits for them."""

from __future__ import annotations

from dataclasses import replace
from math import ceil

from app.common.positions import Positions
from app.common.scene import Scene, Slide
from app.jobs.scope import Scope
from app.visit.board import GameBoard
from solver.directions import BY_LETTER

STEPS_PER_SECOND = 10
LONGEST_SECONDS = 0.5
LONGEST_WALK = 80
"""A longer way is a jump, such as Restart or the slider makes."""


class Motion:
    def __init__(self, board: GameBoard, scope: Scope) -> None:
        self._board, self._positions = board, Positions(board.level)
        self._line = board.made
        """The moves along which the pieces are drawn. After Undo it is longer than the game."""
        self._at = float(len(board.made))
        """How far along that line they are."""
        self._pace = 0.0
        scope.on_change(lambda: board.made, self._set_off)

    @property
    def is_moving(self) -> bool:
        return self._at != len(self._board.made)

    def _set_off(self) -> None:
        made = self._board.made
        goes_back = self._line.startswith(made)
        is_on_the_way = goes_back or made.startswith(self._line[: ceil(self._at)])
        distance = abs(len(made) - self._at)
        slides = is_on_the_way and distance <= LONGEST_WALK
        if not slides or self._board.context.host.prefers_stillness():
            self._at = len(made)
        if not (goes_back and slides):
            self._line = made
        # Quick keys must not leave the pieces further and further behind.
        self._pace = max(STEPS_PER_SECOND * min(distance, 2), distance / LONGEST_SECONDS)

    def skip(self) -> None:
        """To where the board is, at once: a trail must not lag behind the finger that draws it."""
        self._line = self._board.made
        self._at = len(self._line)

    def tick(self, seconds: float) -> None:
        target, most = len(self._board.made), seconds * max(self._pace, STEPS_PER_SECOND)
        self._at = max(self._at - most, min(target, self._at + most))

    def applied_to(self, scene: Scene) -> Scene:
        if not self.is_moving or scene.photo:
            return scene
        step = min(int(self._at), len(self._line) - 1)
        move, share = self._line[step], self._at - step
        player, boxes = self._positions.after(self._line[:step])
        way = BY_LETTER[move]
        pushed = player + way.down * scene.level.width + way.right if move in "UDLR" else None
        slide = Slide(way.down * share, way.right * share, pushed)
        behind = scene.behind[: step + 1]
        return replace(
            scene, players=[player], boxes=boxes, facing=way.name, slide=slide, behind=behind
        )
