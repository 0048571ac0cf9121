"""Boards drawn in other symbols than the standard ones: by a known legend, or by a stated one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..level import BOX, PLAYER, WALL, Kind, Level
from ..messages import Message
from .scan.ends import assume_ends
from .scan.legend import KNOWN, STANDARD, Known, symbols_of, unexplained
from .scan.symbols import Given, interpret, nearest
from .scan.text import SEPARATORS, Block, Text, drawn_groups, foreign_character, without_separators

MOST_SYMBOLS = 12

_DRAWN = [known for known in KNOWN.values() if "4" not in known.legend]
_SOKOBAN = [known for known in _DRAWN if "box" in known.legend.values() and not known.guess]
_SYMBOLS = "".join({symbol for known in _DRAWN for symbol in known.legend} - set("01"))
_WITHOUT_STANDARD = str.maketrans("", "", "".join(STANDARD).replace("B", ""))
_FRAME_TOP = re.compile(r"^[ \t]*+([^\s01=~_*-])(?:[ ,]?\1){3,}+[ \t]*+$", re.MULTILINE)


def find(text: Text, name: str | None = None) -> Iterator[Block]:
    """With the `name` of a known legend, no other is tried."""
    known = [KNOWN[name]] if name else _DRAWN
    named = {s: piece for s, piece in text.named_symbols.items() if not s.isdigit()}
    ground = [symbol for symbol, piece in named.items() if piece in ("wall", "floor")]
    needed = "".join([*ground, ".", *(symbols_of(it.legend, WALL) for it in known)])
    needed = re.sub("[ 1]", "", needed)
    squares = _SYMBOLS + "".join(text.named_symbols if named else "") + SEPARATORS
    for numbers in drawn_groups(text, squares, needed):
        rows = [text.rows[number] for number in numbers]
        drawn = "".join(rows)
        is_named = any(symbol in drawn for symbol in named)
        is_standard = "##" in drawn and not drawn.translate(_WITHOUT_STANDARD)
        if len(rows) > (1 if is_named else 2) and (name or is_named or not is_standard):
            yield from _block(text, numbers, without_separators(rows), known, is_named)


def find_framed(text: Text) -> Iterator[Block]:
    """The first board whose symbols are all unknown, told by its border."""
    source = "\n".join(text.rows[:1000])
    for top in _FRAME_TOP.finditer(source, 0, 200_000):
        start = end = source.count("\n", 0, top.start())
        while end < len(text.rows) and top[1] in text.rows[end]:
            end += 1
        while (
            start and top[1] in text.rows[start - 1] and _is_as_wide(text.rows[start - 1], top[0])
        ):
            start -= 1
        rows = without_separators(text.rows[start:end])
        if len(rows) > 2 and 1 < len(set("".join(rows))) <= MOST_SYMBOLS:
            given = text.given(start)
            level = _fault(text, range(start, end), rows, given, _DRAWN)
            yield Block(start, end, level, sure=False)
            return


def _is_as_wide(row: str, other: str) -> bool:
    return len(row.rstrip()) == len(other.rstrip())


def _block(
    text: Text, numbers: list[int], rows: list[str], known: list[Known], is_named: bool
) -> Iterator[Block]:
    start, end, given = numbers[0], numbers[-1] + 1, text.given(numbers[0])

    def redraw(given: Given) -> Level:
        level = interpret(rows, text.line_of(start), given, known)
        if level is None:
            return _fault(text, numbers, rows, given, known if len(known) == 1 else _SOKOBAN)
        return assume_ends(level) if level.kind is Kind.MAZE else level

    level = interpret(rows, text.line_of(start), given, known)
    if level is None:
        level = redraw(given)
        pieces = dict(level.legend).values()
        yield Block(start, end, level, sure="player" in pieces and "wall" in pieces)
    elif level.kind is Kind.SOKOBAN:
        if level.faults or level.find(PLAYER | BOX):
            sure = bool(level.faults or level.count(PLAYER))
            yield Block(start, end, level, sure, redraw=redraw)
    elif (is_named or level.coded_notes) and len(
        level.legend
    ) > 1:  # Else it is a usual maze, or none.
        sure = len(rows) > 2 or not level.problems
        yield Block(start, end, assume_ends(level), sure, redraw=redraw)


def _fault(
    text: Text, numbers: Sequence[int], rows: list[str], given: Given, known: list[Known]
) -> Level:
    legend, line = nearest(rows, given, known), text.line_of(numbers[0])
    squares = "".join(legend).replace(" ", "")
    as_written = [text.rows[number] for number in numbers]
    fault = foreign_character(as_written, text.lines_of(numbers), squares, ignored=SEPARATORS)
    return unexplained(rows, legend, Kind.OTHER, fault or Message("unknown_symbols"), line)
