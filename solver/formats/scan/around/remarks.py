"""The lines between boards, as paragraphs, and which of them could be a title."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ..text import COMMENT_START, Block, Text

LONGEST_TITLE = 200

KEY = re.compile(r"(title|author|collection|game|set)\s*:\s*(.*)", re.IGNORECASE)
_NAMES = "title|author|collection|set|comment|e-?mail|website|url|homepage|copyright|difficulty"
_NAMES += "|solver|solution|optimality"
_LIKE_A_PROPERTY = re.compile(rf"({_NAMES}|game|date|time)[\w -]{{0,20}}:", re.IGNORECASE)
_NOT_A_TITLE = re.compile(
    rf"({_NAMES})\s*:|game\s*:.*ban\b|(date|time)[\w -]{{0,20}}:\s*\d+[-/.:]|[a-z]+_\w+:|https?://"
    r"|(?-i:[a-z_])[\w.\[\]]*+ :?= |:\w[\w ]*:|.*(=\s*[\[{(]*|[\[{]|[\]})];)$|[^=]*+=.*;$",
    re.IGNORECASE,
)
_LEADER = re.compile(r"^(?:;+|//+|/\*+|#+(?= )|\*(?= )) ?")


@dataclass
class Remark:
    """A line, or a whole comment block."""

    line: int
    text: str
    is_block: bool = False
    has_other_use: bool = False
    """It is code, a legend, moves or the name of moves, and so no title."""

    @cached_property
    def bare(self) -> str:
        text = self.text.removesuffix("*/") if self.text.startswith("/*") else self.text
        return "" if self.is_block else _LEADER.sub("", text).strip()

    @property
    def key(self) -> str:
        found = KEY.fullmatch(self.bare)
        return found[1].lower() if found else ""

    @property
    def could_be_title(self) -> bool:
        return self.could_head_a_board and not _LIKE_A_PROPERTY.match(self.bare)

    @property
    def could_head_a_board(self) -> bool:
        """Alone above a board, even "Game: Over" is a title."""
        is_excluded = self.has_other_use or _NOT_A_TITLE.match(self.bare)
        return 0 < len(self.bare) <= LONGEST_TITLE and not is_excluded


Paragraph = list[Remark]


def gaps_around(text: Text, blocks: list[Block]) -> list[list[Paragraph]]:
    """What stands above each board, and below the last."""
    edges = [(0, 0), *((block.start, block.end) for block in blocks), (len(text.lines), 0)]
    row = text.lines[blocks[0].start].lstrip(" ;")
    padding = "" if re.search(r"[\[{(]", row) else "".join(mark for mark in ",;\t" if mark in row)
    gaps = [_paragraphs(text, above[1], below[0], padding) for above, below in pairwise(edges)]
    _set_code_aside(text, gaps, blocks)
    return gaps


def _paragraphs(text: Text, start: int, end: int, padding: str) -> list[Paragraph]:
    paragraphs: list[Paragraph] = [[]]
    number = start
    while number < end:
        line = text.lines[number].strip()
        if (last := text.comment_blocks.get(number)) is not None:
            inside = [COMMENT_START.sub("", line, 1), *text.lines[number + 1 : last]]
            body = "\n".join(re.sub("^; ?", "", line.rstrip()) for line in inside).strip("\n")
            paragraphs[-1].append(Remark(number, body, is_block=True))
            number = last
        elif line.startswith("::") or not line.strip("-=*_;:,/#~\"'[]{}()+. \t"):
            if paragraphs[-1] and not line.startswith(";"):
                paragraphs.append([])
        else:
            paragraphs[-1].append(Remark(number, _without_padding(line, padding)))
        number += 1
    return [paragraph for paragraph in paragraphs if paragraph]


def _without_padding(line: str, padding: str) -> str:
    """A spreadsheet fills a line up with the separators of its rows, and may quote it."""
    if cell := re.fullmatch(r'[,;\t]*+"((?:[^"]|"")*+)"([,;\t]*+)', line):
        return cell[1].replace('""', '"') if cell[2] or ":" in cell[1] else line
    return line.rstrip(padding).lstrip(padding.replace(";", "")) or line


def _set_code_aside(text: Text, gaps: list[list[Paragraph]], blocks: list[Block]) -> None:
    """In a program, a title is a comment above its board, or stands in a string with its board."""
    legends = {line for it in text.stated_legends.statements for line in it.lines}
    is_code = text.is_program
    if not (is_code or legends):
        return
    starts = [block.start for block in blocks]
    with_boards: set[int] = set()
    docstrings: set[int] = set()
    for lines in text.program.long_strings if is_code else ():
        if bisect_left(starts, lines.start) < bisect_left(starts, lines.stop):
            with_boards.update(lines[1:-1])
        else:
            docstrings.update(lines)
    for remark in (remark for gap in gaps for paragraph in gap for remark in paragraph):
        is_comment_above = remark.line < starts[-1] and _LEADER.match(remark.text)
        is_prose = remark.line in with_boards or is_comment_above
        if remark.line in legends or remark.line in docstrings or (is_code and not is_prose):
            remark.has_other_use = True
