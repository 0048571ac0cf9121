"""The model's `Store`: IndexedDB through `storage.js`, and local storage for what helps it."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException

from app.common.host import Failed, Texts

from .events import Loop

JOURNAL_PREFIX = "pushpath journal "
TITLE_PREFIX = "pushpath title "


class Storage:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop

    def read(self, keys: list[str] | None, done: Callable[[Texts], None], failed: Failed) -> None:
        self._await(js.pushpathStore.read(json.dumps(keys)), done, failed)

    def commit(
        self, changes: dict[str, tuple[str, str]], done: Callable[[Texts], None], failed: Failed
    ) -> None:
        self._await(js.pushpathStore.commit(json.dumps(changes)), done, failed)

    def on_change(self, changed: Callable[[list[str]], None]) -> None:
        """Tells of the keys that other tabs have written."""
        js.pushpathStore.onChange(self._loop.lasting(lambda keys: changed(json.loads(keys))))

    def on_late_open(self, opened: Callable[[], None]) -> None:
        """Tells when the database opens after a request has given up waiting for it."""
        js.pushpathStore.onLateOpen(self._loop.lasting(opened))

    def hold_tab(self, holds: bool) -> None:
        js.pushpathStore.holdTab(holds)

    def persist(self) -> None:
        js.pushpathStore.persist()

    def is_persistent(self) -> bool:
        return bool(js.pushpathStore.isPersistent())

    def is_apart_from_safari(self) -> bool:
        return bool(getattr(js.navigator, "standalone", False))

    def keep_title(self, key: str, title: str) -> None:
        _write_locally(TITLE_PREFIX + key, title)

    def title_of(self, key: str) -> str:
        with suppress(JsException):
            return str(js.localStorage.getItem(TITLE_PREFIX + key) or "")
        return ""

    def journal(self, name: str, text: str) -> bool:
        return _write_locally(JOURNAL_PREFIX + name, text)

    def read_journal(self) -> Texts:
        with suppress(JsException):
            return {
                name.removeprefix(JOURNAL_PREFIX): text
                for name, text in js.Object.entries(js.localStorage)
                if name.startswith(JOURNAL_PREFIX)
            }
        return {}

    def _await(self, promise: Any, done: Callable[[Texts], None], failed: Failed) -> None:
        def answered(reply: str) -> None:
            outcome = json.loads(reply)
            if "failure" in outcome:
                failed(outcome["failure"])
            else:
                done(dict(outcome["texts"]))

        self._loop.when(promise, answered, failed)


def _write_locally(name: str, text: str) -> bool:
    """The old text goes first, so that it cannot outlive a new one that has no room."""
    try:
        js.localStorage.removeItem(name)
        if text:
            js.localStorage.setItem(name, text)
    except JsException:
        return False
    return True
