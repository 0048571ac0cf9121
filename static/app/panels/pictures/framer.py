"""Setting a picture's grid by hand. Places are fractions of the picture's width and height."""

from __future__ import annotations

from collections.abc import Callable

from app.common.keys import DIRECTION_KEYS
from app.common.words import word
from app.state.context import Context
from solver.level import MAX_SIDE, Kind
from solver.pictures.sighting import BoardFrame

from .reader import DIALOG, PictureReader

Spot = tuple[float, float]
Rectangle = tuple[float, float, float, float]
WHOLE = 0.0, 0.0, 1.0, 1.0
FIRST_FRAME = BoardFrame(0.1, 0.1, 0.9, 0.9, 9, 9)
SMALLEST_SIDE, FEWEST_SQUARES = 0.02, 3
MARGIN = 0.2
"""Of the frame's size: so much shows around it while it is being set."""
NUDGE = 0.002


class Framer:
    def __init__(self, context: Context, reader: PictureReader) -> None:
        self._notices, self._dialogs, self._reader = context.notices, context.dialogs, reader
        self._frame = FIRST_FRAME
        self._began_on: object = None
        """The reading that the frame is to replace."""
        self._dragging: Callable[[Spot], BoardFrame] | None = None
        self._before_drag = FIRST_FRAME

    @property
    def is_on(self) -> bool:
        """Until the picture is read again."""
        reading = self._reader.reading
        return reading is None or reading is self._began_on

    @property
    def frame(self) -> BoardFrame | None:
        sighting = self._reader.sighting
        return self._frame if self.is_on else sighting.frame if sighting else None

    @property
    def in_view(self) -> Rectangle:
        """The part of the picture that shows. It holds still under a finger."""
        if not self.is_on:
            return self.frame[:4] if self.frame else WHOLE
        left, top, right, bottom, *_ = self._before_drag if self._dragging else self._frame
        across, down = MARGIN * (right - left), MARGIN * (bottom - top)
        return (
            max(0, left - across),
            max(0, top - down),
            min(1, right + across),
            min(1, bottom + down),
        )

    @property
    def rows(self) -> int:
        return self._frame.rows

    @rows.setter
    def rows(self, rows: int) -> None:
        if self._is_in_range(rows):
            self._frame = self._frame._replace(rows=rows)

    @property
    def columns(self) -> int:
        return self._frame.columns

    @columns.setter
    def columns(self, columns: int) -> None:
        if self._is_in_range(columns):
            self._frame = self._frame._replace(columns=columns)

    def begin(self) -> None:
        sighting = self._reader.sighting
        self._frame = sighting.frame if sighting else FIRST_FRAME
        self._began_on = self._reader.reading
        self._dialogs.show(DIALOG)

    def cancel(self) -> None:
        self._began_on = None
        self._reader.cancel()
        if not self._reader.reading:
            self._dialogs.close()

    def show_whole(self) -> None:
        self._frame = BoardFrame(*FIRST_FRAME[:4], self.rows, self.columns)

    def read(self) -> None:
        """An unchanged grid keeps its corrections."""
        if (sighting := self._reader.sighting) and sighting.frame == self._frame:
            self.cancel()
        else:
            self._reader.read(Kind.SOKOBAN, self._frame)

    def press(self, spot: Spot, reach: Spot) -> None:
        """Takes the edges that are within reach. Away from all, it begins a new frame."""
        frame = self._before_drag = self._frame
        (x, y), (across, down) = spot, reach
        is_beside = frame.left - across <= x <= frame.right + across
        is_level = frame.top - down <= y <= frame.bottom + down
        other_x = _opposite(x, frame.left, frame.right, across) if is_level else None
        other_y = _opposite(y, frame.top, frame.bottom, down) if is_beside else None
        if other_x is None and other_y is None:
            other_x, other_y = spot

        def dragged(to: Spot) -> BoardFrame:
            left, right = (frame.left, frame.right) if other_x is None else _span(other_x, to[0])
            top, bottom = (frame.top, frame.bottom) if other_y is None else _span(other_y, to[1])
            return frame._replace(left=left, top=top, right=right, bottom=bottom)

        self._dragging = dragged

    def drag(self, spot: Spot) -> None:
        if self._dragging:
            self._frame = self._dragging(spot)

    def release(self) -> None:
        if self._dragging and _is_tiny(self._frame):
            self._frame = self._before_drag
        self._dragging = None

    def key(self, key: str, shift: bool) -> bool:
        """Arrows move the first corner, and with Shift the last. True if it was used."""
        if not (direction := DIRECTION_KEYS.get(key.lower())):
            return False
        frame = self._frame
        x, y = frame[2:4] if shift else frame[:2]
        self.press((x, y), (0, 0))
        self.drag((x + NUDGE * direction.right, y + NUDGE * direction.down))
        self.release()
        return True

    def _is_in_range(self, count: int) -> bool:
        most = MAX_SIDE[Kind.SOKOBAN]
        if not (is_in_range := FEWEST_SQUARES <= count <= most):
            self._notices.complain(word("bad_grid", fewest=FEWEST_SQUARES, most=most))
        return is_in_range


def _opposite(at: float, first: float, last: float, reach: float) -> float | None:
    """The edge that stays put, if the other is within reach."""
    near, far = sorted((first, last), key=lambda edge: abs(edge - at))
    return far if abs(near - at) <= reach else None


def _span(fixed: float, moved: float) -> tuple[float, float]:
    return max(0, min(fixed, moved)), min(1, max(fixed, moved))


def _is_tiny(frame: BoardFrame) -> bool:
    return min(frame.right - frame.left, frame.bottom - frame.top) < SMALLEST_SIDE
