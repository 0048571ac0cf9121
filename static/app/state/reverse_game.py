"""Owns the line that the player has pulled from the finished position. Each tab stores its own."""

from __future__ import annotations

import time

from app.store import schema
from app.store.schema import Data
from solver.level import Square

from .context import Context
from .line import Line


class ReverseGame:
    def __init__(self, context: Context) -> None:
        self._records, self._session = context.records, context.session
        self._key = f"reverse/{context.session.key}"
        own = self._lines.get(self._session.tab)
        self._own_time = own["time"] if own else None
        """Another time there means that a duplicate of this tab plays too."""
        data = own or max(self._lines.values(), key=lambda it: it["time"], default=None)
        self.start: Square | None = data["start"] if data else None
        """Where the player was put."""
        self.line = Line.from_data(data) if data else Line()
        """Its capitals are pulls."""

    def save(self, start: Square, line: Line) -> None:
        session, lines = self._session, self._lines
        self.start, self.line = start, line
        if session.tab in lines and lines[session.tab]["time"] != self._own_time:
            session.take_tab_name(schema.new_id())
        self._own_time = max([time.time(), *(it["time"] + 0.001 for it in lines.values())])
        own = {session.tab: line._asdict() | {"start": start, "time": self._own_time}}
        self._records.put(self._key, schema.merge_reverse_games({"lines": lines}, {"lines": own}))

    @property
    def _lines(self) -> Data:
        lines: Data = (self._records.get(self._key) or {}).get("lines", {})
        return lines
