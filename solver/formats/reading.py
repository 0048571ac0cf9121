"""Text to levels. The format is told from the content, never from a file's name."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import replace

from ..level import GOAL, Kind, Level
from ..messages import Message, sentences
from . import addresses, costs, doubts, drawn, number_grid, sok
from .collection import (
    AmbiguousError,
    Collection,
    MendableError,
    NoLevelError,
    ReadError,
    Tally,
)
from .limits import MAX_BYTES
from .registry import FORMATS, Format
from .scan.around.surroundings import with_surroundings
from .scan.choices import NO_CHOICES, ReadOptions
from .scan.encoding import decode
from .scan.ends import place_ends, swap_walls
from .scan.legend import OPTION
from .scan.text import Block, Text

MAX_BRACKETS = 1000
_ONE_LINK = re.compile(r"\s*+(?:\S*(?:://|#v[0-9]+-|lvl=)|v[0-9]+-)\S*+\s*+")
_UNREAD_FORMATS = {
    r"\{\\rtf": Message("rich_text_file"),
    r"\s*+(?:<[?!][^>]*+>\s*+)*+<svg\b": Message("svg_file"),
    r"(?is)(?:.*\n)?\W*+cell(?:\W++[EWNS]\b){4}": Message("open_sides_file"),
}


def read_text(source: str | bytes, choices: ReadOptions = NO_CHOICES) -> Collection:
    """Raises `AmbiguousError` if the person has to choose, and `ReadError` if there is no level.

    Among other levels, one whose board is in question keeps its place, as a broken one does.
    """
    return settled(read_unasked(source, choices), choices)


def settled(collection: Collection, choices: ReadOptions) -> Collection:
    """The second step of `read_text`."""
    if len(collection.questions) == len(collection):
        ask(collection, choices)
    return adjusted(collection, choices)


def read_unasked(source: str | bytes, choices: ReadOptions) -> Collection:
    """The first step of `read_text`, for a caller who wants only some of the levels."""
    text, collection = _read_source(source, choices)
    first = collection[0]
    is_unreadable = len(collection) == 1 and not first.cells and not collection.questions
    if is_unreadable or all(map(_has_unknown_digits, collection)):
        fault = first.faults[0]
        if first.line and len(text.lines) > 2 and not fault.line:
            fault = Message("at_line", line=first.line, fault=fault)
        hint = Message("legend_hint", option=OPTION) if _unknown_symbols(first) else None
        raise MendableError(sentences(fault, costs.hint(text) or hint))
    return collection


def read_levels(source: str | bytes, choices: ReadOptions = NO_CHOICES) -> Collection:
    """For a preview: a board that cannot be read is a level too, with its fault and its symbols."""
    return adjusted(_read_source(source, choices)[1], choices)


def ask(collection: Collection, choices: ReadOptions, places: Container[int] | None = None) -> None:
    """Raises `AmbiguousError` for the first question about a level at these places, or any."""
    for place, question in collection.questions.items():
        if places is None or place in places:
            readings = (_answered(collection, place, it.choices) for it in question.alternatives)
            raise AmbiguousError(question, tuple(adjusted(it, choices, [place]) for it in readings))


def adjusted(
    collection: Collection, choices: ReadOptions, places: Container[int] | None = None
) -> Collection:
    """With the person's ends and swap on the levels at these places, or on all."""
    if not (choices.swap_walls or choices.start or choices.exits):
        return collection
    levels = list(collection)
    for place, level in enumerate(levels):
        if level.faults or (places is not None and place not in places):
            continue
        if level.kind is not Kind.MAZE:
            options = (Message("option", name=name) for name in ("start", "exit", "swap_walls"))
            raise ReadError(Message("options_for_mazes", options=tuple(options)))
        level = swap_walls(level) if choices.swap_walls else level
        levels[place] = place_ends(level, choices.start, list(choices.exits))
    return replace(collection, levels=tuple(levels))


def _answered(collection: Collection, asked: int, answer: ReadOptions) -> Collection:
    """Each question that this answer fits is settled by it. A legend often fits them all."""
    levels, questions = list(collection), dict(collection.questions)
    for place, question in collection.questions.items():
        for alternative in question.alternatives:
            if alternative.choices == answer and (place == asked or not answer.start):
                levels[place] = alternative.in_place_of(levels[place])
                del questions[place]
                break
    return replace(collection, levels=tuple(levels), questions=questions)


