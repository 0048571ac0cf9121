"""The model's `CodeWorker`, through `on-demand/code-worker.js`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import to_js

from .events import Loop


class CodeWorkerLink:
    def __init__(self, loop: Loop, heard: Callable[[str, str], None]) -> None:
        self._loop, self._heard = loop, heard
        self._worker: Any = None
        self._has_ended = False
        loop.when(js.pushpathImport("code-worker"), self._start, lambda it: self._hear("died", it))

    def run(self, request: bytes) -> None:
        self._worker.postMessage(to_js(request))

    def end(self) -> None:
        self._has_ended = True
        if self._worker:
            self._worker.terminate()

    def _start(self, module: Any) -> None:
        if not self._has_ended:
            self._worker = module.startCodeWorker(self._loop.lasting(self._hear))

    def _hear(self, news: str, text: str) -> None:
        if not self._has_ended:
            self._heard(news, text)
