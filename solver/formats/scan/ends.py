"""Where a maze starts and ends when nothing marks it."""

from __future__ import annotations

import re
from dataclasses import replace

from ...level import GOAL, PLAYER, WALL, Kind, Level, Point, Square
from ...messages import Message, sentences

_WITHOUT_ENDS = bytes(cell & ~(PLAYER | GOAL) for cell in range(256))
_SWAPPED = bytes(cell if cell & (PLAYER | GOAL) else ~cell & WALL for cell in range(256))
_WALLS = bytes(cell & WALL for cell in range(256))
SWAP_HINT = Message("swap_hint")
_BOTH_ENDS = PLAYER | GOAL
_OPPOSITES = {"wall": "floor", "floor": "wall"}


def assume_ends(level: Level, swap_hint: Message | None = SWAP_HINT) -> Level:
    if level.count(PLAYER | GOAL) or not level.cells:
        return level
    return with_assumed_ends(level, swap_hint)


def with_assumed_ends(level: Level, swap_hint: Message | None = SWAP_HINT) -> Level:
    """Give a maze without markers its ends, if its border tells them, and note what was assumed."""
    ends, note, looks_swapped = _guess(level)
    cells = bytearray(level.cells)
    for flag, squares in zip((PLAYER, GOAL), ends, strict=False):
        for square in squares:
            cells[square] |= flag
    level = replace(level, cells=bytes(cells))
    return with_ends_note(level, note, _BOTH_ENDS, swap_hint if looks_swapped else None)


def guess_again(level: Level) -> Level:
    """For a maze whose walls have changed."""
    if level.basis.assumed != _BOTH_ENDS:
        return level
    return with_assumed_ends(replace(level, cells=level.cells.translate(_WITHOUT_ENDS)))


def with_ends_note(
    level: Level, note: Message | None, assumed: int, swap_hint: Message | None = None
) -> Level:
    """Say anew where the ends came from, in the level's basis and as its first note."""
    old = sentences(level.basis.ends, level.basis.swap_hint)
    notes = [it for it in level.coded_notes if it != old]
    if note:
        notes.insert(0, sentences(note, swap_hint))
    basis = level.basis._replace(ends=note, assumed=assumed, swap_hint=swap_hint)
    return replace(level, coded_notes=tuple(notes), basis=basis)


def place_ends(level: Level, start: Point | None, exits: list[Point]) -> Level:
    """Put the given ends in place of the level's own, and say what is still assumed."""
    if not (start or exits):
        return level
    starts = [level.square(start)] if start else []
    goals = list(map(level.square, exits))
    assumed = level.basis.assumed
    note = None
    # One end that is given where the other was assumed turns the maze round.
    if not starts:
        is_turned = assumed == _BOTH_ENDS and level.players == goals
        starts = sorted(level.goals)[:1] if is_turned else level.players
        assumed &= PLAYER
        note = _other_end(level, PLAYER, starts)
    elif not goals:
        is_turned = assumed == _BOTH_ENDS and starts[0] in level.goals
        goals = level.players if is_turned else sorted(level.goals)
        assumed &= GOAL
        note = _other_end(level, GOAL, goals)
    else:
        assumed = 0
    cells = bytearray(level.cells.translate(_WITHOUT_ENDS))
    for flag, squares in (PLAYER, starts), (GOAL, goals):
        for square in squares:
            cells[square] |= flag
    return with_ends_note(replace(level, cells=bytes(cells)), note, assumed)


def swap_walls(level: Level) -> Level:
    """Walls become floor and floor walls. Ends that were only assumed are assumed anew."""
    legend = tuple((symbol, _OPPOSITES.get(piece, piece)) for symbol, piece in level.legend)
    level = replace(level, doubt=None, legend=legend, basis=level.basis._replace(legend=None))
    if level.basis.assumed == _BOTH_ENDS or not level.count(PLAYER | GOAL):
        bare = level.cells.translate(_WITHOUT_ENDS)
        return assume_ends(replace(level, cells=bare.translate(_SWAPPED)))
    cells = bytearray(level.cells.translate(_SWAPPED))
    for square in [*level.players, *level.goals]:
        cells[square] &= ~WALL
    return with_ends_note(replace(level, cells=bytes(cells)), level.basis.ends, level.basis.assumed)


def _other_end(level: Level, end: int, squares: list[Square]) -> Message | None:
    """What to say of the end that was not given."""
    if level.kind is not Kind.MAZE:
        return None
    if not squares:
        return Message("start_unknown" if end == PLAYER else "exit_unknown")
    if level.basis.assumed & end:
        code = "assumed_start" if end == PLAYER else "assumed_exit"
        return Message(code, where=level.places(squares))
    if level.basis.ends:
        code = "stated_start" if end == PLAYER else "stated_exit"
        return Message(code, where=level.places(squares))
    return None


def two_openings(level: Level) -> list[list[Square]]:
    """The squares of each gap in the outer wall, if there are just two. Otherwise nothing."""
    width, last = level.width, len(level.cells) - 1
    corners = [0, width - 1, last + 1 - width, last]
    if min(width, level.height) < 3 or not all(level.cells[it] & WALL for it in corners):
        return []
    openings = _openings(level)
    return openings if len(openings) == 2 else []


def _openings(level: Level) -> list[list[Square]]:
    """Each run of free squares along a side."""
    width, end, cells = level.width, len(level.cells), level.cells
    sides = (
        range(width),
        range(0, end, width),
        range(width - 1, end, width),
        range(end - width, end),
    )
    return sorted(
        list(side[run.start() : run.end()])
        for side in sides
        for run in re.finditer(b"\0+", cells[side.start : side.stop : side.step].translate(_WALLS))
    )


def _guess(level: Level) -> tuple[list[list[Square]], Message, bool]:
    """The start and the exits, what that assumes, and whether walls and floor look swapped."""
    width, last, cells = level.width, len(level.cells) - 1, level.cells
    if gaps := two_openings(level):
        return [gaps[0][:1], gaps[1]], Message("assumed_openings"), False
    free_at_border = sum(map(len, _openings(level)))
    if min(width, level.height) > 2 and not free_at_border:
        note = Message("assumed_inner_corners")
        buried = (cells[width + 1] | cells[last - width - 1]) & WALL
        return [[width + 1], [last - width - 1]], note, bool(buried)
    if not (cells[0] | cells[last]) & WALL:
        note = Message("assumed_corners")
        walled_if_swapped = free_at_border >= 2 * (width + level.height) - 2 and WALL in cells
        return [[0], [last]], note, walled_if_swapped
    return [], Message("ends_unknown"), bool(cells[0] & cells[last] & WALL)
