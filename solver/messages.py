"""What the solver tells people: a code and its values, so that no code has to read English."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from string import Formatter
from typing import Any, TypeAlias

from .english import ENGLISH as ENGLISH

Value: TypeAlias = "int | float | str | Message | tuple[Value, ...]"
"""A str is a name, or people's own text. It is never a piece of English."""

Templates = Mapping[str, str | Sequence[str]]
"""For each code, a `str.format` template, or one for each plural form of the value `n`."""


@dataclass(frozen=True, init=False, repr=False)
class Message:
    """`str` gives its English. The page renders it in the visitor's language instead."""

    code: str
    values: dict[str, Value]

    def __init__(self, code: str, /, **values: Value) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "values", values)

    def __str__(self) -> str:
        return render(self.code, self.values, ENGLISH, english_plural)

    def __repr__(self) -> str:
        return f"<Message {self.code}: {self}>"

    def __hash__(self) -> int:
        return hash((self.code, frozenset(self.values.items())))

    @property
    def line(self) -> int:
        """The line of a file that it names, or 0."""
        line = self.values.get("line")
        return line if isinstance(line, int) else 0

    def to_data(self) -> dict[str, Any]:
        """JSON data. It holds the English too, for a release that no longer knows the code."""
        return {**_to_data(self), "text": str(self)}

    @classmethod
    def from_data(cls, data: object) -> Message:
        """Takes what `to_data` gave, or a plain string. Anything else raises `ValueError`."""
        if isinstance(data, str):
            return as_message(data)
        if not isinstance(data, dict) or not isinstance(data.get("text"), str):
            raise ValueError("not a stored message")
        with suppress(LookupError, TypeError, ValueError, OverflowError, RecursionError):
            message = _message_from(data)
            str(message)  # Raises if today's template cannot be filled with these values.
            return message
        return as_message(data["text"])


class Refusal(ValueError):
    """Bad input. Any other `ValueError` is a bug, or a programmer's wrong argument."""

    def __init__(self, message: Message | str) -> None:
        self.message = as_message(message)
        super().__init__(str(self.message))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.message,)


class ReadError(Refusal):
    """Input that cannot be read. The message says what is wrong, where, and what would mend it."""


def render(
    code: str, values: Mapping[str, Value], templates: Templates, plural: Callable[[int], int]
) -> str:
    """A tuple's parts are joined by its format spec, as in `{names:, }`, or else by a space."""

    def rendered(value: Value) -> object:
        if isinstance(value, Message):
            return render(value.code, value.values, templates, plural)
        return _Parts(map(rendered, value)) if isinstance(value, tuple) else value

    template = templates[code]
    if not isinstance(template, str):
        if not isinstance(n := values["n"], int):
            raise TypeError(f"{code} counts {n!r}")
        template = template[plural(n)]
    return template.format_map({name: rendered(value) for name, value in values.items()})


def english_plural(n: int) -> int:
    return int(n != 1)


def as_message(text: Message | str) -> Message:
    return text if isinstance(text, Message) else Message("verbatim", text=text)


def sentences(*messages: Message | None) -> Message:
    """One after another, leaving out each None. A single one stays itself."""
    parts = tuple(message for message in messages if message is not None)
    return parts[0] if len(parts) == 1 else Message("sentences", parts=parts)


def readable(count: int) -> Message:
    """A count in a sentence. Those of large mazes run to thousands of digits."""
    if count < 10**24:
        return Message("count", n=count)
    exponent, fraction = divmod(math.log10(count), 1)
    mantissa = math.floor(10**fraction * 10) / 10
    return Message("count_roughly", mantissa=mantissa, exponent=int(exponent))


def value_names(template: str | Sequence[str]) -> set[str]:
    """The values that a template needs."""
    if isinstance(template, str):
        return {name for _, name, _, _ in Formatter().parse(template) if name}
    return {"n"}.union(*map(value_names, template))


class _Parts(tuple[object, ...]):
    def __format__(self, separator: str) -> str:
        return (separator or " ").join(map(format, self))


def _to_data(value: Value) -> Any:
    if isinstance(value, Message):
        values = {name: _to_data(inner) for name, inner in value.values.items()}
        return {"code": value.code, "values": values}
    return list(map(_to_data, value)) if isinstance(value, tuple) else value


def _message_from(data: dict[str, Any]) -> Message:
    code, values = data["code"], dict(data["values"])
    if values.keys() - value_names(ENGLISH[code]) - {"line"}:
        raise ValueError("a value that the template would drop")
    return Message(code, **{name: _value_from(value) for name, value in values.items()})


def _value_from(data: object) -> Value:
    if isinstance(data, dict):
        return _message_from(data)
    if isinstance(data, list):
        return tuple(map(_value_from, data))
    if not isinstance(data, int | float | str):
        raise TypeError("not a value")
    return data
