"""What a look's shape says about the piece that it shows. Lower costs are likelier."""

from __future__ import annotations

import numpy as np

from .canvas import Array
from .looks import between, layouts


class Shapes:
    """Some looks, as they stand out from the one that is taken for the floor."""

    def __init__(self, tiles: Array, floor: int) -> None:
        self._tiles, self._floor = tiles, floor
        self._marks = marks = _lengths(tiles - tiles[floor])
        peak = marks.max((1, 2))
        self._masks = masks = np.clip(marks / np.clip(0.4 * peak, 8, 40)[:, None, None], 0, 1) ** 2
        self.cover = masks.mean((1, 2))
        """The share of the tile that is not floor."""
        self.faintness = np.clip(1 - peak / 30, 0, 1)
        self._edges = _lengths(np.diff(tiles, axis=1))[:, :, 1:]
        self._edges += _lengths(np.diff(tiles, axis=2))[:, 1:]
        detail = np.abs(self._edges - self._edges[floor]).mean((1, 2))
        self.boldness = np.log(np.sqrt(marks).mean((1, 2)) ** 2 + detail + 2)
        turned = np.minimum(
            _lengths(tiles - tiles[:, ::-1, ::-1]).mean((1, 2)),
            _lengths(marks[..., None] - marks[:, ::-1, ::-1, None]).mean((1, 2)) * 2,
        )
        self.lopsidedness = np.clip(turned / (marks.mean((1, 2)) + 3) / 0.7, 0, 1)

    def as_goal(self) -> Array:
        """A goal is an even mark on the floor."""
        return _array(1.5 * self.lopsidedness + 3 * self.faintness)

    def as_box(self) -> Array:
        """A box fills much of its tile, its middle too."""
        small = np.clip((0.4 - self.cover) / 0.3, 0, 1)
        hollow = 1 - self._masks[:, 2:-2, 2:-2].mean((1, 2))
        return _array(3 * small + 2 * hollow + self.lopsidedness + 6 * self.faintness)

    def as_player(self) -> Array:
        """A figure has a head and feet, and stands in the middle of its tile."""
        hollow = 1 - self._masks[:, 2:-2, 2:-2].mean((1, 2))
        return _array(2 * (1 - self.lopsidedness) + 3 * hollow**2 + 8 * self.faintness)

    def as_goal_and_box(self) -> Array:
        """[goal, box]: a box stands out more than a goal."""
        return _array(1.5 * np.clip(self.boldness[:, None] - self.boldness + 0.6, 0, 2))

    def as_placed_box(self) -> Array:
        """[box on a goal, box]: the same thing in another colour, or on another ground."""
        features = layouts(self._tiles)
        gaps = between(features, features)
        nearness = 1 - gaps / (gaps[self._floor] + 1e-6)
        likeness = np.maximum(_correlations(self._edges), nearness)
        shrinks = np.clip(self.cover - self.cover[:, None], 0, 1)
        return _array(3.5 * np.clip((0.9 - likeness) / 0.7, 0, 1) + 4 * shrinks)

    def shows_under(self) -> Array:
        """[figure, goal]: from -1 to 1, whether the figure has the goal around it, or the floor."""
        near_goal = _lengths(self._tiles[:, None] - self._tiles[None])
        telling = self._marks[None] > 15
        reach = 0.3 * self._marks[None]
        for_goal = (telling & (near_goal < reach)).sum((2, 3))
        for_floor = (telling & (self._marks[:, None] < reach)).sum((2, 3))
        return _array((for_goal - for_floor) / (for_goal + for_floor + 4))


def _lengths(colours: Array) -> Array:
    return _array(np.sqrt(np.square(colours).mean(-1)))


def _correlations(maps: Array) -> Array:
    """Two maps without any pattern count as alike."""
    flat = maps.reshape(len(maps), -1)
    flat = np.column_stack([flat - flat.mean(1, keepdims=True), np.full(len(flat), 12)])
    flat /= np.sqrt(np.square(flat).sum(1, keepdims=True))
    return _array(flat @ flat.T)


def _array(values: Array) -> Array:
    return values
