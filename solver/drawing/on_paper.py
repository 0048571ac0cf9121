"""A level in black lines: a maze with thin walls or with blocks, or Sokoban."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from ..level import GOAL, PLAYER, WALL, Kind, Level, Square
from ..rules import squares_along
from .boards import cost_labels, filled_squares, in_rows
from .figures import MARGIN, OUTLINE_THICKNESS, Figure, Gap, PaperPoint, line_figure, stroked
from .thin_view import shows_thin_walls, size_in_rooms, wall_lines, way_in

# Each mark is an SVG element, drawn about the middle of its square.
_LINE = 'stroke="#000" stroke-width=".06" stroke-linejoin="round"'
_START = '<path d="M-.25 0a.25.25 0 0 0 .5 0a.25.25 0 0 0-.5 0"/>'
_EXIT = '<path d="M0-.34.09-.1.34-.09.14.07.21.31 0 .17-.21.31-.14.07-.34-.09-.09-.1z"/>'
_GOAL = f'<circle r=".2" fill="#fff" {_LINE}/>'
_BOX = f'<path d="M-.37-.37h.74v.74h-.74zl.74.74m0-.74-.74.74" fill="#fff" {_LINE}/>'
_PLAYER = '<circle cy="-.24" r=".15"/><path d="M-.3.38v-.15a.3.3 0 0 1 .6 0v.15z"/>'
_SOKOBAN_WALL = "#b8b8b8"


def level_figure(level: Level, moves: str = "", blocks: bool = False) -> Figure:
    """`moves` draws a maze's answer. A Sokoban answer crosses itself too often to be a line."""
    if level.kind is not Kind.MAZE:
        return _sokoban(level)
    way = squares_along(level, level.players[0], moves) if moves else []
    if not blocks and shows_thin_walls(level):
        return _thin_walls(level, way)
    return _blocks(level, way)


def _thin_walls(level: Level, way: list[Square]) -> Figure:
    def middle(square: Square) -> PaperPoint:
        row, column = divmod(square, level.width)
        return column / 2, row / 2

    def gap_at(square: Square) -> Gap | None:
        inward = way_in(level, square)
        x, y = middle(square)
        return Gap((x, y), (x + inward.right, y + inward.down)) if inward else None

    arrows, marks = _ends(level, middle, gap_at, max(size_in_rooms(level)))
    outline = wall_lines(level, rooms_beside=1)
    lines = wall_lines(level, rooms_beside=2) + outline + arrows
    # A heavy outline lets a shape or a word stand out from the corridors in it.
    marks += stroked(outline, "#000", OUTLINE_THICKNESS)
    return line_figure(lines or [[(0, 0)]], [middle(square) for square in way], marks)


def _ends(
    level: Level,
    middle: Callable[[Square], PaperPoint],
    gap_at: Callable[[Square], Gap | None],
    size: int,
) -> tuple[list[list[PaperPoint]], str]:
    """Arrows for the ends that are gaps, and marks for the others."""
    arrows, marks = [], ""
    for flag, mark in (PLAYER, _START), (GOAL, _EXIT):
        for square in level.find(flag):
            if gap := gap_at(square):
                arrows += gap.arrow(points_in=flag == PLAYER, maze_size=size)
            else:
                marks += _mark(mark, middle(square))
    return arrows, marks


def _blocks(level: Level, way: list[Square]) -> Figure:
    def middle(square: Square) -> PaperPoint:
        return _middle(level, square)

    def gap_at(square: Square) -> Gap | None:
        return _border_gap(level, square)

    width, height = level.width, level.height
    arrows, marks = _ends(level, middle, gap_at, max(width, height))
    corners: list[PaperPoint] = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]
    # A frame shows where the board ends, but would close the gaps.
    frame = [[corner] for corner in corners] if arrows else [corners]
    blocks = filled_squares(in_rows(level, level.mask(WALL)), 'fill="#000"')
    marks = blocks + marks + "".join(cost_labels(level))
    return line_figure([*frame, *arrows], [middle(square) for square in way], marks)


def _border_gap(level: Level, square: Square) -> Gap | None:
    """The gap, if the square is on the border and has a wall on both sides along it."""
    row, column = divmod(square, level.width)
    x, y = _middle(level, square)
    walls, index = level.fenced_walls, level.fenced_index(square)
    if row in (0, level.height - 1) and walls[index - 1] and walls[index + 1]:
        return Gap((x, level.height if row else 0), (x, y))
    stride = level.width + 1
    if column in (0, level.width - 1) and walls[index - stride] and walls[index + stride]:
        return Gap((level.width if column else 0, y), (x, y))
    return None


def _sokoban(level: Level) -> Figure:
    parts = [filled_squares(in_rows(level, level.mask(WALL)), f'fill="{_SOKOBAN_WALL}"')]
    parts.append(stroked(_sides(level, _floor(level)), "#999", 0.02))
    walls = set(level.find(WALL))
    parts.append(stroked(_sides(level, walls, outer_only=True), "#000", 0.06))
    parts += (_mark(_BOX, _middle(level, square)) for square in sorted(level.boxes))
    parts += (_mark(_PLAYER, _middle(level, square)) for square in level.players)
    # Last, so that a goal shows under a box or the player too.
    parts += (_mark(_GOAL, _middle(level, square)) for square in sorted(level.goals))
    width, height = level.width + 2 * MARGIN, level.height + 2 * MARGIN
    return Figure(-MARGIN, -MARGIN, width, height, "".join(parts))


def _floor(level: Level) -> set[Square]:
    """The floor inside the walls, which is ruled so that squares can be counted."""
    inside = [level.fenced_index(square) for square in level.players]
    seen, stride = bytearray(level.fenced_walls), level.width + 1
    for index in inside:
        for ahead in index - 1, index + 1, index - stride, index + stride:
            if not seen[ahead]:
                seen[ahead] = 1
                inside.append(ahead)
    return set(map(level.unfenced_square, inside))


def _sides(
    level: Level, squares: set[Square], outer_only: bool = False
) -> list[tuple[PaperPoint, PaperPoint]]:
    """The sides of these squares. `outer_only` leaves out those that two of them share."""
    sides: Counter[tuple[PaperPoint, PaperPoint]] = Counter()
    for square in sorted(squares):
        y, x = divmod(square, level.width)
        sides.update(((x, it), (x + 1, it)) for it in (y, y + 1))
        sides.update(((it, y), (it, y + 1)) for it in (x, x + 1))
    return [side for side, count in sides.items() if count == 1 or not outer_only]


def _middle(level: Level, square: Square) -> PaperPoint:
    row, column = divmod(square, level.width)
    return column + 0.5, row + 0.5


def _mark(element: str, spot: PaperPoint) -> str:
    return f'<g transform="translate({spot[0]:g} {spot[1]:g})">{element}</g>'
