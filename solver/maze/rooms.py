"""A maze as rooms: a byte for each, with a bit for every side that is shut."""

from __future__ import annotations

from typing import NamedTuple

from .grid import Grid

SHUT = {"E": 1, "S": 2, "W": 4, "N": 8}


class Rooms(NamedTuple):
    codes: bytearray
    stride: int
    pitch: int
    """The moves from one room to the next."""
    start: int
    exit: int


def rooms_of(grid: Grid) -> Rooms | None:
    """None if the maze has several exits, or so much floor that it is sure to have loops."""
    if len(grid.exits) > 1:
        return None
    return _every_second_square(grid) or _every_square(grid)


def _every_square(grid: Grid) -> Rooms | None:
    if 3 * grid.walls.count(0) > 2 * len(grid.walls):
        return None
    walls, row = int.from_bytes(grid.walls, "little"), 8 * grid.stride
    codes = _codes(walls >> 8, walls >> row, walls << 8, walls << row)
    return Rooms(codes, grid.stride, 1, grid.start, *grid.exits)


def _every_second_square(grid: Grid) -> Rooms | None:
    """Most mazes have a door or a wall between two rooms, and a pillar between four."""
    (top, left), (bottom, right) = (divmod(end, grid.stride) for end in (grid.start, *grid.exits))
    if (bottom - top) % 2 or (right - left) % 2:
        return None
    # Rooms of wall come before the first row and column, so that every square has its room.
    stride, two_rows = grid.stride // 2 + 1, 2 * grid.stride
    walls = b"".join([b"\1" * (two_rows + 1), grid.walls, b"\1" * two_rows])
    first = 1 + top % 2 * grid.stride - left % 2

    rows = range(first, len(walls) - two_rows, two_rows)
    upper = b"".join([walls[at : at + 2 * stride] for at in rows])
    lower = b"".join([walls[at + grid.stride : at + grid.stride + 2 * stride] for at in rows])
    if 0 in lower[1::2]:
        return None  # A pillar is missing.
    solid, east, south = (
        int.from_bytes(squares, "little") for squares in (upper[::2], upper[1::2], lower[::2])
    )
    if (east | solid | solid >> 8, south | solid | solid >> 8 * stride) != (east, south):
        return None  # A door leads nowhere.
    ends = (
        (row // 2 + 1) * stride + (column + 1) // 2
        for row, column in ((top, left), (bottom, right))
    )
    return Rooms(_codes(east, south, east << 8, south << 8 * stride), stride, 2, *ends)


def _codes(east: int, south: int, west: int, north: int) -> bytearray:
    """Each int has a byte for each room: 1 if that side is shut."""
    codes = east | south << 1 | west << 2 | north << 3
    return bytearray(codes.to_bytes(codes.bit_length() // 8 + 1, "little"))
