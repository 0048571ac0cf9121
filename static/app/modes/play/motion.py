"""The pieces slide to where the board already is. Input never waits for them."""

from __future__ import annotations

from dataclasses import replace
from math import ceil

from solver.directions import BY_LETTER

from ...common.host import Host
from ...common.positions import Positions
from ...common.scene import Scene, Slide
from ...state.session import Session
from ...visit.board import Board

STEPS_PER_SECOND = 10
LONGEST_SECONDS = 0.5
LONGEST_WALK = 80
"""A longer way is a jump, such as Restart or the slider makes."""


class Motion:
    def __init__(self, host: Host, session: Session, board: Board) -> None:
        self._host, self._session, self._board = host, session, board
        self._positions: Positions | None = None
        self._situation: object = None
        self._line = self._made = ""
        self._at = 0.0
        """How far along the line the pieces are drawn."""
        self._pace = 0.0

    @property
    def is_moving(self) -> bool:
        return self._at != len(self._made)

    def follow(self) -> None:
        session, made = self._session, self._board.made
        situation = session.visit, session.key, session.mode
        if (situation, made) == (self._situation, self._made):
            return
        goes_back = self._line.startswith(made)
        is_on_the_way = goes_back or made.startswith(self._line[: ceil(self._at)])
        distance = abs(len(made) - self._at)
        slides = situation == self._situation and is_on_the_way and distance <= LONGEST_WALK
        if not (slides and self._board.is_played) or self._host.prefers_stillness():
            self._at = len(made)
        self._line = self._line if goes_back and slides else made
        self._situation, self._made = situation, made
        # Quick keys must not leave the pieces further and further behind.
        self._pace = max(STEPS_PER_SECOND * min(distance, 2), distance / LONGEST_SECONDS)

    def tick(self, seconds: float) -> None:
        left, most = len(self._made) - self._at, seconds * max(self._pace, STEPS_PER_SECOND)
        self._at = len(self._made) if abs(left) <= most else self._at + most * left / abs(left)

    def applied_to(self, scene: Scene) -> Scene:
        if not self.is_moving:
            return scene
        if not self._positions or self._positions.level is not scene.level:
            self._positions = Positions(scene.level)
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
