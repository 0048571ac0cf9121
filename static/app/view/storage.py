"""The model's `Store`: IndexedDB, with local storage as the journal that is written at once."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy

from .events import Loop

DATABASE, TABLE = "pushpath", "records"
JOURNAL_PREFIX = "pushpath journal "
OPEN_SECONDS = 4


class Storage:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._database: Any = None
        self.failure = ""

    async def load(self) -> tuple[dict[str, str], dict[str, str]]:
        """The records and the journal. Both are empty if the browser refuses storage."""
        try:
            opening = js.indexedDB.open(DATABASE, 1)
            opening.onupgradeneeded = create_proxy(
                lambda _: opening.result.createObjectStore(TABLE)
            )
            database = await asyncio.wait_for(_outcome(opening), OPEN_SECONDS)
            table = database.transaction(TABLE).objectStore(TABLE)
            keys, values = await asyncio.gather(
                _outcome(table.getAllKeys()), _outcome(table.getAll())
            )
        except (JsException, OSError, AttributeError) as error:
            self.failure = _name_of(error)
            return {}, {}
        self._database = database
        return dict(zip(map(str, keys), map(str, values), strict=True)), self._read_journal()

    def swap(
        self,
        key: str,
        expected: str | None,
        text: str | None,
        done: Callable[[str | None], None],
        failed: Callable[[str], None],
    ) -> None:
        if not self._database:
            failed(self.failure)
            return
        try:
            transaction = self._database.transaction(TABLE, "readwrite")
        except JsException as error:
            failed(_name_of(error))
            return
        table = transaction.objectStore(TABLE)
        reading = table.get(key)
        cause = ""

        def held() -> str | None:
            return None if reading.result is None else str(reading.result)

        def handle(event: Any) -> None:
            nonlocal cause
            if event.type != "success":
                handler.destroy()
                if event.type == "complete":
                    done(held())
                else:
                    failed(
                        cause or (_name_of(transaction.error) if transaction.error else event.type)
                    )
            elif held() == expected:
                try:
                    table.delete(key) if text is None else table.put(text, key)
                except JsException as error:
                    cause = _name_of(error)
                    transaction.abort()

        handler = create_proxy(self._loop.guarded(handle))
        reading.onsuccess = transaction.oncomplete = transaction.onabort = handler

    def journal(self, name: str, text: str | None) -> None:
        # The journal only guards the last moment, so the page goes on without it.
        with suppress(JsException):
            if text is None:
                js.localStorage.removeItem(JOURNAL_PREFIX + name)
            elif self._database:
                js.localStorage.setItem(JOURNAL_PREFIX + name, text)

    def _read_journal(self) -> dict[str, str]:
        with suppress(JsException):
            return {
                name.removeprefix(JOURNAL_PREFIX): text
                for name, text in js.Object.entries(js.localStorage)
                if name.startswith(JOURNAL_PREFIX)
            }
        return {}


def _name_of(error: object) -> str:
    """Pyodide wraps a DOMException that is thrown, and its name then stands only in the text."""
    named = re.search(r"\w+Error", f"{getattr(error, 'name', '')} {error}")
    return named[0] if named else type(error).__name__


async def _outcome(request: Any) -> Any:
    ended: asyncio.Future[None] = asyncio.Future()
    handler = create_proxy(lambda _: None if ended.done() else ended.set_result(None))
    request.onsuccess = request.onerror = handler
    if request.readyState != "done":
        await ended
    if request.error:
        raise OSError(_name_of(request.error))
    return request.result
