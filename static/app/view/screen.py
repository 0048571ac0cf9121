"""One frame: bring the whole page in line with the model."""

from __future__ import annotations

from contextlib import suppress

import js
from pyodide.ffi import JsException, create_proxy

from app.app import App
from app.common.viewport import sharpness
from app.visit.visit import Visit

from .bindings import Bindings
from .events import IS_EMBEDDED, Event, Loop, element, focus_board
from .painter import Painter
from .palette import Palette

THEME_KEY = "pushpath theme"
GAP = 4
FIRST_TICK, LONGEST_TICK = 1 / 60, 0.1
"""In seconds. The first frame after a key already shows the piece on its way."""


class Screen:
    def __init__(self, app: App, loop: Loop) -> None:
        self._app, self._loop = app, loop
        self._bindings = Bindings(app, loop)
        self._frame = element("frame")
        self._painters = [Painter(element("board")), Painter(element("second-board"))]
        self._palette = Palette()
        self._last_tick: float | None = None
        self._focused: Visit | None = None
        js.ResizeObserver.new(create_proxy(lambda *_: loop.redraw())).observe(self._frame)
        loop.listen(js.window, "resize", lambda _: None)
        self._dark = js.matchMedia("(prefers-color-scheme: dark)")
        loop.listen(self._dark, "change", lambda _: self._read_colours())
        for name in "pointerdown", "focus":
            loop.listen(element("full-page"), name, self._aim_full_page)
        loop.listen(element("theme"), "click", lambda _: self._switch_theme())

    def _aim_full_page(self, event: Event) -> None:
        event.currentTarget.href = self._app.embedding.full_page()

    def give_board_the_keys(self) -> None:
        """When a level opens, at once: a key may come before the next frame."""
        app, is_first = self._app, self._focused is None
        if self._focused is app.visit:
            return
        self._focused = app.visit
        self._bindings.update()
        if not (is_first and (app.mode.controls.edits or IS_EMBEDDED)):
            focus_board()

    def draw(self, seconds: float) -> None:
        app = self._app
        self._let_time_pass(seconds)
        app.stage.camera.take_window((js.innerWidth, js.innerHeight))
        self._bindings.update()
        viewport = app.visit.viewport
        fitted = viewport.fitting
        self._place()
        if viewport.fitting != fitted:
            self._bindings.update()
        for painter, scene in zip(self._painters, app.stage.scenes(), strict=False):
            painter.paint(scene, viewport, self._palette)
        self._bindings.draw_widgets(self._palette)

    def _let_time_pass(self, seconds: float) -> None:
        app = self._app
        last = seconds - FIRST_TICK if self._last_tick is None else self._last_tick
        passed = max(0, min(LONGEST_TICK, seconds - last))
        if app.bar.playing:
            app.bar.tick(passed)
            app.sync()
        self._last_tick = None
        if app.mode.animate(passed) or app.bar.playing:
            self._last_tick = seconds
            self._loop.redraw()

    def _place(self) -> None:
        """Two boards stand beside or above each other, whichever makes them larger."""
        width, height = self._frame.clientWidth, self._frame.clientHeight
        level = self._app.mode.level
        ratio = sharpness(width, height, js.devicePixelRatio)
        if self._app.mode.compares:
            above = width / level.width < height / level.height
            self._frame.setAttribute("data-boards", "stacked" if above else "beside")
            width, height = (width, height / 2 - GAP) if above else (width / 2 - GAP, height)
        room = max(1, int(width * ratio)), max(1, int(height * ratio))
        self._app.stage.place(room, ratio)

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
