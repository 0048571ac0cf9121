"""What one pointer does between going down and coming up. Each mode has its own."""

from __future__ import annotations

from solver.level import Point


class Gesture:
    """By itself it does nothing."""

    pans_when_zoomed = False

    def drag(self, point: Point, travelled: bool) -> None:
        """`travelled` once it has gone too far for a tap. The point may be off the board."""

    def release(self, point: Point, swipe: str) -> None:
        """`swipe` is the letter of its direction, if it has travelled."""

    def cancel(self) -> None:
        pass
