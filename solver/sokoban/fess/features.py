"""What is measured of each position that the search enters."""

from __future__ import annotations

from typing import NamedTuple

from ..board import Bitboard, bits, regions
from ..bounds.assignment import Assignment
from ..pi_corrals import pi_corral_fence
from .macro import Position
from .packing import Packing, Stage
from .terrain import Terrain


class Features(NamedTuple):
    """They sort positions into cells. Less is better in each."""

    stranded: int
    unpacked: int
    off_targets: int
    regions: int
    cuts: int
    """The player's ways that boxes cut, whether or not there is a way round."""
    loose_cuts: int
    """Those by boxes off the targets."""
    blockers: int
    """Boxes that bar another box's every way to a target."""
    distance: int
    """Of the cheapest assignment of boxes to targets."""
    cut_off: int
    """Targets and boxes that are of no use unless a box leaves a target again."""
    at_origins: int
    """Boxes that must still leave the squares where this half began."""


class Outlook:
    """A position's features, and what the policy looks at to weigh its moves."""

    def __init__(
        self, terrain: Terrain, packing: Packing, position: Position, before: Outlook | None
    ) -> None:
        mover, board = terrain.mover, terrain.mover.board
        self.boxes, self.region = boxes, region = position
        free = board.floor ^ boxes
        self.parts: list[Bitboard] = [region, *regions(free ^ region, board.stride)]
        self.stage: Stage = packing.stage(boxes)
        self.movable: Bitboard = boxes & mover.can_move_onto(mover.live & free, region)
        if free != region and not mover.pulling:
            self.movable &= pi_corral_fence(board, boxes, region)
        self._find_approaches(terrain)
        self._find_blockers(terrain)
        self.vacated: Bitboard = before.boxes & ~boxes if before else 0
        self.arrived: Bitboard = boxes & ~before.boxes if before else 0
        self.assignment: Assignment | None = self._assign(terrain, before)
        self.features: Features = Features(
            self.stage.stranded,
            self.stage.unpacked,
            (boxes & ~mover.targets).bit_count(),
            len(self.parts),
            terrain.cuts(boxes),
            terrain.cuts(boxes & ~mover.targets),
            self.blockers.bit_count(),
            self.assignment.cost if self.assignment else 0,
            terrain.cut_off(boxes),
            (boxes & mover.origins & ~mover.targets).bit_count(),
        )
        self._compare(before or self)

    def _find_approaches(self, terrain: Terrain) -> None:
        """The free squares that lead to a wanted one, if the player can always get round."""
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
        self.deliverable: Bitboard = nearest and loose & mover.can_move_onto(
            approaches, self.region
        )

    def _find_blockers(self, terrain: Terrain) -> None:
        blockers = shadow = 0
        for box in bits(self.boxes & terrain.bottlenecks):
            barred = terrain.barred[box.bit_length()]
            shadow |= barred
            if barred & self.boxes:
                blockers |= box
        self.blockers: Bitboard = blockers
        self.shadow: Bitboard = shadow
        """Where one more box would be barred."""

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
        """A move that gained nothing was made for the sake of what it has made possible."""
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
