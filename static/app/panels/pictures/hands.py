"""Fingers, the mouse and keys on a picture of a maze. A spot is on the canvas, in CSS pixels."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import dist

from app.common.keys import DIRECTION_KEYS
from app.common.route_scene import RouteScene, whole
from app.modes.pointers import TAP_SLOP
from solver.pictures.traced import XY, Corrections, Crop, PenStroke

from .lens import Lens
from .way import PictureWay

MOVE, PEN, ERASER, CROP = "move", "pen", "eraser", "crop"
START, EXIT = "start", "exit"
FINGER = 26
"""How near to an end a drag takes it."""
PEN_WIDTH, ERASER_WIDTH, THINNEST, SMALLEST_CROP = 5, 26, 2, 24
ZOOM_KEYS = {"+": 1.6, "=": 1.6, "-": 0.625, "0": 0}


@dataclass
class Drag:
    what: str
    """A tool, or the end that is held."""
    pressed: XY
    """On the canvas."""
    points: list[XY]
    """In the picture."""
    ends: tuple[XY | None, XY | None]
    """As they stood before."""
    has_moved: bool = False


class Hands:
    def __init__(self, way: PictureWay) -> None:
        self._way = way
        self.lens = Lens()
        self.tool = MOVE
        self._pointers: dict[int, XY] = {}
        self._drag: Drag | None = None
        """None while two fingers, or another button, move the picture."""

    def place(self, room: XY) -> None:
        self.lens.place(room, self._bounds)

    def scene(self) -> RouteScene:
        """With the stroke or the frame that is being drawn."""
        scene, drag = self._way.scene(), self._drag
        if self.tool == CROP:
            frame = self._frame(drag) if drag and drag.has_moved else self._way.basis.crop
            return scene._replace(bounds=self._bounds, frame=frame)
        if drag and drag.what in (PEN, ERASER):
            return scene._replace(strokes=(*scene.strokes, self._stroke(drag)))
        return scene

    def ask_for_ends(self) -> None:
        self.tool = MOVE
        self._way.ask_for_ends()

    def press(self, pointer: int, spot: XY, pans: bool = False) -> None:
        self._pointers[pointer] = spot
        self._drop()
        if len(self._pointers) == 1 and not pans:
            what = self._end_near(spot) if self.tool == MOVE else self.tool
            self._drag = Drag(what, spot, [self._inside(spot)], self._way.ends)

    def move(self, pointer: int, spot: XY) -> None:
        if not (last := self._pointers.get(pointer)):
            return
        self._pointers[pointer], drag = spot, self._drag
        if drag and dist(spot, drag.pressed) > (TAP_SLOP if drag.what == MOVE else THINNEST):
            drag.has_moved = True
        if not drag or drag.what == MOVE:
            self._move_picture(pointer, last, spot)
        elif drag.has_moved and drag.what in (START, EXIT):
            self._way.corrector.try_out(self._with_end_moved(drag, spot))
        elif dist(self.lens.on_canvas(drag.points[-1]), spot) >= THINNEST:
            drag.points.append(self._inside(spot))

    def release(self, pointer: int) -> None:
        way, drag = self._way, self._drag
        if not self._pointers.pop(pointer, None) or not drag:
            return
        self._drag = None
        if drag.what == CROP:
            self._crop(self._frame(drag))
        elif drag.what in (PEN, ERASER):
            way.correct(replace(way.basis, strokes=(*way.basis.strokes, self._stroke(drag))))
        elif drag.what in (START, EXIT):
            way.correct(way.corrector.now)
        elif not drag.has_moved:
            way.tap(drag.points[0])

    def cancel(self, pointer: int) -> None:
        self._pointers.pop(pointer, None)
        self._drop()

    def let_go(self) -> None:
        """A dialog that closed under a finger never heard it lift."""
        self._pointers.clear()
        self._drop()

    def key(self, key: str, shift: bool) -> bool:
        """Arrows move the start, and with Shift the exit. True if it was used."""
        if key in ZOOM_KEYS:
            self.lens.zoom(ZOOM_KEYS[key])
            return True
        if not (direction := DIRECTION_KEYS.get(key.lower())):
            return False
        left, top, right, bottom = self._bounds
        start, exit = self._way.ends
        ends = {
            START: start or ((3 * left + right) / 4, (3 * top + bottom) / 4),
            EXIT: exit or ((left + 3 * right) / 4, (top + 3 * bottom) / 4),
        }
        end, step = EXIT if shift else START, self._way.corridor / 2 or (right - left) / 100
        x, y = ends[end]
        ends[end] = self._within((x + step * direction.right, y + step * direction.down))
        self._way.put_ends(ends[START], ends[EXIT], run=end)
        self.lens.reveal(ends[end])
        return True

    @property
    def _bounds(self) -> Crop:
        crop = None if self.tool == CROP else self._way.corrector.now.crop
        return crop or whole(self._way.pixels)

    def _drop(self) -> None:
        self._drag = None
        self._way.corrector.try_out(None)

    def _inside(self, spot: XY) -> XY:
        return self._within(self.lens.in_picture(spot))

    def _within(self, position: XY) -> XY:
        (x, y), (left, top, right, bottom) = position, self._bounds
        return round(max(left, min(x, right - 1)), 1), round(max(top, min(y, bottom - 1)), 1)

    def _end_near(self, spot: XY) -> str:
        start, exit = self._way.ends
        if not (start and exit):
            return MOVE
        to_start, to_exit = (dist(self.lens.on_canvas(end), spot) for end in (start, exit))
        if min(to_start, to_exit) > FINGER:
            return MOVE
        return START if to_start < to_exit else EXIT

    def _with_end_moved(self, drag: Drag, spot: XY) -> Corrections:
        """It moves as the finger does, and need not lie under it."""
        start, exit = drag.ends
        assert start and exit
        x, y = self.lens.on_canvas(start if drag.what == START else exit)
        moved = self._inside((x + spot[0] - drag.pressed[0], y + spot[1] - drag.pressed[1]))
        start, exit = (moved, exit) if drag.what == START else (start, moved)
        return replace(self._way.basis, start=start, exit=exit)

    def _move_picture(self, pointer: int, last: XY, spot: XY) -> None:
        others = [at for number, at in self._pointers.items() if number != pointer]
        fingers = 1 + len(others)
        self.lens.pan((spot[0] - last[0]) / fingers, (spot[1] - last[1]) / fingers)
        if others and dist(last, other := others[0]) > 0:
            between = (spot[0] + other[0]) / 2, (spot[1] + other[1]) / 2
            self.lens.zoom(dist(spot, other) / dist(last, other), between)

    def _stroke(self, drag: Drag) -> PenStroke:
        """The pen must not fill a corridor, nor the eraser take the walls on both its sides."""
        erases, scale = drag.what == ERASER, self.lens.scale
        width, share = (ERASER_WIDTH, 0.7) if erases else (PEN_WIDTH, 0.3)
        widest = max(self._way.corridor * share, THINNEST / scale) if self._way.corridor else width
        return PenStroke(tuple(drag.points), round(min(width / scale, widest), 1) or 0.1, erases)

    def _frame(self, drag: Drag) -> Crop:
        xs, ys = zip(drag.points[0], drag.points[-1], strict=True)
        return Crop(int(min(xs)), int(min(ys)), int(max(xs)) + 1, int(max(ys)) + 1)

    def _crop(self, frame: Crop) -> None:
        """Ends that it leaves out are found anew."""
        left, top, right, bottom = frame
        if min(right - left, bottom - top) * self.lens.scale < SMALLEST_CROP:
            return
        cropped = replace(self._way.basis, crop=frame)
        ends = filter(None, (cropped.start, cropped.exit))
        if not all(left <= x <= right and top <= y <= bottom for x, y in ends):
            cropped = replace(cropped, start=None, exit=None)
        self._way.correct(cropped)
        self.tool = MOVE
