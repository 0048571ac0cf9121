"""Text as the readers see it, and the boards that they find in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ..level import Level
from .collection import MAX_SQUARES, ReadError, check_count

MAX_LINES = 1_000_000

COMMENT_START = re.compile(r"comment\s*:\s*", re.IGNORECASE)
COMMENT_END = re.compile(r"comment[-_ ]end\s*:?", re.IGNORECASE)

_SPACES = re.compile("[\u00a0\u2002-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)[\w+-]*[ \t]*$|```", re.MULTILINE)
_QUOTED = re.compile(r"""(?:[\w ]+=)?[\s\[{(]*(["'])((?:(?!\1)[^\\])+)(?:\\n)?\1[\s,+;\]})]*""")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


class Block(NamedTuple):
    """A board, and the lines `start:end` that it came from."""

    start: int
    end: int
    level: Level
    sure: bool = True
    """False if it could as well be a banner, or some other table."""


class Text:
    def __init__(self, text: str) -> None:
        self.raw = text
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if text.count("\n") > MAX_LINES:
            raise ReadError(f"There are more than {MAX_LINES:,} lines. Split the file.")
        if not text.isascii():
            text = _SPACES.sub(" ", text)
        text = _INVISIBLE.sub("", text).replace("\f", "")
        self.whole = _FENCE.sub("", text) if "```" in text or "~~~" in text else text

    @cached_property
    def lines(self) -> list[str]:
        return self.whole.split("\n")

    @cached_property
    def comment_blocks(self) -> dict[int, int]:
        """The first and last line of each `Comment:` that has a `Comment-End:`."""
        blocks, start = {}, None
        if COMMENT_END.search(self.whole):
            for number, line in enumerate(map(str.strip, self.lines)):
                if COMMENT_START.match(line):
                    start = number
                elif start is not None and COMMENT_END.fullmatch(line):
                    blocks[start], start = number, None
        return blocks

    @cached_property
    def rows(self) -> list[str]:
        """The lines as boards may use them: comments blanked, a program's strings unquoted."""
        rows = self.lines.copy()
        for start, end in self.comment_blocks.items():
            rows[start : end + 1] = [""] * (end + 1 - start)
        if '"' in self.whole or "'" in self.whole:
            quoted = [len(row) < 5000 and _QUOTED.fullmatch(row) for row in rows]
            for start, end in runs(quoted):
                if end - start > 1:
                    rows[start:end] = [found[2] for found in quoted[start:end] if found]
        return rows


def runs(flags: Iterable[object]) -> Iterator[tuple[int, int]]:
    """The start and end of each run of true values."""
    return (run.span() for run in re.finditer(b"\1+", bytes(map(bool, flags))))


def row_groups(text: Text, is_row: Sequence[object]) -> Iterator[list[int]]:
    """The line numbers of each run of rows, also where a web page has double-spaced them."""
    spans = list(runs(is_row))
    spaced = len(spans) > 2 and all(end - start == 1 for start, end in spans)
    group: list[int] = []
    for start, end in spans:
        if group and not (spaced and start == group[-1] + 2 and not text.rows[start - 1].strip()):
            yield group
            group = []
        group += range(start, end)
    if group:
        yield group


def rejoin(
    text: Text, groups: Iterable[list[int]], is_whole: Callable[[list[int]], bool]
) -> Iterator[list[int]]:
    """Join the pieces of a board that empty rows have cut apart."""
    pieces: list[list[int]] = []
    for group in groups:
        between = text.rows[pieces[-1][-1] + 1 : group[0]] if pieces else []
        whole = is_whole(group)
        if whole or len(pieces) > 8 or any(line.strip(' \t,;"') for line in between):
            yield from pieces
            pieces = []
        pieces.append(group)
        joined = [number for piece in pieces for number in piece]
        if whole or (len(pieces) > 1 and is_whole(joined)):
            yield joined
            pieces = []
    yield from pieces


def gather(blocks: Iterable[Block]) -> list[Block]:
    """Take a reader's boards, and stop it as soon as they pass the limits."""
    gathered: list[Block] = []
    squares = 0
    for block in blocks:
        gathered.append(block)
        check_count(len(gathered))
        squares += len(block.level.cells)
        if squares > MAX_SQUARES:
            raise ReadError(f"The boards have more than {MAX_SQUARES:,} squares. Split the file.")
    return gathered


def dedent(rows: Sequence[str]) -> list[str]:
    """Without the indentation that all rows share, and without trailing spaces."""
    rows = [row.expandtabs().rstrip() for row in rows]
    indent = min((len(row) - len(row.lstrip()) for row in rows if row), default=0)
    return [row[indent:] for row in rows]


def one_line(text: str) -> str:
    """People's text without line breaks, terminal escapes or direction overrides."""
    return _CONTROL.sub(" ", text).strip()
