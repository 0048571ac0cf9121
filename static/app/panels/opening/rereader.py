"""Read it another way: the format, the encoding and the legend, beside a live preview."""

from __future__ import annotations

from app.common.notices import explain
from app.common.words import tell, word
from app.jobs.slot import Query
from app.panels.files import PreviewLevel
from app.state.context import Context
from app.store.source import Source
from solver.formats.registry import FORMATS
from solver.level import Level

from .opener import Opener

ENCODINGS = "utf-8", "utf-16", "cp1252", "latin-1", "cp1250", "cp1251", "gb18030", "big5", "cp932"


class Rereader:
    def __init__(self, context: Context, opener: Opener) -> None:
        self._dialogs, self._library = context.dialogs, context.library
        self._session, self._opener = context.session, opener
        self._source = Source("", "")
        self._shelf, self._number = "", 0
        """Where the level that is read again stands."""
        self._shown: Level | None = None
        """The last preview stays until the next has come."""
        self._refusal = ""

    @property
    def has_own_source(self) -> bool:
        return bool(self._original)

    @property
    def refused_label(self) -> str:
        """For input that was just refused. It is named if the open level has a source too."""
        if not (refused := self._opener.refused):
            return ""
        name = refused.name or word("pasted_text")
        return word("reread_named", name=name) if self._original else word("label_reread")

    @property
    def name(self) -> str:
        return self._source.name or word("pasted_text")

    @property
    def is_file(self) -> bool:
        return isinstance(self._source.content, bytes)

    @property
    def formats(self) -> list[tuple[str, str]]:
        named = [(name, word(f"read_as_{name}")) for name, it in FORMATS.items() if it.offered]
        return [("", word("detect")), *named]

    @property
    def encodings(self) -> list[tuple[str, str]]:
        return [("", word("detect")), *((name, word(f"encoding_{name}")) for name in ENCODINGS)]

    @property
    def pieces(self) -> list[tuple[str, str]]:
        from solver.formats.legend import PIECES

        return [("", word("pick_a_piece")), *((name, word(f"piece_{name}")) for name in PIECES)]

    @property
    def format(self) -> str:
        return self._source.format

    @format.setter
    def format(self, format: str) -> None:
        self._source = self._source._replace(format=format, legend=())

    @property
    def encoding(self) -> str:
        return self._source.encoding

    @encoding.setter
    def encoding(self, encoding: str) -> None:
        self._source = self._source._replace(encoding=encoding, legend=())

    @property
    def legend(self) -> dict[str, str]:
        """The symbols that were found, each with its piece or none."""
        found, picked = self._shown.legend if self._shown else (), dict(self._source.legend)
        return {symbol: picked.get(symbol, piece) for symbol, piece in found} or picked

    def pick(self, symbol: str, piece: str) -> None:
        """The other symbols stay as they are shown, even if that was a guess."""
        legend = dict(self._source.legend) | self.legend | {symbol: piece}
        self._source = self._source._replace(legend=tuple(it for it in legend.items() if it[1]))

    @property
    def preview(self) -> Level | None:
        return self._shown if self._shown and self._shown.cells else None

    @property
    def remarks(self) -> list[str]:
        if not (level := self._shown):
            return [self._refusal or word("reading")]
        return [*filter(None, [level.title]), *(tell(it.coded) for it in level.problems)]

    def show_own(self) -> None:
        if source := Source.from_data(self._original):
            number = self._number_in_file
            self._show(source, "" if number is None else self._session.source.shelf, number or 0)

    def show_refused(self) -> None:
        if source := self._opener.refused:
            self._show(source, "", 0)

    def read_again(self) -> None:
        self._opener.read(self._source, self._shelf, self._number)

    @property
    def _original(self) -> object:
        session = self._session
        if self._number_in_file is None:
            return session.entry.get("original")
        return self._library.about(session.source.shelf)["original"]

    @property
    def _number_in_file(self) -> int | None:
        """The collection may have been reordered or added to since."""
        shelf, level_id = self._session.source
        ids = self._library.about(shelf).get("original", {}).get("ids", [])
        return ids.index(level_id) if level_id in ids else None

    def _show(self, source: Source, shelf: str, number: int) -> None:
        self._source, self._shelf, self._number, self._refusal = source, shelf, number, ""
        self._shown = None
        self._dialogs.show("reread")
        scope = self._dialogs.scope
        query: Query[None, Level] = scope.query(
            lambda: PreviewLevel(self._source, self._number), quiet=True
        )
        scope.on_update(lambda: self._take_preview(query))

    def _take_preview(self, query: Query[None, Level]) -> None:
        if query.failure:
            self._shown, self._refusal = None, explain(query.failure)
        elif query.reply:
            self._shown = query.reply
