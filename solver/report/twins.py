"""Levels that are the same but for rotation, mirroring or decoration."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import sha256

from ..level import GOAL, WALL, Kind, Level
from ..search import Steps
from ..sokoban.board import Board
from .contents import with_cells
from .faults import with_fixed_boxes_as_walls
from .mazes import reached_from
from .work import TURN

_WALL = bytes([WALL])
_KEPT = bytes.maketrans(b"01", b"\0\xff")
_HIDDEN = bytes.maketrans(b"01", _WALL + b"\0")


def twins(levels: Sequence[Level]) -> Steps[list[tuple[int, ...]]]:
    """Each group of such levels, by their places from 0. Levels with problems are left out."""
    if len(levels) < 2:
        return []
    groups: dict[tuple[Kind, bytes], list[int]] = {}
    for place, level in enumerate(levels):
        if not level.problems:
            groups.setdefault((level.kind, (yield from _fingerprint(level))), []).append(place)
    return [tuple(group) for group in groups.values() if len(group) > 1]


def _fingerprint(level: Level) -> Steps[bytes]:
    """The least digest of the bare board's eight images."""
    rows = yield from _bare_rows(level)
    width, whole = len(rows[0]), b"".join(rows)
    columns = []
    for column in range(width):
        columns.append(whole[column::width])
        if column % 100 == 99:
            yield TURN
    digests: list[bytes] = []
    for lines in rows, rows[::-1], columns, columns[::-1]:
        image = b"\xff".join(lines)
        digests += sha256(image).digest(), sha256(image[::-1]).digest()
        if len(image) > 10_000:
            yield TURN
    return min(digests)


def _bare_rows(level: Level) -> Steps[list[bytes]]:
    """With wall wherever the player never gets, and no wall round the outside."""
    if level.kind is Kind.SOKOBAN:
        level = with_fixed_boxes_as_walls(level, Board(level))
    cells = bytearray()
    reached = yield from reached_from(level, level.players)
    for row, flags in zip(level.rows(), reached, strict=True):
        digits = f"{flags:0{level.width}b}".encode()
        kept, hidden = (int.from_bytes(digits.translate(it)) for it in (_KEPT, _HIDDEN))
        cells += (int.from_bytes(row) & kept | hidden).to_bytes(level.width)
        if len(cells) % 60_000 < level.width:
            yield TURN
    # A piece out of reach is no decoration if the level fails for want of it.
    has_exit = level.kind is Kind.MAZE and any(cells[square] & GOAL for square in level.goals)
    if not has_exit:
        for square in level.boxes ^ level.goals:
            cells[square] = level.cells[square]
    rows = with_cells(level, cells).rows()
    used = [at for at, row in enumerate(rows) if row.strip(_WALL)]
    left = min(level.width - len(rows[at].lstrip(_WALL)) for at in used)
    right = max(len(rows[at].rstrip(_WALL)) for at in used)
    return [row[left:right] for row in rows[used[0] : used[-1] + 1]]
