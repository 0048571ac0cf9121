"""What a link says is watched. `docs/links.md` has the form."""

from __future__ import annotations

from typing import NamedTuple

from solver.lessons import methods
from solver.lessons.methods import Method
from solver.level import Kind
from solver.maze.grid import DEFAULT_ORDER
from solver.maze.searches import ALGORITHMS

DEFAULT_NAME = "best"
"""Stands for whichever search is the default on the board."""
MAP = "map"


class Setting(NamedTuple):
    """On a maze."""

    order: str
    algorithm: str
    """Empty for the default."""
    rival: str
    shows_map: bool = False

    @classmethod
    def parse(cls, text: str) -> Setting | None:
        order, first, rival, view, *_ = *text.split(" "), "", "", ""
        known = first in (*ALGORITHMS, DEFAULT_NAME) and rival in (*ALGORITHMS, "")
        if not known or sorted(order) != sorted(DEFAULT_ORDER):
            return None
        return cls(order, first if first in ALGORITHMS else "", rival, view == MAP)

    @property
    def text(self) -> str:
        parts = self.order, self.algorithm or DEFAULT_NAME, self.rival, MAP * self.shows_map
        return " ".join(parts).strip()


def methods_text(watched: tuple[Method, ...]) -> str:
    """On a Sokoban level."""
    return " ".join(
        it.algorithm + "+dead" * it.dead_squares + "+frozen" * it.frozen_boxes for it in watched
    )


def parse_methods(text: str) -> tuple[Method, ...]:
    """Empty if the text names anything else."""
    parts = (word.split("+") for word in text.split(" ")[:2])
    watched = tuple(Method(name, "dead" in pruned, "frozen" in pruned) for name, *pruned in parts)
    return watched if all(it.algorithm in methods.ALGORITHMS for it in watched) else ()


def is_setting(text: str, kind: Kind) -> bool:
    return bool(Setting.parse(text) if kind is Kind.MAZE else parse_methods(text))
