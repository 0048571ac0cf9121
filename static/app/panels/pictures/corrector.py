"""Owns what the person has said about a picture of a maze, and each step of it for Undo."""

from __future__ import annotations

from dataclasses import asdict, replace

from app.store.schema import MALFORMED, Data
from solver.pictures.traced import XY, Corrections, Crop, PenStroke

UNCORRECTED = Corrections()


class Corrector:
    def __init__(self, corrections: Corrections = UNCORRECTED) -> None:
        """Strokes from before a reload can be undone one by one."""
        strokes = corrections.strokes
        steps = [replace(corrections, strokes=strokes[:n]) for n in range(len(strokes) + 1)]
        self._steps = steps if steps[0] == UNCORRECTED else [UNCORRECTED, *steps]
        self._draft: Corrections | None = None
        self._run = ""

    @property
    def now(self) -> Corrections:
        return self._draft or self.settled

    @property
    def settled(self) -> Corrections:
        """Without a drag that is under way."""
        return self._steps[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._steps) > 1

    def try_out(self, draft: Corrections | None) -> None:
        self._draft = draft

    def settle(self, corrections: Corrections, run: str = "") -> None:
        """Changes in a row that name the same `run`, as keys make them, are one step."""
        self._draft = None
        if corrections == self.settled:
            return
        if run and run == self._run:
            self._steps.pop()
        self._steps.append(corrections)
        self._run = run

    def undo(self) -> None:
        self._draft, self._run = None, ""
        if self.can_undo:
            self._steps.pop()


def to_data(corrections: Corrections, width: int) -> Data:
    """`width` is that of the picture whose pixels they count in."""
    return asdict(corrections) | {"width": width}


def from_data(data: Data, width: int, height: int) -> Corrections:
    """For the picture at this size. If they are damaged, there are none."""

    def place(position: XY) -> XY:
        x, y = position
        return max(0, min(x * scale, width)), max(0, min(y * scale, height))

    try:
        scale = width / data["width"]
        start, exit = (place(data[end]) if data[end] else None for end in ("start", "exit"))
        strokes = tuple(
            PenStroke(tuple(map(place, points)), thickness * scale, bool(erases))
            for points, thickness, erases in data["strokes"]
            if points
        )
        crop = Crop(*(round(edge * scale) for edge in data["crop"])) if data["crop"] else None
        light_walls = None if data["light_walls"] is None else bool(data["light_walls"])
    except (*MALFORMED, ArithmeticError):
        return UNCORRECTED
    if crop and (crop.left >= crop.right or crop.top >= crop.bottom):
        crop = None
    return Corrections(start, exit, strokes, crop, light_walls)
