"""Owns the learner's code, one script for each kind of level. Nothing here runs it."""

from __future__ import annotations

from app.common.words import tell
from app.store import schema
from app.store.schema import Data
from solver.lessons.scripts import script_in, starter
from solver.level import Kind

from .context import Context


class Scripts:
    def __init__(self, context: Context) -> None:
        self._records, self._session = context.records, context.session

    @property
    def source(self) -> str:
        return str(self._record(self._kind)["source"])

    @source.setter
    def source(self, source: str) -> None:
        if source != self.source:
            self._records.put(f"code/{self._kind}", self._record(self._kind) | {"source": source})

    @property
    def is_changed(self) -> bool:
        return self.source != starter(self._kind, tell)

    @property
    def has_earlier(self) -> bool:
        return bool(self._record(self._kind)["earlier"])

    def replace(self, kind: Kind, source: str) -> None:
        """What it replaces is kept, and prose around the script is left out."""
        self._put(kind, script_in(source), self._record(kind))

    def start_afresh(self) -> None:
        self.replace(self._kind, starter(self._kind, tell))

    def bring_back(self) -> None:
        """The latest that was replaced. Asking again goes round all of them."""
        if (record := self._record(self._kind))["earlier"]:
            source, others = record["earlier"][0], [*record["earlier"][1:], record["source"]]
            self._put(self._kind, source, {"source": source, "earlier": others})

    @property
    def _kind(self) -> Kind:
        return Kind.SOKOBAN if self._session.kind.has_boxes else Kind.MAZE

    def _record(self, kind: Kind) -> Data:
        return self._records.get(f"code/{kind}") or {"source": starter(kind, tell), "earlier": []}

    def _put(self, kind: Kind, source: str, replaced: Data) -> None:
        record = schema.merge_code({"source": source, "earlier": []}, replaced)
        record["earlier"] = [it for it in record["earlier"] if it != starter(kind, tell)]
        self._records.put(f"code/{kind}", record)
