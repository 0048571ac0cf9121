"""Keeps the last picture of a maze on this device, with a note of what was done to it."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from app.common.host import Loaded
from app.common.words import word
from app.state.context import Context
from app.store.schema import Data
from app.store.source import Source

FORMAT = 1
PHOTO_PIXELS = 5_500_000
"""A photograph is read and kept at this size. The tracer halves it, and loses least that way."""


class Keeper:
    def __init__(self, context: Context) -> None:
        self._store, self._notices = context.host.picture_store, context.notices
        self._wanted: Data = {}
        """The note that is written once its picture is stored."""
        self._unkept = ""
        """The key of a picture that is not to be tried again."""
        self.was_left_open = bool(self.note.get("is_open"))
        """Whether the page was left, or reloaded, with the picture on show."""

    @property
    def note(self) -> Data:
        """Empty if there is none, or none that this release can read."""
        try:
            note: Any = json.loads(self._store.note() or "{}")
        except ValueError:
            return {}
        return note if isinstance(note, dict) and note.get("format") == FORMAT else {}

    def keep(self, key: str, details: Data, encode: Callable[[Loaded], None]) -> None:
        """`encode` gives the picture's file. It is called only if another picture is stored."""

        def encoded(content: bytes | None) -> None:
            if self._wanted.get("key") != key:
                return
            if content is None:
                stored(False)
            else:
                self._store.save(key, content, stored)

        def stored(has_worked: bool) -> None:
            if self._wanted.get("key") != key:
                return
            note, self._wanted = self._wanted, {}
            if not (has_worked and self._store.write_note(json.dumps(note))):
                self._unkept = key
                self._notices.complain(word("picture_not_kept"))

        if key == self._unkept:
            return
        is_on_its_way = self._wanted.get("key") == key
        self._wanted = {"format": FORMAT, "key": key} | details
        self.was_left_open = False
        if self.note.get("key") == key:
            stored(True)
        elif not is_on_its_way:
            encode(encoded)

    def load(self, done: Callable[[Source, Data], None]) -> None:
        def loaded(content: bytes | None) -> None:
            if content:
                done(Source(str(note.get("name", "")), content), note)
            else:
                self.was_left_open = False
                self._notices.complain(word("picture_lost"))

        note = self.note
        self._store.load(str(note.get("key")), loaded)

    def forget(self) -> None:
        def cleared(has_worked: bool) -> None:
            if has_worked:
                self._notices.say(word("picture_removed"))
            else:
                self._notices.complain(word("picture_not_removed"))

        self._wanted, self.was_left_open = {}, False
        self._store.clear(cleared)
