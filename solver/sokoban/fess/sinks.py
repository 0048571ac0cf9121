"""Which box a plan takes off the board next. The squares where boxes start are its sinks."""

from __future__ import annotations

from collections import Counter
from enum import Enum, auto

from ...search import Steps
from ..board import Bitboard, bits
from ..deadlocks.matching import can_match
from .mover import Mover, Option

State = tuple[Bitboard, Bitboard, Bitboard]
"""The boxes, the player's region, and the sinks that can still take a box."""


class Rule(Enum):
    MATCHED = auto()
    """Each sink takes one box, so boxes that come by different doors are told apart."""
    ANY = auto()
    """A sink takes any number, so an unlucky choice cannot spoil the plan."""


class Sinks:
    def __init__(self, mover: Mover, rule: Rule, depth: bytearray) -> None:
        """`depth` has the distances to the targets."""
        self._mover, self._rule, self._depth = mover, rule, depth
        self._from_start = mover.distances(mover.origins & ~mover.targets, reverse=True)
        self._sources: dict[Bitboard, Bitboard] = {}
        """From where a lone box can get to each sink. Empty where that would cost too much."""

    def prepare(self) -> Steps[None]:
        mover, board = self._mover, self._mover.board
        for sink in () if board.is_wide else bits(mover.origins):
            self._sources[sink] = yield from mover.sources(sink, board.floor, reverse=True)

    def can_take(self, boxes: Bitboard, unused: Bitboard) -> bool:
        """Whether each box still has a sink of its own. If not, that would show only at the end."""
        if self._rule is Rule.ANY or not self._sources:
            return True
        self._mover.spend(2 * boxes.bit_count())
        return can_match(list(Counter(self._sources[it] for it in bits(unused)).items()), boxes)

    def remove_one(
        self, state: State, parts: list[Bitboard]
    ) -> Steps[tuple[State | None, list[Option]]]:
        """The state with a box less, and where the boxes that were asked before it can go."""
        boxes, region, unused = state
        options: list[Option] = []
        for box in self._in_order(boxes, region, parts):
            for option in (yield from self._mover.options(box, state[:2], parts, reverse=True)):
                if (left := self._left_unused(option, boxes, unused)) is not None:
                    return (boxes ^ box, option.area, left), options
                options.append(option)
        return None, options

    def _in_order(self, boxes: Bitboard, region: Bitboard, parts: list[Bitboard]) -> list[Bitboard]:
        """The box that frees most and is nearest to the start goes first, so it is packed last."""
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
            if sinks and self._rule is Rule.ANY:
                return unused
        else:  # The boxes that remain started on targets, though maybe not on these.
            sinks = 0 if option.box & unused else option.squares & unused & ~boxes
        for sink in sorted(bits(sinks), key=self._worth):
            if self.can_take(boxes ^ option.box, unused ^ sink):
                return unused ^ sink
        return None

    def _worth(self, sink: Bitboard) -> tuple[int, int]:
        """Least for the one that is of use to fewest targets, and then for the farthest."""
        targets = self._sources.get(sink, 0) & self._mover.targets
        return targets.bit_count(), -self._depth[sink.bit_length()]
