"""Sokoban boards in the standard characters, plain or run-length encoded."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ..level import MAX_SIDE, Kind, Level
from ..messages import Message
from ..pieces import PIECES, Legend
from .collection import ReadError, Unwritable, broken
from .limits import MAX_LEVELS, TOO_MANY_LEVELS
from .scan import run_length
from .scan.legend import STANDARD, level_from_symbols, unexplained
from .scan.text import (
    Block,
    Text,
    dedent,
    foreign_character,
    has_collapsed_spaces,
    row_groups,
    without_separators,
)

SQUARES = "#@+$*.-_pPbB"
_LETTERS = {PIECES[piece]: symbol for symbol, piece in reversed(STANDARD.items())}

_SQUARE = r"[#@+$*.pPbB \t_-]"
_ROW = rf"[ \t_-]*+(?:[#@+$*. \t_-]*+|[#*B]{_SQUARE}*+)"
_PACKED_ROW = r"[ \t]*+[0-9()_ -]*+[#*B](?:[ ]*+[#@+$*.pPbB0-9()|_-]++)*+(?<=[#*B)|_-])[ \t]*+"
# A number and a space begin a numbered line, not a run, unless bars part the rows.
_ANY_ROW = re.compile(rf"(?=\s*+\S)(?:{_ROW}|(?:(?!.{{0,2}}[0-9] )|(?=[^|]*+\|)){_PACKED_ROW})")
_FOREIGN = re.compile(rf"(?!{_SQUARE}).")
_WALLED = re.compile(r"[ \t_-]*+#.*#[ \t_-]*")
_WALL_ONLY = re.compile(r"[ \t_-]*+#[# \t_-]*")
_RULE = re.compile(r"\s*+([-_.*+])\1*+\s*")
_PLAYER = re.compile("[@pP]|[+](?![+])")
_MOST_CHARACTERS = MAX_SIDE[Kind.SOKOBAN] * (MAX_SIDE[Kind.SOKOBAN] + 1)


def find(text: Text) -> Iterator[Block]:
    rows = text.rows
    is_row = list(map(bool, map(_ANY_ROW.fullmatch, rows)))
    if True not in is_row:
        return
    for number in [n for n, row in enumerate(rows) if not is_row[n] and "#" in row]:
        is_row[number] = _is_damaged_row(rows, is_row, number)
    groups = list(row_groups(text, is_row))
    if len(groups) > MAX_LEVELS:  # Counted first, because building them takes seconds.
        boards = ("".join(map(rows.__getitem__, group)) for group in groups)
        if any(islice((it for it in boards if "@" in it and "#" in it), MAX_LEVELS, None)):
            raise ReadError(TOO_MANY_LEVELS)
    for group in groups:
        for numbers in _boards(rows, group):
            if block := _block(text, numbers):
                yield block


def board_from_rows(rows: Sequence[str], first_line: int, chosen: Legend | None = None) -> Level:
    legend = {**STANDARD, **chosen} if chosen else STANDARD
    return level_from_symbols(dedent(rows), legend, first_line, None if chosen else Kind.SOKOBAN)


def plain_rows(level: Level) -> list[str]:
    return [row.decode("latin-1").translate(_LETTERS) for row in level.rows()]


def board_lines(level: Level) -> list[str]:
    """Rows for a file. Other programs do not take the edge for a wall, so it may get one."""
    rows = plain_rows(level)
    filled = [number for number, row in enumerate(rows) if row.strip()] or [0]
    if _is_enclosed(inner := rows[filled[0] : filled[-1] + 1]):
        rows = inner
    else:
        if max(level.width, level.height) + 2 > MAX_SIDE[Kind.SOKOBAN]:
            raise Unwritable(level, Message("no_room_for_wall"))
        rows = [f"#{row}#" for row in ("#" * level.width, *rows, "#" * level.width)]
    return [row or "-" for row in dedent(rows)]  # An empty line would end the board.


def _is_enclosed(rows: list[str]) -> bool:
    """Whether each row is empty or has walls at its ends, and the player cannot get out."""
    if len(rows) < 3 or not all(re.fullmatch(r" *(?:[#*](.*[#*])? *)?", row) for row in rows):
        return False
    width = len(rows[0])
    squares = list("".join(rows))
    untried = [at for at, square in enumerate(squares) if square in "@+"]
    while untried:
        at = untried.pop()
        if squares[at] != "#":
            squares[at] = "#"
            if not (width <= at < len(squares) - width and 0 < at % width < width - 1):
                return False
            untried += at - 1, at + 1, at - width, at + width
    return True


def _is_damaged_row(rows: Sequence[str], is_row: list[bool], number: int) -> bool:
    """A slip in one row must not cut a board in two, or pass for its title."""
    above = number > 0 and is_row[number - 1]
    below = number + 1 < len(rows) and is_row[number + 1]
    row = rows[number].strip()
    if not (above or below) or len(row) > 200 or not row.lstrip("_-").startswith("#"):
        return False
    foreign = len(_FOREIGN.findall(row))
    if above and below:
        return foreign <= max(2, len(row) // 4)
    return foreign <= 2 and bool(_WALLED.fullmatch(row)) and (above or row.count("#") > 2)


def _boards(rows: Sequence[str], group: list[int]) -> Iterator[list[int]]:
    """Cut a run of rows where a ruled line parts two boards, and drop the rules around them."""
    if len(group) > 1 and all(rows[number].count("|") > 1 for number in group):
        yield from ([number] for number in group)
        return
    start = 0
    is_ruled = any(_RULE.fullmatch(rows[number]) for number in group[1:-1])
    if is_ruled and (players := [at for at, it in enumerate(group) if _PLAYER.search(rows[it])]):
        for at in range(players[0] + 1, players[-1]):
            if _RULE.fullmatch(rows[group[at]]) and _WALL_ONLY.fullmatch(rows[group[at - 1]]):
                yield _without_rules(rows, group[start:at])
                start = at + 1
    yield _without_rules(rows, group[start:])


def _without_rules(rows: Sequence[str], numbers: list[int]) -> list[int]:
    for _ in "top", "bottom":
        if len(numbers) > 2 and (rule := _RULE.fullmatch(rows[numbers[0]])):
            width = max(len(rows[number].rstrip()) for number in numbers[1:])
            overhangs = len(rule[0].rstrip()) > width
            if overhangs or (rule[1] != "*" and _WALL_ONLY.fullmatch(rows[numbers[1]])):
                numbers = numbers[1:]
        numbers = numbers[::-1]
    return numbers


def _block(text: Text, numbers: list[int]) -> Block | None:
    rows = [text.rows[number] for number in numbers]
    drawn = "".join(rows)
    player = bool(re.search("[@p]|[+](?![+-])|P.*[bB]|[bB].*P", drawn[:_MOST_CHARACTERS]))
    boxes = "$" in drawn or ("#" in drawn and any(box in drawn for box in "*b"))
    boxes |= player and any(box in drawn for box in "*B")
    walls = "#" in drawn and (len(rows) > 1 or "|" in drawn)
    if not (walls or (player and boxes and (len(rows) > 1 or re.search("[.*+B]", drawn)))):
        return None
    start, end = numbers[0], numbers[-1] + 1
    lines = text.lines_of(numbers)
    line = lines[0]
    try:
        if re.search("[0-9|(]", drawn):
            rows, lines = _unpack(rows, lines)
    except ReadError as error:
        return Block(start, end, broken(Kind.SOKOBAN, error.message, line))
    if fault := foreign_character(rows, lines, SQUARES, "".join(text.chosen)):
        level = unexplained(dedent(rows), {**STANDARD, **text.chosen}, Kind.SOKOBAN, fault, line)
        return Block(start, end, level, "@" in drawn or "$" in drawn)
    sure = "@" in drawn or "$" in drawn or (player and boxes)
    if not sure and (len(rows) < 3 or not drawn.strip("#")):
        return None
    if sure and has_collapsed_spaces(rows, "#"):
        level = broken(Kind.SOKOBAN, Message("spaces_collapsed"), line)
        return Block(start, end, level, is_final=True)
    level = board_from_rows(rows, line, text.chosen)
    if "##" not in drawn and "# # #" in drawn:
        squeezed = board_from_rows(without_separators(rows), line, text.chosen)
        level = level if squeezed.problems else squeezed
    return Block(start, end, level, sure)


def _unpack(rows: list[str], lines: list[int]) -> tuple[list[str], list[int]]:
    """Write run-length rows out. In a board of plain rows, a lone digit is a slip, not a count."""
    packed = list(islice((row for row in rows if re.search("[0-9|(]", row)), 2))
    if len(packed) == 1 < len(rows) - 1 and "|" not in packed[0]:
        return rows, lines
    unpacked: list[str] = []
    numbers: list[int] = []
    room = _MOST_CHARACTERS
    for line, row in zip(lines, rows, strict=True):
        whole = run_length.expand(row.rstrip().rstrip("|"), _MOST_CHARACTERS)
        if (room := room - len(whole)) < 0:
            raise ReadError(Message("runs_too_many_squares", n=_MOST_CHARACTERS))
        first, *others = whole.split("|")
        unpacked += [first.lstrip(" \t") if others and len(rows) == 1 else first, *others]
        numbers += [line] * (1 + len(others))
    return unpacked, numbers
