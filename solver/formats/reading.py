"""Text to levels. The format is told from the content, never from a file's name."""

from __future__ import annotations

from . import link, number_grid, sok, xsb
from .collection import MAX_BYTES, Collection, ReadError
from .text import Text, gather


def read_text(source: str | bytes) -> Collection:
    if len(source) > MAX_BYTES:
        raise ReadError(f"This is larger than {MAX_BYTES >> 20} MB. Split the file.")
    text = Text(source if isinstance(source, str) else source.decode("utf-8", "replace"))
    if link.FRAGMENT.search(text.whole.strip()):
        return Collection((link.decode(text.whole).level,))
    found = [gather(find(text)) for find in (xsb.find, number_grid.find)]
    blocks = max(found, key=lambda blocks: sum(b.end - b.start for b in blocks if b.sure))
    if not blocks:
        raise ReadError("No maze or Sokoban level was found.")
    return sok.annotate(text, blocks)
