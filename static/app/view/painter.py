"""Draws a scene on a canvas."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import js

from app.common.drawing import Area
from app.common.kinds import KINDS
from app.common.scene import Photo, Scene
from app.common.viewport import Viewport
from solver.drawing.thin_view import way_in
from solver.level import GOAL, PLAYER, WALL, Square

from .backdrop import Backdrop
from .palette import Palette

SMALLEST_END = 12
"""In CSS pixels: on the screen, a maze's ends are never smaller."""
SMALLEST_SHAPED_END, SMALLEST_ARROW = 8, 18
PIECE_IN_ROOM, LINE_IN_ROOM = 1.5, 2.4
"""How many times as large they are with thin walls."""
STRETCH = 256
SMALLEST_NUMBER, SMALLEST_TERM, SMALLEST_FIGURE = 8.5, 7.5, 14


class Painter:
    def __init__(self, canvas: Any, enlarges_ends: bool = True) -> None:
        """In a saved picture, an enlarged end would hide the squares around it."""
        self.canvas, self._smallest_end = canvas, SMALLEST_END if enlarges_ends else 0
        self._pen = canvas.getContext("2d")
        self._backdrop = Backdrop()
        self._painted: object = None

    def paint(self, scene: Scene, viewport: Viewport, palette: Palette) -> None:
        if (state := (scene, palette, viewport.state)) == self._painted:
            return
        self._painted = state
        self._scene, self._palette = scene, palette
        self._size, self._visible, self._ratio = viewport.size, viewport.visible, viewport.ratio
        width, height = viewport.canvas
        canvas, pen = self.canvas, self._pen
        if (canvas.width, canvas.height) != (width, height):
            canvas.width, canvas.height = width, height
        canvas.style.width, canvas.style.height = (
            f"{side / self._ratio}px" for side in (width, height)
        )
        pen.resetTransform()
        pen.clearRect(0, 0, width, height)
        pen.drawImage(self._backdrop.of(scene, viewport, palette), 0, 0)
        pen.setTransform(1, 0, 0, 1, *(-scrolled for scrolled in viewport.origin))
        pen.lineCap = pen.lineJoin = "round"
        if scene.photo:
            self._photo(scene.photo)
        else:
            self._pieces()
        if viewport.shows_numbers:
            self._labels(viewport.shows_details)
            if viewport.shows_sums:
                self._sums()
            if scene.has_rulers:
                self._rulers(viewport.origin)
        self._marks()

    def _photo(self, photo: Photo) -> None:
        from .photo import draw_photo

        draw_photo(self._pen, self._scene, photo, self._size, self._palette)
        self._next_push()

    def _next_push(self) -> None:
        """With a rim, so that it shows on any ground. It ends where its last square begins."""
        squares = self._scene.next_push
        if len(squares) < 2:
            return
        (x0, y0), (x, y) = self._centre(squares[-2]), self._centre(squares[-1])
        tip = x0 + 0.55 * (x - x0), y0 + 0.55 * (y - y0)
        points = [*map(self._centre, squares[:-1]), tip]
        line = js.Path2D.new("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points))
        head = js.Path2D.new(_arrowhead(*tip, (x - x0) / 5, (y - y0) / 5))
        pen = self._pen
        for colour, rim in ("floor", self._size / 12), ("path", 0):
            pen.strokeStyle = pen.fillStyle = self._palette[colour]
            pen.lineWidth = max(self._size / 8, 1.5 * self._ratio) + rim
            pen.stroke(line)
            pen.lineWidth = rim or 1
            pen.stroke(head)
            pen.fill(head)

    def _pieces(self) -> None:
        scene, goals, kind = self._scene, self._scene.level.goals, KINDS[self._scene.level.kind]
        look, slide = kind.look, scene.slide
        self._line(scene.ahead, *(("path-under", 0.6) if scene.labels else look.way_ahead))
        size = max(self._size, self._smallest_end * self._ratio) if kind.ends else self._size
        self._line(scene.behind, "path-behind", 0.26)
        resting, players = scene.boxes - {slide.box}, scene.players
        if scene.has_thin_walls:
            size = max(size, PIECE_IN_ROOM * self._size)
            goals -= self._arrows(goals, "goal", size, points_in=False)
            gaps = self._arrows(scene.level.players, "player", size, points_in=True)
            players = players if scene.facing else [it for it in players if it not in gaps]
        self._sprites(look.goal, goals - resting, size)
        self._sprites("destination", scene.destinations)
        self._sprites("box", resting - goals)
        self._sprites("box-home", resting & goals)
        self._next_push()  # Under the player, whom it must not hide.
        self._pen.save()
        self._pen.translate(round(slide.right * self._size), round(slide.down * self._size))
        self._sprites("box", scene.boxes - resting)
        is_figure = scene.facing and (kind.has_boxes or size >= SMALLEST_FIGURE * self._ratio)
        self._sprites(f"player-{scene.facing}" if is_figure else look.player, players, size)
        self._pen.restore()
        if kind.ends and size < SMALLEST_SHAPED_END:
            self._squares(goals, "goal")
            self._squares(scene.players, "player")

    def _arrows(
        self, ends: Iterable[Square], colour: str, size: float, points_in: bool
    ) -> set[Square]:
        """Draws those of the ends that are gaps in an outer wall, and gives them."""
        from .thin_walls import arrow

        gaps = {end: inward for end in ends if (inward := way_in(self._scene.level, end))}
        length = max(1.3 * size, SMALLEST_ARROW * self._ratio if self._smallest_end else 0)
        outlines = (
            arrow(self._centre(end), inward, self._size / 2, length, points_in)
            for end, inward in gaps.items()
        )
        self._fill(outlines, colour)
        return set(gaps)

    def _labels(self, detailed: bool) -> None:
        """Costs, which move to a corner when a search has its distances and arrows to show."""
        scene, pen, size = self._scene, self._pen, self._size
        level, (top, left, height, width) = scene.level, self._visible
        pen.textAlign, pen.textBaseline = "center", "middle"
        number = max(0.36 * size, SMALLEST_NUMBER * self._ratio)
        if level.has_costs and (detailed or not scene.labels):
            rows = range(top * level.width + left, (top + height) * level.width, level.width)
            cells = ((at, level.cells[at]) for row in rows for at in range(row, row + width))
            costs = {square: str(1 + cell // 16) for square, cell in cells if cell > 15}
            if scene.labels:
                self._write(costs, 0.24 * size, (-0.32 * size, -0.32 * size))
            else:
                self._write(costs, number)
        self._write(scene.labels, number)
        arrows = []
        for square, parent in scene.parents.items() if detailed else ():
            (x, y), (to_x, to_y) = self._centre(square), self._centre(parent)
            dx, dy = (to_x - x) / 10, (to_y - y) / 10
            arrows.append(_arrowhead(x + 4 * dx, y + 4 * dy, dx, dy))
        self._fill(arrows, "muted")

    def _sums(self) -> None:
        sums, size = self._scene.sums, self._size
        height = max(0.24 * size, SMALLEST_TERM * self._ratio)
        for term, right in enumerate((-0.29 * size, 0.29 * size)):
            terms = {square: str(both[term]) for square, both in sums.items()}
            self._write(terms, height, (right, 0.33 * size), "muted")

    def _rulers(self, origin: tuple[int, int]) -> None:
        """Along the top and the left of what shows: in full on a wall, else at the edge."""
        level, pen, size = self._scene.level, self._pen, self._size
        top, left, height, width = self._visible
        letters = max(0.3 * size, SMALLEST_NUMBER * self._ratio)
        pen.font, pen.lineWidth = _font(letters), letters / 3
        pen.strokeStyle, pen.fillStyle = self._palette["wall"], self._palette["ruler"]
        columns = [(top, column, column) for column in range(left, left + width)]
        for row, column, index in [
            *columns,
            *((it, left, it) for it in range(top + 1, top + height)),
        ]:
            x, y = self._centre(square := level.square((row, column)))
            if not level.cells[square] & WALL or any(origin):
                is_column = row == top
                x, y = (
                    (x, origin[1] + 0.6 * letters) if is_column else (origin[0] + 0.7 * letters, y)
                )
            pen.strokeText(str(index + 1), x, y, 0.9 * size)
            pen.fillText(str(index + 1), x, y, 0.9 * size)

    def _write(
        self,
        labels: dict[Square, str],
        height: float,
        offset: tuple[float, float] = (0, 0),
        colour: str = "text",
    ) -> None:
        self._pen.font, self._pen.fillStyle = _font(height), self._palette[colour]
        for square, label in labels.items():
            if not self._scene.level.cells[square] & (PLAYER | GOAL):
                x, y = self._centre(square)
                self._pen.fillText(label, x + offset[0], y + offset[1], 0.9 * self._size)

    def _marks(self) -> None:
        scene = self._scene
        for name, squares in scene.marks.items():
            self._sprites(name, squares)
        if scene.next_visit is not None:
            self._frame(Area(*divmod(scene.next_visit, scene.level.width), 1, 1), "text")
        for square in scene.faults:
            self._frame(Area(*divmod(square, scene.level.width), 1, 1), "danger")
        self._sprites("fault", scene.faults)
        self._sprites("held", [] if scene.held is None else [scene.held])
        if scene.selection:
            self._frame(scene.selection, "focus")
        if scene.cursor:
            self._frame(Area(*scene.cursor, 1, 1), "focus")

    def _centre(self, square: Square) -> tuple[float, float]:
        row, column = divmod(square, self._scene.level.width)
        return (column + 0.5) * self._size, (row + 0.5) * self._size

    def _sprites(self, name: str, squares: Iterable[Square], size: float = 0) -> None:
        side = max(1, int(size or self._size))
        draw, sprite = self._pen.drawImage, None
        for square in squares:
            if self._visible.holds(divmod(square, self._scene.level.width)):
                sprite = sprite or self._palette.sprite(name, side)
                draw(sprite, *self._corner(square, side))

    def _corner(self, square: Square, side: int) -> tuple[int, int]:
        """Of a sprite on a square. One that is larger than its square stays within the board."""
        (x, y), level = self._centre(square), self._scene.level
        right, bottom = level.width * self._size - side, level.height * self._size - side
        return round(max(0, min(x - side / 2, right))), round(max(0, min(y - side / 2, bottom)))

    def _squares(self, squares: Iterable[Square], colour: str) -> None:
        side, self._pen.fillStyle = max(1, int(self._size)), self._palette[colour]
        for square in squares:
            self._pen.fillRect(*self._corner(square, side), side, side)

    def _line(self, squares: list[Square], colour: str, thickness: float) -> None:
        """In stretches that are remembered, so that a long trail costs little as it grows."""
        if len(squares) < 2:
            return
        firsts, width = range(0, len(squares) - 1, STRETCH), self._scene.level.width
        stretches = (tuple(squares[first : first + STRETCH + 1]) for first in firsts)
        path = "".join(_through(stretch, width, self._size) for stretch in stretches)
        if self._scene.has_thin_walls:
            thickness *= LINE_IN_ROOM
        self._pen.strokeStyle = self._palette[colour]
        self._pen.lineWidth = max(self._size * thickness, 1.5 * self._ratio)
        self._pen.stroke(js.Path2D.new(path))

    def _fill(self, outlines: Iterable[str], colour: str) -> None:
        self._pen.fillStyle = self._palette[colour]
        self._pen.fill(js.Path2D.new("".join(outlines)))

    def _frame(self, area: Area, colour: str) -> None:
        size, thickness = self._size, 2 * round(1.2 * self._ratio)
        self._pen.strokeStyle, self._pen.lineWidth = self._palette[colour], thickness
        corner = area.left * size + thickness / 2, area.top * size + thickness / 2
        self._pen.strokeRect(*corner, area.width * size - thickness, area.height * size - thickness)


@lru_cache(maxsize=256)
def _through(squares: tuple[Square, ...], width: int, size: float) -> str:
    """A path through their middles."""
    triples = zip(squares, squares[1:], squares[2:], strict=False)
    corners = [squares[0], *(b for a, b, c in triples if b - a != c - b), squares[-1]]
    middles = ((at % width + 0.5, at // width + 0.5) for at in corners)
    return "M" + "L".join(f"{x * size:.1f} {y * size:.1f}" for x, y in middles)


def _font(height: float) -> str:
    return f"500 {height:.0f}px Inter, system-ui, sans-serif"


def _arrowhead(x: float, y: float, dx: float, dy: float) -> str:
    """Its tip is (dx, dy) beyond the point."""
    return f"M{x + dx} {y + dy}l{-1.3 * dx - dy} {dx - 1.3 * dy}l{2 * dy} {-2 * dx}z"
