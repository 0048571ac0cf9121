"""The tools, and what a stroke does with them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from app.common import drawing, rooms
from app.common.drawing import Area
from app.jobs.scope import Scope
from app.visit.visit import Visit
from solver.drawing.thin_view import has_thin_walls, shows_thin_walls, way_in
from solver.level import BOX, GOAL, PLAYER, WALL, Level, Point

from .pens import BlockPen, LinePen, Pen, posts_between
from .route import Route
from .selection import Selection

FLAGS = {"wall": WALL, "player": PLAYER, "box": BOX, "goal": GOAL}


@dataclass
class Stroke:
    first: Point
    last: Point
    extend: Callable[[Point], None]
    toggles: int = 0
    """The flag that a click takes away again, if the stroke changes nothing else."""
    line_pen: LinePen | None = None
    """A drag that only goes along thin walls takes them away, as a click does."""


class Editor:
    def __init__(self, visit: Visit, scope: Scope) -> None:
        self._kind, self._choices = visit.board.kind, visit.context.choices
        self._edits, self._cursor = visit.edits, visit.cursor
        self.selection = Selection(visit)
        self.route = Route(visit.edits)
        self.stroke: Stroke | None = None
        self._shape = "pen"
        scope.on_close(self.cancel)
        level = visit.edits.level
        if (
            level.coded_notes and not level.players
        ):  # It was read without a start, so that comes first.
            self.tool = "player"

    @property
    def tools(self) -> tuple[str, ...]:
        return self._kind.tools

    @property
    def tool(self) -> str:
        return self._choices.tool if self._choices.tool in self.tools else "wall"

    @tool.setter
    def tool(self, tool: str) -> None:
        if tool != self.tool and self._shape == "select":
            self.shape = "pen"
        self._choices.tool = tool

    @property
    def shape(self) -> str:
        return self._shape

    @shape.setter
    def shape(self, shape: str) -> None:
        self._shape = shape
        self.selection.drop()

    @property
    def unfolded(self) -> bool:
        """Whether the shapes are in view. Out of view, none but the pen stays on."""
        return self._choices.shows_shapes

    @unfolded.setter
    def unfolded(self, unfolded: bool) -> None:
        self._choices.shows_shapes = unfolded
        if not unfolded:
            self.shape = "pen"

    def press(self, point: Point, is_steady: bool = False) -> None:
        """A stroke that `is_steady`, as one by keys is, has no wobble to be ironed out."""
        level, self._cursor.at = self._edits.level, point
        cell, toggles, pen = level.cells[level.square(point)], 0, None
        if self._shape == "select":
            extend = self.selection.press(point)
        elif self.tool == "route":
            self.route.begin(point)
            extend = self.route.extend
        elif carried := self._carried(cell):
            extend = self._carrying(level, point, carried)
        else:
            pen = self._pen(level, point, is_steady)
            extend = self._painting(level, point, pen)
            toggles = cell & FLAGS.get(self.tool, 0) if self._shape == "pen" else 0
        line_pen = pen if isinstance(pen, LinePen) else None
        self.stroke = Stroke(point, point, extend, toggles, line_pen)
        extend(point)

    def pick_up(self, point: Point) -> None:
        """Like `press`, on the start or an exit: it is carried, whichever tool is chosen."""
        level = self._edits.level
        piece = "player" if level.cells[level.square(point)] & PLAYER else "goal"
        self.stroke = Stroke(point, point, self._carrying(level, point, piece))

    def drag(self, point: Point) -> None:
        if self.stroke and point != self.stroke.last:
            self.stroke.extend(point)
            self.stroke.last, self.stroke.toggles = point, 0

    def release(self) -> None:
        edits, stroke, self.stroke = self._edits, self.stroke, None
        if not stroke or edits.commit():
            return
        level = edits.level
        if stroke.line_pen:
            walls = map(level.square, stroke.line_pen.squares)
            edits.make(_in_same_view(level, drawing.remove(level, walls, WALL)))
        elif stroke.toggles:
            edits.make(
                _in_same_view(
                    level, drawing.remove(level, [level.square(stroke.first)], stroke.toggles)
                )
            )

    def cancel(self) -> None:
        self.stroke = None
        self.selection.drop()
        self._edits.abandon()

    def paste(self) -> None:
        """At the last square that was clicked; it stays selected, to be dragged into place."""
        if self.selection.paste(self._cursor.at):
            self._shape, self._choices.shows_shapes = "select", True

    def _carried(self, cell: int) -> str | None:
        """The piece that this press picks up, if any. There is only one player, so it moves."""
        ends = self._kind.ends
        moves_exit = self.tool == "goal" and ends & GOAL and not self._choices.several_exits
        if self.tool == "player" or moves_exit:
            return self.tool
        if cell & ends and self._shape == "pen" and self.tool not in ("floor", "goal"):
            return "player" if cell & PLAYER else "goal"
        return None

    def _carrying(self, level: Level, first: Point, piece: str) -> Callable[[Point], None]:
        flag, square = FLAGS[piece], level.square(first)
        held = level.cells[square] & flag and piece == "goal"
        is_thin = shows_thin_walls(level)
        remove = rooms.without_ends if is_thin else drawing.remove
        lifted = remove(level, [square] if held else level.find(flag), flag)
        table = drawing.brush(piece, level.kind)

        def carry(point: Point) -> None:
            point = drawing.nearest(level, point)
            if is_thin:
                point = rooms.place_for_end(level, point)
            opens_gap = is_thin and way_in(level, level.square(point))
            if point == first or opens_gap or not level.cells[level.square(point)] & WALL:
                self._edits.preview(drawing.paint(lifted, [point], table))

        return carry

    def _pen(self, level: Level, first: Point, is_steady: bool) -> Pen:
        if self.tool != "wall" or self._shape != "pen":
            return Pen(first)
        if shows_thin_walls(level):
            return LinePen(first)
        return Pen(first) if is_steady else BlockPen(first)

    def _painting(self, level: Level, first: Point, pen: Pen) -> Callable[[Point], None]:
        edits, table = self._edits, drawing.brush(self.tool, level.kind, self._choices.cost)
        follows_lines = self.tool == "wall" and shows_thin_walls(level)

        def paint(point: Point) -> None:
            start, end = first, drawing.nearest(level, point)
            if follows_lines:
                start, end = rooms.nearest_post(level, start), rooms.nearest_post(level, end)
            if self._shape == "pen":
                pen.move_to(drawing.nearest(level, point) if follows_lines else point)
                drawn = drawing.paint(level, pen.squares, table)
            elif self._shape == "line":
                corners = posts_between(start, end) if follows_lines else [start, end]
                squares = (it for pair in pairwise(corners) for it in drawing.line(*pair))
                drawn = drawing.paint(level, squares, table)
            elif self._shape == "rectangle":
                drawn = drawing.paint(level, drawing.outline(Area.between(start, end)), table)
            else:
                drawn = edits.level if edits.is_previewing else drawing.fill(level, first, table)
            edits.preview(_in_same_view(level, drawn))

        return paint


def _in_same_view(before: Level, after: Level) -> Level:
    """Thin walls keep their posts, and blocks stay blocks though the last post has been drawn."""
    if shows_thin_walls(before):
        return rooms.with_posts(after)
    return replace(after, shows_blocks=True) if has_thin_walls(after) else after
