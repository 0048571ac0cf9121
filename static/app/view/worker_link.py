"""The page's end of the line to one worker."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Any

import js
from pyodide.ffi import to_js
from pyscript import create_named_worker

from .events import Event, Loop

_numbers = count(1)


class WorkerLink:
    def __init__(self, loop: Loop, died: Callable[[str], None]) -> None:
        self._loop, self._died = loop, died
        self._name = f"solver{next(_numbers)}"
        self._has_ended = False
        # `workers.js` tells of what no call reports: a failure to load, a crash, a silent end.
        loop.listen(js.window, "pushpath:worker-error", self._on_error)
        starting = create_named_worker("static/app/worker.py", self._name)
        self._worker = asyncio.ensure_future(starting)

    def send(self, request: bytes, replied: Callable[[bytes], None]) -> None:
        def call(worker: Any) -> None:
            self._loop.when(worker.handle(to_js(request)), answered, self._fail)

        def answered(reply: Any) -> None:
            if not self._has_ended:
                replied(bytes(reply) if isinstance(reply, memoryview) else reply.to_bytes())

        self._loop.when(self._worker, call, self._fail)

    def end(self) -> None:
        self._has_ended = True
        if script := self._script:
            if hasattr(script, "xworker"):
                script.xworker.terminate()
            script.remove()

    @property
    def _script(self) -> Any:
        return js.document.querySelector(f"script[name={self._name}]")

    def _on_error(self, event: Event) -> None:
        if getattr(self._script, "xworker", None) == event.detail.worker:
            self._fail(event.detail.cause)

    def _fail(self, cause: str) -> None:
        if not self._has_ended:
            self._died(cause.strip().rpartition("\n")[2])
