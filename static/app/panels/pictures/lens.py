"""Which part of a picture is on its canvas. A spot on the canvas is in CSS pixels."""

from __future__ import annotations

from solver.pictures.traced import XY, Crop

MARGIN = 14
"""Around the whole picture, so that an end at its edge shows."""
LARGEST_PIXEL, LEAST_MOST_ZOOM = 8, 4


class Lens:
    def __init__(self) -> None:
        self._room: XY = 1, 1
        self._bounds = Crop(0, 0, 1, 1)
        self._zoom = 1.0
        self._centre: XY = 0.5, 0.5

    def place(self, room: XY, bounds: Crop) -> None:
        """Takes the canvas's size, and the part of the picture that may show."""
        if bounds != self._bounds:
            self._zoom = 1.0
        self._room, self._bounds = room, bounds
        self._centre_on(self._centre)

    @property
    def is_zoomed(self) -> bool:
        return self._zoom > 1

    @property
    def scale(self) -> float:
        """CSS pixels for each of the picture's."""
        return self._fitting * self._zoom

    def on_canvas(self, position: XY) -> XY:
        (x, y), (middle_x, middle_y), (width, height) = position, self._centre, self._room
        return width / 2 + (x - middle_x) * self.scale, height / 2 + (y - middle_y) * self.scale

    def in_picture(self, spot: XY) -> XY:
        left, top = self.on_canvas((0, 0))
        return (spot[0] - left) / self.scale, (spot[1] - top) / self.scale

    def pan(self, right: float, down: float) -> None:
        x, y = self._centre
        self._centre_on((x - right / self.scale, y - down / self.scale))

    def zoom(self, factor: float | str, spot: XY | None = None) -> None:
        """What lies at the spot, or else in the middle, keeps its place."""
        spot = spot or (self._room[0] / 2, self._room[1] / 2)
        held = self.in_picture(spot)
        most = max(LEAST_MOST_ZOOM, LARGEST_PIXEL / self._fitting)
        self._zoom = max(1.0, min(self._zoom * float(factor), most))
        x, y = self.on_canvas(held)
        self.pan(spot[0] - x, spot[1] - y)

    def fit(self) -> None:
        self.zoom(0)

    def reveal(self, position: XY) -> None:
        (x, y), (width, height) = self.on_canvas(position), self._room
        if not (MARGIN <= x <= width - MARGIN and MARGIN <= y <= height - MARGIN):
            self._centre_on(position)

    @property
    def _fitting(self) -> float:
        left, top, right, bottom = self._bounds
        width, height = (max(1, side - 2 * MARGIN) for side in self._room)
        return min(width / (right - left), height / (bottom - top))

    def _centre_on(self, position: XY) -> None:
        """As near as leaves no more than the margin empty."""

        def held(at: float, first: int, last: int, room: float) -> float:
            reach = min((room / 2 - MARGIN) / self.scale, (last - first) / 2)
            return max(first + reach, min(at, last - reach))

        left, top, right, bottom = self._bounds
        (x, y), (width, height) = position, self._room
        self._centre = held(x, left, right, width), held(y, top, bottom, height)
