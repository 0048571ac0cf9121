"""The rectangle in which a level is made, and the geometry of bitboards in it."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from ...level import BOX, GOAL, PLAYER, WALL, Kind, Level
from ...report.positions import Floorplan
from ...sokoban.board import Bitboard, bits


class RoomSymmetry(Enum):
    """How a symmetric room is like itself."""

    MIRROR = auto()
    HALF_TURN = auto()


class BuildingPlot(NamedTuple):
    """Its edge is always wall. A bitboard's stride is its width."""

    width: int
    height: int
    symmetry: RoomSymmetry | None = None

    @property
    def inside(self) -> Bitboard:
        return self.rectangle(1, 1, self.height - 2, self.width - 2)

    def rectangle(self, top: int, left: int, height: int, width: int) -> Bitboard:
        row = ((1 << width) - 1) << left
        return sum(row << number * self.width for number in range(top, top + height))

    def point(self, square: Bitboard) -> tuple[int, int]:
        return divmod(square.bit_length() - 1, self.width)

    def image(self, squares: Bitboard) -> Bitboard:
        """Where the symmetry takes the squares. Without one they stay."""
        if self.symmetry is None:
            return squares
        digits = f"{squares:0{self.width * self.height}b}"
        if self.symmetry is RoomSymmetry.HALF_TURN:
            return int(digits[::-1], 2)
        rows = (digits[start : start + self.width] for start in range(0, len(digits), self.width))
        return int("".join(row[::-1] for row in rows), 2)

    def symmetric(self, squares: Bitboard) -> Bitboard:
        return squares | self.image(squares)


def level_of(plan: Floorplan) -> Level:
    """Cropped, and with only the walls that touch floor."""
    rows = plan.floor | plan.floor << 1 | plan.floor >> 1
    drawn = rows | rows << plan.stride | rows >> plan.stride
    layers = (
        (WALL, drawn ^ plan.floor),
        (GOAL, plan.goals),
        (BOX, plan.boxes),
        (PLAYER, plan.player),
    )
    flags = {
        divmod(square.bit_length() - 1, plan.stride): sum(
            flag for flag, squares in layers if square & squares
        )
        for square in bits(drawn)
    }
    down = range(min(row for row, _ in flags), max(row for row, _ in flags) + 1)
    across = range(min(column for _, column in flags), max(column for _, column in flags) + 1)
    cells = bytes(flags.get((row, column), 0) for row in down for column in across)
    return Level(Kind.SOKOBAN, len(across), len(down), cells)
