"""Pushpath: the shortest solutions of mazes and Sokoban levels, in pure Python.

The names below are the public API. Every other module may change.
"""

from .api import read, solve, solve_many, to_link, verify
from .formats.collection import Collection, ReadError
from .level import Kind, Level
from .search import Result, Status
from .verdict import Verdict

__all__ = [
    "Collection",
    "Kind",
    "Level",
    "ReadError",
    "Result",
    "Status",
    "Verdict",
    "read",
    "solve",
    "solve_many",
    "to_link",
    "verify",
]
