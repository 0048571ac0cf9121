"""Which part of the board is on the canvas. Lengths are in device pixels, to keep edges crisp."""

from __future__ import annotations

import math

from solver.level import Point

from . import turning
from .drawing import Area

LARGEST_SQUARE = 104
SMALL_SQUARE = 24
"""In CSS pixels. Below this a finger needs to zoom in."""
NUMBERED_SQUARE, DETAILED_SQUARE, SUMMED_SQUARE = 14, 18, 26
MOST_CANVAS_PIXELS = 16_000_000
"""Older iPhones draw nothing on a canvas of more than 4096 x 4096."""


def sharpness(width: float, height: float, ratio: float) -> float:
    """The screen's pixels for each CSS pixel, or fewer if the canvas would be too large."""
    return min(ratio, math.sqrt(MOST_CANVAS_PIXELS / max(1, width * height)))


class Viewport:
    def __init__(self) -> None:
        self.ratio = 1.0
        self._room = 1, 1
        self.board = 1, 1
        """Its width and height as it is shown."""
        self.is_turned = False
        self._zoom = 1.0
        self._left = self._top = 0.0

    def place(
        self, room: tuple[int, int], board: tuple[int, int], ratio: float, is_turned: bool = False
    ) -> None:
        """Take the width and height of the room, in pixels, and of the board, in squares."""
        shown = board[::-1] if is_turned else board
        if shown != self.board:
            self.fit()
        self._room, self.board, self.ratio, self.is_turned = room, shown, ratio, is_turned

    def in_view(self, point: Point) -> Point:
        """Where a point of the level is shown. The other methods take and give such points."""
        return turning.point_in_view(point, self.board[0]) if self.is_turned else point

    def on_board(self, point: Point) -> Point:
        return turning.point_on_board(point, self.board[0]) if self.is_turned else point

    def moves_in_view(self, moves: str) -> str:
        return moves.translate(turning.TO_VIEW) if self.is_turned else moves

    def moves_on_board(self, moves: str) -> str:
        return moves.translate(turning.TO_BOARD) if self.is_turned else moves

    @classmethod
    def whole(cls, board: tuple[int, int], room: int, ratio: float = 1) -> Viewport:
        """For a picture of all of a board, with at least a pixel for each square."""
        viewport, side = cls(), max(1, room // max(board)) * max(board)
        viewport.place((side, side), board, ratio)
        return viewport

    @classmethod
    def around(cls, board: tuple[int, int], point: Point, squares: int, size: int) -> Viewport:
        """For a small picture of so many squares each way, in pixels of half a CSS pixel."""
        viewport = cls()
        viewport.place((squares * size, squares * size), board, 2)
        viewport._zoom = (size + 0.5) / viewport.fitting
        viewport.centre_on(point)
        return viewport

    def fit(self) -> None:
        self._zoom, self._left, self._top = 1.0, 0.0, 0.0

    @property
    def size(self) -> float:
        """A square's side: a whole number, unless squares are too small to tell."""
        size = self.fitting * self._zoom
        return math.floor(size) if size >= 3 else size

    @property
    def canvas(self) -> tuple[int, int]:
        width, height = (
            max(1, min(room, math.ceil(squares * self.size)))
            for room, squares in zip(self._room, self.board, strict=True)
        )
        return width, height

    @property
    def origin(self) -> tuple[int, int]:
        """How far the board is scrolled to the left and up."""
        left, top = (
            round(max(0, min(scrolled, squares * self.size - room)))
            for scrolled, squares, room in zip(
                (self._left, self._top), self.board, self._room, strict=True
            )
        )
        return left, top

    @property
    def state(self) -> object:
        """Equal for as long as the same squares are at the same pixels."""
        return self.size, self.origin, self.canvas, self.ratio

    @property
    def visible(self) -> Area:
        width, height = self.canvas
        bottom, right = self.point_at(width - 1, height - 1)
        far = min(bottom, self.board[1] - 1), min(right, self.board[0] - 1)
        return Area.between(self.point_at(0, 0), far)

    @property
    def zoomed(self) -> bool:
        return self._zoom > 1

    @property
    def needs_zoom(self) -> bool:
        return self.zoomed or self.fitting < SMALL_SQUARE * self.ratio

    @property
    def shows_numbers(self) -> bool:
        return self.size >= NUMBERED_SQUARE * self.ratio

    @property
    def shows_details(self) -> bool:
        """Whether a square has room for an arrow and a cost, beside its distance."""
        return self.size >= DETAILED_SQUARE * self.ratio

    @property
    def shows_sums(self) -> bool:
        return self.size >= SUMMED_SQUARE * self.ratio

    def point_at(self, x: float, y: float) -> Point:
        left, top = self.origin
        return math.floor((y + top) / self.size), math.floor((x + left) / self.size)

    def pan(self, right: float, down: float) -> None:
        left, top = self.origin
        self._left, self._top = left - right, top - down

    def zoom(self, factor: float, x: float, y: float) -> None:
        """Keep what lies at (x, y) in its place."""
        (left, top), size, (width, height) = self.origin, self.size, self.canvas
        most = LARGEST_SQUARE * self.ratio / self.fitting
        self._zoom = max(1.0, min(self._zoom * factor, most))
        # The canvas is centred, so it grows by half on each side.
        self._left = (left + x) / size * self.size - x - (self.canvas[0] - width) / 2
        self._top = (top + y) / size * self.size - y - (self.canvas[1] - height) / 2

    def centre_on(self, point: Point) -> None:
        self._left, self._top = (
            (at + 0.5) * self.size - room / 2
            for at, room in zip(point[::-1], self._room, strict=True)
        )

    def reveal(self, point: Point) -> None:
        """Scroll just enough to show this square and its neighbours."""
        size = self.size
        self._left, self._top = (
            min(max(scrolled, (at + 2) * size - room), (at - 1) * size)
            for scrolled, at, room in zip(self.origin, point[::-1], self._room, strict=True)
        )

    @property
    def fitting(self) -> float:
        """The size of a square at which the whole board shows."""
        sizes = (room / squares for room, squares in zip(self._room, self.board, strict=True))
        return min(*sizes, LARGEST_SQUARE * self.ratio)
