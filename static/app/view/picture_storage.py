"""The model's `PictureStore`: the picture through `last-picture.js`, its note in local storage."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from app.common.host import Loaded

from .events import Loop

NOTE_KEY = "pushpath picture"


class PictureStorage:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop

    def note(self) -> str:
        with suppress(JsException):
            return str(js.localStorage.getItem(NOTE_KEY) or "")
        return ""

    def write_note(self, text: str) -> bool:
        with suppress(JsException):
            js.localStorage.setItem(NOTE_KEY, text)
            return True
        return False

    def load(self, key: str, done: Loaded) -> None:
        def loaded(content: Any) -> None:
            done(content.to_bytes() if content else None)

        self._call(lambda it: it.load(key), loaded, lambda _: done(None))

    def save(self, key: str, content: bytes, done: Callable[[bool], None]) -> None:
        data = to_js(content)
        self._call(lambda it: it.save(key, data), lambda _: done(True), lambda _: done(False))

    def clear(self, done: Callable[[bool], None]) -> None:
        def cleared(_: object) -> None:
            with suppress(JsException):
                js.localStorage.removeItem(NOTE_KEY)
            done(True)

        self._call(lambda it: it.clear(), cleared, lambda _: done(False))

    def _call(
        self, ask: Callable[[Any], Any], done: Callable[[Any], None], failed: Callable[[str], None]
    ) -> None:
        when = self._loop.when
        when(js.pushpathImport("last-picture"), lambda it: when(ask(it), done, failed), failed)
