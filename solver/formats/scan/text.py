"""Text as the readers see it, and the boards that they find in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from ...level import Level
from ...messages import Message, ReadError
from ...pieces import Legend
from .boards import MAX_LINES
from .choices import NO_CHOICES, BoardQuestion, ReadOptions
from .claims import ClaimRank
from .program import QUOTES, Program, is_program, scan
from .script import Script
from .stated_legends import StatedLegends
from .symbols import Given

MOST_LINES_NAMED = 12
LARGEST_PROGRAM = 1_000_000
SEPARATORS = ",;"

COMMENT_START = re.compile(r"comment\s*:\s*", re.IGNORECASE)
COMMENT_END = re.compile(r"comment[-_ ]end\s*:?", re.IGNORECASE)
COMMENT_LEADER = re.compile(
    r"^[ \t]*+(?:;++|//++|/\*++|>++|(?:#++|%++|\*|--)(?= )) ?", re.MULTILINE
)

_SPACES = re.compile("[\u00a0\u2002-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b]")
_KEYED = r"\"?(?:Title|Author|Collection|Comment|Snapshot): "
_FENCE = re.compile(
    rf"^((?:{_KEYED}|; ).*)|^[ \t]*+(?:```|~~~)[\w+-]*+[ \t]*+$|^```|```$", re.MULTILINE
)
_QUOTED_CELLS = re.compile(
    r'^ *+(?:(?:"[^"\n]?"|[^"\n,;\t])?[,;\t]){2,}+(?:"[^"\n]?"|[^"\n])? *+$', re.M
)
_REMARK = re.compile(r"\s*+(?:#|//) ?(?:[A-Za-z]{2}(?![A-Za-z]*+ ?[0-9])|[\[{(])")
_DRAWN = re.compile(r"##|# #|[01]\W{0,3}[01]\W{0,3}[01]")


class Block(NamedTuple):
    """A board, and the rows `start:end` that it came from."""

    start: int
    end: int
    level: Level
    sure: bool = True
    """False if it could as well be a banner, or some other table."""
    skipped: Collection[int] = ()
    """The file's lines among its rows that gave none."""
    is_final: bool = False
    """No other format's reading of its rows counts, as where a header names the format."""
    redraw: Callable[[Given], Level] | None = None
    """Reads the same symbols by another legend."""
    rival: Level | None = None
    """The board if the spaces at its edge are floor."""
    question: BoardQuestion | None = None


class Text:
    def __init__(self, text: str, choices: ReadOptions = NO_CHOICES) -> None:
        self.choices = choices
        self.chosen = dict(choices.legend)
        """The person's own legend."""
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if text.count("\n") > MAX_LINES:
            raise ReadError(Message("too_many_lines", n=MAX_LINES))
        if not text.isascii():
            text = _INVISIBLE.sub("", _SPACES.sub(" ", text))
        text = text.replace("\f", "").replace("\x1a", "")
        has_quoted_floor = '" "' in text or '\t""' in text or ',""' in text
        if has_quoted_floor and "[" not in text and "{" not in text:
            text = _QUOTED_CELLS.sub(lambda row: row[0].replace('"', ""), text)
        self.whole = _FENCE.sub(r"\1", text) if "```" in text or "~~~" in text else text

    @cached_property
    def lines(self) -> list[str]:
        return self.whole.split("\n")

    @cached_property
    def comment_blocks(self) -> dict[int, int]:
        """The first and last line of each `Comment:` that has a `Comment-End:`."""
        blocks, start = {}, None
        if ":" in self.whole and self.mentions("comment"):
            for number, line in enumerate(map(str.strip, self.lines)):
                if COMMENT_START.match(line):
                    start = number
                elif start is not None and COMMENT_END.fullmatch(line):
                    blocks[start], start = number, None
        return blocks

    @cached_property
    def unkeyed_lines(self) -> list[str]:
        """With titles, authors and comment blocks blanked: nothing in those is a board."""
        is_keyed = re.compile(_KEYED).match
        lines = ["" if ":" in line and is_keyed(line) else line for line in self.lines]
        for start, end in self.comment_blocks.items():
            lines[start : end + 1] = [""] * (end + 1 - start)
        return lines

    @property
    def unkeyed(self) -> str:
        return "\n".join(self.unkeyed_lines)

    @cached_property
    def program(self) -> Program:
        return scan(self.unkeyed_lines)

    @cached_property
    def rows(self) -> Sequence[str]:
        """What boards are found in. A line of a program may hold several rows, or none."""
        return self.program.rows if self._has_strings else self.unkeyed_lines

    @cached_property
    def origins(self) -> Sequence[int]:
        """The line that each row stands on."""
        return self.program.origins if self._has_strings else range(len(self.lines))

    @cached_property
    def code_lines(self) -> list[str]:
        return self.program.code.split("\n")

    @cached_property
    def _has_strings(self) -> bool:
        return any(map(self.whole.__contains__, QUOTES))

    def mentions(self, word: str) -> bool:
        """In any case. Far quicker than a pattern, so it spares most texts the search."""
        return word in self._lowered

    @cached_property
    def _lowered(self) -> str:
        return self.whole.lower()

    def line_of(self, row: int) -> int:
        """Counted from 1, for people."""
        return self.origins[row] + 1

    def lines_of(self, rows: Iterable[int]) -> list[int]:
        origins = self.origins
        return [origins[row] + 1 for row in rows]

    def written(self, row: int) -> str:
        """How the line that a row stands on begins. One long line may hold thousands of rows."""
        return self.lines[self.origins[row]][:200]

    @cached_property
    def stated_legends(self) -> StatedLegends:
        return StatedLegends(self.unkeyed_lines, lambda: self.script)

    @cached_property
    def script(self) -> Script:
        return Script(self.unkeyed_lines)

    @cached_property
    def is_program(self) -> bool:
        return is_program(self.unkeyed_lines)

    @cached_property
    def named_symbols(self) -> Legend:
        """All that the file or the person has a word for."""
        return self.given(0).legend if self.rows else {}

    def given(self, row: int, worst: ClaimRank = ClaimRank.CONVENTION) -> Given:
        return Given(self.chosen, *self.stated_legends.at(self.origins[row], worst))

    def uncommented(self) -> Text | None:
        """Without the signs that begin comments, if one of them may hold a board."""
        if len(self.whole) > LARGEST_PROGRAM:
            return None
        starts = COMMENT_LEADER.finditer(self.whole)
        if not any(_DRAWN.search(self.whole, it.end(), it.end() + 200) for it in starts):
            return None
        return Text(COMMENT_LEADER.sub("", self.unkeyed).replace("*/", ""), self.choices)


