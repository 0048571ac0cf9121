"""The space between a maze's walls, as it looks at one threshold of darkness."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from ..arrays.colours import NumArray
from .masks import Blobs, distances_to, grown

PASSABLE = 0.3
"""The least clearance of a corridor, in half corridors. A narrower gap is a flaw in a wall."""


class Corridors:
    def __init__(self, walls: NumArray, outside: NumArray, half: float) -> None:
        self.walls, self.outside, self.half = walls, outside, half
        self.clearance = distances_to(walls)
        """How far each pixel is from a wall."""
        self._networks: dict[float, Blobs] = {}

    def networks(self, width: float = PASSABLE) -> Blobs:
        """The connected parts of the inside that have this clearance, in half corridors."""
        if width not in self._networks:
            self._networks[width] = Blobs((self.clearance > width * self.half) & ~self.outside)
        return self._networks[width]

    @cached_property
    def main_network(self) -> NumArray:
        """The one with the most corridor. A wide empty space counts only along its edge."""
        networks = self.networks()
        lengths = networks.counts_in(self.clearance < 1.5 * self.half + 1)
        return networks.mask_of(np.arange(len(lengths)) == lengths.argmax())

    @cached_property
    def openings(self) -> list[NumArray]:
        """The spots at which the main network meets the outside."""
        is_clear = self.clearance > 1  # The outside must not be felt through a thin wall.
        beyond = grown(np.pad(self.outside & is_clear, 1, constant_values=True), 1)[1:-1, 1:-1]
        meeting = self.main_network & is_clear & beyond
        blobs = Blobs(grown(meeting, round(self.half / 2)))
        spots = []
        for number, (top, left, bottom, right) in enumerate(blobs.boxes()[1:], 1):
            box = np.s_[top:bottom, left:right]
            pixels = np.argwhere(meeting[box] & (blobs.labels[box] == number))
            middle = pixels[np.hypot(*(pixels - pixels.mean(0)).T).argmin()]
            spots.append(middle + np.array([top, left]))
        return spots
