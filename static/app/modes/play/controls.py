"""Keys, taps, swipes and drags in a game."""

from __future__ import annotations

from app.common.controls import Controls, Gesture
from app.common.keys import DIRECTION_KEYS
from solver.level import Point

from .coach import Coach
from .player import Player
from .victory import Victory


class PlayControls(Controls):
    def __init__(self, player: Player, coach: Coach, victory: Victory) -> None:
        self._player = player
        self._keys = {
            "z": player.undo,
            "backspace": player.undo,
            "y": player.redo,
            "r": player.restart,
            "h": coach.hint,
            "enter": victory.go_on,
            "escape": victory.close,
        }

    @property
    def can_undo(self) -> bool:
        return self._player.can_undo

    @property
    def can_redo(self) -> bool:
        return self._player.can_redo

    def undo(self) -> None:
        self._player.undo()

    def redo(self) -> None:
        self._player.redo()

    def gesture(self, point: Point, touch: bool) -> Gesture:
        if self._player.box_at(point):
            return _BoxDrag(self._player, point)
        return _TapOrSwipe(self._player, point, touch)

    def key(self, key: str, shift: bool) -> bool:
        if key in DIRECTION_KEYS:
            self._player.move(DIRECTION_KEYS[key].letter)
        elif key in self._keys:
            self._keys[key]()
        return key in DIRECTION_KEYS or key in self._keys


class _TapOrSwipe(Gesture):
    def __init__(self, player: Player, first: Point, touch: bool) -> None:
        self._player, self._first = player, first
        self.pans_when_zoomed = not touch

    def release(self, point: Point, swipe: str) -> None:
        if swipe:
            self._player.move(swipe)
        else:
            self._player.tap(self._first)


class _BoxDrag(Gesture):
    def __init__(self, player: Player, first: Point) -> None:
        self._player, self._first = player, first

    def release(self, point: Point, swipe: str) -> None:
        if point == self._first:
            self._player.tap(point)
        elif self._player.box_at(self._first):
            self._player.drag_box(self._first, point)
