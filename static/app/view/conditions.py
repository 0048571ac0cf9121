"""The conditions in `data-show`, `data-if` and `data-enable`. Tests use them without a browser."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from operator import attrgetter

from app.app import App

Condition = Callable[[App], bool]


@cache
def condition(expression: str) -> Condition:
    """It holds if all of its terms do, as in `coach.dead !mode.name=draw`."""
    terms = [_term(text) for text in expression.split()]
    return lambda app: all(holds(app) for holds in terms)


def _term(text: str) -> Condition:
    is_negated = text.startswith("!")
    path, _, expected = text.removeprefix("!").partition("=")
    get = attrgetter(path)

    def holds(app: App) -> bool:
        is_true = get(app) == expected if expected else bool(get(app))
        return is_true != is_negated

    return holds
