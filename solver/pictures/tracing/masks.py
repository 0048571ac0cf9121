"""Image operations on masks and shades, with no loop over single pixels."""

from __future__ import annotations

import numpy as np

from ..arrays.colours import NumArray

_STRAIGHT, _DIAGONAL = 5, 7
"""A chamfer distance's steps. Their ratio is close to the root of two."""


class Blobs:
    """A mask's connected components, numbered from 1. They are found from its runs."""

    def __init__(self, mask: NumArray, *, diagonal: bool = False) -> None:
        height, width = mask.shape
        stride = width + 2
        flat = np.pad(mask, ((0, 0), (1, 1))).ravel()
        changes = np.flatnonzero(flat[1:] != flat[:-1]) + 1
        starts, stops = changes[::2], changes[1::2]
        roots = _joined_runs(starts, stops, stride, reach=int(diagonal))
        is_root = roots == np.arange(len(roots))
        numbers = np.cumsum(is_root, dtype=np.int32)[roots]

        values = np.zeros(len(changes) + 1, np.int32)
        values[1::2] = numbers
        lengths = np.diff(changes, prepend=0, append=len(flat))
        self.labels = np.repeat(values, lengths).reshape(height, stride)[:, 1:-1]
        """For each pixel its blob, or 0."""
        self.count = int(is_root.sum())
        self._runs = numbers, starts // stride, starts % stride - 1, stops % stride - 1
        self.areas = np.bincount(numbers, stops - starts, self.count + 1)

    def boxes(self) -> NumArray:
        """[blob]: top, left, bottom and right. The last two lie just outside."""
        numbers, rows, starts, stops = self._runs
        boxes = np.zeros((4, self.count + 1), np.intp)
        boxes[:2, 1:] = max(self.labels.shape)
        np.minimum.at(boxes[0], numbers, rows)
        np.minimum.at(boxes[1], numbers, starts)
        np.maximum.at(boxes[2], numbers, rows + 1)
        np.maximum.at(boxes[3], numbers, stops)
        return boxes.T

    def sides(self) -> NumArray:
        """[blob]: the height and width of its box."""
        boxes = self.boxes()
        return boxes[:, 2:] - boxes[:, :2]

    def middles(self) -> NumArray:
        """[blob]: the row and column of its box's middle."""
        boxes = self.boxes()
        middles: NumArray = (boxes[:, :2] + boxes[:, 2:] - 1) / 2
        return middles

    def counts_in(self, mask: NumArray) -> NumArray:
        """[blob]: how many of its pixels lie in the mask."""
        counts = np.bincount(self.labels[mask], minlength=self.count + 1)
        counts[0] = 0
        return counts

    def mask_of(self, chosen: NumArray) -> NumArray:
        """`chosen` says yes or no for each blob."""
        chosen = chosen.copy()
        chosen[0] = False
        return chosen.take(self.labels)


def _joined_runs(starts: NumArray, stops: NumArray, stride: int, reach: int) -> NumArray:
    """For each run, the first run of its component. This is union-find on all runs at once."""
    first_below = np.searchsorted(stops, starts + stride - reach, "right")
    counts = np.searchsorted(starts, stops + stride + reach) - first_below
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(len(upper)) + np.repeat(first_below - np.cumsum(counts) + counts, counts)
    roots = np.arange(len(starts))
    while len(upper):
        np.minimum.at(roots, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(further := roots[roots], roots):
            roots = further
        upper, lower = roots[upper], roots[lower]
        apart = upper != lower
        upper, lower = upper[apart], lower[apart]
    return roots


def distances_to(mask: NumArray) -> NumArray:
    """How far each pixel is from the mask: a chamfer transform, down the rows and up again."""
    height, width = mask.shape
    if height > width:  # Each row costs several calls, so fewer and longer rows are quicker.
        return np.ascontiguousarray(distances_to(np.ascontiguousarray(mask.T)).T)
    far = np.int32(_STRAIGHT * (height + width))
    ramp = _STRAIGHT * np.arange(width, dtype=np.int32)
    found = np.where(mask, np.int32(0), far)
    from_left = np.minimum.accumulate(found - ramp, axis=1) + ramp
    from_right = np.minimum.accumulate((found + ramp)[:, ::-1], axis=1)[:, ::-1] - ramp
    found = np.full((height, width + 2), far)
    np.minimum(from_left, from_right, out=found[:, 1:-1])
    for rows in found, found[::-1]:
        middles, lefts, rights = rows[:, 1:-1], rows[:, :-2], rows[:, 2:]
        for row, above, left, right in zip(middles[1:], middles, lefts, rights, strict=False):
            np.minimum(row, above + _STRAIGHT, out=row)
            np.minimum(row, np.minimum(left, right) + _DIAGONAL, out=row)
    return found[:, 1:-1].astype(np.float32) / _STRAIGHT


def grown(values: NumArray, reach: int) -> NumArray:
    """The greatest value within a square around each pixel. For a mask, that is its dilation."""
    values = values.copy()
    for lines in values, values.T:
        done = 0
        while done < reach:
            shift = min(done + 1, reach - done)
            before = lines.copy(order="K")
            np.maximum(lines[shift:], before[:-shift], out=lines[shift:])
            np.maximum(lines[:-shift], before[shift:], out=lines[:-shift])
            done += shift
    return values


def closed(shades: NumArray, reach: int) -> NumArray:
    """Without the dark things that are narrower than twice the reach. Other edges stay put."""
    return ~grown(~grown(shades, reach), reach)


def pooled(values: NumArray, step: int) -> NumArray:
    """The greatest value of each block, so that no thin line is lost."""
    height, width = (side // step * step for side in values.shape)
    rows = np.maximum.reduce([values[at:height:step] for at in range(step)])
    found: NumArray = np.maximum.reduce([rows[:, at:width:step] for at in range(step)])
    return found


def edge_of(mask: NumArray) -> NumArray:
    edge: NumArray = mask & grown(~mask, 1)
    return edge


def box_of(mask: NumArray, margin: int = 0) -> tuple[slice, slice]:
    """Of a mask that is not empty."""
    rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    return (
        slice(max(int(rows[0]) - margin, 0), int(rows[-1]) + 1 + margin),
        slice(max(int(columns[0]) - margin, 0), int(columns[-1]) + 1 + margin),
    )


def nearest(mask: NumArray, spot: NumArray, reach: float) -> NumArray | None:
    """The row and column of the mask's pixel that is nearest to the spot, if one is in reach."""
    top, left = np.maximum(spot - reach, 0).astype(int)
    bottom, right = np.maximum(spot + reach + 2, 0).astype(int)
    found = np.argwhere(mask[top:bottom, left:right]) + np.array([top, left])
    if not len(found):
        return None
    gaps = np.hypot(*(found - spot).T)
    return found[gaps.argmin()] if gaps.min() <= reach else None
