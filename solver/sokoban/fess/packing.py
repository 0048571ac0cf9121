"""How far a position has got with a plan."""

from __future__ import annotations

from typing import NamedTuple

from ...search import Steps
from ..board import Bitboard
from .mover import Mover
from .plan import PackingPlan


class PlanStage(NamedTuple):
    unpacked: int
    """Steps of the plan that remain."""
    placed: Bitboard
    """The boxes that stand where the plan has them."""
    wanted: Bitboard
    """The squares that the plan's next step fills."""
    stranded: int
    """Boxes in areas that the plan will close off, beyond those that it takes out first."""
    closing: Bitboard
    """Those areas."""


class Packing:
    """A plan, and for each of its stages the areas that later steps will close."""

    def __init__(self, plan: PackingPlan) -> None:
        self.plan = plan
        self._closing: list[list[tuple[Bitboard, int]]] = [[]]

    def prepare(self, mover: Mover) -> Steps[None]:
        """For each stage, list the areas that will close, and how many boxes each may hold.

        It works back from the last step. An area closes when no later step can take a box from it.
        """
        usable = 0
        for before, after in zip(self.plan[-2::-1], self.plan[:0:-1], strict=True):
            closing = self._closing[-1]
            if not before & ~after:
                sources = yield from mover.sources(after ^ before, mover.board.floor ^ before)
                closing = [(squares, room + 1) for squares, room in closing]
                closing = closing if sources & ~usable else closing[:-1]
                usable |= sources
                closing.append((~usable, 0))
            self._closing.append(closing)
            mover.progress.memory += 64 * len(closing) + 2 * mover.board.int_bytes
        self._closing.reverse()

    def stage(self, boxes: Bitboard) -> PlanStage:
        """The furthest stage of the plan whose squares all hold boxes."""
        plan, empty = self.plan, ~boxes
        for at in reversed(range(len(plan))):
            if not plan[at] & empty:
                break
        else:
            wanted = plan[0] & empty
            return PlanStage(
                unpacked=len(plan) - 1 + wanted.bit_count(),
                placed=plan[0] & boxes,
                wanted=wanted,
                stranded=0,
                closing=0,
            )
        loose, stranded, closing = boxes ^ plan[at], 0, 0
        for squares, room in self._closing[at]:
            if (excess := (loose & squares).bit_count() - room) > 0:
                stranded, closing = max(stranded, excess), closing | squares
        wanted = plan[min(at + 1, len(plan) - 1)] & empty
        return PlanStage(len(plan) - 1 - at, plan[at], wanted, stranded, closing)
