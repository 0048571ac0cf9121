"""Puts claimed squares on a board, once it is known how their numbers count."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ....level import BOX, WALL, Kind, Level, Point
from ....messages import Message
from ..boards import broken, level_from_rows
from ..claims import Claim, ClaimRank, Subject
from ..ends import SWAP_HINT, place_ends, with_ends_note
from ..symbols import other_reading
from ..text import lines_named
from .stated_ends import BARE


class Counting(NamedTuple):
    column_first: bool
    base: int


def placed(
    level: Level, claims: Sequence[Claim], likeliest: Counting, will_swap: bool
) -> Iterator[Level]:
    """One board, or several where the numbers fit it in ways that no convention ranks."""
    is_x_first, base = likeliest
    countings = [Counting(it, at) for at in (base, 1 - base) for it in (is_x_first, not is_x_first)]
    inside = [it for it in countings if _is_inside(level, claims, it)]
    if not inside:
        fault = Message("stated_outside", height=level.height, width=level.width)
        line = min(claim.line for claim in claims)
        fault = Message("at_line", line=line, fault=fault) if line else fault
        yield broken(level.kind, fault, level.line)
        return
    usual = inside[0]
    free = [it for it in inside if not any(_walls_under(level, claims, it))]
    if will_swap:  # The person is about to turn the walls into floor.
        chosen = []
    elif any(axis.endswith(BARE) for claim in claims for axis, _ in claim.numbers):
        # Exercises count from 1 as often as from 0.
        chosen = [it for it in free if it.column_first == is_x_first] or free
    elif all(claim.rank is ClaimRank.STATEMENT for claim in claims):
        chosen = [usual] if usual in free else free
    else:
        chosen = [it for it in free if it.base == usual.base][:1]
    for counting in chosen or [usual]:
        yield _place(level, claims, counting)
    may_be_swapped = level.kind is Kind.MAZE and level.doubt
    if chosen and may_be_swapped and all(_walls_under(level, claims, usual)):
        yield _place(other_reading(level), claims, usual)


def fits(level: Level, claim: Claim) -> bool:
    """Whether the claimed squares are free, as rows and columns from 0."""
    usual = Counting(column_first=False, base=0)
    return _is_inside(level, [claim], usual) and not any(_walls_under(level, [claim], usual))


def _points(claim: Claim, counting: Counting) -> list[Point]:
    points = []
    for (axis, a), (_, b) in zip(claim.numbers[::2], claim.numbers[1::2], strict=True):
        axis = axis.removesuffix(BARE)
        if axis in ("", "x", "y"):
            is_column = counting.column_first != (axis == "y")
        else:
            is_column = axis[0] in "cj列"
        row, column = (b, a) if is_column else (a, b)
        points.append((row - counting.base, column - counting.base))
    return points


def _is_inside(level: Level, claims: Sequence[Claim], counting: Counting) -> bool:
    points = (point for claim in claims for point in _points(claim, counting))
    return all(0 <= row < level.height and 0 <= column < level.width for row, column in points)


def _walls_under(level: Level, claims: Sequence[Claim], counting: Counting) -> list[int]:
    points = (point for claim in claims for point in _points(claim, counting))
    return [level.cells[level.square(point)] & WALL for point in points]


def _place(level: Level, claims: Sequence[Claim], counting: Counting) -> Level:
    points = {claim.subject: _points(claim, counting) for claim in claims}
    looks_swapped = level.kind is Kind.MAZE and all(_walls_under(level, claims, counting))
    start = points[Subject.START][0] if Subject.START in points else None
    level = place_ends(level, start, points.get(Subject.EXITS, []))
    if Subject.BOXES in points:
        cells = bytearray(level.cells)
        for point in points[Subject.BOXES]:
            cells[level.square(point)] |= BOX
        rows = replace(level, cells=bytes(cells)).rows()
        sokoban = level_from_rows(Kind.SOKOBAN, rows, level.line, level.legend)
        level = replace(sokoban, coded_notes=level.coded_notes, basis=level.basis)
    still_assumed = [level.basis.ends] if level.basis.ends else []
    note = Message("sentences", parts=(_source(claims, counting), *still_assumed))
    return with_ends_note(level, note, level.basis.assumed, SWAP_HINT if looks_swapped else None)


def _source(claims: Sequence[Claim], counting: Counting) -> Message:
    """As in "From (4, 0) to (0, 4), as line 14 says: [row, column] from 0"."""
    order = -1 if counting.column_first else 1
    written = {}
    for claim in claims:
        pairs = [
            (row + counting.base, column + counting.base)
            for row, column in _points(claim, counting)
        ]
        written[claim.subject] = ", ".join(str(pair[::order]) for pair in pairs[:4])
    start, exit = written.get(Subject.START), written.get(Subject.EXITS)
    if Subject.BOXES in written:
        what = Message("listed_pieces")
    elif start and exit:
        what = Message("from_to", start=start, exit=exit)
    else:
        what = Message("from_square" if start else "to_square", square=start or exit or "")
    if lines := {claim.line for claim in claims if claim.line}:
        what = Message("as_lines_say", what=what, n=len(lines), lines=lines_named(lines))
    code = "as_column_row" if counting.column_first else "as_row_column"
    return Message(code, what=what, base=counting.base)
