"""A breadth-first search over pixels, and the smoothing of the path that it finds."""

from __future__ import annotations

from collections.abc import Generator
from math import inf

import numpy as np

from ..arrays.colours import NumArray

STEPS_PER_SLICE = 400
LEAST_WINDING = 1.15
"""A path is nearly straight unless it is this many times as long as a straight line."""


class PixelFlood:
    """The steps from an origin to each free pixel. It goes on from where it last stopped."""

    def __init__(self, free: NumArray, origin: NumArray) -> None:
        # A closed rim keeps every neighbour's index within the array.
        padded = np.pad(free, 1)
        self._shape, self._open = padded.shape, padded.ravel()
        self._steps = np.zeros(padded.size, np.int32)
        stride = padded.shape[1]
        self._sides = np.array([1, stride, -1, -stride])
        self._front = np.array([self._index(origin)])
        self._open[self._front], self._steps[self._front], self._depth = False, 1, 1
        # A diagonal step is allowed only from where all four sides are free, so it cuts no wall.
        self._is_roomy = np.logical_and.reduce([np.roll(self._open, it) for it in self._sides])
        self._corners = np.array([stride + 1, stride - 1, -stride + 1, -stride - 1])

    def steps(self, most: float = inf) -> Generator[None, None, NumArray]:
        """For each pixel, counted from 1 at the origin. It is 0 where the flood has not come."""
        yield from self._spread(until=0, most=most)  # The rim is never reached.
        return self._steps.reshape(self._shape)[1:-1, 1:-1]

    def path_from(self, spot: NumArray) -> Generator[None, None, NumArray]:
        """The spots from this one back to the origin. It must be connected to that."""
        path = [self._index(spot)]
        yield from self._spread(until=path[0])
        steps, is_roomy = self._steps.data, self._is_roomy.data
        sides, corners = self._sides.tolist(), self._corners.tolist()
        for depth in range(steps[path[0]] - 1, 0, -1):
            at = path[-1]
            for side in sides:
                if steps[at + side] == depth:
                    path.append(at + side)
                    break
            else:
                path.append(
                    next(at + it for it in corners if steps[at + it] == depth and is_roomy[at + it])
                )
        spots: NumArray = np.column_stack(np.divmod(path, self._shape[1])) - 1
        return spots

    def _index(self, spot: NumArray) -> int:
        return int((spot[0] + 1) * self._shape[1] + spot[1] + 1)

    def _spread(self, until: int, most: float = inf) -> Generator[None, None, None]:
        is_open, steps = self._open, self._steps
        sides, corners = self._sides[:, None], self._corners[:, None]
        while len(self._front) and not steps[until] and self._depth < most:
            front = self._front
            reached = (front + sides).ravel()
            # With diagonals at every second step, the flood is nearly round.
            if self._depth % 2:
                reached = np.concatenate(
                    [reached, (front[self._is_roomy[front]] + corners).ravel()]
                )
            reached = reached[is_open[reached]]
            # A pixel that was reached twice keeps only the last of its numbers.
            numbers = np.arange(len(reached), dtype=np.int32)
            steps[reached] = numbers
            self._front = front = reached[steps[reached] == numbers]
            self._depth += 1
            is_open[front], steps[front] = False, self._depth
            if self._depth % STEPS_PER_SLICE == 0:
                yield


def is_nearly_straight(path: NumArray) -> bool:
    length = np.hypot(*np.diff(path, axis=0).T).sum()
    return bool(length <= LEAST_WINDING * np.hypot(*(path[-1] - path[0])))


def centred(path: NumArray, clearance: NumArray, half: float) -> Generator[None, None, NumArray]:
    """Smooths the path, and moves it up the clearance. No point moves into a narrower place."""
    height = np.pad(np.minimum(clearance, 1.2 * half), 2, "edge")
    flat, stride = height.ravel(), height.shape[1]

    def indices(points: NumArray) -> NumArray:
        rounded = (points + 2.5).astype(np.intp)
        found: NumArray = rounded[:, 0] * stride + rounded[:, 1]
        return found

    points, last = path.astype(float), np.array(clearance.shape) - 1
    inner = points[1:-1]
    # The last rounds only smooth, since the middle of a corridor has sharp corners.
    for pull in [0.35] * int(3 * half) + [0.0] * 4:
        at = indices(inner)
        slope = np.column_stack([flat[at + it] - flat[at - it] for it in (stride, 1)]) / 2
        moved = ((points[:-2] + inner + points[2:]) / 3 + pull * slope).clip(0, last)
        is_safe = flat[indices(moved)] >= np.minimum(flat[at], 0.7 * half)
        inner[is_safe] = moved[is_safe]
        yield
    return points
