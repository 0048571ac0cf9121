"""What a textbook Sokoban search did, for people to watch. A step is one expansion.

No board is stored: a position is its parent and a move, and is played out when someone looks.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import NamedTuple

from .. import rules
from ..level import Level, Square
from ..messages import Message
from ..search import Result
from ..status import Status
from .methods import ALGORITHMS, Method

MAX_DETAILED = 50_000
"""Expansions whose boards can be looked at. Of later ones, only the counts are kept."""

_SLOTS = 4
"""Each step has room for this many children."""
_TALLY_EVERY = 1024


class Fate(StrEnum):
    NEW = "new"
    SEEN = "seen"
    DEAD = "dead"


class FateCode(IntEnum):
    """A fate with its reason, as one byte. A slot without a child holds 0."""

    NEW = 1
    SEEN = 2
    SHORTER = 3
    DEAD_SQUARE = 4
    FROZEN = 5


class Successor(NamedTuple):
    move: str
    position: rules.Position
    fate: Fate
    reason: Message
    box: Square | None
    """The box at fault in a dead position."""
    h: int | None


class Expansion(NamedTuple):
    position: rules.Position
    moves: str
    """The way here from the start."""
    h: int | None
    """The matching bound, if the search uses it."""
    children: tuple[Successor, ...]

    @property
    def depth(self) -> int:
        """Also called g."""
        return len(self.moves)


class Totals(NamedTuple):
    expanded: int = 0
    waiting: int = 1
    seen: int = 0
    dead: int = 0


class Trace:
    def __init__(self, level: Level, method: Method, limit: int = MAX_DETAILED) -> None:
        self.level, self.method, self.limit = level, method, limit
        self.result = Result(Status.LIMIT, Message("stopped"))
        self.dead_squares = array("H")
        """Those that the search prunes by."""
        # Of every step.
        self._fate_codes = bytearray()
        self._steps_by_depth: list[array[int]] = []
        self._tallies = [Totals()]
        # Of the detailed steps, and then of their slots.
        self._parents, self._moves, self._estimates = array("i"), bytearray(), array("H")
        self._child_moves, self._child_values = bytearray(), array("H")

    @property
    def length(self) -> int:
        """How many positions were expanded. A solved one counts, as the last."""
        return len(self._fate_codes) // _SLOTS

    @property
    def detailed(self) -> int:
        """`expansion` takes any step below this."""
        return len(self._parents)

    def add(self, depth: int, fate_codes: Sequence[FateCode]) -> None:
        if depth == len(self._steps_by_depth):
            self._steps_by_depth.append(array("i"))
        self._steps_by_depth[depth].append(step := self.length)
        self._fate_codes += bytes(fate_codes).ljust(_SLOTS, b"\0")
        if (step + 1) % _TALLY_EVERY == 0:
            self._tallies.append(self._tally(self._tallies[-1], step + 1))

    def add_details(
        self, parent: int, move: str, h: int, children: Sequence[tuple[str, int]]
    ) -> None:
        """A child is its move, and the box at fault if it is dead, or else its h."""
        self._parents.append(parent)
        self._moves += move.encode() or b" "
        self._estimates.append(h)
        empty_slots = [(" ", 0)] * (_SLOTS - len(children))
        for child_move, value in [*children, *empty_slots]:
            self._child_moves += child_move.encode()
            self._child_values.append(value)

    def expansion(self, step: int) -> Expansion:
        """The position that was expanded after `step` others."""
        if not 0 <= step < self.detailed:
            raise IndexError(f"Step {step} is not among the {self.detailed} detailed ones.")
        letters, at = bytearray(), step
        while at:
            letters.append(self._moves[at])
            at = self._parents[at]
        position, moves, _ = rules.play(self.level, letters[::-1].decode())
        slots = range(step * _SLOTS, (step + 1) * _SLOTS)
        children = tuple(self._child(position, slot) for slot in slots if self._fate_codes[slot])
        return Expansion(position, moves, self._if_informed(self._estimates[step]), children)

    def totals(self, step: int) -> Totals:
        """After so many expansions, detailed or not."""
        step = min(max(step, 0), self.length)
        return self._tally(self._tallies[step // _TALLY_EVERY], step)

    def by_depth(self, step: int) -> list[int]:
        """How many of the first expansions were at each depth that the whole search reached."""
        return [bisect_left(steps, step) for steps in self._steps_by_depth]

    def _tally(self, before: Totals, step: int) -> Totals:
        count = self._fate_codes[before.expanded * _SLOTS : step * _SLOTS].count
        return Totals(
            expanded=step,
            waiting=before.waiting + count(FateCode.NEW) - (step - before.expanded),
            seen=before.seen + count(FateCode.SEEN) + count(FateCode.SHORTER),
            dead=before.dead + count(FateCode.DEAD_SQUARE) + count(FateCode.FROZEN),
        )

    def _child(self, parent: rules.Position, slot: int) -> Successor:
        move, value = chr(self._child_moves[slot]), self._child_values[slot]
        position, fate_code = rules.play(self.level, move, parent).position, self._fate_codes[slot]
        if fate_code in (FateCode.DEAD_SQUARE, FateCode.FROZEN):
            code = "child_frozen" if fate_code == FateCode.FROZEN else "child_on_dead_square"
            reason = Message(code, where=self.level.places([value]))
            return Successor(move, position, Fate.DEAD, reason, value, None)
        if fate_code == FateCode.NEW:
            fate, reason = Fate.NEW, Message("child_new")
        else:
            fate = Fate.SEEN
            reason = Message("child_seen" if fate_code == FateCode.SEEN else "child_shorter")
        return Successor(move, position, fate, reason, None, self._if_informed(value))

    def _if_informed(self, h: int) -> int | None:
        return h if ALGORITHMS[self.method.algorithm].is_informed else None
