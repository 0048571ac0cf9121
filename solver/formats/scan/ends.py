"""Where a maze starts and ends when nothing marks it."""

from __future__ import annotations

import re
from dataclasses import replace

from ...level import GOAL, PLAYER, WALL, Kind, Level, Point, Square
from ...messages import Message, as_message, sentences

_WITHOUT_ENDS = bytes(cell & ~(PLAYER | GOAL) for cell in range(256))
_SWAPPED = bytes(cell if cell & (PLAYER | GOAL) else ~cell & WALL for cell in range(256))
_WALLS = bytes(cell & WALL for cell in range(256))
SWAP_HINT = Message("swap_hint")
_GUESSES = "assumed_openings", "assumed_inner_corners", "assumed_corners"
_SILENCES = "ends_unknown", "map_without_ends"
_HALF_TOLD = "assumed_start", "assumed_exit", "start_unknown", "exit_unknown"


def has_marked_ends(level: Level) -> bool:
    """Else those that it has were assumed."""
    return not any(as_message(note).has(code) for note in level.notes for code in _GUESSES)


def suggests_swap(note: Message) -> bool:
    return note.has("swap_hint") or note.has("swap_hint_picture")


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
    note = sentences(note, swap_hint if looks_swapped else None)
    return replace(level, cells=bytes(cells), notes=(note, *_other_notes(level)))


def place_ends(level: Level, start: Point | None, exits: list[Point]) -> Level:
    """Put the given ends in place of the level's own, and say what is still assumed."""
    if not (start or exits):
        return level
    starts, goals = [level.square(start)] if start else [], list(map(level.square, exits))
    notes = _other_notes(level)
    is_assumed = not has_marked_ends(level)
    if not starts:
        # An exit that is given where the start was assumed turns the maze round.
        starts = sorted(level.goals)[:1] if is_assumed and level.players == goals else level.players
        notes += _half_told(level, "start", starts, is_assumed)
    elif not goals:
        goals = level.players if is_assumed and starts[0] in level.goals else sorted(level.goals)
        notes += _half_told(level, "exit", goals, is_assumed)
    cells = bytearray(level.cells.translate(_WITHOUT_ENDS))
    for flag, squares in (PLAYER, starts), (GOAL, goals):
        for square in squares:
            cells[square] |= flag
    return replace(level, cells=bytes(cells), notes=notes)


def swap_walls(level: Level) -> Level:
    """Walls become floor and floor walls. Ends that were only assumed are assumed anew."""
    level = replace(level, doubt=None)
    bare = replace(level, cells=level.cells.translate(_WITHOUT_ENDS))
    # A stored note may have lost its code, so the guess is made again.
    is_guessed = not has_marked_ends(level) or any(
        as_message(note).code == "verbatim" for note in level.notes
    )
    if level.cells == bare.cells or (is_guessed and assume_ends(bare).cells == level.cells):
        return assume_ends(replace(bare, cells=bare.cells.translate(_SWAPPED)))
    cells = bytearray(level.cells.translate(_SWAPPED))
    for square in [*level.players, *level.goals]:
        cells[square] &= ~WALL
    notes = tuple(note for note in level.notes if note != SWAP_HINT)
    return replace(level, cells=bytes(cells), notes=notes)


def _other_notes(level: Level) -> tuple[Message, ...]:
    """Those that are not about where the ends were put. A stored one without a code may be."""
    codes = *_GUESSES, *_SILENCES, *_HALF_TOLD, "swap_hint"
    notes = (as_message(note) for note in level.notes)
    return tuple(it for it in notes if it.code != "verbatim" and not any(map(it.has, codes)))


def _half_told(
    level: Level, end: str, squares: list[Square], is_assumed: bool
) -> tuple[Message, ...]:
    if level.kind is not Kind.MAZE:
        return ()
    if not squares:
        return (Message("start_unknown" if end == "start" else "exit_unknown"),)
    code = "assumed_start" if end == "start" else "assumed_exit"
    if is_assumed or any(as_message(note).has(code) for note in level.notes):
        return (Message(code, where=level.places(squares)),)
    return ()


def _guess(level: Level) -> tuple[list[list[Square]], Message, bool]:
    """The start and the exits, what that assumes, and whether walls and floor look swapped."""
    width, last, cells = level.width, len(level.cells) - 1, level.cells
    sides = [
        range(width),
        range(0, last + 1, width),
        range(width - 1, last + 1, width),
        range(last + 1 - width, last + 1),
    ]
    openings = sorted(
        list(side[run.start() : run.end()])
        for side in sides
        for run in re.finditer(b"\0+", cells[side.start : side.stop : side.step].translate(_WALLS))
    )
    corners = [0, width - 1, last + 1 - width, last]
    roomy = min(width, level.height) > 2
    if roomy and len(openings) == 2 and all(cells[corner] & WALL for corner in corners):
        ends = [openings[0][:1], openings[1]]
        return ends, Message("assumed_openings"), False
    if roomy and not openings:
        note = Message("assumed_inner_corners")
        buried = (cells[width + 1] | cells[last - width - 1]) & WALL
        return [[width + 1], [last - width - 1]], note, bool(buried)
    if not (cells[0] | cells[last]) & WALL:
        note = Message("assumed_corners")
        walled_if_swapped = sum(map(len, openings)) >= sum(map(len, sides)) - 2 and WALL in cells
        return [[0], [last]], note, walled_if_swapped
    return [], Message("ends_unknown"), bool(cells[0] & cells[last] & WALL)
