"""Digits that nothing explains may be meant the other way round: 2 and 3, or 0 and 1."""

from __future__ import annotations

from dataclasses import replace

from ..level import BOX, GOAL, WALL, Kind, Level
from ..messages import Message, sentences
from .collection import Collection
from .scan.legend import OPTION
from .scan.symbols import other_reading as other_reading

BOXES_AND_GOALS = Message("other_legend", option=OPTION, legend="2=goal,3=box")
WALLS_AND_FLOOR = Message("swapped_walls", option=Message("option", name="swap_walls"))

LEVELS_ASKED = 100
NEARLY_ALL, FAR_FROM_ALL = 0.9, 0.8


def by_majority(collection: Collection) -> Collection:
    """Where box and goal could be either way round, a collection's own levels decide."""
    asked = [level for level in collection if level.doubt == BOXES_AND_GOALS][:LEVELS_ASKED]
    sound = sum(map(_is_sound, asked))
    # One level that is dead on purpose must not turn the others round.
    if sound > FAR_FROM_ALL * len(asked) or len(asked) - sound < 2:
        return collection
    if sum(_is_sound(other_reading(level)) for level in asked) < NEARLY_ALL * len(asked):
        return collection
    levels = (other_reading(it) if it.doubt == BOXES_AND_GOALS else it for it in collection)
    note = Message("digits_exchanged", n=len(asked) - sound, of=len(asked), option=OPTION)
    return replace(collection, levels=tuple(levels), coded_notes=(*collection.coded_notes, note))


def with_other_reading(level: Level, is_solved: bool) -> Message:
    """What to say of a level without a solution, whose other reading has one, or may have."""
    assert level.doubt
    if level.kind is Kind.MAZE:
        return Message("path_otherwise", how=level.doubt) if is_solved else Message("no_path")
    if level.basis.is_from_picture:
        swapped = Message("solvable_swapped") if is_solved else None
        return sentences(Message("no_solution"), level.doubt, swapped)
    code = "solvable_otherwise" if is_solved else "maybe_solvable_otherwise"
    return sentences(Message("no_solution"), Message(code, how=level.doubt))


def _is_sound(level: Level) -> bool:
    """Well-formed, and each box alone could be pushed to a goal. A square is a byte of an int."""
    if level.problems:
        return False
    walls = int.from_bytes(level.fenced(level.mask(WALL)))
    free = int.from_bytes(level.fenced(b"\1" * len(level.cells))) ^ walls
    live, boxes = (int.from_bytes(level.fenced(level.mask(flag))) & free for flag in (GOAL, BOX))
    while boxes & ~live:
        before = live
        for step in 8, 8 * (level.width + 1):
            # A box can be pushed onto a live square if it and the square behind it are free.
            live |= (live << step) & free & (free >> step)
            live |= (live >> step) & free & (free << step)
        if live == before:
            return False
    return True
