"""Standard input and output for a learner's code."""

from __future__ import annotations

from collections.abc import Callable
from io import TextIOBase
from time import monotonic
from typing import NoReturn

from .outcome import MAX_OUTPUT

PROMPT_WRITES = 500
"""The first writes are sent at once, since an endless loop after them would hide them."""
SECONDS_BETWEEN = 0.05


class NoKeyboard(EOFError):
    pass


class Input(TextIOBase):
    def read(self, size: int | None = -1, /) -> NoReturn:
        raise NoKeyboard

    def readline(self, size: int | None = -1, /) -> NoReturn:
        raise NoKeyboard


class Output(TextIOBase):
    """Keeps the first characters, passes them on as they come, and counts the rest."""

    encoding = "utf-8"

    def __init__(self, on_print: Callable[[str], object] | None) -> None:
        self.text, self.unprinted = "", 0
        self._on_print = on_print
        self._writes = self._sent = 0
        self._sent_at = 0.0

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        kept = text[: MAX_OUTPUT - len(self.text)]
        self.unprinted += len(text) - len(kept)
        if kept:
            self.text += printable(kept)
            self._writes += 1
            is_due = self._writes <= PROMPT_WRITES or monotonic() - self._sent_at > SECONDS_BETWEEN
            if is_due or len(self.text) == MAX_OUTPUT:
                self.send()
        return len(text)

    def send(self) -> None:
        if self._on_print and (unsent := self.text[self._sent :]):
            self._sent, self._sent_at = len(self.text), monotonic()
            self._on_print(unsent)


def printable(text: str) -> str:
    """Half a surrogate pair cannot be encoded, so it becomes a question mark."""
    return text.encode(errors="replace").decode()
