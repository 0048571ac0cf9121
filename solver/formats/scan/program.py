"""Program text, scanned once: its code without comments, and the rows that its strings hold.

The text may be in any language or in none, so whatever is not understood stays as it is.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

_LINES_SEARCHED = 500
QUOTES = "\"'`“‘"

_TOKEN = re.compile(
    r"""
      \"\"\"(?P<long>.*?)\"\"\" | '''(?P<long2>.*?)''' | `(?P<long3>[^`]*+)`
    | "[^"\\\n]?"(?:[ ,]++"[^"\\\n]")*+ | '[^'\\\n]?'(?:[ ,]++'[^'\\\n]')*+    # Single cells
    | "(?P<string>(?:[^"\\\n]++|\\.)*+)" | "(?:[^"\\\n]++|\\[^\n])*+
    | '(?<![^\Wrbfu]')(?<!\w\w')(?P<string2>(?:[^'\\\n]++|\\.)*+)(?P<closed>'?)
    | /\*(?P<comment>(?:[^*/]++|\*(?!/)|/(?!\*))*+)\*/
    | \[(?=[^][\#\n]*+\#)(?:[ ]*+[^]["'\s,]?[ ]*+,){2,}+[ ]*+[^]["'\s,]?[ ]*+\]  # [#, S, #]
    | \#(?<=[A-Za-z][ ]\#)[0-9]                                                 # Maze #1
    | \#(?P<comment2>[^\n]*+) | //(?<!://)(?P<comment3>[^\n]*+)
    | --[ ](?P<comment4>[^\n]*+) | %[ ](?P<comment5>[^\n]*+)
    """,
    re.VERBOSE | re.DOTALL,
)
_PROMPTED = re.compile(
    r"^[ \t]*+(?:>>>|In \[[0-9]+\]:).*(?:\n[ \t]*+\.\.\.(?::.*| .*|(?=\n[ \t]*+\.\.\. )))*+",
    re.MULTILINE,
)
_PROMPT = re.compile(r"^[ \t]*+(?:>>>|In \[[0-9]+\]:|\.\.\.:?) ?", re.MULTILINE)
_TYPOGRAPHY = str.maketrans("“”‘’，", "\"\"'',")
_LINE_BREAK = re.compile(r"(?:\\r)?\\n")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|([\\\"'#$@]))")
_CONNECTIVE = re.compile(r"(?:[\s,+\\]|<<|\.\.?\s|(?<![A-Za-z])[rbuL]$)*+")
_KEY_OR_FACTOR = re.compile(r":| ?\* ?[\w(]|\.repeat")
_WORD = re.compile(r"([a-z])\1?([a-z])(?<!\1\1)(?:\1|\2){0,4}+[a-z]|[0-9]\.[0-9]+$")
_CODE = re.compile(
    r"""^[ \t]*+(?:
        def\ \w+\( | import\ [\w.]++(?:$|[,;]|\ as\ ) | from\ [\w.]+\ import\  | \#include
      | >>>\  | \(define\  | "\w+":\ ?[\[{"] | \"\"\" | '''
      | [A-Za-z_][\w.,:<>\[\]*&;\ ]{0,80}+=\s*+(?:[\w.!\[\]\ ]{1,20}?\(?)??
        (?:[\[{(][\s\[{("'0-9\#/]|["'`]{3}|["'`][^"'`]{2}|`)
    )""",
    re.MULTILINE | re.VERBOSE,
)

NumberedRow = tuple[int, str]
"""The number of a line, from 0, and a row that stands on it."""


class Program(NamedTuple):
    code: str
    """Line for line, without comments, prompts and continuation backslashes."""
    rows: Sequence[str]
    """The lines, but with each string that draws a row in a line of its own."""
    origins: Sequence[int]
    """The line that each row stands on."""
    comments: list[NumberedRow]
    long_strings: list[range]
    """The lines of each."""


class _String(NamedTuple):
    rows: list[NumberedRow]
    gap: str
    """The code between the last string and this one."""
    is_long: bool = False


def scan(lines: Sequence[str]) -> Program:
    source = "\n".join(lines)
    if ">>>" in source or "In [" in source:
        source = _PROMPTED.sub(lambda block: _PROMPT.sub("", block[0]), source)
    if not source.isascii():
        source = source.translate(_TYPOGRAPHY)
    code: list[str] = []
    comments: list[NumberedRow] = []
    strings: list[_String] = []
    long_strings = []
    at = line = gap_start = 0
    has_tokens = any(map(source.__contains__, "\"'`#/%-"))
    for token in _TOKEN.finditer(source) if has_tokens else ():
        name = token.lastgroup
        if name is None or (name == "closed" and not token[name]):
            continue
        code.append(source[at : token.start()])
        line, at = line + code[-1].count("\n"), token.end()
        content, breaks = token["string2" if name == "closed" else name], token[0].count("\n")
        if name.startswith("comment"):
            comments += enumerate(content.split("\n"), line)
            code.append("\n" * breaks)
        elif name.startswith("long") and breaks:
            inner = scan(content.split("\n"))
            strings.append(_String(_long_rows(inner, line), "", is_long=True))
            comments += ((line + number, comment) for number, comment in inner.comments)
            long_strings.append(range(line, line + breaks + 1))
            code.append(f'"{inner.code}"')
        else:
            if not _KEY_OR_FACTOR.match(source, at):
                gap = "".join(code[gap_start:]).replace("\\\n", "\n")
                strings.append(_String(_string_rows(content, line), gap))
                gap_start = len(code) + 1
            code.append(token[0])
        line += breaks
    whole = "".join([*code, source[at:]]).replace("\\\n", "\n")
    return Program(whole, *_in_place(lines, _boards(strings)), comments, long_strings)


def is_program(lines: Sequence[str]) -> bool:
    return bool(_CODE.search("\n".join(lines[:_LINES_SEARCHED]), 0, 100 * _LINES_SEARCHED))


def _string_rows(content: str, line: int) -> list[NumberedRow]:
    if "\\" not in content:
        return [(line, content)]
    rows = []
    for part in _LINE_BREAK.split(content):
        line += part.startswith("\\\n")
        rows.append((line, _unescaped(part.replace("\\\n", ""))))
        line += part.count("\n", 2)
    return rows if rows[-1][1].strip() else rows[:-1]


def _unescaped(row: str) -> str:
    return _ESCAPE.sub(lambda found: found[2] or chr(int(found[1], 16)), row)


def _long_rows(inner: Program, line: int) -> list[NumberedRow]:
    rows = [row.removesuffix("\\").removesuffix("\\n") for row in inner.rows]
    if rows[0].strip():  # It touches the quotes, so it lacks the indentation of the others.
        indent = min((len(row) - len(row.lstrip()) for row in rows[1:] if row.strip()), default=0)
        rows[1:] = (row[indent:] for row in rows[1:])
    return [(line + origin, row) for origin, row in zip(inner.origins, rows, strict=True)]


def _boards(strings: list[_String]) -> Iterator[list[NumberedRow]]:
    """Strings that follow each other in one list or sum, or each alone on the next line."""
    singles: list[NumberedRow] = []
    for run in _runs(strings):
        rows = [row for string in run for row in string.rows]
        is_single = len(rows) == 1 and not run[0].is_long
        if singles and not (is_single and _is_next_statement(singles[-1], rows[0], run[0].gap)):
            if _draw_a_board(singles):
                yield singles
            singles = []
        if is_single:
            singles += rows
        elif run[0].is_long or _draw_a_board(rows):
            yield rows
    if _draw_a_board(singles):
        yield singles


def _runs(strings: list[_String]) -> Iterator[list[_String]]:
    run = strings[:1]
    for before, string in pairwise(strings):
        # A whole board is followed by the next. So is a blank line in a column of quoted cells.
        is_whole = len(before.rows) > 1 and "," in string.gap
        is_parted = not string.gap.strip() and string.gap.count("\n") > 1 and before.gap in "\n"
        if before.is_long or string.is_long or is_whole or is_parted or not _joins(string.gap):
            yield run
            run = []
        run.append(string)
    if run:
        yield run


def _joins(gap: str) -> bool:
    return bool(_CONNECTIVE.fullmatch(gap))


def _is_next_statement(before: NumberedRow, row: NumberedRow, gap: str) -> bool:
    """As in `maze.append("###")`, or `list("###"),` inside a list."""
    return ":" not in gap and ("," in gap or row[0] == before[0] + 1)


def _draw_a_board(rows: list[NumberedRow]) -> bool:
    drawn = sum(not _WORD.search(row[:200]) for _, row in rows)
    return drawn > 1 and 2 * drawn > len(rows)


def _in_place(
    lines: Sequence[str], boards: Iterator[list[NumberedRow]]
) -> tuple[Sequence[str], Sequence[int]]:
    """Each board's rows instead of the lines that it spans, set off by empty rows."""
    placed: list[NumberedRow] = []
    done = 0
    for board in boards:
        first, last = board[0][0], board[-1][0]
        placed += (*enumerate(lines[done:first], done), (first, ""), *board, (last, ""))
        done = last + 1
    if not placed:
        return lines, range(len(lines))
    origins, rows = zip(*placed, *enumerate(lines[done:], done), strict=True)
    return rows, origins
