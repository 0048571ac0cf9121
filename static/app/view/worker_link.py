"""The page's end of the line to the worker, which can be ended and replaced."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import to_js
from pyscript import create_named_worker

from .events import Loop


class WorkerLink:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._number = 0
        self._worker: asyncio.Future[Any] | None = None
        self._died: Callable[[str], None] | None = None
        # `boot.js` tells of errors that no call reports: a runtime that fails to load, a crash.
        loop.listen(js.window, "pushpath:worker-error", lambda event: self._fail(event.detail))

    def start(self) -> asyncio.Future[Any]:
        if self._worker is None:
            self._number += 1
            starting = create_named_worker("static/app/worker.py", self._name, "./pyscript.toml")
            self._worker = asyncio.ensure_future(starting)
        return self._worker

    def send(
        self, request: bytes, replied: Callable[[bytes], None], died: Callable[[str], None]
    ) -> None:
        starting, self._died = self.start(), died

        def call(worker: Any) -> None:
            self._loop.when(worker.handle(to_js(request)), answered, failed)

        def answered(reply: Any) -> None:
            if starting is self._worker:
                self._died = None
                replied(bytes(reply) if isinstance(reply, memoryview) else reply.to_bytes())

        def failed(cause: str) -> None:
            if starting is self._worker:
                self._fail(cause)

        self._loop.when(starting, call, failed)

    def end(self) -> None:
        self._worker = self._died = None
        if script := js.document.querySelector(f"script[name={self._name}]"):
            if hasattr(script, "xworker"):
                script.xworker.terminate()
            script.remove()

    @property
    def _name(self) -> str:
        return f"solver{self._number}"

    def _fail(self, cause: str) -> None:
        died = self._died
        self.end()
        if died:
            died(cause.strip().rpartition("\n")[2])
