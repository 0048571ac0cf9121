"""Pages to print. Each is one SVG, measured in millimetres, so it needs no style sheet."""

from __future__ import annotations

import html
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

from ..directions import BY_LETTER
from ..formats.plain import one_line
from ..level import Kind, Level
from ..messages import Message
from .boards import filled_squares
from .figures import Figure
from .on_paper import level_figure

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
PER_PAGE = 1, 2, 4, 6
_LONGEST_SIDE = {2: 125, 4: 87, 6: 75}
"""About what a figure gets, by the number on a page."""
PENCIL_SPACE = 5.5
"""For a room or a square."""

MARGIN, GUTTER = 14, 8
TITLE_SIZE, TITLE_HEIGHT = 4.2, 7
NOTE_SIZE, LINE_SPACING = 3.4, 1.35
LARGEST_UNIT = 22
"""A tiny level is not blown up beyond this for a square."""
TURNING_GAIN = 1.15
QR_MODULE, LEAST_QR, QUIET_MODULES = 0.5, 22, 4
LETTER_WIDTH = 0.6
"""Of the font's size, on the generous side."""

QrCode = str | Sequence[Sequence[int]]
"""An `<svg>` element with a `viewBox`, put in as it is; or rows of modules, true for dark."""


class Puzzle(NamedTuple):
    title: str
    figure: Figure
    answer_text: str = ""
    """Written under the figure on the answer page."""
    qr_code: QrCode | None = None
    may_turn: bool = False
    """Whether it lies on its side where that makes it much larger."""


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def level_puzzle(level: Level, moves: str = "", blocks: bool = False) -> Puzzle:
    """A maze's answer is drawn. Sokoban's is written as arrows, with a count for each run."""
    text = ""
    if level.kind is not Kind.MAZE:
        runs = (run[0] for run in re.finditer(r"(.)\1*", moves.lower()))
        text = " ".join(
            BY_LETTER[run[0]].arrow + (str(len(run)) if run[1:] else "") for run in runs
        )
    return Puzzle(level.title, level_figure(level, moves, blocks), text)


def per_page_for(puzzles: Sequence[Puzzle]) -> int:
    """The most on a page that leave a pencil space in the largest, and no page mostly empty."""
    side = max((max(it.figure.width, it.figure.height) for it in puzzles), default=0)
    fitting = [count for count, length in _LONGEST_SIDE.items() if length >= side * PENCIL_SPACE]
    return max((count for count in fitting if count <= len(puzzles)), default=1)


def sheet_pages(
    puzzles: Sequence[Puzzle], paper: str = "a4", per_page: int = 1, answers_heading: str = ""
) -> Iterator[str]:
    """The puzzles, numbered if there are several. With a heading for them, their answers follow."""
    if paper not in PAPERS or per_page not in PER_PAGE:
        raise ValueError(f"The papers are {list(PAPERS)}, and a page holds {PER_PAGE} puzzles.")
    width, height = PAPERS[paper]
    printable = _Box(MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN)
    boxes = _best_grid(puzzles, printable, per_page)
    for are_answers in (False, True) if answers_heading else (False,):
        for first in range(0, len(puzzles), per_page):
            parts = []
            for number, box in zip(range(first, len(puzzles)), boxes, strict=False):
                puzzle = _fitted(puzzles[number], box)
                title = f"{number + 1}. {puzzle.title}" if len(puzzles) > 1 else puzzle.title
                if are_answers:
                    parts += _answer(puzzle, f"{answers_heading} · {title}", box)
                else:
                    parts += _question(puzzle, title, box)
            yield (
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}mm" height="{height:g}mm"'
                f' viewBox="0 0 {width:g} {height:g}" font-family="sans-serif">'
                f"{''.join(parts)}</svg>"
            )


def sheet_html(
    puzzles: Sequence[Puzzle],
    title: str,
    paper: str = "a4",
    per_page: int = 1,
    answers: bool = False,
) -> str:
    """One file that needs no other."""
    pages = sheet_pages(puzzles, paper, per_page, str(Message("sheet_answers")) if answers else "")
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            f"<title>{html.escape(one_line(title))}</title>",
            f"<style>\n@page {{ size: {paper}; margin: 0 }}",
            "body { margin: 0 }",
            "body > svg { display: block; margin: auto; max-width: 100%; break-inside: avoid }",
            "@media print { body > svg { max-height: 100vh } svg + svg { break-before: page } }",
            "@media screen { body > svg { margin: 1em auto; outline: 1px solid #ccc } }",
            "</style>",
            *pages,
            "</html>\n",
        ]
    )


