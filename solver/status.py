"""How a search ended. It stands apart from `Result`, which the page starts without."""

from enum import StrEnum


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    LIMIT = "limit"
    INVALID = "invalid"
