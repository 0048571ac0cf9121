"""Chooses the box that the planner takes off the board next.

A "sink" is a square where a box starts. A box can be taken off once it can be pulled to one.
"""

from __future__ import annotations

from collections import Counter
from enum import Enum, auto

from ...search import Steps
from ..board import Bitboard, bits
from ..deadlocks.matching import can_match
from .mover import Mover, Option

PlanState = tuple[Bitboard, Bitboard, Bitboard]
"""The boxes, the player's region, and the sinks that can still take a box."""


class SinkRule(Enum):
    MATCHED = auto()
    """Each sink takes one box, so boxes that come by different doors are told apart."""
    ANY = auto()
    """A sink takes any number, so an unlucky choice cannot spoil the plan."""


class Sinks:
    def __init__(self, mover: Mover, rule: SinkRule, depth: bytearray) -> None:
        """`depth` has the distances to the targets."""
        self._mover, self._rule, self._depth = mover, rule, depth
        self._from_start = mover.distances(mover.origins & ~mover.targets, reverse=True)
        self._sources: dict[Bitboard, Bitboard] = {}
        """From where a lone box can get to each sink. Empty where that would cost too much."""

    def prepare(self) -> Steps[None]:
        mover, board = self._mover, self._mover.board
        if board.is_wide:
            return
        for sink in bits(mover.origins):
            self._sources[sink] = yield from mover.sources(sink, board.floor, reverse=True)

    def can_take(self, boxes: Bitboard, unused: Bitboard) -> bool:
        """Whether each box can still have a sink of its own. Checking early saves a long search."""
        if self._rule is SinkRule.ANY or not self._sources:
            return True
        self._mover.spend(2 * boxes.bit_count())
        return can_match(list(Counter(self._sources[it] for it in bits(unused)).items()), boxes)

    def remove_one(
        self, state: PlanState, parts: list[Bitboard]
    ) -> Steps[tuple[PlanState | None, list[Option]]]:
        """The state with one box taken off, or None; and the options of the boxes that failed."""
        boxes, region, unused = state
        options: list[Option] = []
        for box in self._in_order(boxes, region, parts):
            for option in (yield from self._mover.options(box, state[:2], parts, reverse=True)):
                if (left := self._left_unused(option, boxes, unused)) is not None:
                    return (boxes ^ box, option.area, left), options
                options.append(option)
        return None, options

    def _in_order(self, boxes: Bitboard, region: Bitboard, parts: list[Bitboard]) -> list[Bitboard]:
        """The order to try: boxes that open most regions first, then those nearest the start."""
        board = self._mover.board
        near = boxes & board.around(region)
        frees = Counter(
            box for part in parts if part != region for box in bits(near & board.around(part))
        )

        def rank(box: Bitboard) -> tuple[int, int]:
            return -frees.get(box, 0), self._from_start[box.bit_length()]

        return sorted(bits(near), key=rank)

    def _left_unused(self, option: Option, boxes: Bitboard, unused: Bitboard) -> Bitboard | None:
        """The sinks that remain once this box has gone, or None if it cannot go."""
        if outside := unused & ~self._mover.targets:
            sinks = option.squares & outside
            if sinks and self._rule is SinkRule.ANY:
                return unused
        else:  # The boxes that remain started on targets, though maybe not on these.
            sinks = 0 if option.box & unused else option.squares & unused & ~boxes
        for sink in sorted(bits(sinks), key=self._worth):
            if self.can_take(boxes ^ option.box, unused ^ sink):
                return unused ^ sink
        return None

    def _worth(self, sink: Bitboard) -> tuple[int, int]:
        """Sort key: first use the sink that serves fewest targets, then the farthest one."""
        targets = self._sources.get(sink, 0) & self._mover.targets
        return targets.bit_count(), -self._depth[sink.bit_length()]
