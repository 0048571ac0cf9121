"""What was opened, and how it is to be read."""

from __future__ import annotations

import zlib
from binascii import a2b_base64, b2a_base64
from typing import Any, NamedTuple

from app.common.words import word
from solver.formats.choices import ReadOptions
from solver.formats.collection import MAX_BYTES

from .schema import MALFORMED, Data


class Source(NamedTuple):
    name: str
    """A file's. Empty for pasted text."""
    content: str | bytes
    format: str = ""
    encoding: str = ""
    legend: tuple[tuple[str, str], ...] = ()

    @classmethod
    def from_data(cls, data: Any) -> Source | None:
        try:
            packed = zlib.decompressobj().decompress(a2b_base64(data["content"]), 4 * MAX_BYTES)
            content = packed if data["name"] else packed.decode(errors="surrogatepass")
            legend = tuple((str(symbol), str(piece)) for symbol, piece in data["legend"])
            return cls(
                str(data["name"]), content, str(data["format"]), str(data["encoding"]), legend
            )
        except (*MALFORMED, zlib.error):
            return None

    def to_data(self) -> Data:
        content = self.content
        plain = content.encode(errors="surrogatepass") if isinstance(content, str) else content
        packed = b2a_base64(zlib.compress(plain), newline=False).decode()
        return self._asdict() | {"content": packed, "legend": list(map(list, self.legend))}

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0] or self.name

    def blamed(self, cause: str) -> str:
        return word("in_file", name=self.name, cause=cause) if self.name else cause

    @property
    def is_overruled(self) -> bool:
        return bool(self.format or self.encoding or self.legend)

    @property
    def reading(self) -> tuple[str | bytes, ReadOptions]:
        """The arguments for the solver's readers."""
        return self.content, ReadOptions(self.format or None, self.encoding or None, self.legend)
