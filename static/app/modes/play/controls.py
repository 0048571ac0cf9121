"""Keys, taps, swipes and drags in a game."""

from __future__ import annotations

from typing import Protocol

from app.common.controls import Controls, Gesture
from app.common.keys import DIRECTION_KEYS
from app.state.choices import Choices
from solver.level import Point

from .coach import Coach
from .player import Player
from .rewinder import Rewindable, Rewinder
from .victory import Victory


class Movable(Rewindable, Protocol):
    """Whoever moves the boxes, by pushing or by pulling."""

    @property
    def can_undo(self) -> bool: ...

    @property
    def can_redo(self) -> bool: ...

    def undo(self) -> None: ...

    def redo(self) -> None: ...

    def restart(self) -> None: ...

    def move(self, moves: str) -> None: ...

    def box_at(self, point: Point) -> bool: ...

    def holds(self, point: Point) -> bool: ...

    def tap(self, point: Point) -> None: ...

    def drag_box(self, first: Point, last: Point) -> None: ...


class GameControls(Controls):
    """What is the same in both directions of play."""

    def __init__(self, player: Movable) -> None:
        self._player = player
        self.rewinder = Rewinder(player)
        self._keys = self.rewinder.keys | {
            "z": player.undo,
            "backspace": player.undo,
            "y": player.redo,
            "r": player.restart,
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
        """A finger often lands on a box by chance, so it drags only one that has been tapped."""
        if self._player.holds(point) if touch else self._player.box_at(point):
            return _BoxDrag(self._player, point)
        return _TapOrSwipe(self._player, point, touch)

    def key(self, key: str, shift: bool) -> bool:
        if key in DIRECTION_KEYS:
            self._player.move(DIRECTION_KEYS[key].letter)
        elif key in self._keys:
            self._keys[key]()
        return key in DIRECTION_KEYS or key in self._keys


class PlayControls(GameControls):
    def __init__(self, player: Player, coach: Coach, victory: Victory, choices: Choices) -> None:
        super().__init__(player)
        self._keys |= {
            "h": coach.hint,
            "m": choices.toggle_my_game,
            "enter": victory.go_on,
            "escape": victory.close,
        }


class _TapOrSwipe(Gesture):
    def __init__(self, player: Movable, first: Point, touch: bool) -> None:
        self._player, self._first = player, first
        self.pans_when_zoomed = not touch

    def release(self, point: Point, swipe: str) -> None:
        if swipe:
            self._player.move(swipe)
        else:
            self._player.tap(self._first)


class _BoxDrag(Gesture):
    def __init__(self, player: Movable, first: Point) -> None:
        self._player, self._first = player, first

    def release(self, point: Point, swipe: str) -> None:
        if point == self._first:
            self._player.tap(point)
        elif self._player.box_at(self._first):
            self._player.drag_box(self._first, point)
