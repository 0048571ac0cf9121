"""The boards between which a person can choose, and a collection with those that they chose."""

from __future__ import annotations

from dataclasses import replace

from app.store.source import Pick
from solver.formats.collection import Collection
from solver.formats.scan.choices import NO_CHOICES, Alternative, ReadOptions
from solver.formats.scan.ends import place_ends
from solver.level import Kind, Level
from solver.messages import Message

_AS_WRITTEN = Message("as_written")
_USUAL_DIGITS = {("2", "box"), ("3", "goal")}


def alternatives(collection: Collection, place: int) -> tuple[Alternative, ...]:
    """A question's. Otherwise the level, and its digits the other way round if they could be."""
    from solver.formats.scan.symbols import other_reading

    if question := collection.questions.get(place):
        return question.alternatives
    level = collection[place]
    own = Alternative(level, (), _AS_WRITTEN, NO_CHOICES)
    if not level.cells or not (level.doubt or _USUAL_DIGITS.issubset(level.legend)):
        return (own,)
    other = other_reading(level)
    legend = tuple(pair for pair in other.legend if pair not in level.legend)
    return own, Alternative(other, (), _AS_WRITTEN, ReadOptions(legend=legend))


def with_picks(collection: Collection, picks: tuple[Pick, ...]) -> Collection:
    """A legend that was chosen for one level holds for each other level that is offered it."""
    picks = tuple(it for it in picks if 0 <= it.place < len(collection))
    chosen = {}
    for pick in picks:
        offered = alternatives(collection, pick.place)
        if 1 <= pick.board <= len(offered):
            chosen[pick.place] = offered[pick.board - 1]
    legends = {it.choices.legend for it in chosen.values() if it.choices.legend}
    for place in range(len(collection)) if legends else ():
        for alternative in alternatives(collection, place):
            if alternative.choices.legend in legends:
                chosen.setdefault(place, alternative)

    levels = list(collection)
    questions = {at: it for at, it in collection.questions.items() if at not in chosen}
    for place, question in questions.items():
        # Its own fault lists options for the command line.
        levels[place] = replace(levels[place], faults=(question.cause,))
    for place, alternative in chosen.items():
        levels[place] = alternative.in_place_of(levels[place])
    for pick in picks:
        levels[pick.place] = with_ends(levels[pick.place], pick)
    return replace(collection, levels=tuple(levels), questions=questions)


def with_ends(level: Level, pick: Pick) -> Level:
    ends = [end for end in (pick.start, pick.exit) if end]
    fits = all(0 <= row < level.height and 0 <= column < level.width for row, column in ends)
    if level.kind is not Kind.MAZE or not ends or not fits:
        return level
    level = place_ends(level, pick.start, [pick.exit] if pick.exit else [])
    return replace(level, solutions=())
