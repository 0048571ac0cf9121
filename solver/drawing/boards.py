"""A board with its path, to look at: as SVG, and as text for a terminal."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator

from ..directions import BY_LETTER
from ..formats import xsb
from ..formats.plain import one_line
from ..level import BOX, COSTS, GOAL, PLAYER, WALL, Kind, Level
from ..rules import squares_along

WALL_COLOUR = "#56657a"
FLOOR_COLOUR = "#fffdf7"
PATH_COLOUR = "#e4572e"
PLAYER_COLOUR = "#2563c9"
GOAL_COLOUR = "#15875f"
BOX_COLOUR = "#f2b34c"
COST_COLOUR = "#8a6d3b"
_PIECES = WALL | GOAL | BOX | PLAYER
"""The bits of a cell that are not its cost."""
_SMALLEST_LABELLED = 18
"""Pixels to a square."""
_COMMANDS = {"up": "v-", "down": "v", "left": "h-", "right": "h"}
_STROKES = {letter: _COMMANDS[way.name] for letter, way in BY_LETTER.items()}
"""For each move, the SVG command that a length completes."""


def to_svg(level: Level, moves: str = "") -> str:
    scale = max(1, min(32, 2048 // max(level.width, level.height)))
    size = f'width="{level.width * scale}" height="{level.height * scale}"'
    size += f' viewBox="0 0 {level.width} {level.height}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}>',
        f"<title>{html.escape(one_line(level.title))}</title>",
        f'<rect width="100%" height="100%" fill="{FLOOR_COLOUR}"/>',
    ]
    for cost, cell in COSTS.items():
        if cost > 1 and level.has_costs:
            mask = level.cells.translate(bytes(other & ~_PIECES == cell for other in range(256)))
            style = f'fill="{COST_COLOUR}" fill-opacity="{cost / 14:.2f}"'
            parts.append(filled_squares(in_rows(level, mask), style))
    parts.append(filled_squares(in_rows(level, level.mask(WALL)), f'fill="{WALL_COLOUR}"'))
    parts += _shapes(
        level, level.goals, f'd="M{{}} {{}}m0-.4.4.4-.4.4-.4-.4z" fill="{GOAL_COLOUR}"'
    )
    parts += _shapes(
        level,
        level.boxes,
        f'd="M{{}} {{}}m-.4-.4h.8v.8h-.8z" fill="{BOX_COLOUR}" fill-opacity=".85"',
    )
    if moves:
        runs = re.finditer(r"(.)\1*", moves if level.kind is Kind.MAZE else moves.lower())
        strokes = "".join(f"{_STROKES[run[1]]}{len(run[0])}" for run in runs)
        thickness = 0.3 if level.kind is Kind.MAZE else 0.1
        style = (
            f'fill="none" stroke="{PATH_COLOUR}" stroke-width="{thickness}" stroke-linejoin="round"'
        )
        parts += _shapes(level, level.players[:1], f'd="M{{}} {{}}{strokes}" {style}')
    if scale >= _SMALLEST_LABELLED:
        parts += cost_labels(level)
    disc = "m-.35 0a.35.35 0 0 0 .7 0a.35.35 0 0 0-.7 0"
    parts += _shapes(level, level.players, f'd="M{{}} {{}}{disc}" fill="{PLAYER_COLOUR}"')
    return "\n".join([*parts, "</svg>", ""])


def to_text(level: Level, moves: str = "") -> list[str]:
    """The squares that the moves cross are marked with `o`."""
    if level.kind is Kind.MAZE:
        table = [_maze_symbol(cell) for cell in range(256)]
        squares = [table[cell] for cell in level.cells]
    else:
        squares = list("".join(xsb.plain_rows(level)))
    for square in squares_along(level, level.players[0], moves) if moves else ():
        if not level.cells[square] & _PIECES:
            squares[square] = "o"
    starts = range(0, len(squares), level.width)
    return ["".join(squares[start : start + level.width]) for start in starts]


def _maze_symbol(cell: int) -> str:
    pieces = {WALL: "#", PLAYER: "S", GOAL: "E", PLAYER | GOAL: "S"}
    cost = 1 + (cell >> 4)
    return pieces.get(cell & _PIECES, str(cost) if cost > 1 else " ")


def in_rows(level: Level, mask: bytes) -> list[bytes]:
    return [mask[row * level.width : (row + 1) * level.width] for row in range(level.height)]


def filled_squares(rows: list[bytes], style: str) -> str:
    """One SVG path over all the squares that are 1."""
    outlines = (
        f"M{run.start()} {row}h{len(run[0])}v1h-{len(run[0])}z"
        for row, squares in enumerate(rows)
        for run in re.finditer(b"\1+", squares)
    )
    return f'<path d="{"".join(outlines)}" {style} shape-rendering="crispEdges"/>'


def cost_labels(level: Level) -> Iterator[str]:
    style = 'font-size=".4" font-family="sans-serif" text-anchor="middle"'
    for square, cell in enumerate(level.cells):
        if cell >> 4 and not cell & _PIECES:
            row, column = divmod(square, level.width)
            yield f'<text x="{column + 0.5}" y="{row + 0.64}" {style}>{1 + (cell >> 4)}</text>'


def _shapes(level: Level, squares: Iterable[int], attributes: str) -> Iterator[str]:
    for row, column in (divmod(square, level.width) for square in sorted(squares)):
        yield f"<path {attributes.format(column + 0.5, row + 0.5)}/>"
