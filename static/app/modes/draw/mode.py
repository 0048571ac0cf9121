"""Draw."""

from __future__ import annotations

from collections.abc import Callable

from solver.level import Point

from ...common.gesture import Gesture
from ...common.keys import DIRECTION_KEYS
from ...common.kinds import DRAW
from ...common.notices import Notices
from ...common.scene import Scene
from ...common.words import listed, word
from ...state.playback import Playback
from ...state.session import Session
from ...visit.board import Board
from ...visit.cursor import Cursor
from ...visit.edits import Edits
from ...visit.solver import SolvePanel
from ..ground import Ground
from ..mode import Mode, Track
from .editor import FLAGS, Editor
from .reporter import Reporter


class EditingMode(Mode):
    """What the modes share in which a pointer or a key changes the level."""

    edits = True

    def __init__(
        self, notices: Notices, session: Session, edits: Edits, editor: Editor, cursor: Cursor
    ) -> None:
        self._notices, self._session = notices, session
        self._edits, self._editor, self._cursor = edits, editor, cursor

    @property
    def can_undo(self) -> bool:
        return bool(self._edits.history.past)

    @property
    def can_redo(self) -> bool:
        return bool(self._edits.history.future)

    def undo(self) -> None:
        self._editor.cancel()
        self._edits.undo()

    def redo(self) -> None:
        self._editor.cancel()
        self._edits.redo()

    def gesture(self, point: Point, touch: bool) -> Gesture:
        return StrokeGesture(self._editor, self._editor.press, point, waits=touch)

    def key(self, key: str, shift: bool) -> bool:
        editor, cursor = self._editor, self._cursor
        tools = {str(number): tool for number, tool in enumerate(editor.tools, 1)}
        if direction := DIRECTION_KEYS.get(key):
            if shift and not editor.stroke:
                editor.press(cursor.at)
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
        self._notices.announcement = self._describe(cursor.at)
        return True

    def release_shift(self) -> None:
        if self._cursor.follows_keys:
            self._editor.release()

    def _describe(self, point: Point) -> str:
        level, kind = self._edits.level, self._session.kind
        cell = level.cells[level.square(point)]
        names = [name for name, flag in FLAGS.items() if cell & flag] or ["floor"]
        cost = word("n_cost", n=1 + (cell >> 4)) if cell >> 4 else ""
        content = listed([*map(kind.piece, names), cost])
        return word("cursor", row=point[0] + 1, column=point[1] + 1, content=content)


class DrawMode(EditingMode):
    name = DRAW
    space_replays = False

    def __init__(
        self,
        notices: Notices,
        session: Session,
        edits: Edits,
        editor: Editor,
        cursor: Cursor,
        playback: Playback,
        board: Board,
        ground: Ground,
        solver: SolvePanel,
        reporter: Reporter,
    ) -> None:
        super().__init__(notices, session, edits, editor, cursor)
        self._reporter = reporter
        self._playback, self._board, self._ground, self._solver = playback, board, ground, solver

    @property
    def status(self) -> str:
        return "" if self._edits.is_previewing else self._solver.summary

    @property
    def help(self) -> str:
        return word("draw_help")

    @property
    def track(self) -> Track:
        return self._board

    @property
    def solution(self) -> str:
        return "" if self._edits.is_previewing else self._solver.solution

    @property
    def path_from_start(self) -> str:
        """However far an answer was followed in Play, a drawing stands at its start."""
        answer = self._playback.answer
        applies = (answer and not answer.base) or self._board.shows_playback
        return self._playback.whole if applies and not self._edits.is_previewing else ""

    def scenes(self) -> list[Scene]:
        scene = Scene.of(self._edits.level, self._ground.of(hide_outside=False))
        self._reporter.mark(scene)
        if moves := self.path_from_start:
            scene.players = list(dict.fromkeys([*scene.players, self._board.position.player]))
            scene.show_moves(moves, len(self._board.made))
        scene.selection, scene.cursor = self._editor.selection.area, self._cursor.point
        return [scene]

    def solve(self) -> None:
        self._solver.solve()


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
