"""A board with its path, to look at: as SVG, and as text for a terminal."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator

from ..directions import BY_LETTER
from ..formats import xsb
from ..formats.plain import one_line
from ..level import COSTS, GOAL, PLAYER, WALL, Kind, Level
from ..rules import squares_along

_WALL, _FLOOR, _PATH, _PLAYER, _GOAL = "#56657a", "#fffdf7", "#e4572e", "#2563c9", "#15875f"
_BOX, _COST = "#f2b34c", "#8a6d3b"
_SMALLEST_LABELLED = 18
"""Pixels to a square."""
_STROKES = {
    letter: ("v" if way.down else "h") + "-" * (way.down + way.right < 0)
    for letter, way in BY_LETTER.items()
}


def to_svg(level: Level, moves: str = "") -> str:
    scale = max(1, min(32, 2048 // max(level.width, level.height)))
    size = f'width="{level.width * scale}" height="{level.height * scale}"'
    size += f' viewBox="0 0 {level.width} {level.height}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}>',
        f"<title>{html.escape(one_line(level.title))}</title>",
        f'<rect width="100%" height="100%" fill="{_FLOOR}"/>',
    ]
    for cost, cell in COSTS.items():
        if cost > 1 and level.has_costs:
            mask = level.cells.translate(bytes(other & ~15 == cell for other in range(256)))
            parts.append(_runs(level, mask, f'fill="{_COST}" fill-opacity="{cost / 14:.2f}"'))
    parts.append(_runs(level, level.mask(WALL), f'fill="{_WALL}"'))
    parts += _shapes(level, level.goals, f'd="M{{}} {{}}m0-.4.4.4-.4.4-.4-.4z" fill="{_GOAL}"')
    parts += _shapes(
        level, level.boxes, f'd="M{{}} {{}}m-.4-.4h.8v.8h-.8z" fill="{_BOX}" fill-opacity=".85"'
    )
    if moves:
        runs = re.finditer(r"(.)\1*", moves if level.kind is Kind.MAZE else moves.lower())
        strokes = "".join(f"{_STROKES[run[1]]}{len(run[0])}" for run in runs)
        thickness = 0.3 if level.kind is Kind.MAZE else 0.1
        style = f'fill="none" stroke="{_PATH}" stroke-width="{thickness}" stroke-linejoin="round"'
        parts += _shapes(level, level.players[:1], f'd="M{{}} {{}}{strokes}" {style}')
    if scale >= _SMALLEST_LABELLED:
        parts += _cost_labels(level)
    disc = "m-.35 0a.35.35 0 0 0 .7 0a.35.35 0 0 0-.7 0"
    parts += _shapes(level, level.players, f'd="M{{}} {{}}{disc}" fill="{_PLAYER}"')
    return "\n".join([*parts, "</svg>", ""])


def to_text(level: Level, moves: str = "") -> list[str]:
    """The squares that the moves cross are marked with `o`."""
    if level.kind is Kind.MAZE:
        names = {WALL: "#", PLAYER: "S", GOAL: "E", PLAYER | GOAL: "S"}
        table = [names.get(c & 15) or (str(1 + c // 16) if c > 15 else " ") for c in range(256)]
        squares = [table[cell] for cell in level.cells]
    else:
        squares = list("".join(xsb.plain_rows(level)))
    for square in squares_along(level, level.players[0], moves) if moves else ():
        if not level.cells[square] & 15:
            squares[square] = "o"
    starts = range(0, len(squares), level.width)
    return ["".join(squares[start : start + level.width]) for start in starts]


def _runs(level: Level, mask: bytes, style: str) -> str:
    outlines = (
        f"M{run.start()} {row}h{len(run[0])}v1h-{len(run[0])}z"
        for row in range(level.height)
        for run in re.finditer(b"\1+", mask[row * level.width : (row + 1) * level.width])
    )
    return f'<path d="{"".join(outlines)}" {style} shape-rendering="crispEdges"/>'


def _cost_labels(level: Level) -> Iterator[str]:
    style = 'font-size=".4" font-family="sans-serif" text-anchor="middle"'
    for square, cell in enumerate(level.cells):
        if cell >> 4 and not cell & 15:
            row, column = divmod(square, level.width)
            yield f'<text x="{column + 0.5}" y="{row + 0.64}" {style}>{1 + (cell >> 4)}</text>'


def _shapes(level: Level, squares: Iterable[int], attributes: str) -> Iterator[str]:
    for row, column in (divmod(square, level.width) for square in sorted(squares)):
        yield f"<path {attributes.format(column + 0.5, row + 0.5)}/>"
