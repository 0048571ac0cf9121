"""Claims about a board, and the one function that decides between them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, IntEnum, auto
from itertools import islice, product
from typing import NamedTuple

from ...level import Level

MOST_COMBINATIONS = 100


class ClaimRank(IntEnum):
    """Where a claim comes from. The smaller number wins."""

    OPTION = 1
    """The person's own choice."""
    FORMAT = 2
    """Marks in the grid."""
    CODE = 3
    """Assignments and calls outside functions, in `main`, or in the grid's own function."""
    STATEMENT = 4
    """A table, comment or sentence that does nothing but state a legend or the ends."""
    CONVENTION = 5
    """The usual digits, the openings, the corners. Also what a docstring, another function or a
    remark in passing says: that never beats a convention, but it may make it a question."""


class Subject(Enum):
    WALLS = auto()
    """Which symbols are wall and floor."""
    PIECES = auto()
    """What the other symbols are."""
    START = auto()
    EXITS = auto()
    BOXES = auto()
    CHANGES = auto()
    """Squares that code sets after it has written the grid."""


Numbers = tuple[tuple[str, int], ...]
"""Coordinates as they are written, each with the name of its axis, or ""."""


class Claim(NamedTuple):
    """One that has no value says: as the grid has it, or as is usual."""

    subject: Subject
    rank: ClaimRank
    line: int = 0
    """From 1; 0 if it stands on none."""
    legend: tuple[tuple[str, str], ...] = ()
    numbers: Numbers = ()
    changes: tuple[tuple[int, int, str], ...] = ()
    """Each is a row, a column and a symbol."""
    is_unread: bool = False
    """It looks like a claim, but its value was not understood."""


Combination = Mapping[Subject, Claim]
"""One claim for each subject."""


class Decision(NamedTuple):
    boards: list[tuple[Level, Combination]]
    unread: list[Claim]

    @property
    def is_question(self) -> bool:
        return len(self.boards) > 1 or bool(self.unread)


def decide(claims: list[Claim], build: Callable[[Combination], Iterable[Level]]) -> Decision:
    """The boards that the best claims give. More than one, or an unread claim, is a question."""
    # For each subject, only the claims of the best rank count.
    best: dict[Subject, list[Claim]] = {}
    for subject in Subject:
        understood = [it for it in claims if it.subject is subject and not it.is_unread]
        understood.append(Claim(subject, ClaimRank.CONVENTION))
        rank = min(claim.rank for claim in understood)
        best[subject] = sorted({it for it in understood if it.rank == rank}, key=_by_line)

    # What was not understood may overturn a claim of its own rank or a worse one.
    unread = [it for it in claims if it.is_unread and it.rank <= best[it.subject][0].rank]

    # Each way to combine them gives a board. Claims that give the same board agree.
    boards: dict[bytes, tuple[Level, Combination]] = {}
    for chosen in islice(product(*best.values()), MOST_COMBINATIONS):
        combination = {claim.subject: claim for claim in chosen}
        for level in build(combination):
            boards.setdefault(level.cells, (level, combination))

    # A board that cannot be played is no rival. If none can, the first shows its problems.
    playable = [board for board in boards.values() if not board[0].problems]
    return Decision(playable or list(boards.values())[:1], unread)


def _by_line(claim: Claim) -> tuple[object, ...]:
    return claim.line, claim.numbers, claim.legend, claim.changes
