"""One frame: bring the whole page in line with the model."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

import js
from pyodide.ffi import JsException, create_proxy

from app.app import App
from app.common.kinds import CODE, WATCH
from app.common.scene import Scene
from app.common.viewport import Viewport, sharpness

from .bindings import Bindings
from .events import IS_EMBEDDED, Event, Loop, element, focus_board
from .legend_picker import LegendPicker
from .level_list import LevelList
from .painter import Painter
from .palette import Palette

if TYPE_CHECKING:
    from .children import Children
    from .code_editor import CodeEditor
    from .picture_dialog import PictureDialog

THEME_KEY = "pushpath theme"
GAP = 4
PREVIEW_SIDE = 600
FIRST_TICK, LONGEST_TICK = 1 / 60, 0.1
"""In seconds. The first frame after a key already shows the piece on its way."""


class Screen:
    def __init__(self, app: App, loop: Loop) -> None:
        self._app, self._loop = app, loop
        self._bindings = Bindings(app, loop)
        self._frame = element("frame")
        self._painters = [Painter(element("board")), Painter(element("second-board"))]
        self._reading = Painter(element("reading-preview"))
        self._legend = LegendPicker(app.rereader, loop)
        self._levels = LevelList(app.shelves, loop)
        self._palette = Palette()
        self._last_tick: float | None = None
        self._visit = 0
        js.ResizeObserver.new(create_proxy(lambda *_: loop.redraw())).observe(self._frame)
        loop.listen(js.window, "resize", lambda _: None)
        self._dark = js.matchMedia("(prefers-color-scheme: dark)")
        loop.listen(self._dark, "change", lambda _: self._read_colours())
        for name in "pointerdown", "focus":
            loop.listen(element("full-page"), name, self._aim_full_page)
        loop.listen(element("theme"), "click", lambda _: self._switch_theme())

    def _aim_full_page(self, event: Event) -> None:
        event.currentTarget.href = self._app.embedding.full_page(self._app.game.made)

    def follow(self) -> None:
        """A level that opens takes the keys at once, before the next frame."""
        app, is_first = self._app, not self._visit
        if self._visit == app.session.visit:
            return
        self._visit = app.session.visit
        self._bindings.update()
        if not (is_first and (app.mode.edits or IS_EMBEDDED)):
            focus_board()

    def draw(self, seconds: float) -> None:
        app = self._app
        last = seconds - FIRST_TICK if self._last_tick is None else self._last_tick
        passed = max(0, min(LONGEST_TICK, seconds - last))
        if app.bar.playing:
            app.bar.tick(passed)
            app.sync()
        app.motion.tick(passed)
        self._last_tick = seconds if app.bar.playing or app.motion.is_moving else None
        if self._last_tick is not None:
            self._loop.redraw()

        self._bindings.update()
        scenes, fitted = [*map(app.motion.applied_to, app.mode.scenes())], app.viewport.fitting
        self._place(scenes)
        if app.viewport.fitting != fitted:
            self._bindings.update()
        for painter, scene in zip(self._painters, scenes, strict=False):
            painter.paint(scene, app.viewport, self._palette)
        if found := app.rereader.preview:
            whole = Viewport.whole((found.width, found.height), PREVIEW_SIDE)
            self._reading.paint(Scene.of(found), whole, self._palette)
        if app.mode.name == WATCH and app.kind.has_boxes:
            self._children.update(self._palette)
        if app.mode.name == CODE:
            self._code_editor.update()
        if app.dialogs.open == "picture":
            self._picture_dialog.update(self._palette)
        if app.dialogs.open == "reread":
            self._legend.update()
        if app.dialogs.open == "library":
            self._levels.update(self._palette)

    @cached_property
    def _children(self) -> Children:
        from .children import Children

        return Children(self._app.textbook)

    @cached_property
    def _code_editor(self) -> CodeEditor:
        from .code_editor import CodeEditor

        return CodeEditor(self._app.code, self._loop)

    @cached_property
    def _picture_dialog(self) -> PictureDialog:
        from .picture_dialog import PictureDialog

        return PictureDialog(self._app, self._loop)

    def _place(self, scenes: list[Scene]) -> None:
        """Two boards stand beside or above each other, whichever makes them larger."""
        width, height = self._frame.clientWidth, self._frame.clientHeight
        level = scenes[0].level if scenes else self._app.edits.level
        ratio = sharpness(width, height, js.devicePixelRatio)
        if len(scenes) > 1:
            above = width / level.width < height / level.height
            self._frame.setAttribute("data-boards", "stacked" if above else "beside")
            width, height = (width, height / 2 - GAP) if above else (width / 2 - GAP, height)
        room = max(1, int(width * ratio)), max(1, int(height * ratio))
        self._app.viewport.place(room, (level.width, level.height), ratio)

    def _read_colours(self) -> None:
        self._palette = Palette()

    def _switch_theme(self) -> None:
        root = js.document.documentElement
        now = root.getAttribute("data-theme") or ("dark" if self._dark.matches else "light")
        theme = "light" if now == "dark" else "dark"
        root.setAttribute("data-theme", theme)
        with suppress(JsException):
            js.localStorage.setItem(THEME_KEY, theme)
        self._read_colours()