def _best_grid(puzzles: Sequence[Puzzle], page: _Box, per_page: int) -> list[_Box]:
    """Of the ways to divide a page, the one in which the figures come out largest."""

    def grid(columns: int) -> list[_Box]:
        rows = per_page // columns
        across, down = (page.width + GUTTER) / columns, (page.height + GUTTER) / rows
        return [
            _Box(page.x + column * across, page.y + row * down, across - GUTTER, down - GUTTER)
            for row in range(rows)
            for column in range(columns)
        ]

    def total_scale(boxes: list[_Box]) -> float:
        below_title = boxes[0]._replace(height=boxes[0].height - TITLE_HEIGHT)
        return sum(_scale(_fitted(puzzle, boxes[0]).figure, below_title) for puzzle in puzzles)

    return max((grid(it) for it in (1, 2) if per_page % it == 0), key=total_scale)


def _fitted(puzzle: Puzzle, box: _Box) -> Puzzle:
    if not puzzle.may_turn:
        return puzzle
    turned = puzzle.figure.turned()
    is_larger = _scale(turned, box) > TURNING_GAIN * _scale(puzzle.figure, box)
    return puzzle._replace(figure=turned) if is_larger else puzzle


def _question(puzzle: Puzzle, title: str, box: _Box) -> list[str]:
    if not puzzle.qr_code:
        return [_title(title, box), _figure(puzzle.figure, box, TITLE_HEIGHT, with_answer=False)]
    modules = 0 if isinstance(puzzle.qr_code, str) else len(puzzle.qr_code) + 2 * QUIET_MODULES
    side = min(max(LEAST_QR, modules * QR_MODULE), box.height / 2, box.width / 2)
    beside = box._replace(width=box.width - side)
    # The figure goes beside the code or under it, wherever it comes out larger.
    scale_beside = _scale(puzzle.figure, beside._replace(height=box.height - TITLE_HEIGHT))
    if scale_beside > _scale(puzzle.figure, box._replace(height=box.height - side)):
        figure = _figure(puzzle.figure, beside, TITLE_HEIGHT, with_answer=False)
    else:
        figure = _figure(puzzle.figure, box, side, with_answer=False)
    code = _qr_code(puzzle.qr_code, _Box(box.x + beside.width, box.y, side, side))
    return [_title(title, beside), figure, code]


def _answer(puzzle: Puzzle, title: str, box: _Box) -> list[str]:
    """A long text is set smaller, until it takes no more than half of the box."""
    size = NOTE_SIZE
    while True:
        lines = wrap(one_line(puzzle.answer_text), int(box.width / (size * 0.7)))
        text_height = len(lines) * size * LINE_SPACING
        if text_height <= box.height / 2:
            break
        size *= 0.85
    above = box._replace(height=box.height - text_height)
    parts = [_title(title, box), _figure(puzzle.figure, above, TITLE_HEIGHT, with_answer=True)]
    scale = _scale(puzzle.figure, above._replace(height=above.height - TITLE_HEIGHT))
    top = box.y + TITLE_HEIGHT + scale * puzzle.figure.height
    for number, line in enumerate(lines, 1):
        parts.append(_text(line, box.x, top + number * size * LINE_SPACING, size))
    return parts


def _scale(figure: Figure, box: _Box) -> float:
    return min(box.width / figure.width, box.height / figure.height, LARGEST_UNIT)


def _figure(figure: Figure, box: _Box, below: float, with_answer: bool) -> str:
    """Centred across the box, and `below` its top."""
    scale = _scale(figure, box._replace(height=box.height - below))
    x = box.x + (box.width - scale * figure.width) / 2
    return figure.placed(x, box.y + below, scale, with_answer)


def _title(title: str, box: _Box) -> str:
    """A long title is set smaller, down to two thirds of the size, and then cut."""
    title = one_line(title)
    widths = (1 if east_asian_width(letter) in "WF" else LETTER_WIDTH for letter in title)
    ends = list(accumulate(widths, initial=0.0))
    size = max(TITLE_SIZE * 2 / 3, min(TITLE_SIZE, box.width / (ends[-1] + 1)))
    fitting = bisect(ends, box.width / size - 0.5) - 1
    if fitting < len(title):
        title = title[: fitting - 1] + "…"
    return _text(title, box.x, box.y + TITLE_SIZE, size)


def _text(text: str, x: float, y: float, size: float) -> str:
    return f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}">{html.escape(text)}</text>'


def _qr_code(code: QrCode, box: _Box) -> str:
    place = f'x="{box.x:.2f}" y="{box.y:.2f}" width="{box.width:.2f}" height="{box.height:.2f}"'
    if isinstance(code, str):
        return f"<svg {place}>{code}</svg>"
    modules = filled_squares([bytes(map(bool, row)) for row in code], 'fill="#000"')
    side = len(code) + 2 * QUIET_MODULES
    view = f"-{QUIET_MODULES} -{QUIET_MODULES} {side} {side}"
    return f'<svg {place} viewBox="{view}">{modules}</svg>'
