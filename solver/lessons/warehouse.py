"""What the textbook searches know of a Sokoban level, in plain sets and tuples."""

from __future__ import annotations

from collections.abc import Iterator

from ..directions import BY_LETTER
from ..level import WALL, Level, Point
from ..sokoban.bounds.assignment import Assignment

Boxes = frozenset[Point]
PointPosition = tuple[Point, Boxes]
"""The player and the boxes."""

STEPS = {letter: (BY_LETTER[letter].down, BY_LETTER[letter].right) for letter in "udrl"}
"""In the order in which the mission's solver tries them."""


class Warehouse:
    def __init__(self, level: Level) -> None:
        points = [divmod(square, level.width) for square in range(len(level.cells))]
        self.floor = {
            point for point, cell in zip(points, level.cells, strict=True) if cell != WALL
        }
        self.goals = frozenset(points[goal] for goal in level.goals)
        self.start = points[level.players[0]], frozenset(points[box] for box in level.boxes)

    def moves(self, position: PointPosition) -> Iterator[tuple[str, PointPosition]]:
        """Each possible move, with a capital for a push, and where it leads."""
        (row, column), boxes = position
        for letter, (down, right) in STEPS.items():
            ahead = row + down, column + right
            if ahead in boxes:
                beyond = row + 2 * down, column + 2 * right
                if beyond in self.floor and beyond not in boxes:
                    yield letter.upper(), (ahead, boxes - {ahead} | {beyond})
            elif ahead in self.floor:
                yield letter, (ahead, boxes)

    def dead_squares(self) -> set[Point]:
        """The squares that a box pulled from the goals never gets to. A box there is lost."""
        live, untried = set(self.goals), list(self.goals)
        while untried:
            row, column = untried.pop()
            for down, right in STEPS.values():
                box, player = (row + down, column + right), (row + 2 * down, column + 2 * right)
                if box not in live and box in self.floor and player in self.floor:
                    live.add(box)
                    untried.append(box)
        return self.floor - live

    def frozen(self, boxes: Boxes) -> set[Point]:
        """Suppose that no box can ever move, and release each one that could move even so."""
        frozen, untried = set(boxes), list(boxes)
        while untried:
            row, column = box = untried.pop()
            above, below = (row - 1, column), (row + 1, column)
            left, right = (row, column - 1), (row, column + 1)
            clear = ({above, below, left, right} & self.floor) - frozen
            if box in frozen and ({above, below} <= clear or {left, right} <= clear):
                frozen.remove(box)
                untried += {above, below, left, right} & frozen
        return frozen

    def matching_bound(self, boxes: Boxes) -> int:
        """The fewest pushes that give each box a goal of its own, if nothing stood in the way.

        It overlooks walls, so it knows nothing of dead squares, and what pruning saves shows.
        """
        matching = Assignment(len(self.goals))
        for row, column in boxes:
            matching.add([abs(row - y) + abs(column - x) for y, x in self.goals])
        return matching.cost