def runs(flags: Iterable[object]) -> Iterator[tuple[int, int]]:
    """The start and end of each run of true values."""
    return (run.span() for run in re.finditer(b"\1+", bytes(map(bool, flags))))


def row_groups(text: Text, is_row: Sequence[object]) -> Iterator[list[int]]:
    """The line numbers of each run of rows, also where a web page has double-spaced them."""
    spans = list(runs(is_row))
    spaced = len(spans) > 2 and all(end - start == 1 for start, end in spans)
    group: list[int] = []
    for start, end in spans:
        if group and not (
            spaced and start == group[-1] + 2 and not text.written(start - 1).strip()
        ):
            yield group
            group = []
        group += range(start, end)
    if group:
        yield group


def rejoin(
    text: Text, groups: Iterable[list[int]], is_whole: Callable[[list[int]], bool]
) -> Iterator[list[int]]:
    """Join the pieces of a board that empty rows have cut apart."""

    def adjoin(above: list[int], below: list[int]) -> bool:
        between = map(text.written, range(above[-1] + 1, below[0]))
        return all(not line.strip(' \t,;"') or _REMARK.match(line) for line in between)

    # A row or two of a board's own width is no board in itself.
    merged: list[list[int]] = []
    for group in groups:
        last = merged[-1] if merged else []
        scrap = min(last, group, key=len)
        alike = last and len(text.rows[last[-1]].strip()) == len(text.rows[group[0]].strip())
        if alike and len(scrap) < 3 and not is_whole(scrap) and adjoin(last, group):
            last += group
        else:
            merged.append(group)

    pieces: list[list[int]] = []
    for group in merged:
        whole = is_whole(group)
        if whole or len(pieces) > 8 or (pieces and not adjoin(pieces[-1], group)):
            yield from pieces
            pieces = []
        pieces.append(group)
        joined = [number for piece in pieces for number in piece]
        if whole or (len(pieces) > 1 and is_whole(joined)):
            yield joined
            pieces = []
    yield from pieces


