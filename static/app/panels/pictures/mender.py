"""Mending a Sokoban board that was read from a picture, square by square."""

from __future__ import annotations

from collections.abc import Collection

from app.common import drawing
from app.common.keys import DIRECTION_KEYS
from app.common.scene import Scene, ground_of
from app.common.words import sentences, tell, word
from solver.level import BOX, FLOOR, GOAL, PLAYER, WALL, Point, Square
from solver.pictures.sighting import PieceQuestion

from .reader import PictureReader

CELLS = {
    "wall": WALL,
    "floor": FLOOR,
    "goal": GOAL,
    "box": BOX,
    "box-on-goal": BOX | GOAL,
    "player": PLAYER,
    "player-on-goal": PLAYER | GOAL,
}
_NAMES = {cell: name for name, cell in CELLS.items()}


class Mender:
    def __init__(self, reader: PictureReader) -> None:
        self._reader = reader
        self._picked: tuple[object, Square] = None, 0
        """A square counts as picked for as long as this reading is on show."""

    @property
    def picked(self) -> Square | None:
        reading, square = self._picked
        return square if reading and reading is self._reader.sighting else None

    @property
    def has_picked(self) -> bool:
        return self.picked is not None

    @property
    def picked_label(self) -> str:
        if (square := self.picked) is None or not (sighting := self._reader.sighting):
            return ""
        row, column = divmod(square, sighting.frame.columns)
        content = word(f"piece_{_NAMES[sighting.cells[square]]}")
        return word("cursor", row=row + 1, column=column + 1, content=content)

    @property
    def alike_label(self) -> str:
        return word("all_alike", n=len(self._alike)) if len(self._alike) > 1 else ""

    @property
    def question(self) -> str:
        asked, level = self._question, self._reader.level
        if not (asked and level):
            return ""
        place, ask = tell(level.places([asked.square])), tell(asked.message)
        counts = word("piece_counts", boxes=len(level.boxes), goals=len(level.goals))
        question = word("question_at", place=place, ask=ask)
        return sentences([counts, question]) if level.players else question

    @property
    def advice(self) -> str:
        if not (sighting := self._reader.sighting):
            return ""
        problems = [tell(problem.coded) for problem in sighting.level.problems[:1]]
        doubts = word("doubtful", n=len(sighting.doubts)) if sighting.doubts else ""
        return sentences([*problems, doubts, word("how_to_mend")])

    @property
    def focus(self) -> Point | None:
        """The square that is picked or asked about."""
        square, level = self._question.square if self._question else self.picked, self._reader.level
        return None if square is None or not level else divmod(square, level.width)

    def scene(self) -> Scene | None:
        if not (level := self._reader.level):
            return None
        if not (sighting := self._reader.sighting):
            return Scene.of(level)
        ground = ground_of(level, len(level.players) == 1)
        marks = {"doubt": sighting.doubts, "destination": self._alike}
        return Scene(level, ground, level.players, level.boxes, cursor=self.focus, marks=marks)

    def pick(self, point: Point) -> None:
        if sighting := self._reader.sighting:
            square = sighting.level.square(drawing.nearest(sighting.level, point))
            self._picked = (None if square == self.picked else sighting), square

    def key(self, key: str) -> bool:
        """True if it was used."""
        if direction := DIRECTION_KEYS.get(key.lower()):
            row, column = self.focus or (-direction.down, -direction.right)
            self._picked = None, 0
            self.pick((row + direction.down, column + direction.right))
        return direction is not None

    def rename(self, piece: str) -> None:
        self._rename(piece, alike=False)

    def rename_alike(self, piece: str) -> None:
        self._rename(piece, alike=True)

    def swap(self) -> None:
        if sighting := self._reader.sighting:
            self._reader.mend(sighting.swapped())

    def agree(self) -> None:
        if (sighting := self._reader.sighting) and (asked := self._question):
            self._reader.mend(sighting.renamed(asked.square, asked.cell, False))

    def decline(self) -> None:
        if sighting := self._reader.sighting:
            self._reader.mend(sighting.declined())

    @property
    def _question(self) -> PieceQuestion | None:
        sighting = self._reader.sighting
        return sighting.question if sighting and not self.has_picked else None

    @property
    def _alike(self) -> Collection[Square]:
        if (picked := self.picked) is None or not (sighting := self._reader.sighting):
            return ()
        return [at for at, look in enumerate(sighting.looks) if look == sighting.looks[picked]]

    def _rename(self, piece: str, alike: bool) -> None:
        if (picked := self.picked) is not None and (sighting := self._reader.sighting):
            self._reader.mend(sighting.renamed(picked, CELLS[piece], alike))
            self._picked = None, 0
