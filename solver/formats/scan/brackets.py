"""Grids in brackets, in code that has no comments: `[[0, 1], [1, 0]]`, `{{0, 1}}`, `[0 1; 1 0]`."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ...level import MAX_SIDE, Kind
from ...messages import Message, ReadError

ABSURD_SIDE = 50_000
"""Far past the limits, the whole text is refused before its rows are taken apart."""
TOO_LARGE = Message("list_too_large", most=MAX_SIDE[Kind.MAZE])
_LOOK_BACK = 200

_ANY_ROW = re.compile(
    r"""[\[{(]\s*+(?:["'#/%“‘\\，]|[0-9][0-9.eE+]*+[^#|]"""
    r"""|-1[.0]*+\s*+[, ]|\S\s*+[,; ]|(?i:true|false))"""
)
# The first is a subscript or a size, as in `maze[3][4]`.
_INNERMOST = re.compile(r"\[(?<=[\w\]]\[)\w*+\]|[\[{(]([^\[\]{}()]*+)[\]})]")
_SEPARATORS = re.compile(r"[\s,;]*+(?:- )?")  # The dash is YAML's.
# What may stand before each row: `new int[]`, `vec!`, `maze.append(`, `maze[2] =`.
_WRAPPER = re.compile(r"(\)?+[\s,;]*+)((?:[\w.!:<> ]|\[[0-9]*+\]){1,40}+(?:= ?|\(\s*+)?)")
_DECLARED = re.compile(r"\[([0-9]{1,4}) ?(?:\] ?\[|[,*]) ?([0-9]{1,4})\][\s=]*+\{?\s*+$")
_LONG_STRING = re.compile(r"""["'][^"',]{2}""")


class Listed(NamedTuple):
    """One grid."""

    rows: list[tuple[int, int, str]]
    """The first and last line of each row, from 1, and what stands between its brackets."""
    fault: Message | None = None
    notes: tuple[Message, ...] = ()


def may_have_grids(source: str) -> bool:
    return any(map(source.__contains__, "[{(")) and bool(_ANY_ROW.search(source))


def grids(code: str) -> Iterator[Listed]:
    source = _Source(code)
    for run, wrapper in _runs(code):
        before = code[max(0, run[0].start() - _LOOK_BACK) : run[0].start()].rstrip()
        if len(run) == 1 and (flat := source.flat(run[0], before)):
            yield flat
        elif len(run) > 1 or before.endswith(("[", "{")):
            yield source.nested(run, "" if wrapper else before)


def _runs(code: str) -> Iterator[tuple[list[re.Match[str]], str]]:
    """Rows with only separators between them, or each with the same wrapper."""
    run: list[re.Match[str]] = []
    wrapper = ""
    for found in _INNERMOST.finditer(code):
        if found[1] is None:
            continue
        if run and not _SEPARATORS.fullmatch(code, run[-1].end(), found.start()):
            if shared := _shared_wrapper(code, run[-1], found):
                wrapper = shared
            else:
                yield run, wrapper
                run, wrapper = [], ""
        run.append(found)
        if len(run) > ABSURD_SIDE:
            raise ReadError(TOO_LARGE)
    if run:
        yield run, wrapper


def _shared_wrapper(code: str, last: re.Match[str], row: re.Match[str]) -> str:
    gap = _WRAPPER.fullmatch(code, last.end(), row.start())
    # Calls that follow each other, such as `colour(1, 0, 0)`, are no list.
    if not gap or (row[0][0] == "(" and "," not in gap[1]) or row[1].count(",") < 2:
        return ""
    wrapper = re.sub(r"[0-9\s]", "", gap[2])
    before = re.sub(r"[0-9\s]", "", code[max(0, last.start() - 60) : last.start()])
    return wrapper if before.endswith(wrapper) else ""


class _Source:
    def __init__(self, code: str) -> None:
        self._code = code
        self._line_ends = list(accumulate(len(line) + 1 for line in code.split("\n")))

    def nested(self, run: list[re.Match[str]], before: str) -> Listed:
        """Whatever else stands in the outer list is a row that was not understood."""
        rows = [(self._line(row.start()), self._line(row.end() - 1), row[1]) for row in run]
        gap = _SEPARATORS.match(self._code, run[-1].end())
        assert gap
        after = self._code[gap.end() : gap.end() + 20].partition("\n")[0]
        is_opened, is_closed = before.endswith(("[", "{", "(")), after.startswith(("]", "}", ")"))
        if is_opened and not after:
            return Listed(rows, notes=(Message("list_unclosed", line=rows[-1][1]),))
        if is_opened and not is_closed:
            return Listed(rows, Message("not_a_row", line=self._line(gap.end()), text=after))
        if before.endswith(",") and (is_closed or "," in gap[0]):
            return Listed(rows, Message("rows_begin_earlier", line=rows[0][0]))
        if size := _DECLARED.search(before):
            height, width = int(size[1]), int(size[2])
            if (height, width) != (len(rows), len(run[0][1].strip(", \n").split(","))):
                note = Message("size_unlike_rows", line=rows[0][0], height=height, width=width)
                return Listed(rows, notes=(note,))
        return Listed(rows)

    def flat(self, found: re.Match[str], before: str) -> Listed | None:
        """One list, whose rows are told by a declared size, by semicolons or by its lines."""
        content, first = found[1], self._line(found.start())
        is_loop = found[0][0] == "(" and re.search("[=<>]", content)
        if len(content) < 9 or is_loop or _LONG_STRING.search(content):
            return None
        if (size := _DECLARED.search(before)) and (width := int(size[2])):
            values = content.strip(", \t\n").split(",")
            if len(values) == int(size[1]) * width > width:
                last, starts = self._line(found.end() - 1), range(0, len(values), width)
                return Listed([(first, last, ",".join(values[at : at + width])) for at in starts])
        if before.endswith(("[", "{")) or content.count("\n") + content.count(";") > ABSURD_SIDE:
            return None
        rows = [
            (number, number, row.strip(", \t"))
            for number, line in enumerate(content.split("\n"), first)
            for row in line.split(";")
            if row.strip(", \t")
        ]
        is_grid = len(rows) > 1 and all(len(row) > 2 for _, _, row in rows[:-1])
        return Listed(rows) if is_grid else None

    def _line(self, offset: int) -> int:
        return bisect_right(self._line_ends, offset) + 1
