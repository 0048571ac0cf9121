"""Wires the model to the browser."""

from __future__ import annotations

import json

import js

from app.app import App
from app.common import words
from app.common.words import word
from app.jobs.pool import Pool, workers_for
from app.state.sets import LinkedSet
from app.store.memory import MemoryStore

from .browser import Browser
from .events import IS_EMBEDDED, Event, Loop, element
from .inputs import Inputs
from .screen import Screen
from .storage import Storage
from .worker_link import WorkerLink

ASSUMED_GIGABYTES, ASSUMED_ON_A_PHONE = 8, 4
"""Only Chromium has `deviceMemory`."""


class Page:
    def __init__(self) -> None:
        self._loop = loop = Loop(self._sync, self._draw, self._report)
        self._browser, self._storage = Browser(loop), Storage(loop)
        assumed = ASSUMED_ON_A_PHONE if self._browser.is_touched() else ASSUMED_GIGABYTES
        gigabytes = getattr(js.navigator, "deviceMemory", None) or assumed
        workers = workers_for(js.navigator.hardwareConcurrency or 1, gigabytes)
        self._pool = Pool(
            lambda died: WorkerLink(loop, died), self._browser.fetch, self._browser.after, workers
        )
        self._app = App(self._browser, self._pool, MemoryStore() if IS_EMBEDDED else self._storage)
        self._app.choices.warns = not IS_EMBEDDED
        self._screen: Screen | None = None
        self._app.library.refresh(self._start)

    def _start(self) -> None:
        app, loop = self._app, self._loop
        own_set = element("set").textContent
        app.navigator.start(
            *self._browser.address(), LinkedSet(**json.loads(own_set)) if own_set else None
        )
        app.sync()
        self._play_early_keys()
        self._screen = Screen(app, loop)
        Inputs(app, loop, self._browser)
        loop.listen(js.window, "pushpath:words", self._on_language)
        loop.listen(js.window, "beforeprint", self._on_print)
        loop.listen(js.document, "visibilitychange", self._on_return)
        js.document.body.setAttribute("data-ready", "")
        js.dispatchEvent(js.Event.new("pushpath:ready"))
        self._screen.draw(0)
        if IS_EMBEDDED:
            return
        self._storage.on_change(lambda keys: app.records.refresh(lambda: None, keys))
        self._storage.on_late_open(app.library.refresh)
        # Only now: two interpreters that start together take much longer to show the first screen.
        self._pool.warm_up()

    def _play_early_keys(self) -> None:
        """Only on the position that they were meant for: a saved game may stand elsewhere."""
        app, early = self._app, getattr(js, "pushpathEarly", None)
        if early and app.mode.has_game and app.visit.board.made == early.after:
            for key in early.pressed:
                app.stage.camera.keep_upright()  # It must not turn under someone who is playing.
                app.keyboard.press(key)
                app.sync()

    def _on_language(self, event: Event) -> None:
        words.load(element("words").textContent)
        self._app.notices.clear()

    def _on_print(self, event: Event) -> None:
        from .paper import lay_out

        workshop = self._app.workshop
        lay_out(workshop.pages_on_show(), workshop.sheet.paper)

    def _on_return(self, event: Event) -> None:
        """A tab of the first release does not tell of its writes."""
        if not js.document.hidden:
            self._app.library.refresh()

    def _sync(self) -> None:
        self._app.sync()
        if self._screen:
            self._screen.give_board_the_keys()

    def _draw(self, seconds: float) -> None:
        if self._screen:
            self._screen.draw(seconds)

    def _report(self, error: Exception) -> None:
        self._app.notices.complain(word("page_error", cause=repr(error)))
        if not self._screen:
            js.reportError(js.Error.new(repr(error)))
