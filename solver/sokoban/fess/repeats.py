"""A move that has been played often, and to no avail, waits longer for its next turn.

Where several boxes can move without mattering, a tree would play each such move again after every
mix of the others. Moves are counted apart for each stage of the plan.
"""

from __future__ import annotations

from collections import Counter
from heapq import heappush
from math import log2
from typing import Generic

from ...search import Progress
from .cells import Node, State
from .mover import MOVE_BITS

DELAY = 4
"""The weight that a move gains each time that its count grows by two fifths."""
PLAYS_PER_GAIN = 8
"""Each gain that it has led to excuses so many plays."""
ENTRY_BYTES = 130

Play = int
"""A move, with the stage in place of its weight."""


class Repeats(Generic[State]):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._plays: Counter[Play] = Counter()
        self._gains: Counter[Play] = Counter()
        self._delays: dict[tuple[Node[State], Play], int] = {}
        self._best_stages: dict[Node[State] | None, int] = {}
        """The least on each node's path."""
        self._uncredited: dict[Node[State], Play] = {}
        """What led to each node that has not yet led to a gain."""

    def admit(self, node: Node[State], move: int, stage: int) -> int | None:
        """The move without its delays, if it is due. Otherwise it goes back to the node."""
        play = _play(move, stage)
        futile = self._plays.get(play, 0) / (1 + PLAYS_PER_GAIN * self._gains.get(play, 0))
        due, served = DELAY * int(2 * log2(1 + futile)), self._delays.pop((node, play), 0)
        if due > served:
            self._delays[node, play] = due
            self._progress.memory += 0 if served else ENTRY_BYTES
            heappush(node.untried, move + (due - served << MOVE_BITS))
            return None
        self._progress.memory += ENTRY_BYTES * ((play not in self._plays) - (served > 0))
        self._plays[play] += 1
        return move - (served << MOVE_BITS)

    def record(self, node: Node[State], move: int, stage: int, new_stage: int) -> None:
        """If no node on its path has got so far, the moves since the last gain share the credit."""
        best = self._best_stages.get(node.parent, stage)
        self._best_stages[node] = min(best, new_stage)
        self._progress.memory += ENTRY_BYTES
        if new_stage >= best:
            self._uncredited[node] = _play(move, stage)
            return
        self._gains[_play(move, stage)] += 1
        earlier = node.parent
        while earlier and earlier in self._uncredited:
            self._gains[self._uncredited.pop(earlier)] += 1
            earlier = earlier.parent


def _play(move: int, stage: int) -> Play:
    return stage << MOVE_BITS | move & (1 << MOVE_BITS) - 1
