"""What is on the board now: the visit, its mode, and the input that goes to them."""

from __future__ import annotations

from pkgutil import resolve_name

from app.common.mode_names import CODE, DRAW, NO_BOARD, PLAY, REVERSE, WATCH, ModeName
from app.common.results import problems_of
from app.common.scene import Scene
from app.common.turning import turned
from app.common.words import word
from app.state.context import Context
from app.store import entries
from app.store.entries import Entry
from app.visit.camera import Camera
from app.visit.visit import Visit

from .mode import Mode
from .pointers import Pointers


class Stage:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._session = context.session

    @property
    def visit(self) -> Visit:
        return self._session.visit_scope.part(Visit, self.context)

    @property
    def camera(self) -> Camera:
        return self._session.visit_scope.part(Camera, self.visit)

    @property
    def mode(self) -> Mode:
        return self._session.mode_scope.part(_build_mode, self.visit)

    @property
    def pointers(self) -> Pointers:
        return self._session.mode_scope.part(Pointers, self.visit, self.mode.controls)

    def scenes(self) -> list[Scene]:
        """As the screen shows them at this moment."""
        scenes = self.mode.animated_scenes()
        return [turned(scene) for scene in scenes] if self.visit.viewport.is_turned else scenes

    def place(self, room: tuple[int, int], ratio: float) -> None:
        level = self.visit.edits.level if self.mode.controls.edits else self.mode.level
        self.camera.place(room, level, ratio, self.mode.may_turn)

    @property
    def mode_name(self) -> str:
        return self._session.mode.value

    @mode_name.setter
    def mode_name(self, name: str) -> None:
        level = self._session.level
        if ModeName(name).needs_finished_level and level.problems:
            self.context.notices.complain(word("not_playable", problems=problems_of(level)))
        else:
            self._session.switch_mode(name)

    @property
    def entry(self) -> Entry:
        """The level on show, as the library would hold it."""
        level = self.mode.level
        return self._session.entry if level is self._session.level else entries.from_level(level)


def _build_mode(visit: Visit) -> Mode:
    """A mode is imported when it is first used, which keeps the page's start short."""
    mode_class: type[Mode] = resolve_name(_MODES[visit.context.session.mode])
    return mode_class(visit)


_MODES = {
    DRAW: "app.modes.draw.mode:DrawMode",
    PLAY: "app.modes.play.mode:PlayMode",
    REVERSE: "app.modes.reverse.mode:ReverseMode",
    WATCH: "app.modes.watch.mode:WatchMode",
    CODE: "app.modes.code.mode:CodeMode",
    NO_BOARD: "app.modes.mode:Mode",
}
