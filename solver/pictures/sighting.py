"""A Sokoban board as it was seen in a picture, and the corrections that a person can make."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..level import BOX, FLOOR, GOAL, PLAYER, WALL, Basis, Kind, Level, Square
from ..messages import Message

_SWAPPED = bytes.maketrans(bytes([BOX, GOAL]), bytes([GOAL, BOX]))
_WITHOUT_PLAYER = bytes(cell & ~PLAYER for cell in range(256))

# What a square was taken for, what else it may be, and the question. The likelier comes first.
_IF_NO_PLAYER = (
    (FLOOR, PLAYER, "ask_player"),
    (BOX, PLAYER, "ask_player"),
    (GOAL, PLAYER | GOAL, "ask_player"),
    (BOX | GOAL, PLAYER | GOAL, "ask_player"),
)
_IF_SPARE_BOXES = (
    (PLAYER, PLAYER | GOAL, "ask_player_on_goal"),
    (BOX, BOX | GOAL, "ask_box_on_goal"),
    (FLOOR, GOAL, "ask_goal"),
    (BOX | GOAL, GOAL, "ask_goal"),
)
_IF_SPARE_GOALS = (
    (PLAYER | GOAL, PLAYER, "ask_player_off_goal"),
    (BOX | GOAL, BOX, "ask_box_off_goal"),
    (GOAL, BOX | GOAL, "ask_box_on_goal"),
    (FLOOR, BOX, "ask_box"),
)


class BoardFrame(NamedTuple):
    """The rectangle that the squares cover, in fractions of the picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float
    rows: int
    columns: int


class PieceQuestion(NamedTuple):
    """Whether the square holds this cell."""

    square: Square
    cell: int
    message: Message


@dataclass(frozen=True)
class Sighting:
    frame: BoardFrame
    cells: bytes
    looks: tuple[int, ...]
    """For each square, a number that it shares with the squares that look like it."""
    doubts: frozenset[Square] = frozenset()
    notes: tuple[Message, ...] = ()
    ruled_out: frozenset[tuple[Square, int]] = frozenset()
    """Each square and cell that the person has said no to."""

    @cached_property
    def level(self) -> Level:
        width, height = self.frame.columns, self.frame.rows
        doubt, basis = Message("picture_doubt"), Basis(is_from_picture=True)
        return Level(Kind.SOKOBAN, width, height, self.cells, doubt=doubt, basis=basis)

    def swapped(self) -> Sighting:
        """With boxes for goals, and goals for boxes."""
        return replace(self, cells=self.cells.translate(_SWAPPED), ruled_out=frozenset())

    def renamed(self, square: Square, cell: int, alike: bool) -> Sighting:
        """With this cell on the square, or on all that look like it. There is only one player."""
        named = {square}
        if alike and not cell & PLAYER:
            named = {at for at, look in enumerate(self.looks) if look == self.looks[square]}
        kept = self.cells.translate(_WITHOUT_PLAYER) if cell & PLAYER else self.cells
        return replace(
            self,
            cells=bytes(cell if at in named else old for at, old in enumerate(kept)),
            doubts=self.doubts - named,
            ruled_out=self.ruled_out | {(at, self.cells[at]) for at in named},
        )

    @cached_property
    def question(self) -> PieceQuestion | None:
        """About the square that most likely keeps the pieces from adding up."""
        alike = Counter(self.looks)

        def unlikeliness(question: PieceQuestion) -> tuple[bool, int, int]:
            """Doubted squares come first, then rare looks, then goals beside other goals."""
            square = question.square
            is_suspect = square in self.doubts or self.cells[square] & PLAYER
            goals_beside = sum(bool(self.cells[at] & GOAL) for at in self._beside(square))
            goals_agree = goals_beside if question.cell & GOAL else -goals_beside
            return not is_suspect, alike[self.looks[square]], -goals_agree

        return min(self._questions(), key=unlikeliness, default=None)

    def declined(self) -> Sighting:
        """After a no to the question."""
        if not (question := self.question):
            return self
        return replace(self, ruled_out=self.ruled_out | {(question.square, question.cell)})

    def _questions(self) -> Iterator[PieceQuestion]:
        level = self.level
        spare_boxes = len(level.boxes) - len(level.goals)
        if level.players and not spare_boxes:
            return
        changes = _IF_SPARE_BOXES if spare_boxes > 0 else _IF_SPARE_GOALS
        inside = self._inside()
        for old, new, code in changes if level.players else _IF_NO_PLAYER:
            message = Message(code)
            for square in inside:
                if self.cells[square] == old and (square, new) not in self.ruled_out:
                    yield PieceQuestion(square, new, message)

    def _inside(self) -> list[Square]:
        """The squares that no wall parts from a piece. Without any piece, all but the walls."""
        free = {at for at, cell in enumerate(self.cells) if cell != WALL}
        found = [at for at in free if self.cells[at] != FLOOR] or list(free)
        free.difference_update(found)
        for square in found:
            beside = free.intersection(self._beside(square))
            found += beside
            free -= beside
        return sorted(found)

    def _beside(self, square: Square) -> list[Square]:
        width = self.frame.columns
        row = range(square - square % width, square - square % width + width)
        across = [at for at in (square - 1, square + 1) if at in row]
        return across + [at for at in (square - width, square + width) if 0 <= at < len(self.cells)]
