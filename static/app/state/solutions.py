"""Owns the solutions that are known for each board. They are only ever added."""

from __future__ import annotations

from enum import StrEnum
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from app.store import schema
from app.store.entries import Entry
from app.store.records import Records
from app.store.schema import Data
from solver import rules
from solver.level import Level

if TYPE_CHECKING:
    from solver.search import Result


class Origin(StrEnum):
    SOLVER = "solver"
    FILE = "file"
    LINK = "link"
    PASTED = "pasted"
    PLAYED = "played"
    HELPED = "helped"
    """Finished by the player, from someone else's moves."""
    EARLIER = "earlier"
    """Stored by a release that did not say whose it was."""


class Solution(NamedTuple):
    origin: Origin
    base: str
    """The moves to the position that it starts from."""
    moves: str
    optimal: str | None = None
    """What is proven smallest, from that position."""
    cost: int | None = None
    """Of the whole, on a board with costs."""

    @classmethod
    def of(cls, level: Level, origin: Origin, moves: str, base: str = "") -> Solution:
        return cls(origin, base, moves, cost=rules.cost_of(level, base + moves))

    @classmethod
    def found(cls, origin: Origin, result: Result) -> Solution:
        """For a search from the level's start."""
        return cls(origin, "", result.solution or "", result.optimal, result.cost)

    @classmethod
    def from_data(cls, data: Data) -> Solution:
        origin = Origin(data["origin"]) if data["origin"] in set(Origin) else Origin.EARLIER
        return cls(origin, data["base"], data["moves"], data["optimal"], data["cost"])

    def to_data(self) -> Data:
        return self._asdict() | {"origin": self.origin.value}

    @property
    def whole(self) -> str:
        return self.base + self.moves


def by_length(solution: Solution) -> tuple[float, int, int]:
    return solution.cost or inf, *rules.length(solution.whole, "moves")


class Solutions:
    def __init__(self, records: Records) -> None:
        self._records = records

    def add(self, board_key: str, solution: Solution) -> None:
        key = f"solutions/{board_key}"
        held = self._records.get(key) or {"solutions": []}
        joined = schema.merge_solutions(held, {"solutions": [solution.to_data()]})
        if joined != held:
            self._records.put(key, joined)

    def known(self, entry: Entry) -> list[Solution]:
        """With those of the level's file and the player's bests. The cheapest or shortest first."""
        stored = (self._records.get(f"solutions/{entry['key']}") or {}).get("solutions", [])
        played = (self._records.get(f"game/{entry['key']}") or {}).get("best", [])
        filed = [Solution(Origin.FILE, "", moves) for moves in entry.get("solutions", ())]
        known = dict.fromkeys([*map(Solution.from_data, [*stored, *played]), *filed])
        return sorted(known, key=by_length)

    def best(self, entry: Entry) -> Solution | None:
        return next(iter(self.known(entry)), None)
