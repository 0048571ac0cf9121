"""Legends that a file states: in comments or prose, as named constants, or in a LEGEND section."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from .claims import Claim, ClaimRank, Subject
from .script import Script
from .vocabulary import PIECE, is_about_something_else, is_only_statement, piece_named

SEARCHED = 64_000
"""Characters at each end of a file."""
MOST_STATEMENTS = 200

_SYMBOL = r"""(?:
    ["'`](?P<quoted>[^"'`])["'`]
  | (?<![A-Za-z0-9_.\#-]) (?P<digit>[0-9]) (?![0-9]|\.[0-9])
  | (?<![^\s,;:=(，；：、]) (?P<bare>[^\s\d,;:=|()\[\]{}"'`/\\\u3000-\u9fff\uff00-\uffef])
    (?![^\s,;:=|)，；：、\u4e00-\u9fff])
)"""
_LINK = r"""(?:[=:：|]|[-=]{1,2}>|→|[-–—]+|(?i:is|are|means?|for|represents?|denotes?|marks?
    |indicates?|stands?\ for)\b|表示|代表|为|為|是)"""
_WORD = rf"(?P<word>{PIECE})(?P<plural>e?s)?"
_SYMBOL_FIRST = re.compile(
    rf"""(?<!(?i:level|stage)\ )(?<!(?i:maze|step)\ ) {_SYMBOL} (?:'?s\b)? ["']? [ \t]{{0,20}}+
    (?:(?P<link>{_LINK}|;?\ {{0,20}}(?://|\#)|\()[ \t]{{0,20}}+)? ["']? (?i:(?:an?|the)\ )?
    (?i:(?:cell|square|tile)\ is\ (?:an?\ )?)? {_WORD}
    (?![A-Za-z_]|\s?[=\[])""",
    re.VERBOSE,
)
_WORD_FIRST = re.compile(
    rf"""(?<![A-Za-z0-9_.]) (?i:(?:tile|cell|map|char|sym|type|[tck])_?)? {_WORD}
    (?i:[_ ]?(?:tile|cell|char|symbol|square|type|id|value|code|space|point))? ["']?
    (?::\ ?(?:int|str|number|u8|i32|char))? (?![A-Za-z_]) [ \t]{{0,40}}+
    (?:(?P<link>{_LINK}|\()[ \t]{{0,20}}+)? {_SYMBOL}
    (?![A-Za-z_]|\ ?[,x]?\ ?[0-9]|\ ?[*+-]\ ?\w)""",
    re.VERBOSE,
)
_ENUM = re.compile(r"\benum\b[\w :]{0,60}\s*+\{([A-Za-z_,\s]{1,400})\}")
_ENUM_MEMBER = re.compile(rf"(?:[A-Za-z]+_)??({PIECE})")
_ANY_WORD = re.compile(PIECE)
_HAS_LETTERS = re.compile(r"[A-Za-z]{3}|[\u4e00-\u9fff]")
_DIGIT_AND_WORD = re.compile(
    r"(?<![\w.])([0-9]) ?(?:[=:：-]|is an?|means|表示|代表) ?(?:[A-Za-z]{3}|[\u4e00-\u9fff])"
)
_DIRECTION = re.compile(r"\b(?:up|left|north|east|true|false|yes)\b|[上左东]", re.IGNORECASE)
_OTHER_MEASURE = re.compile(r"(?:colou?r|reward|cost|weight|count|score)\w*+ ?= ?\{", re.IGNORECASE)
_COUNTED = re.compile(r"(\w++) ?(?:[-+]=|\+\+|--)")


class Meaning(NamedTuple):
    symbol: str
    piece: str
    is_explicit: bool
    """A word or sign joins the two, as in "0 is a wall"."""
    words: str = ""
    """As it is written."""


class Statement(NamedTuple):
    """One legend, on lines that follow each other."""

    lines: list[int]
    """From 0."""
    legend: dict[str, str]
    rank: ClaimRank
    is_variables: bool = False
    """In small letters. In a function that does not hold the board, those are its counters."""


class StatedLegends:
    def __init__(self, lines: Sequence[str], script: Callable[[], Script]) -> None:
        """The script is only asked for if some line may hold a legend. Few texts have one."""
        self._script = script
        searched = {n: it for n, it in _both_ends(lines).items() if _HAS_LETTERS.search(it)}
        self._suspects = [n for n, it in searched.items() if len(_DIGIT_AND_WORD.findall(it)) > 1]
        numbers = [number for number, line in searched.items() if _meanings(line)]
        has_enum = any("enum" in line for line in searched.values())
        found = _statements(script(), numbers) if numbers or has_enum else ()
        self.statements = sorted(found, key=lambda it: it.lines[0])[:MOST_STATEMENTS]

    def at(
        self, number: int, worst: ClaimRank = ClaimRank.CONVENTION
    ) -> tuple[dict[str, str], int]:
        """All the symbols that a board on this line may have, and the likeliest legend's line.

        It serves to find the board. What its symbols mean is decided from `claims`.
        """

        def rank(it: Statement) -> ClaimRank:
            return self._script().rank(it.rank, it.lines[0], number)

        def weight(it: Statement) -> tuple[int, bool, int]:
            return -rank(it), it.lines[0] <= number, -abs(it.lines[0] - number)

        ordered = sorted((it for it in self.statements if rank(it) <= worst), key=weight)
        legend = {symbol: piece for it in ordered for symbol, piece in it.legend.items()}
        return legend, ordered[-1].lines[0] + 1 if ordered else 0

    def claims(self, symbols: set[str], number: int) -> Iterator[Claim]:
        """For a board with these symbols on this line."""
        for statement in self.statements:
            first = statement.lines[0]
            rank = self._script().rank(statement.rank, first, number)
            if statement.is_variables and not self._script().is_live(first, number):
                continue
            for subject in Subject.WALLS, Subject.PIECES:
                part = {s: it for s, it in statement.legend.items() if subject_of(it) is subject}
                if not symbols.isdisjoint(part):
                    yield Claim(subject, rank, first + 1, legend=tuple(part.items()))

    def unread(self, digits: str, number: int) -> list[int]:
        """Lines, from 1, that give each of these digits a word that names no piece."""
        lines = []
        for suspect in self._suspects:
            remark = self._script().remarks[suspect]
            is_live = self._script().is_live(suspect, number)
            is_other = is_about_something_else(remark) or _DIRECTION.search(remark)
            if is_live and not is_other and set(digits) <= set(_DIGIT_AND_WORD.findall(remark)):
                lines.append(suspect + 1)
        return lines


def subject_of(piece: str) -> Subject:
    return Subject.WALLS if piece in ("wall", "floor") else Subject.PIECES


def _statements(script: Script, numbers: list[int]) -> Iterator[Statement]:
    source = "\n".join(script.code)
    counters = set(_COUNTED.findall(source))
    in_code = {number: _in_code(script.code[number], counters) for number in numbers}
    for group in _groups(in_code, script):
        meanings = [meaning for number in group for meaning in in_code[number]]
        legend = _legend(meanings)
        # One variable in small letters is as likely a count as a constant.
        is_variables = all(re.match("[a-z]+ ?=", it.words) for it in meanings)
        rank = ClaimRank.CONVENTION if is_variables and len(legend) == 1 else ClaimRank.CODE
        if legend:
            yield Statement(group, legend, rank, is_variables)

    in_remarks = {number: _in_remark(script, number) for number in numbers}
    for group in _groups(in_remarks, script):
        meanings = [meaning for number in group for meaning in in_remarks[number]]
        rest = " ".join(script.remarks[number] for number in group)
        for meaning in meanings:
            rest = rest.replace(meaning.words, " ", 1)
        legend = _legend(meanings)
        if legend and is_only_statement(rest, len(legend)):
            yield Statement(group, legend, ClaimRank.STATEMENT)
        elif len(legend) > 1 or (legend and not is_about_something_else(rest)):
            yield Statement(group, legend, ClaimRank.CONVENTION)

    for found in _ENUM.finditer(source):
        members = map(_ENUM_MEMBER.fullmatch, map(str.strip, found[1].split(",")[:10]))
        meanings = [
            Meaning(str(n), piece_named(it[1]), False) for n, it in enumerate(members) if it
        ]
        if legend := _legend(meanings):
            yield Statement([source.count("\n", 0, found.start())], legend, ClaimRank.CODE)


def _in_code(code: str, counters: set[str]) -> list[Meaning]:
    if _OTHER_MEASURE.search(code):
        return []
    return [it for it in _meanings(code) if counters.isdisjoint(re.findall(r"\w+", it.words))]


def _in_remark(script: Script, number: int) -> list[Meaning]:
    """A remark beside code is about that code, which may be the grid or a constant."""
    code, remark = script.code[number], script.remarks[number]
    if number not in script.asides or re.search(r"=.*[\[{]", code) or "legend" in code.lower():
        return _meanings(remark)
    if value := re.search(r"""= ?([0-9]|["'].["'])[;,]?\s*$""", code):
        words = _ANY_WORD.fullmatch(remark.strip())
        return (
            [Meaning(value[1].strip("\"'"), piece_named(words[0]), False, remark)] if words else []
        )
    return []


def _groups(meanings: dict[int, list[Meaning]], script: Script) -> list[list[int]]:
    """Lines with at most one other between them. A symbol's second meaning begins a new group."""
    groups: list[list[int]] = []
    said: dict[str, str] = {}
    for number, found in meanings.items():
        if not found:
            continue
        contradicts = any(said.get(it.symbol, it.piece) != it.piece for it in found)
        last = groups[-1][-1] if groups else -3
        if number > last + 2 or contradicts or script.scope_of(number) != script.scope_of(last):
            groups.append([])
            said = {}
        groups[-1].append(number)
        said |= {it.symbol: it.piece for it in found}
    return groups


def _legend(meanings: list[Meaning]) -> dict[str, str]:
    """Counts ("1 box, 1 goal"), bullets and variables (`start = 0`) look like legends too."""
    pieces: dict[str, set[str]] = {}
    for meaning in meanings:
        pieces.setdefault(meaning.symbol, set()).add(meaning.piece)
    legend = {symbol: named.pop() for symbol, named in pieces.items() if len(named) == 1}
    if not {"wall", "floor"} & set(legend.values()):
        legend = {} if legend.keys() & {"0", "1"} else legend
        legend.pop("#", None)
    is_explicit = any(it.is_explicit for it in meanings if it.symbol in legend)
    return legend if len(legend) > 1 or is_explicit else {}


def _meanings(line: str) -> list[Meaning]:
    if line.startswith("::") or not _ANY_WORD.search(line):
        return []
    line = line[:2000].replace("**", "").replace("#define", "")
    # "wall 1 goal 2" and "1 wall 2 goal" each read both ways, but one way has more pairs.
    ways = [list(_in_line(pattern, line)) for pattern in (_SYMBOL_FIRST, _WORD_FIRST)]
    return max(ways, key=lambda way: (len(way), sum(it.is_explicit for it in way)))


def _in_line(pattern: re.Pattern[str], line: str) -> Iterator[Meaning]:
    for found in pattern.finditer(line):
        symbol, piece = (
            found["quoted"] or found["digit"] or found["bare"],
            piece_named(found["word"]),
        )
        link = found["link"] or ""
        is_count = found["plural"] and (not link or (pattern is _WORD_FIRST and not link.isalpha()))
        # A comment's own sign, an article, a variable.
        is_syntax = found["bare"] and (
            (symbol in "#AI" and not link and (symbol, piece) != ("#", "wall")) or symbol.islower()
        )
        if symbol.islower() and link and pattern is _SYMBOL_FIRST:
            is_syntax = False
        if not (is_syntax or (is_count and found["digit"])):
            is_ground = piece in ("wall", "floor")
            is_explicit = bool(link) and (is_ground or link in "=|" or link.isalpha())
            yield Meaning(symbol, piece, is_explicit, found[0])


def _both_ends(lines: Sequence[str]) -> dict[int, str]:
    searched = {}
    for numbers in range(len(lines)), range(len(lines) - 1, -1, -1):
        for number, length in zip(
            numbers, accumulate(len(lines[n]) + 1 for n in numbers), strict=True
        ):
            line = lines[number]
            searched[number] = line if len(line) < 2000 else f"{line[:1000]} {line[-1000:]}"
            if length > SEARCHED:
                break
    return dict(sorted(searched.items()))
