"""Tells a text's live code from its functions, docstrings, comments and prose.

It goes by indentation, braces and quotes, so one method serves every language, and also a script
that was pasted in part.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from .claims import ClaimRank
from .program import is_program, scan

MOST_CHARACTERS = 1_000_000
"""Of a larger text, only lines with words are looked at, and only so many characters of them."""
LONGEST_LINE = 8000

_WORD = re.compile(r"[A-Za-z]{2}|[\u4e00-\u9fff]")
_SENTENCE_IN_QUOTES = re.compile(r"""(?<!\w\w)(\"{3}|'{3}|["'])((?:(?!\1)[^\\\n]|\\.)*+)\1""")
_PROSE = re.compile(r"[A-Za-z]{2,}+,? [A-Za-z0-9]++,? [A-Za-z0-9]++,? [A-Za-z(]|[\u4e00-\u9fff]")
_CODE_START = re.compile(
    r"""\s*+(?:[\w.,:<>\[\]*& ]{1,80}+=|[A-Za-z0-9_.]++\(
    |(?:for|if|elif|while|def|return|assert)\ |["'{])
    |.*[;{]\s*+$|.{0,40}enum\b[\w :]{0,60}+\{""",
    re.VERBOSE,
)
_DEF = re.compile(r"\s*+(?:async )?def (\w++)")
_LAMBDA_WITH_DEFAULTS = re.compile(r"\blambda [\w, ]{1,80}+=")
_FUNCTION = re.compile(
    r"\b(?!(?:if|for|foreach|while|switch|catch|match|return)\b)(\w++)(?: ?= ?)?\s?"
    r"\((?:[^();{}]|\([^();]{0,40}\)|\{[^{};]{0,40}\}){0,300}+\)[^(){};\n]{0,60}+\s*+\{"
)
_DEFINE = re.compile(r"\s*+#\s*define\s++(\w++)\s++([^/]*)")


class Enclosure(NamedTuple):
    """A function other than `main`, or a string of several lines."""

    lines: range
    """From 0."""
    name: str = ""
    """A function's."""
    is_docstring: bool = False


class Script:
    def __init__(self, lines: Sequence[str]) -> None:
        lines = _shortened(lines)
        program = scan(lines)
        self.is_program = is_program(lines)
        self.code = program.code.split("\n")
        """Line for line, without comments, sentences and long strings."""
        self.remarks = [""] * len(lines)
        """Line for line, those comments, sentences and strings."""
        self.asides: set[int] = set()
        """The lines whose remark stands in or beside code."""
        self._scopes: dict[int, Enclosure] = {}

        self._docstrings: list[Enclosure] = []
        strings = [self._take_string(lines, span) for span in program.long_strings]
        for number, comment in program.comments:
            if self.code[number].strip():
                self.remarks[number] += comment
            else:
                self.remarks[number] = lines[number]
        for number, code in enumerate(self.code):
            if define := _DEFINE.match(lines[number]):
                self.code[number], self.remarks[number] = f"{define[1]} = {define[2]}", ""
            elif _WORD.search(code):
                self._part_line(number, lines[number])
            elif code.strip() and self.remarks[number] and not re.search(r"[\[\]{}]", code):
                self.remarks[number] = lines[number]  # As in `. floor, # wall`.
        # An inner scope comes later, and so replaces the outer one.
        for scope in [*self._defs(), *self._braced_functions(), *strings, *self._docstrings]:
            self._scopes.update(dict.fromkeys(scope.lines, scope))

    def scope_of(self, number: int) -> Enclosure | None:
        return self._scopes.get(number)

    def rank(self, rank: ClaimRank, number: int, board_line: int) -> ClaimRank:
        """What a claim on this line is worth for the board on that one. Both count from 0."""
        return rank if self.is_live(number, board_line) else ClaimRank.CONVENTION

    def is_live(self, number: int, board_line: int) -> bool:
        return self.scope_of(number) in (None, self.scope_of(board_line))

    def is_out_of_use(self, number: int) -> bool:
        """Whether the line is a comment, or in a docstring or a function that nothing calls."""
        scope = self.scope_of(number)
        if scope is None:
            return not self.code[number].strip() and bool(self.remarks[number])
        return scope.is_docstring or (bool(scope.name) and self.uses[scope.name] < 2)

    def name_of(self, number: int) -> str:
        """The variable that holds the grid which begins on this line, or ""."""
        for code in reversed(self.code[max(0, number - 3) : number + 1]):
            if found := re.search(
                r"(\w++)(?:\[\w*+\])*+[\"']?(?:: [^=]{1,40})? *+(?::?=|:)", code[:200]
            ):
                return found[1]
        return ""

    @cached_property
    def uses(self) -> Counter[str]:
        """How often each name stands in the code."""
        return Counter(re.findall(r"[A-Za-z_]\w*+", "\n".join(self.code)))

    def _take_string(self, lines: Sequence[str], span: range) -> Enclosure:
        before = re.split("[\"'`]", self.code[span.start], maxsplit=1)[0]
        above = self.code[span.start - 1].rstrip() if span.start else ""
        is_docstring = before.strip() in ("", "r") and not above.endswith(("(", "[", ",", "="))
        for number in span:
            self.code[number], self.remarks[number] = "", lines[number]
        self.code[span.start] = before
        return Enclosure(span, is_docstring=is_docstring)

    def _part_line(self, number: int, line: str) -> None:
        code = self.code[number]
        is_code = _CODE_START.match(code)
        if not is_code and (_PROSE.search(code) or not self.is_program):
            self.code[number], self.remarks[number] = "", line
            return
        for string in _SENTENCE_IN_QUOTES.finditer(code):
            if " " in string[2].strip() and _WORD.search(string[2]) and len(string[2]) > 14:
                self.code[number] = self.code[number].replace(string[0], '""')
                self.remarks[number] += f" {string[2]}"
        if self.code[number].strip() == '""':
            self.code[number] = ""
            self._docstrings.append(Enclosure(range(number, number + 1), is_docstring=True))
        elif self.remarks[number]:
            self.asides.add(number)

    def _defs(self) -> Iterator[Enclosure]:
        """Python's functions end where the indentation does."""
        for start, code in enumerate(self.code):
            if _LAMBDA_WITH_DEFAULTS.search(code):
                yield Enclosure(range(start, start + 1))
            if (found := _DEF.match(code)) and found[1] != "main":
                end = start + 1
                while end < len(self.code) and _is_inside(self.code[end], _indent(code)):
                    end += 1
                # A comment below the body belongs to what follows.
                while not self.code[end - 1].strip() and (
                    _indent(self.remarks[end - 1]) <= _indent(code)
                ):
                    end -= 1
                yield Enclosure(range(start, end), found[1])

    def _braced_functions(self) -> Iterator[Enclosure]:
        source = "\n".join(self.code)
        names = {found.end() - 1: found for found in _FUNCTION.finditer(source)}
        opened: list[tuple[int, int]] = []
        scopes = []
        line = 0
        for mark in re.finditer("[{}\n]", source) if names else ():
            if mark[0] == "\n":
                line += 1
            elif mark[0] == "{":
                opened.append((mark.start(), line))
            elif opened:
                at, first = opened.pop()
                if (head := names.get(at)) and head[1].lower() != "main" and len(opened) < 8:
                    scopes.append(Enclosure(range(first - head[0].count("\n"), line + 1), head[1]))
        return reversed(scopes)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_inside(code: str, indent: int) -> bool:
    return not code.strip() or _indent(code) > indent or code.lstrip().startswith((")", "]"))


def _shortened(lines: Sequence[str]) -> list[str]:
    half = LONGEST_LINE // 2
    kept = [it if len(it) <= LONGEST_LINE else f"{it[:half]} {it[-half:]}" for it in lines]
    if sum(map(len, kept)) <= MOST_CHARACTERS:
        return kept
    worded = [""] * len(kept)
    for numbers in range(len(kept)), reversed(range(len(kept))):
        room = MOST_CHARACTERS // 2
        for number in numbers:
            if _WORD.search(kept[number]) or "`" in kept[number] or '"""' in kept[number]:
                worded[number] = kept[number]
                room -= len(kept[number])
            if room < 0:
                break
    return worded
