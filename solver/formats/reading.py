"""Text to levels. The format is told from the content, never from a file's name."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..level import GOAL, Kind, Level
from ..messages import Message, sentences
from . import addresses, costs, doubts, drawn, number_grid, sok
from .collection import MAX_BYTES, Collection, ReadError, Tally
from .legend import OPTION, parse_legend
from .registry import FORMATS, Format
from .scan.around.surroundings import with_surroundings
from .scan.encoding import decode
from .scan.text import Block, Text

MAX_BRACKETS = 1000
_ONE_LINK = re.compile(r"\s*+(?:\S*(?:://|#v[0-9]+-|lvl=)|v[0-9]+-)\S*+\s*+")


def read_text(
    source: str | bytes,
    format: str | None = None,
    encoding: str | None = None,
    legend: str | Mapping[Any, str] | None = None,
) -> Collection:
    """Raises `ReadError` unless there is a level to show."""
    text, collection = _read_source(source, format, encoding, legend)
    first = collection[0]
    if all(map(_has_unknown_digits, collection)) or (len(collection) == 1 and not first.cells):
        fault = first.faults[0]
        if first.line and len(text.lines) > 2 and not fault.line:
            fault = Message("at_line", line=first.line, fault=fault)
        is_unknown = any(not piece for _, piece in first.legend)
        hint = (
            Message("legend_hint", option=OPTION)
            if is_unknown and not fault.has("option")
            else None
        )
        raise ReadError(sentences(fault, costs.hint(text) or hint))
    return collection


def read_levels(
    source: str | bytes,
    format: str | None = None,
    encoding: str | None = None,
    legend: str | Mapping[Any, str] | None = None,
) -> Collection:
    """The same, but a board that cannot be read is a level too, with its fault and its symbols."""
    return _read_source(source, format, encoding, legend)[1]


def _read_source(
    source: str | bytes,
    format: str | None,
    encoding: str | None,
    legend: str | Mapping[Any, str] | None,
) -> tuple[Text, Collection]:
    if len(source) > MAX_BYTES:
        raise ReadError(Message("file_too_large", megabytes=MAX_BYTES >> 20))
    if format is not None and format not in FORMATS:
        raise ReadError(Message("unknown_format", name=format, choices=tuple(FORMATS)))
    chosen = parse_legend(legend or {})
    source, notes = (source, ()) if isinstance(source, str) else decode(source, encoding)
    if source.startswith("{\\rtf"):
        raise ReadError(Message("rich_text_file"))
    text = Text(source, chosen)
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
        raise ReadError(sentences(fault, costs.hint(text), *notes))
    if chosen and not any(symbol in chosen for it in collection for symbol, _ in it.legend):
        notes += (Message("legend_unused", option=OPTION),)
    collection = replace(collection, notes=notes + collection.notes)
    if any(level.doubt for level in collection) and not number_grid.is_own_csv(text):
        collection = doubts.settle(collection)
    return text, collection


def _has_unknown_digits(level: Level) -> bool:
    return any(fault.code == "ambiguous_digits" for fault in level.faults)


def _read(text: Text, formats: list[Format]) -> Collection | None:
    for format in formats:
        if format.read and (collection := format.read(text)):
            return collection
    deep = [bracket * MAX_BRACKETS for bracket in "[{(" if bracket * MAX_BRACKETS in text.whole]
    if any(brackets in line for brackets in deep for line in text.unkeyed_lines):
        raise ReadError(Message("brackets_too_deep", n=MAX_BRACKETS))
    blocks = _find(text, formats)
    if not any(block.sure and block.level.cells for block in blocks):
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
    best, *others = sorted(found, key=_merit, reverse=True) if len(found) > 1 else found
    taken = bytearray(lines)
    chosen = []

    def take(blocks: list[Block]) -> None:
        free = [block for block in blocks if 1 not in taken[block.start : block.end]]
        for block in free:
            taken[block.start : block.end] = b"\1" * (block.end - block.start)
        chosen.extend(free)

    take([block for blocks in found for block in blocks if block.has_header])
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


def _merit(blocks: list[Block]) -> tuple[int, int, int, int]:
    """The lines of sure boards, doubled if readable; then of playable ones; then of those read by
    the file's own legend; then of all.

    Walls with nothing between them are a maze.
    """
    sure = [(block.end - block.start, block.level) for block in blocks if block.sure]
    return (
        sum(lines * (1 + bool(level.cells or level.kind is Kind.OTHER)) for lines, level in sure),
        sum(lines for lines, level in sure if not level.problems),
        sum(lines for lines, level in sure if any(it.has("stated_legend") for it in level.notes)),
        sum((b.end - b.start) * (1 + (b.level.kind is Kind.MAZE)) for b in blocks),
    )
