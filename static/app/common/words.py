"""All of the page's words, from a catalogue in `static/words/`."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable

from solver.messages import ENGLISH, Message, Templates, Value, english_plural, render


class _Catalogue:
    def __init__(self) -> None:
        self.plural: Callable[[int], int] = english_plural
        self.templates: Templates = ENGLISH

    def load(self, source: str) -> None:
        """The solver's messages are English unless the catalogue has its own words for them."""
        own = json.loads(source)
        self.plural = english_plural if own["plural"] == "n != 1" else _plural_rule(own["plural"])
        self.templates = ENGLISH | own


def _plural_rule(expression: str) -> Callable[[int], int]:
    import gettext  # Here, as it would slow every start.

    return gettext.c2py(expression)


_catalogue = _Catalogue()
_caches: list[Callable[[], None]] = []


def load(source: str) -> None:
    _catalogue.load(source)
    for clear in _caches:
        clear()


def language() -> object:
    """Differs for each catalogue that is loaded."""
    return _catalogue.templates["label_language"]


def forget_on_load(clear: Callable[[], None]) -> None:
    """For a cache that holds words."""
    _caches.append(clear)


def word(code: str, /, **values: Value) -> str:
    """A list in the catalogue holds plural forms, chosen by the value `n`."""
    return render(code, values, _catalogue.templates, _catalogue.plural)


def tell(*messages: Message) -> str:
    return sentences(word(message.code, **message.values) for message in messages)


def sentences(parts: Iterable[str]) -> str:
    return word("between_sentences").join(filter(None, parts))


def listed(parts: Iterable[str]) -> str:
    return word("between_items").join(filter(None, parts))


def length_of(moves: int, pushes: int | None, cost: int | None = None) -> str:
    counts = {"n_moves": moves, "n_cost": cost, "n_pushes": pushes}
    return listed(word(code, n=count) for code, count in counts.items() if count is not None)
