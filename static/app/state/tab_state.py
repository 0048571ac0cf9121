"""A session as text, in `history.state` and in the record of what was last open."""

from __future__ import annotations

import json
from typing import NamedTuple

from app.store import schema
from app.store.entries import Entry, is_entry
from app.store.migration import upgrade_state

from .library import LevelRef


class TabState(NamedTuple):
    shelf: str = ""
    id: str = ""
    mode: str = ""
    """Empty if there is no state."""
    tab: str = ""
    drew: float = 0.0
    level: Entry | None = None
    """The level itself, where the library does not store it."""

    @classmethod
    def parse(cls, text: str, lookup: schema.Lookup) -> TabState:
        try:
            data = json.loads(text)
            data = upgrade_state(data, lookup) if isinstance(data, list) else data
            names = (str(data.get(name, "")) for name in ("shelf", "id", "mode", "tab"))
            shelf, level_id, mode, tab = names
            level = data["level"] if is_entry(data.get("level")) else None
            return cls(shelf, level_id, mode, tab, float(data.get("drew", 0)), level)
        except schema.MALFORMED:
            return cls()

    @property
    def ref(self) -> LevelRef:
        return LevelRef(self.shelf, self.id)

    @property
    def text(self) -> str:
        return json.dumps({name: value for name, value in self._asdict().items() if value})
