"""What is measured of each position that the search enters."""

from __future__ import annotations

from typing import NamedTuple

from ..board import Bitboard, bits, regions
from ..bounds.assignment import Assignment
from ..pi_corrals import pi_corral_fence
from .macro import MacroPosition
from .packing import Packing, PlanStage
from .terrain import Terrain


class Features(NamedTuple):
    """The measures that sort positions into cells. Lower is better in each."""

    stranded: int
    """Boxes that the packing plan would shut in."""
    unpacked: int
    """Steps of the packing plan that remain."""
    off_targets: int
    regions: int
    """Connectivity: how many separate areas the free floor has."""
    cuts: int
    """The player's routes that boxes block, even if there is another way round."""
    loose_cuts: int
    """The same, counting only boxes that are not on targets."""
    blockers: int
    """Boxes that block every route of another box to a target."""
    distance: int
    """The cost of the minimum matching of boxes to targets."""
    cut_off: int
    """Targets and boxes that are useless until a packed box moves again."""
    at_origins: int
    """Boxes that have not left their origins yet."""


class Outlook:
    """A position's features, and what the policy looks at to weigh its moves."""

    def __init__(
        self, terrain: Terrain, packing: Packing, position: MacroPosition, before: Outlook | None
    ) -> None:
        mover, board = terrain.mover, terrain.mover.board
        self.boxes, self.region = boxes, region = position
        free = board.floor ^ boxes
        self.parts: list[Bitboard] = [region, *regions(free ^ region, board.stride)]
        self.stage: PlanStage = packing.stage(boxes)
        self.movable: Bitboard = boxes & mover.can_move_onto(mover.live & free, region)
        if free != region and not mover.pulling:
            self.movable &= pi_corral_fence(board, boxes, region)
        self._find_approaches(terrain)
        self._find_blockers(terrain)
        self.vacated: Bitboard = before.boxes & ~boxes if before else 0
        self.arrived: Bitboard = boxes & ~before.boxes if before else 0
        self.assignment: Assignment | None = self._assign(terrain, before)
        self.features: Features = Features(
            stranded=self.stage.stranded,
            unpacked=self.stage.unpacked,
            off_targets=(boxes & ~mover.targets).bit_count(),
            regions=len(self.parts),
            cuts=terrain.cuts(boxes),
            loose_cuts=terrain.cuts(boxes & ~mover.targets),
            blockers=self.blockers.bit_count(),
            distance=self.assignment.cost if self.assignment else 0,
            cut_off=terrain.cut_off(boxes),
            at_origins=(boxes & mover.origins & ~mover.targets).bit_count(),
        )
        self._compare(before or self)

    def _find_approaches(self, terrain: Terrain) -> None:
        """Find the approaches: free squares from which a box can go where the plan wants one."""
        mover, board = terrain.mover, terrain.mover.board
        free, loose = board.floor ^ self.boxes, self.movable & ~self.stage.placed
        approaches = ring = self.stage.wanted
        nearest = 0
        while ring:
            if not nearest and board.around(ring) & loose:
                nearest = loose & mover.can_move_onto(ring, self.region)
            ring = mover.step_back(ring, free) & ~approaches
            approaches |= ring
        self.approaches: Bitboard = approaches
        self.nearest: Bitboard = nearest
        """The unpacked boxes with the shortest approach."""
        self.deliverable: Bitboard = 0
        """All unpacked boxes that can enter an approach."""
        if nearest:
            self.deliverable = loose & mover.can_move_onto(approaches, self.region)

    def _find_blockers(self, terrain: Terrain) -> None:
        blockers = shadow = 0
        for box in bits(self.boxes & terrain.bottlenecks):
            barred = terrain.barred[box.bit_length()]
            shadow |= barred
            if barred & self.boxes:
                blockers |= box
        self.blockers: Bitboard = blockers
        self.shadow: Bitboard = shadow
        """The squares that boxes on bottlenecks cut off from all targets."""

    def _assign(self, terrain: Terrain, before: Outlook | None) -> Assignment | None:
        if not (costs := terrain.costs):
            return None
        if before and before.assignment:
            old, new = costs[self.vacated.bit_length()], costs[self.arrived.bit_length()]
            return before.assignment.exchanged(old, new)
        assignment = Assignment(self.boxes.bit_count())
        for box in bits(self.boxes):
            assignment.add(costs[box.bit_length()])
        return assignment

    def _compare(self, before: Outlook) -> None:
        """Note what the last move changed. If it gained nothing, it was probably a preparation."""
        now, then = self.features, before.features
        self.has_gained: bool = (
            before is self
            or now.unpacked < then.unpacked
            or now.off_targets < then.off_targets
            or now.regions < then.regions
        )
        self.was_movable: Bitboard = before.movable
        self.was_deliverable: Bitboard = before.deliverable
        self.opened: Bitboard = self.region & ~before.region
        self.recent: Bitboard = 0 if before is self else before.arrived
        """The box of the move before the last."""
