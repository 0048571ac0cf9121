"""What a link says is watched. `docs/links.md` has the form."""

from __future__ import annotations

from typing import NamedTuple

from solver.lessons import methods
from solver.lessons.methods import Method
from solver.maze.grid import DEFAULT_ORDER

DEFAULT_NAME = "best"
"""Stands for whichever search is the default on the board."""
MAP = "map"


class MazeSetting(NamedTuple):
    order: str
    algorithm: str
    """Empty for the default."""
    rival: str
    shows_map: bool = False

    @classmethod
    def parse(cls, text: str) -> MazeSetting | None:
        from solver.maze.searches import ALGORITHMS

        order, first, rival, view, *_ = *text.split(" "), "", "", ""
        known = first in (*ALGORITHMS, DEFAULT_NAME) and rival in (*ALGORITHMS, "")
        if not known or sorted(order) != sorted(DEFAULT_ORDER):
            return None
        return cls(order, first if first in ALGORITHMS else "", rival, view == MAP)

    @property
    def text(self) -> str:
        view = MAP if self.shows_map else ""
        parts = self.order, self.algorithm or DEFAULT_NAME, self.rival, view
        return " ".join(parts).strip()


def methods_text(watched: tuple[Method, ...]) -> str:
    """On a Sokoban level."""
    return " ".join(map(_method_text, watched))


def _method_text(method: Method) -> str:
    parts = [method.algorithm]
    if method.dead_squares:
        parts.append("dead")
    if method.frozen_boxes:
        parts.append("frozen")
    return "+".join(parts)


def parse_methods(text: str) -> tuple[Method, ...]:
    """Empty if the text names anything else."""
    parts = (word.split("+") for word in text.split(" ")[:2])
    watched = tuple(Method(name, "dead" in pruned, "frozen" in pruned) for name, *pruned in parts)
    return watched if all(it.algorithm in methods.ALGORITHMS for it in watched) else ()
