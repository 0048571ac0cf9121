"""What is measured about a room's looks, for the network that names them.

Most of it compares a look with the floor, the walls or another look, or says where its squares lie.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..arrays.colours import NumArray
from .canvas import PATCHES
from .looks import between, centres, layouts, palettes
from .rooms import Room, wall_distances

WALL_LOOKS = 2
"""This many of the walls' looks follow the room's own, to be compared with."""
_BORDER = np.pad(np.zeros((PATCHES - 2,) * 2, bool), 1, constant_values=True)


class Traits(NamedTuple):
    own: NumArray
    """[look, trait]"""
    pairs: NumArray
    """[look, other look, trait]"""
    shares: NumArray
    """[look]: its weight in a mean over the looks."""


def traits_of(room: Room) -> Traits:
    walls = room.walls.tiles[:WALL_LOOKS]
    tiles = np.concatenate([room.looks.tiles, walls])
    counts = np.pad(room.looks.counts, (0, len(walls))).astype(np.float32)
    gaps = between(layouts(tiles), layouts(tiles))
    # Noise splits a piece into several looks, so each counts those that are near it too.
    near = [np.exp(-np.square(gaps / reach)) @ counts for reach in (5, 10, 20)]
    floor = int((near[1] + 0.1 * counts)[: -len(walls)].argmax())
    art = _Art(tiles, floor)
    where, where_pairs = (
        np.pad(it, [(0, len(walls))] * (it.ndim - 1) + [(0, 0)]) for it in _placing(room)
    )
    own = np.column_stack(
        [
            *art.own(),
            where,
            *map(np.log1p, (counts, *near)),
            *(it / counts.sum() for it in near),
            *(counts == it for it in (0, 1, 2)),
            np.full(len(tiles), np.log1p(room.looks.spread)),
            _scaled(gaps[floor]),
            _scaled(np.sort(gaps)[:, 1]),
            _scaled(wall_distances(tiles, room.walls.tiles).min(1)),
        ]
    )
    spare = near[1][:, None] - near[1]
    as_many = [np.exp(-np.square(it)) for it in (spare, spare - 1, spare + 1)]
    same_count = counts[:, None] == counts
    relations = np.stack([_scaled(gaps), np.exp(-gaps / 8), *as_many, same_count, *art.pairs()], -1)
    pairs = np.concatenate([relations, where_pairs, where_pairs.transpose(1, 0, 2)], -1)
    weights = np.sqrt(counts) + 0.5
    return Traits(*(it.astype(np.float32) for it in (own, pairs, weights / weights.sum())))


class _Art:
    """How the looks are drawn. Maps are [look, patch row, patch column]."""

    def __init__(self, tiles: NumArray, floor: int) -> None:
        self._tiles, self._floor = tiles, floor
        self._marks = _lengths(tiles - tiles[floor])
        self._peak = self._marks.max((1, 2))
        reach = np.clip(0.4 * self._peak, 8, 40)[:, None, None]
        self._cover = np.clip(self._marks / reach, 0, 1) ** 2
        down, across = np.gradient(tiles, axis=(1, 2))
        self._edges = _lengths(down) + _lengths(across)
        self._light = tiles.mean(3) - tiles.mean((1, 2, 3))[:, None, None]
        self._ground = np.median(tiles[:, _BORDER], axis=1)
        weights = self._marks[..., None] ** 2 + 1e-3
        self._ink = (tiles * weights).sum((1, 2)) / weights.sum((1, 2))

    def own(self) -> list[NumArray]:
        tiles, marks = self._tiles, self._marks
        relief = _lengths(tiles - self._ground[:, None, None])
        maps = [it / (it.max((1, 2), keepdims=True) + 6) for it in (self._edges, relief)]
        found = [_folded(it) for it in (self._cover, *maps)]
        for turned in tiles[:, ::-1], tiles[:, :, ::-1], tiles.transpose(0, 2, 1, 3):
            unevenness = _lengths(tiles - turned).mean((1, 2))
            found += _scaled(unevenness), unevenness / (relief.mean((1, 2)) + 3)
        for turned in marks[:, ::-1], marks[:, :, ::-1], marks.transpose(0, 2, 1):
            found.append(np.abs(marks - turned).mean((1, 2)) / (marks.mean((1, 2)) + 3))
        for colour in self._ink, centres(tiles):
            found += colour / 255, np.ptp(colour, axis=1) / 255
        # How far the colours stray from one line through the floor's: a figure has several.
        offsets = (tiles - tiles[self._floor]).reshape(len(tiles), -1, 3)
        ink = self._ink - tiles[self._floor].mean((0, 1))
        ink /= np.sqrt(np.square(ink).sum(1, keepdims=True)) + 1e-3
        stray = _lengths(offsets - (offsets * ink[:, None]).sum(2, keepdims=True) * ink[:, None])
        middle = np.s_[:, 2:-2, 2:-2]
        sizes = marks, marks[middle], self._edges, self._edges[middle], relief, marks[:, _BORDER]
        found += (_scaled(it.reshape(len(tiles), -1).mean(1)) for it in (*sizes, stray))
        return [*found, _scaled(self._peak), self._cover.mean((1, 2)), offsets.mean((1, 2)) / 128]

    def pairs(self) -> list[NumArray]:
        tiles, marks = self._tiles, self._marks
        apart = _lengths(tiles[:, None] - tiles)
        # Whether one look shows the other's marks around its own, or shows the floor there.
        telling, reach = marks[None] > 15, 0.3 * marks[None]
        shows_other = (telling & (apart < reach)).sum((2, 3))
        shows_floor = (telling & (marks[:, None] < reach)).sum((2, 3))
        under = (shows_other - shows_floor) / (shows_other + shows_floor + 4)
        colours = palettes(tiles), centres(tiles), self._ground, self._ink
        return [
            under,
            under.T,
            (apart < 8).mean((2, 3)),
            _scaled(apart[:, :, _BORDER].mean(2)),
            _scaled(apart[:, :, 2:-2, 2:-2].mean((2, 3))),
            *(_scaled(between(it, it)) for it in colours),
            *map(_correlations, (self._edges, self._light, 30 * self._cover)),
        ]


def _placing(room: Room) -> tuple[NumArray, NumArray]:
    """The share of each look's squares that lie so in the room, and so towards each other look."""
    bits, free = room.tiling.bits, room.area
    walls, stride = bits.everything & ~free, bits.stride
    sides = walls << 1, walls >> 1, walls << stride, walls >> stride
    corners = bits.corners(free)
    kinds = (
        *sides,
        corners,
        bits.rim,
        bits.beside(walls),
        bits.around(walls),
        sides[0] & sides[1] | sides[2] & sides[3],
        corners & (sides[0] & sides[1] | sides[2] & sides[3]),
        bits.pushed_from(free & ~corners, free),
        bits.pulled_from(free & ~bits.beside(walls), free),
    )
    own = [
        [(area & it).bit_count() for it in (*kinds, bits.beside(area), bits.in_blocks(area))]
        + [(area & bits.in_blocks(area | walls)).bit_count()]
        for area in room.areas
    ]
    reaches = [
        (bits.beside(it), it >> stride, bits.pulled_from(it, free), bits.pushed_from(it, free))
        for it in room.areas
    ]
    pairs = [[[(area & it).bit_count() for it in its] for its in reaches] for area in room.areas]
    counts = room.looks.counts
    return np.array(own) / counts[:, None], np.array(pairs) / counts[:, None, None]


def _lengths(colours: NumArray) -> NumArray:
    found: NumArray = np.sqrt(np.einsum("...i,...i", colours, colours) / 3)
    return found


def _scaled(distances: NumArray) -> NumArray:
    found: NumArray = np.log1p(distances / 3)
    return found


def _folded(maps: NumArray) -> NumArray:
    """Left and right mean the same."""
    return np.reshape((maps + maps[:, :, ::-1])[:, :, : PATCHES // 2] / 2, (len(maps), -1))


def _correlations(maps: NumArray) -> NumArray:
    """Two maps without any pattern count as alike."""
    flat = maps.reshape(len(maps), -1)
    flat = np.column_stack([flat - flat.mean(1, keepdims=True), np.full(len(flat), 12)])
    flat /= np.sqrt(np.square(flat).sum(1, keepdims=True))
    found: NumArray = flat @ flat.T
    return found