def _read_source(source: str | bytes, choices: ReadOptions) -> tuple[Text, Collection]:
    format = choices.format
    if len(source) > MAX_BYTES:
        raise ReadError(Message("file_too_large", megabytes=MAX_BYTES >> 20))
    if format is not None and format not in FORMATS:
        raise ReadError(Message("unknown_format", name=format, choices=tuple(FORMATS)))
    source, notes = (source, ()) if isinstance(source, str) else decode(source, choices.encoding)
    for beginning, refusal in _UNREAD_FORMATS.items():
        if re.match(beginning, source[:2000].lstrip("\ufeff")):
            raise ReadError(refusal)
    text = Text(source, choices)
    if format:
        collection = _read(text, [FORMATS[format]])
    elif _ONE_LINK.fullmatch(text.whole[:5000]) and not text.whole.startswith(("{", "[", "<?")):
        collection = addresses.read(text)
    else:
        detected = [format for format in FORMATS.values() if format.detected]
        collection = _read(text, detected) or addresses.read(text)
    if not collection:
        if not source.strip():
            raise ReadError(Message("empty"))
        if format:
            fault = Message("no_level_in_format", format=format)
        else:
            fault = Message("no_level", option=Message("option", name="format"))
        raise NoLevelError(sentences(fault, costs.hint(text), *notes))
    symbols = (symbol for level in collection for symbol, _ in level.legend)
    if text.chosen and text.chosen.keys().isdisjoint(symbols) and not collection.questions:
        notes += (Message("legend_unused", option=OPTION),)
    collection = replace(collection, coded_notes=notes + collection.coded_notes)
    if any(level.doubt for level in collection) and not number_grid.is_own_csv(text):
        collection = doubts.by_majority(collection)
    return text, collection


def _unknown_symbols(level: Level) -> str:
    return "".join(symbol for symbol, piece in level.legend if not piece)


def _has_unknown_digits(level: Level) -> bool:
    return _unknown_symbols(level).isdigit()


def _read(text: Text, formats: list[Format]) -> Collection | None:
    for format in formats:
        if format.read and (collection := format.read(text)):
            return collection
    deep = [bracket * MAX_BRACKETS for bracket in "[{(" if bracket * MAX_BRACKETS in text.whole]
    if any(brackets in line for brackets in deep for line in text.unkeyed_lines):
        raise ReadError(Message("brackets_too_deep", n=MAX_BRACKETS))
    blocks = _find(text, formats)
    if not any(block.is_final or (block.sure and block.level.cells) for block in blocks):
        # Boards in comments count only where there is no other.
        inside = text.uncommented()
        found = _find(inside, formats) if inside else []
        if inside and any(_is_commented_board(text, inside, block) for block in found):
            return sok.annotate(text, with_surroundings(inside, found))
    if not blocks and any(format.find for format in formats):
        blocks = list(drawn.find_framed(text))
    return sok.annotate(text, with_surroundings(text, blocks)) if blocks else None


def _is_commented_board(text: Text, inside: Text, block: Block) -> bool:
    """A single row that is commented out must not come back."""
    lines = [line - 1 for line in inside.lines_of(range(block.start, block.end))]
    commented = sum(text.lines[line] != inside.lines[line] for line in lines)
    return block.sure and not block.level.problems and 2 * commented > len(lines)


def _find(text: Text, formats: list[Format]) -> list[Block]:
    readings = []
    for find in dict.fromkeys(format.find for format in formats if format.find):
        tally = Tally()
        readings.append([block for block in find(text) if tally.add(block.level)])
    return _choose(readings, len(text.rows))


def _choose(readings: list[list[Block]], lines: int) -> list[Block]:
    """The reading that explains most lines, and other formats' sound boards in between."""
    found = [blocks for blocks in readings if blocks] or [[]]
    best, *others = sorted(found, key=_coverage, reverse=True) if len(found) > 1 else found
    taken = bytearray(lines)
    chosen = []

    def take(blocks: list[Block]) -> None:
        free = [block for block in blocks if 1 not in taken[block.start : block.end]]
        for block in free:
            taken[block.start : block.end] = b"\1" * (block.end - block.start)
        chosen.extend(free)

    take([block for blocks in found for block in blocks if block.is_final])
    take([block for block in best if block.sure])
    for blocks in others:
        take([block for block in blocks if block.sure and not block.level.problems])
    # Above the first sure board, a drawing with no pieces is a banner.
    top = min((block.start for block in chosen), default=-1)
    take(
        [
            block
            for block in best
            if not block.sure
            and (top < 0 or (block.level.cells and (block.start > top or block.level.count(GOAL))))
        ]
    )
    tally = Tally()
    return sorted((block for block in chosen if tally.add(block.level)), key=lambda b: b.start)


def _coverage(blocks: list[Block]) -> tuple[int, int, int, int]:
    """How much of the text one format accounts for, in lines. A later count breaks a tie."""
    sure = playable = by_own_legend = every = 0
    for block in blocks:
        level, lines = block.level, block.end - block.start
        # Walls with nothing between them are a maze.
        every += 2 * lines if level.kind is Kind.MAZE else lines
        if block.sure:
            sure += 2 * lines if level.cells or level.kind is Kind.OTHER else lines
            playable += 0 if level.problems else lines
            by_own_legend += lines if level.basis.is_legend_stated else 0
    return sure, playable, by_own_legend, every
