"""What was opened, and how it is to be read."""

from __future__ import annotations

import zlib
from binascii import a2b_base64, b2a_base64
from typing import TYPE_CHECKING, Any, NamedTuple

from app.common.words import word
from solver.formats.limits import MAX_BYTES
from solver.level import Point

from .schema import MALFORMED, Data

if TYPE_CHECKING:
    from solver.formats.scan.choices import ReadOptions


class Pick(NamedTuple):
    """What the person has chosen for one level of a source."""

    place: int
    """The level's, from 0."""
    board: int = 0
    """Which of its possible boards, from 1. 0 if none is chosen."""
    start: Point | None = None
    exit: Point | None = None

    @classmethod
    def from_data(cls, data: Any) -> Pick:
        place, board, *ends = data
        start, exit = ((int(end[0]), int(end[1])) if end else None for end in ends)
        return cls(int(place), int(board), start, exit)


class Source(NamedTuple):
    name: str
    """A file's. Empty for pasted text."""
    content: str | bytes
    format: str = ""
    encoding: str = ""
    legend: tuple[tuple[str, str], ...] = ()
    picks: tuple[Pick, ...] = ()

    @classmethod
    def from_data(cls, data: Any) -> Source | None:
        try:
            packed = zlib.decompressobj().decompress(a2b_base64(data["content"]), 4 * MAX_BYTES)
            content = packed if data["name"] else packed.decode(errors="surrogatepass")
            legend = tuple((str(symbol), str(piece)) for symbol, piece in data["legend"])
            picks = tuple(map(Pick.from_data, data.get("picks", ())))
            name, format, encoding = (str(data[key]) for key in ("name", "format", "encoding"))
            return cls(name, content, format, encoding, legend, picks)
        except (*MALFORMED, zlib.error):
            return None

    def to_data(self) -> Data:
        content = self.content
        plain = content.encode(errors="surrogatepass") if isinstance(content, str) else content
        packed = b2a_base64(zlib.compress(plain), newline=False).decode()
        picks = [
            [it.place, it.board, list(it.start or ()), list(it.exit or ())] for it in self.picks
        ]
        legend = list(map(list, self.legend))
        return self._asdict() | {"content": packed, "legend": legend, "picks": picks}

    def pick_at(self, place: int) -> Pick:
        return next((it for it in self.picks if it.place == place), Pick(place))

    def with_pick(self, pick: Pick) -> Source:
        others = (it for it in self.picks if it.place != pick.place)
        return self._replace(picks=(*others, pick))

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0] or self.name

    def blamed(self, cause: str) -> str:
        return word("in_file", name=self.name, cause=cause) if self.name else cause

    @property
    def is_overruled(self) -> bool:
        return bool(self.format or self.encoding or self.legend or self.picks)

    @property
    def reading(self) -> tuple[str | bytes, ReadOptions]:
        """The arguments for the solver's readers."""
        from solver.formats.scan.choices import ReadOptions

        return self.content, ReadOptions(self.format or None, self.encoding or None, self.legend)