def drawn_groups(text: Text, squares: str, needed: str, lone: str = "") -> Iterator[list[int]]:
    """Runs of rows made of these squares, each with a `needed` one, or just `lone` ones.

    A row with a slip stays in its run, so that the slip is reported and no board is cut in two.
    """
    drawn, wanted = re.escape(f"{squares} \t"), re.escape(needed)
    is_clean = re.compile(f"(?=[^{wanted}]*+.)[{drawn}]++").fullmatch
    others = dict.fromkeys(map(ord, f"{squares} \t"))
    is_lone = re.compile(rf"\s*+[{lone}](?:\s++[{lone}])?\s*+" if lone else "(?!)").fullmatch
    rows = text.rows
    clean = bytes(map(bool, map(is_clean, rows)))
    is_row = list(map(bool, clean))
    for start, end in runs(clean):
        for number, inner in (start - 1, start), (end, end - 1):
            if 0 <= number < len(rows) and not is_row[number] and (row := rows[number].strip()):
                between = 0 <= 2 * number - inner < len(rows) and clean[2 * number - inner]
                fits = bool(between) or len(row) == len(rows[inner].strip())
                only_ends = bool(lone) and not row.strip("SE")
                is_row[number] = bool(is_lone(row)) or (
                    fits
                    and (any(map(row.__contains__, needed)) or only_ends)
                    and len(row.translate(others)) <= max(1, len(row) // 5)
                )
    return row_groups(text, is_row)


def foreign_character(
    rows: Iterable[str], lines: Sequence[int] | None, squares: str, ignored: str = ""
) -> Message | None:
    """The first character that is neither a space nor one of these squares, as a fault.

    Rows that have no lines of their own are named by their number.
    """
    foreign = re.compile(f"[^ \t{re.escape(squares + ignored)}]")
    for number, row in enumerate(rows):
        if found := foreign.search(row):
            column, character = found.start() + 1, found[0]
            if lines is None:
                return Message(
                    "foreign_character_in_row",
                    row=number + 1,
                    column=column,
                    character=character,
                    squares=squares,
                )
            return Message(
                "foreign_character",
                line=lines[number],
                column=column,
                character=character,
                squares=squares,
            )
    return None


def has_collapsed_spaces(rows: Sequence[str], wall: str) -> bool:
    """Whether a web page seems to have made each run of spaces one, and so opened the board."""
    rows = dedent(rows)
    if len(rows) < 4 or any("  " in row or row[:1] + row[-1:] != wall * 2 for row in rows):
        return False
    if not any(" " in row for row in rows) or any(set(row) & set(",;\t") for row in rows):
        return False
    # In a walled board, only wall reaches past the end of the row above or below.
    neighbours = chain(pairwise(rows), pairwise(reversed(rows)))
    is_open = any(" " in row and other[len(row) :].strip(wall) for row, other in neighbours)
    is_narrow_inside = all(len(row) < len(rows[0]) for row in rows[1:-1] if " " in row)
    return is_open or (is_narrow_inside and len(rows[0]) == len(rows[-1]) > len(rows[1]) + 1)


def lines_named(numbers: Iterable[int]) -> Message:
    distinct = sorted(set(numbers))
    named, rest = tuple(distinct[:MOST_LINES_NAMED]), len(distinct) - MOST_LINES_NAMED
    return (
        Message("lines_and_more", lines=named, n=rest)
        if rest > 0
        else Message("lines", lines=named)
    )


def without_separators(rows: Sequence[str]) -> list[str]:
    """`# . S` and `#,.,S` are `#.S`."""
    for separator in SEPARATORS:
        if all(separator in row for row in rows):
            cells = [[cell.strip() or " " for cell in row.split(separator)] for row in rows]
            joined = list(map("".join, cells))
            is_column = all(sum(cell != " " for cell in row) < 2 for row in cells)
            is_commented = all(row.lstrip().startswith(";") and row[-1] != ";" for row in rows)
            if list(map(len, joined)) == list(map(len, cells)) or (is_column and not is_commented):
                return dedent(joined)
    if all("\t" in row for row in rows):
        cells = [[cell.strip() or " " for cell in row.split("\t")] for row in rows]
        is_one_each = all(len(cell) == 1 for row in cells for cell in row)
        if is_one_each and any("\t\t" in row.strip() for row in rows):  # Floor is left empty.
            return dedent(list(map("".join, cells)))
    if all("\t" in row.strip() for row in rows):
        cells = [row.split() for row in rows]
        joined, width = list(map("".join, cells)), rows[0].strip().count("\t") + 1
        if {*map(len, cells), *map(len, joined)} == {width}:
            return joined
    spaced = dedent([row.replace("\t", " ") for row in rows])
    if len(spaced[0]) > 4 and not any(row[1::2].strip() for row in spaced):
        dotted = any("." in row for row in spaced)
        if dotted or spaced[0][::2].count(" ") < 2:
            return [row[::2] for row in spaced]
    return dedent(rows)


def dedent(rows: Sequence[str]) -> list[str]:
    """Without the indentation that all rows share, and without trailing spaces."""
    rows = [row.expandtabs().rstrip() for row in rows]
    if rows and rows[0][:1].strip():
        return rows
    indent = min((len(row) - len(row.lstrip()) for row in rows if row), default=0)
    return [row[indent:] for row in rows]
