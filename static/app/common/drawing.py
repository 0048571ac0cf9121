"""Changes to a drawing, each from a level to a new one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from solver.level import BOX, COSTS, FLOOR, GOAL, PLAYER, WALL, Kind, Level, Point

from .kinds import KINDS

_IN_USE = 255
"""No real cell: it marks floor that Trim must keep."""


class Area(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @classmethod
    def between(cls, a: Point, b: Point) -> Area:
        return cls(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.top < self.height and 0 <= point[1] - self.left < self.width


def blank(kind: Kind, width: int, height: int) -> Level:
    """An empty room. A maze has its ends, so that it is ready to solve."""
    inside = bytes([WALL, *[FLOOR] * (width - 2), WALL])
    rows = [bytes([WALL]) * width] * height
    if min(width, height) > 2:
        rows[1:-1] = [inside] * (height - 2)
    else:
        rows = [bytes(width)] * height
    cells = bytearray().join(rows)
    if KINDS[kind].ends:
        corner = width + 1 if min(width, height) > 2 else 0
        cells[corner] |= PLAYER
        cells[-corner - 1] |= GOAL
    return Level(kind, width, height, bytes(cells))


def brush(tool: str, kind: Kind, cost: int = 1) -> bytes:
    """What a tool makes of each cell, as a table."""
    # Walls flow round the player and a maze's exits, so that a stroke never loses them.
    spared = PLAYER | KINDS[kind].ends
    change = {
        "wall": lambda cell: cell if cell & spared else WALL,
        "floor": lambda cell: FLOOR,
        "cost": lambda cell: cell & (PLAYER | GOAL) | COSTS[cost],
        "box": lambda cell: cell if cell & PLAYER else cell & ~WALL | BOX,
        "goal": lambda cell: cell & ~WALL | GOAL,
        "player": lambda cell: cell & ~(WALL | BOX) | PLAYER,
    }[tool]
    return bytes(map(change, range(256)))


def paint(level: Level, points: Iterable[Point], table: bytes) -> Level:
    cells = bytearray(level.cells)
    for row, column in points:
        if 0 <= row < level.height and 0 <= column < level.width:
            square = row * level.width + column
            cells[square] = table[cells[square]]
    return replace(level, cells=bytes(cells))


def remove(level: Level, squares: Iterable[int], flag: int) -> Level:
    cells = bytearray(level.cells)
    for square in squares:
        cells[square] &= ~flag
    return replace(level, cells=bytes(cells))


def line(start: Point, end: Point) -> Iterator[Point]:
    """Squares that share sides, so that a painted corridor can be walked."""
    row, column = start
    rows, columns = abs(end[0] - row), abs(end[1] - column)
    yield start
    down = right = 0
    while (row, column) != end:
        if (2 * right + 1) * rows < (2 * down + 1) * columns:
            column, right = column + (1 if end[1] > column else -1), right + 1
        else:
            row, down = row + (1 if end[0] > row else -1), down + 1
        yield row, column


def outline(area: Area) -> Iterator[Point]:
    top, left, height, width = area
    for column in range(left, left + width):
        yield from ((top, column), (top + height - 1, column))
    for row in range(top, top + height):
        yield from ((row, left), (row, left + width - 1))


def fill(level: Level, point: Point, table: bytes) -> Level:
    """Paint the squares like this one that connect to it, a whole run of a row at a time."""
    width, cells = level.width, bytearray(level.cells)
    first = level.square(point)
    unfilled = bytearray(level.cells.translate(bytes(c == cells[first] for c in range(256))))
    seeds = [first]
    while seeds:
        square = seeds.pop()
        if not unfilled[square]:
            continue
        row = square - square % width
        start = max(row, unfilled.rfind(0, row, square) + 1)
        end = unfilled.find(0, square, row + width)
        end = row + width if end < 0 else end
        unfilled[start:end] = bytes(end - start)
        cells[start:end] = cells[start:end].translate(table)
        for offset in -width, width:
            at = start + offset
            while at >= 0 and (at := unfilled.find(1, at, end + offset)) >= 0:
                seeds.append(at)
                at = unfilled.find(0, at, end + offset)
    return replace(level, cells=bytes(cells))


def crop(level: Level, area: Area) -> Level:
    rows = level.rows()[area.top : area.top + area.height]
    return _with_rows(level, [row[area.left : area.left + area.width] for row in rows])


def stamp(level: Level, piece: Level, corner: Point) -> Level:
    """Put a piece on the level. What hangs over the edge is cut off."""
    top, left = corner
    first, last = max(0, -left), min(piece.width, level.width - left)
    cells = bytearray(level.cells)
    for row, content in enumerate(piece.rows(), top):
        if 0 <= row < level.height and first < last:
            at = row * level.width + left
            cells[at + first : at + last] = content[first:last]
    return replace(level, cells=bytes(cells))


def erase(level: Level, area: Area) -> Level:
    empty = Level(level.kind, area.width, area.height, bytes(area.width * area.height))
    return stamp(level, empty, (area.top, area.left))


def resize(level: Level, width: int, height: int) -> Level:
    """Grow or shrink at the right and the bottom. A wall along those edges moves with them."""
    rows = level.rows()
    right_wall = level.width > 2 < width and all(row[-1] == WALL for row in rows)
    bottom_wall = level.height > 2 < height and set(rows[-1]) == {WALL}

    def stretch(row: bytes) -> bytes:
        body, edge = (row[:-1], row[-1:]) if right_wall else (row, b"")
        filler = WALL if set(row) == {WALL} else FLOOR
        return body[: width - len(edge)].ljust(width - len(edge), bytes([filler])) + edge

    left_wall = all(row[0] == WALL for row in rows)
    empty = bytearray([FLOOR]) * width
    if left_wall:
        empty[0] = WALL
    if right_wall:
        empty[-1] = WALL
    body, edge = (rows[:-1], rows[-1:]) if bottom_wall else (rows, [])
    kept = [*map(stretch, body), *[bytes(empty)] * height][: height - len(edge)]
    return _with_rows(level, [*kept, *map(stretch, edge)])


def rotate(level: Level) -> Level:
    """A quarter turn, clockwise."""
    width = level.width
    return _with_rows(level, [level.cells[column::width][::-1] for column in range(width)])


def mirror(level: Level) -> Level:
    return _with_rows(level, [row[::-1] for row in level.rows()])


def reached(level: Level) -> bytes:
    """One byte a square: 1 where a player could walk if there were no boxes."""
    flooded = replace(level, cells=level.mask(WALL))
    for square in level.players:
        if flooded.cells[square] == FLOOR:
            flooded = fill(flooded, divmod(square, level.width), bytes([GOAL]) * 256)
    return flooded.mask(GOAL)


def trim(level: Level) -> Level:
    """Drop margins that nobody can reach, and all but one thickness of a wall round the edge."""
    if not any(level.cells):
        return level
    pairs = zip(level.cells, reached(level), strict=True)
    marked = (_IN_USE if inside and cell == FLOOR else cell for cell, inside in pairs)
    level = replace(level, cells=bytes(marked))
    for _ in range(8):  # Twice round: a side may be all wall only once its neighbours are cut.
        rows = level.rows()
        while not any(rows[0]) or (len(rows) > 1 and set(rows[0] + rows[1]) == {WALL}):
            del rows[0]
        level = rotate(_with_rows(level, rows))
    return replace(level, cells=level.cells.replace(bytes([_IN_USE]), bytes([FLOOR])))


def _with_rows(level: Level, rows: list[bytes]) -> Level:
    return replace(level, width=len(rows[0]), height=len(rows), cells=b"".join(rows))


def nearest(level: Level, point: Point) -> Point:
    return max(0, min(point[0], level.height - 1)), max(0, min(point[1], level.width - 1))
