"""Pushpath: the shortest solutions of mazes and Sokoban levels, in pure Python.

The names in `__all__` are the public API. Every module may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import (
        analyze,
        best_moves,
        generate,
        load,
        play,
        read,
        solve,
        solve_many,
        to_link,
        verify,
        write,
    )
    from .formats.collection import AmbiguousError, Collection, ReadError
    from .level import Kind, Level
    from .pictures.files import trace
    from .pictures.traced import Tracing
    from .report.contents import Report
    from .search import Result
    from .solving.first_moves import LimitError
    from .solving.verdict import Verdict
    from .status import Status

__all__ = [
    "AmbiguousError",
    "Collection",
    "Kind",
    "Level",
    "LimitError",
    "ReadError",
    "Report",
    "Result",
    "Status",
    "Tracing",
    "Verdict",
    "analyze",
    "best_moves",
    "generate",
    "load",
    "play",
    "read",
    "solve",
    "solve_many",
    "to_link",
    "trace",
    "verify",
    "write",
]


def __getattr__(name: str) -> object:
    # On first use, so that the page starts without compiling every reader and search.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".api", __name__), name)


def __dir__() -> list[str]:
    return __all__
