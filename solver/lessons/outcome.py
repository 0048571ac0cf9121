"""What came of running a learner's code. It leaves that code's worker as plain JSON data."""

from __future__ import annotations

from collections import deque
from typing import Any, NamedTuple, TypeAlias, TypeVar

from ..level import Kind, Level, Square
from ..messages import Message

T = TypeVar("T")

FUNCTIONS = {Kind.MAZE: "checkio", Kind.SOKOBAN: "solve"}
"""What the code must define."""

MAX_SOURCE = 200_000
MAX_ANSWER = 5_000_000
MAX_OUTPUT = 20_000
MAX_TEXT = 500
"""Characters: of the code, its answer, what it prints, and an error or a line of a traceback."""
MAX_VISITS = 100_000
MAX_FRAMES = 12


class WrongType(NamedTuple):
    name: str


Returned: TypeAlias = str | WrongType | None


class Frame(NamedTuple):
    """One line of a traceback. Lines and columns count from 1."""

    line: int
    source: str
    function: str = ""
    """Empty outside any function."""
    column: int = 0
    """Of a syntax error."""
    repeats: int = 1


class Outcome(NamedTuple):
    answer: Returned = None
    error: Message | None = None
    """Why there is no answer."""
    frames: tuple[Frame, ...] = ()
    """The learner's own lines that led to the error, the innermost last."""
    output: str = ""
    unprinted: int = 0
    """Characters past the limit."""
    visits: tuple[Square, ...] = ()
    visit_count: int = 0
    """With those past the limit."""
    returned: str = ""
    """The answer as Python writes it, cut short if it is long."""

    def to_data(self) -> dict[str, Any]:
        answer = self.answer
        return self._asdict() | {
            "answer": {"type": answer.name} if isinstance(answer, WrongType) else answer,
            "error": self.error.to_data() if self.error else None,
            "frames": list(map(list, self.frames)),
            "visits": list(self.visits),
        }

    @classmethod
    def from_data(cls, data: Any, level: Level) -> Outcome:
        """Trusts nothing, as the code may have changed what wrote it. Garbage is an error."""
        try:
            outcome = cls(
                _answer_from(data["answer"]),
                None if data["error"] is None else Message.from_data(data["error"]),
                tuple(map(_frame_from, data["frames"][:MAX_FRAMES])),
                _exactly(str, data["output"])[:MAX_OUTPUT],
                _exactly(int, data["unprinted"]),
                tuple(_exactly(int, square) for square in data["visits"][:MAX_VISITS]),
                _exactly(int, data["visit_count"]),
                _exactly(str, data["returned"])[:MAX_TEXT],
            )
        except (LookupError, TypeError, ValueError):
            return cls(error=Message("code_garbled"))
        is_on_board = all(0 <= square < len(level.cells) for square in outcome.visits)
        return outcome if is_on_board else cls(error=Message("code_garbled"))


def plain_answer(value: object) -> Returned:
    """What a function returned, as text if it is text or a list of letters."""
    if value is None or isinstance(value, WrongType):
        return value
    if isinstance(value, str):
        return "".join([value, ""])  # Makes a plain str of a subclass.
    name = type(value).__name__
    if not isinstance(value, list | tuple | deque):
        return WrongType(name[:MAX_TEXT])
    for item in value:
        if not isinstance(item, str):
            return WrongType(f"{name}[{type(item).__name__}]"[:MAX_TEXT])
    return "".join(value)


def _answer_from(data: object) -> Returned:
    if isinstance(data, dict):
        return WrongType(_exactly(str, data["type"])[:MAX_TEXT])
    return None if data is None else _exactly(str, data)[:MAX_ANSWER]


def _frame_from(data: Any) -> Frame:
    line, source, function, column, repeats = data
    texts = (_exactly(str, text)[:MAX_TEXT] for text in (source, function))
    return Frame(
        _exactly(int, line), next(texts), next(texts), _exactly(int, column), _exactly(int, repeats)
    )


def _exactly(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise TypeError(f"not {kind.__name__}")
    return value
