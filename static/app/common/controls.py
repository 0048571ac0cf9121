"""What keys, pointers, Undo and Redo do on the board. Each mode has its own."""

from __future__ import annotations

from solver.level import Point

from .keys import key_for


class Gesture:
    """What one pointer does between going down and coming up. By itself it does nothing."""

    pans_when_zoomed = False

    def drag(self, point: Point, travelled: bool) -> None:
        """`travelled` once it has gone too far for a tap. The point may be off the board."""

    def release(self, point: Point, swipe: str) -> None:
        """`swipe` is the letter of its direction, if it has travelled."""

    def cancel(self) -> None:
        pass


class Controls:
    """By themselves they do nothing."""

    edits = False
    """Whether they change the level."""

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def can_redo(self) -> bool:
        return False

    def undo(self) -> None:
        pass

    def redo(self) -> None:
        pass

    def gesture(self, point: Point, touch: bool) -> Gesture:
        """What a pointer that goes down here does."""
        return Gesture()

    def gesture_beside_board(self, point: Point) -> Gesture:
        return Gesture() if self.edits else _SwipeAsKey(self)

    def key(self, key: str, shift: bool) -> bool:
        """True if it was used."""
        return False

    def release_shift(self) -> None:
        pass

    def copy_part(self, cuts: bool) -> bool:
        """True if a part of the board was selected."""
        return False

    def paste_part(self) -> None:
        pass


class _SwipeAsKey(Gesture):
    def __init__(self, controls: Controls) -> None:
        self._controls = controls

    def release(self, point: Point, swipe: str) -> None:
        if swipe:
            self._controls.key(key_for(swipe), shift=False)
