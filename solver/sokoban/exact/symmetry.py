"""Positions that are mirror images or turns of each other are equally far from the solution.

Only the floor and the goals need be symmetric: where the boxes and the player start does not
matter. A folded search keeps, of each position's images, the one whose boxes are the least int.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from operator import xor

from ...search import Progress
from ..board import Bitboard, Board, bits
from .sides import IsDead, PositionSet, Side

FEWEST_IMAGES = 4
"""Folding about doubles the cost of a position, so one mirror alone gains nothing."""

MOST_SQUARES = 1000


class Symmetry:
    def __init__(self, board: Board) -> None:
        self._images: dict[Bitboard, tuple[Bitboard, ...]] = {}
        self.order = 1
        if board.floor.bit_count() > MOST_SQUARES:
            return
        squares = list(bits(board.floor))
        points = [
            divmod(square.bit_length() - 1 + board.origin, board.stride) for square in squares
        ]
        rows, columns = (min(axis) + max(axis) for axis in zip(*points, strict=True))
        centred = [(2 * row - rows, 2 * column - columns) for row, column in points]
        at = dict(zip(centred, squares, strict=True))
        maps = []
        for order, down, right in product((1, -1), repeat=3):
            mirrored = ((down * y, right * x) for y, x in centred)
            image = [at.get((y, x) if order == 1 else (x, y), 0) for y, x in mirrored]
            goals = sum(new for old, new in zip(squares, image, strict=True) if old & board.goals)
            if all(image) and goals == board.goals:
                maps.append(image)
        self.order = len(maps)
        self._images = dict(zip(squares, zip(*maps, strict=True), strict=True))

    def images(self, squares: Bitboard) -> list[Bitboard]:
        """The first is the set itself."""
        if self.order == 1 or not squares:
            return [squares] * self.order
        return list(map(sum, zip(*map(self._images.__getitem__, bits(squares)), strict=True)))

    def unfold(self, positions: PositionSet) -> PositionSet:
        unfolded: PositionSet = {}
        for boxes, players in positions.items():
            for image, at in zip(self.images(boxes), self.images(players), strict=True):
                unfolded[image] = unfolded.get(image, 0) | at
        return unfolded


class FoldedSide(Side):
    def __init__(
        self, board: Board, progress: Progress, pulling: bool, is_dead: IsDead, symmetry: Symmetry
    ) -> None:
        super().__init__(board, progress, pulling, is_dead)
        self._symmetry = symmetry
        self._moves: dict[Bitboard, list[tuple[Bitboard, Bitboard, list[int], list[int]]]] = {}
        for image in symmetry.images(self.box_moves.allowed):
            self.box_moves.allowed |= image
        self.frontier = dict([min(symmetry.unfold(self.frontier).items())])
        self.batch = max(1, board.batch // 2)

    def players(self, layer: PositionSet, boxes: Bitboard) -> Bitboard:
        least = min(self._symmetry.images(boxes))
        return self._symmetry.unfold({least: layer.get(least, 0)})[boxes]

    def unfold(self, positions: PositionSet) -> PositionSet:
        return self._symmetry.unfold(positions)

    def step(self, batch: list[tuple[int, int]], following: PositionSet) -> Iterable[Progress]:
        unseen, around = self.unseen, self.board.around
        for boxes, players in batch:
            near = around(players)
            if walked := near & unseen[boxes]:
                unseen[boxes] ^= walked
                following[boxes] = following.get(boxes, 0) | walked
            if near & boxes:
                self._move_boxes(boxes, players, near & boxes, following, stand=True)
        return ()  # A board that is folded is small enough to need no yield.

    def push(self, batch: list[tuple[int, int]], following: PositionSet) -> Iterable[Progress]:
        for boxes, players in batch:
            self._move_boxes(boxes, *self._enter(boxes, players), following, stand=False)
        return ()

    def _move_boxes(
        self,
        boxes: Bitboard,
        players: Bitboard,
        near: Bitboard,
        following: PositionSet,
        stand: bool,
    ) -> None:
        """With `stand`, the squares that the player ends on count as seen at once."""
        unseen, images_of = self.unseen, self._symmetry.images
        images = None
        for box in bits(near):
            if box not in self._moves:
                self._moves[box] = [
                    (at, clear, images_of(change), images_of(end))
                    for at, clear, change, end in self.box_moves[box]
                ]
            for at, clear, changes, ends in self._moves[box]:
                if players & at and not boxes & clear:
                    images = images or images_of(boxes)
                    forms = list(map(xor, images, changes))
                    moved = min(forms)
                    if moved not in unseen:
                        unseen[moved] = 0 if self._is_dead(moved) else self.board.floor ^ moved
                    end = ends[forms.index(moved)]
                    if end & unseen[moved]:
                        if forms.count(moved) > 1:
                            end = sum({e for e, f in zip(ends, forms, strict=True) if f == moved})
                        following[moved] = following.get(moved, 0) | end
                        if stand:
                            unseen[moved] &= ~end
