"""Keys and pointers that change the level."""

from __future__ import annotations

from collections.abc import Callable

from app.common.controls import Controls, Gesture
from app.common.keys import DIRECTION_KEYS
from app.common.words import listed, word
from app.jobs.scope import Scope
from app.visit.visit import Visit
from solver.level import Point

from .editor import FLAGS, Editor
from .form import Form


class EditControls(Controls):
    edits = True

    def __init__(self, visit: Visit, scope: Scope) -> None:
        self._notices, self._kind = visit.context.notices, visit.board.kind
        self._edits, self._cursor = visit.edits, visit.cursor
        self.editor = Editor(visit, scope)
        self.form = Form(visit, self.editor)

    @property
    def can_undo(self) -> bool:
        return bool(self._edits.history.past or self.editor.route.squares)

    @property
    def can_redo(self) -> bool:
        return bool(self._edits.history.future)

    def undo(self) -> None:
        self.editor.cancel()
        if self.editor.route.squares:
            self.editor.route.clear()
        else:
            self._edits.undo()

    def redo(self) -> None:
        self.editor.cancel()
        self._edits.redo()

    def gesture(self, point: Point, touch: bool) -> Gesture:
        return StrokeGesture(self.editor, self.editor.press, point, waits=touch)

    def key(self, key: str, shift: bool) -> bool:
        editor, cursor = self.editor, self._cursor
        tools = {str(number): tool for number, tool in enumerate(editor.tools, 1)}
        if direction := DIRECTION_KEYS.get(key):
            if shift and not editor.stroke:
                editor.press(cursor.at, is_steady=True)
            cursor.at = cursor.at[0] + direction.down, cursor.at[1] + direction.right
            editor.drag(cursor.at)
        elif key in (" ", "enter"):
            if not editor.stroke:
                editor.press(cursor.at)
            editor.release()
        elif key in tools:
            editor.tool = tools[key]
        elif key in ("delete", "backspace"):
            editor.selection.erase()
        elif key == "escape":
            editor.cancel()
        else:
            return False
        self._cursor.follows_keys = True
        self._notices.announce(self._describe(cursor.at))
        return True

    def release_shift(self) -> None:
        if self._cursor.follows_keys:
            self.editor.release()

    def copy_part(self, cuts: bool) -> bool:
        selection = self.editor.selection
        selection.copy()
        if cuts:
            selection.erase()
        return selection.area is not None

    def paste_part(self) -> None:
        self.editor.paste()

    def _describe(self, point: Point) -> str:
        level, kind = self._edits.level, self._kind
        cell = level.cells[level.square(point)]
        names = [name for name, flag in FLAGS.items() if cell & flag] or ["floor"]
        cost = word("n_cost", n=1 + (cell >> 4)) if cell >> 4 else ""
        content = listed([*map(kind.piece, names), cost])
        return word("cursor", row=point[0] + 1, column=point[1] + 1, content=content)


class StrokeGesture(Gesture):
    """A finger waits: it may be the first of a pinch, and a mark would discard the solution."""

    def __init__(
        self, editor: Editor, begin: Callable[[Point], None], first: Point, waits: bool
    ) -> None:
        self._editor, self._begin, self._first = editor, begin, first
        self._has_begun = False
        if not waits:
            self._start()

    def drag(self, point: Point, travelled: bool) -> None:
        if travelled:
            self._start()
        if self._has_begun:
            self._editor.drag(point)

    def release(self, point: Point, swipe: str) -> None:
        if not self._has_begun:
            self.drag(point, travelled=True)
        self._editor.release()

    def cancel(self) -> None:
        if self._has_begun:
            self._editor.cancel()

    def _start(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            self._begin(self._first)
