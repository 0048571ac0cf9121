"""One frame: bring the whole page in line with the model."""

from __future__ import annotations

from contextlib import suppress

import js
from pyodide.ffi import JsException, create_proxy

from ..model.app import App
from .bindings import Bindings
from .browser import Browser
from .events import Loop, element
from .level_list import LevelList
from .painter import Painter
from .palette import Palette

THEME_KEY = "pushpath theme"


class Screen:
    def __init__(self, app: App, loop: Loop, browser: Browser) -> None:
        self._app, self._loop, self._browser = app, loop, browser
        self._bindings = Bindings(app, loop)
        self._frame = element("frame")
        self._painter = Painter(element("board"))
        self._levels = LevelList(app.shelves, loop)
        self._palette = Palette()
        self._last_tick: float | None = None
        js.ResizeObserver.new(create_proxy(lambda *_: loop.redraw())).observe(self._frame)
        loop.listen(js.window, "resize", lambda _: None)
        self._dark = js.matchMedia("(prefers-color-scheme: dark)")
        loop.listen(self._dark, "change", lambda _: self._read_colours())
        loop.listen(element("theme"), "click", lambda _: self._switch_theme())

    def draw(self, seconds: float) -> None:
        app = self._app
        timeline = app.timeline
        timeline.tick(min(0.1, seconds - (self._last_tick or seconds)))
        self._last_tick = seconds if timeline.playing else None
        if timeline.playing:
            self._loop.redraw()

        level, ratio = app.desk.level, js.devicePixelRatio
        room = (
            max(1, int(self._frame.clientWidth * ratio)),
            max(1, int(self._frame.clientHeight * ratio)),
        )
        app.viewport.place(room, (level.width, level.height), ratio)
        self._painter.paint(app.scene(), app.viewport, self._palette)
        self._bindings.update()
        if app.desk.dialog == "library":
            self._levels.update(self._palette)
        if self._browser.wants_board_focus and not app.desk.dialog:
            self._browser.focus_board()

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
