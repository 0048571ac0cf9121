"""How a level is to be solved."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..level import Level
from ..maze.grid import DEFAULT_ORDER
from ..maze.searches import ALGORITHMS
from ..messages import Message, Refusal

GOALS = ("moves", "pushes", "none")
MEGABYTE = 1 << 20


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to solve. Limits are per level, and 0 means none."""

    optimize: str = "moves"
    time_limit: float = 60
    node_limit: int = 0
    memory_limit: float = 512
    all_shortest: bool = False
    algorithm: str | None = None
    """For a Sokoban level, only "bfs" applies: the exact search, without the others."""
    order: str = DEFAULT_ORDER
    shorten: str | None = None
    cores: int = 1
    """For `cores.py`, which runs a `Solving` on each. 0 is all that the machine has."""

    def __post_init__(self) -> None:
        if self.optimize not in GOALS:
            raise Refusal(Message("unknown_goal", name=self.optimize, choices=GOALS))
        if self.all_shortest and self.optimize != "moves":
            raise Refusal(Message("ties_need_moves"))
        if self.algorithm not in (None, *ALGORITHMS):
            raise Refusal(
                Message("unknown_algorithm", name=self.algorithm or "", choices=tuple(ALGORITHMS))
            )
        if self.all_shortest and self.algorithm not in (None, "bfs"):
            raise Refusal(Message("ties_need_bfs"))
        if sorted(self.order) != sorted(DEFAULT_ORDER):
            raise Refusal(Message("bad_order", order=self.order))
        if not self.time_limit >= 0:
            raise Refusal(Message("bad_time_limit"))
        if not self.node_limit >= 0:
            raise Refusal(Message("bad_node_limit"))
        if not self.memory_limit >= 0:
            raise Refusal(Message("bad_memory_limit"))
        if not (isinstance(self.cores, int) and self.cores >= 0):
            raise Refusal(Message("bad_cores"))

    def for_checking(self, level: Level) -> Options:
        """To hold someone's answer against: the cheapest path, or else all the shortest."""
        return replace(self, all_shortest=not level.has_costs)
