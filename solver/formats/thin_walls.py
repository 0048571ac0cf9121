"""Mazes of posts and thin walls, `+--+` or `o---o`. Each post, wall and cell becomes a square."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from math import gcd

from ..level import Kind, Level
from ..messages import Message
from .collection import ReadError, broken
from .scan import box_drawing
from .scan.ends import assume_ends
from .scan.legend import MAZE, level_from_symbols, marker_legend
from .scan.text import Block, Text, dedent, foreign_character, row_groups

_MARKERS = "SEGFABX"
_POSTS = re.compile(rf"[ \t]*+[+o][-+o {_MARKERS}]*[+o][ \t]*")
_CELLS = re.compile(rf"[ \t{_MARKERS}]*+(?:\|.*)?")
_LINE_ROW = re.compile(rf"[ \t{_MARKERS}]*+[{box_drawing.LINES}][ {box_drawing.LINES}{_MARKERS}]*+")
_JUNCTION = re.compile(f"[\u251c-\u254b\u255e-\u256c\u2574-\u257b{_MARKERS}]")
MOST_DRAWN = 1_000_000
"""Line-drawing characters in one maze."""


def find(text: Text) -> Iterator[Block]:
    return chain(_in_ascii(text), _in_lines(text))


def _in_lines(text: Text) -> Iterator[Block]:
    if text.whole.isascii():
        return
    for numbers in row_groups(text, list(map(_LINE_ROW.fullmatch, text.rows))):
        rows = dedent([text.rows[number] for number in numbers])
        size = len(rows) * max(map(len, rows))
        # An empty frame is an ornament.
        if len(rows) > 1 and size < MOST_DRAWN and _JUNCTION.search("".join(rows)):
            level = _level(box_drawing.redrawn(rows), text.line_of(numbers[0]))
            yield Block(numbers[0], numbers[-1] + 1, level)


def _in_ascii(text: Text) -> Iterator[Block]:
    if not any(corner in text.whole for corner in ("+-", "o-")):
        return
    rows = text.rows
    has_posts = [bool(_POSTS.fullmatch(row)) for row in rows]
    is_row = [posts or "|" in row for posts, row in zip(has_posts, rows, strict=True)]
    for number in range(1, len(rows) - 1):
        # A corridor that is open at both ends has no wall on its line.
        if has_posts[number - 1] and has_posts[number + 1] and _CELLS.fullmatch(rows[number]):
            is_row[number] |= "  " in rows[number - 1].strip() or bool(rows[number].strip())
    for group in row_groups(text, is_row):
        ends = [number for number in group if has_posts[number]]
        numbers = [number for number in group if ends and ends[0] <= number <= ends[-1]]
        drawn = "".join(rows[number] for number in numbers)
        # A table of text has the same frame.
        if len(numbers) > 2 and "|" in drawn and len(re.findall(r"[^-+o| \tG]", drawn)) < 9:
            level = _level([rows[number] for number in numbers], text.line_of(numbers[0]))
            yield Block(numbers[0], numbers[-1] + 1, level)


def _level(rows: list[str], line: int) -> Level:
    if fault := foreign_character(rows, range(line, line + len(rows)), f"-+o|{_MARKERS}"):
        return broken(Kind.MAZE, fault, line)
    rows = dedent(rows)
    post_rows = [number for number, row in enumerate(rows) if _POSTS.fullmatch(row)]
    indent = len(rows[0]) - len(rows[0].lstrip())
    rows = [row[indent:] for row in rows]
    width = len(rows[0])
    pitch = gcd(*(post.start() for post in re.finditer("[+o]", rows[0])))
    pitch = gcd(
        pitch, *{post.start() for at in post_rows for post in re.finditer("[+o]", rows[at])}
    )
    for number, row in enumerate(rows):
        astray = row.count("|") != row[::pitch].count("|") or (
            number in post_rows and len(row) != width
        )
        if pitch < 2 or astray or "|" in row[width:]:
            fault = Message("walls_off_posts", line=line + number)
            return broken(Kind.MAZE, fault, line)

    def squeeze(band: list[str], posts: bool) -> str:
        squares = []
        for column in range(0, width, pitch):
            for start, end in (column, column + 1), (column + 1, column + pitch):
                content = "".join(row[start:end] for row in band).replace(" ", "")
                wall = content.strip(_MARKERS) or (posts and start == column)
                squares.append("#" if wall else content[:1] or " ")
        return "".join(squares[:-1])

    squeezed = [squeeze(rows[:1], posts=True)]
    for above, below in pairwise(post_rows):
        squeezed += squeeze(rows[above + 1 : below], False), squeeze([rows[below]], True)
    try:
        legend = {**MAZE, **marker_legend(set("".join(squeezed)) - set("# "))}
    except ReadError as error:
        return broken(Kind.MAZE, error.message, line)
    # These symbols are not the file's, so nobody can choose another legend for them.
    return assume_ends(replace(level_from_symbols(squeezed, legend, line), legend=()))
