"""How unlike tiles are, and groups of tiles that look the same.

A distance is the root of the mean squared difference in shades, which run from 0 to 255.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..arrays.colours import NumArray

SAME = 4.0
"""Tiles that are nearer than this may differ by noise alone."""
FAINT = 2.0
"""While there are few looks, the picture is clean, and a mark as faint as this means something."""
FEW_LOOKS, MOST_LOOKS = 11, 22


class Looks(NamedTuple):
    labels: NumArray
    """For each tile, its look. The commonest comes first."""
    tiles: NumArray
    """For each look, its mean tile."""
    counts: NumArray
    spread: float
    """How far the tiles lie from their looks, as a distance."""


def layouts(tiles: NumArray) -> NumArray:
    """What is where, blurred so that a grid which is a pixel off changes little."""
    tiles = tiles[:, :-2] + 2 * tiles[:, 1:-1] + tiles[:, 2:]
    tiles = tiles[:, :, :-2] + 2 * tiles[:, :, 1:-1] + tiles[:, :, 2:]
    return np.reshape(tiles / 16, (len(tiles), -1))


def palettes(tiles: NumArray) -> NumArray:
    """Which shades there are, wherever they lie: walls that join up differ little in this."""
    shades = np.sort(tiles.reshape(len(tiles), -1, 3), axis=1)
    return shades[:, shades.shape[1] // 8 :: shades.shape[1] // 4].reshape(len(tiles), -1)


def centres(tiles: NumArray) -> NumArray:
    middle: NumArray = tiles[:, 3:-3, 3:-3].mean((1, 2))
    return middle


def distances(features: NumArray, other: NumArray) -> NumArray:
    gaps = features - other
    found: NumArray = np.sqrt(np.einsum("...i,...i", gaps, gaps) / gaps.shape[-1])
    return found


def between(features: NumArray, others: NumArray) -> NumArray:
    return distances(features[:, None], others[None])


def grouped(tiles: NumArray, features: NumArray, same: float = SAME, faint: float = FAINT) -> Looks:
    """Each time, the tile that is furthest from every look so far begins a new one."""
    features = features - features[0]
    lengths = np.square(features).sum(1)
    nearest, labels = lengths, np.zeros(len(tiles), np.intp)
    for look in range(1, MOST_LOOKS):
        least = (faint if look < FEW_LOOKS else same) ** 2 * features.shape[1]
        if nearest[furthest := nearest.argmax()] < least:
            break
        squares = lengths + (lengths[furthest] - features @ (2 * features[furthest]))
        labels[squares < nearest] = look
        nearest = np.minimum(nearest, squares)
    counts = np.bincount(labels)
    order = np.argsort(-counts, kind="stable")
    weights = ((labels == order[:, None]) / counts[order, None]).astype(np.float32)
    means = (weights @ tiles.reshape(len(tiles), -1)).reshape(-1, *tiles.shape[1:])
    spread = np.sqrt(np.abs(nearest) / features.shape[1]).mean()
    return Looks(np.argsort(order)[labels], means, counts[order], float(spread))


def surprise(distance: NumArray) -> NumArray:
    """The cost of saying that two looks which are this far apart are the same piece."""
    cost: NumArray = 1.8 * np.log1p(np.square(np.maximum(distance - SAME, 0) / 7))
    return cost


def joining_costs(costs: NumArray) -> NumArray:
    """For each look but the first, its edge in the cheapest tree that joins them all."""
    nearest, left, edges = costs[0].copy(), np.arange(len(costs)) > 0, []
    for _ in range(len(costs) - 1):
        look = int(np.where(left, nearest, np.inf).argmin())
        edges.append(nearest[look])
        left[look] = False
        nearest = np.minimum(nearest, costs[look])
    return np.array(edges)
