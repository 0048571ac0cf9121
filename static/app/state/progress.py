"""What the stored games say that the player has done, on any board."""

from __future__ import annotations

from app.common.kinds import LevelKind
from app.store.records import Records
from app.store.schema import Data

from .solutions import Solution, by_length

NO_GAME: Data = {"lines": {}, "best": [], "solved": False}


def has_solved(records: Records, board_key: str) -> bool:
    return bool((records.get(f"game/{board_key}") or NO_GAME)["solved"])


def best_of(records: Records, board_key: str) -> Solution | None:
    bests = (records.get(f"game/{board_key}") or NO_GAME)["best"]
    return min(map(Solution.from_data, bests), key=by_length, default=None)


def has_won_a(records: Records, kind: LevelKind) -> bool:
    """A record does not name its kind, but a maze's moves are spelled as on a compass."""
    return any(
        line["moves"].startswith(tuple("NSEW")) != kind.has_boxes
        for record in records.of_kind("game").values()
        if record["solved"]
        for line in [*record["best"], *record["lines"].values()]
        if line["moves"]
    )
