"""What the stored games say that the player has done, on any board, and what they claim."""

from __future__ import annotations

from app.common.kinds import LevelKind
from app.store import entries, schema
from app.store.entries import Entry
from app.store.records import Records
from app.store.schema import Data
from solver.level import Kind

from .solutions import Origin, Solution, by_length

NO_GAME: Data = {"lines": {}, "best": [], "solved": False}


def has_solved(records: Records, board_key: str) -> bool:
    return bool((records.get(f"game/{board_key}") or NO_GAME)["solved"])


def best_of(records: Records, board_key: str) -> Solution | None:
    bests = (records.get(f"game/{board_key}") or NO_GAME)["best"]
    return min(map(Solution.from_data, bests), key=by_length, default=None)


def claims(records: Records, levels: list[Entry]) -> dict[str, Data]:
    """The game records that would change if these levels' solutions were the player's own."""
    changed: dict[str, Data] = {}
    for entry in levels:
        if not entry.get("solutions"):
            continue
        key = f"game/{entry['key']}"
        held = changed.get(key) or records.get(key) or NO_GAME
        best = [it.to_data() for it in _as_played(entry)]
        joined = schema.merge_games(held, NO_GAME | {"best": best, "solved": True})
        if joined != held:
            changed[key] = joined
    return changed


def _as_played(entry: Entry) -> list[Solution]:
    if entry["kind"] != Kind.MAZE:  # Only a maze has costs, for which the board must be unpacked.
        return [Solution(Origin.PLAYED, "", moves) for moves in entry["solutions"]]
    level = entries.to_level(entry)
    return [Solution.of(level, Origin.PLAYED, moves) for moves in entry["solutions"]]


def has_won_a(records: Records, kind: LevelKind) -> bool:
    """A record does not name its kind, but a maze's moves are spelled as on a compass."""
    return any(
        line["moves"].startswith(tuple("NSEW")) != kind.has_boxes
        for record in records.of_kind("game").values()
        if record["solved"]
        for line in [*record["best"], *record["lines"].values()]
        if line["moves"]
    )
