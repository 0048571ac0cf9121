"""Keeps the editor of `on-demand/editor.js` and the learner's script the same."""

from __future__ import annotations

from typing import Any

import js

from app.common.words import word
from app.modes.code.mode import CodeMode
from app.view.events import Loop, element
from app.view.palette import Palette


class CodeEditor:
    _code: CodeMode

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._editor: Any = None
        self._source: str | None = None
        self._line = 0
        loop.when(js.pushpathImport("editor"), self._start, self._fall_back)

    def update(self, code: CodeMode, palette: Palette) -> None:
        self._code = code
        if not self._editor:
            return
        if self._source != (source := self._code.scripts.source):
            self._source = source
            self._editor.show(source)
        if self._line != (line := self._code.faulty_line):
            self._line = line
            self._editor.point(line)

    def _start(self, module: Any) -> None:
        changed, run = self._loop.lasting(self._take), self._loop.lasting(lambda: self._code.run())
        self._editor = module.startEditor(element("code-editor"), word("label_code"), changed, run)

    def _take(self, source: str) -> None:
        self._source = self._code.scripts.source = source

    def _fall_back(self, cause: str) -> None:
        """Offline before its first use, a plain box serves."""
        element("code-editor").hidden, element("plain-code").hidden = True, False
