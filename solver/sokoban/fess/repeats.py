"""Delays moves that have often been played without any gain.

When several boxes can move without mattering, a tree would try each such move after every
combination of the others. Plays are counted separately for each stage of the plan.
"""

from __future__ import annotations

from collections import Counter
from heapq import heappush
from math import log2
from typing import Generic

from ...search import Progress
from .cells import NodeState, TreeNode
from .mover import MOVE_BITS

DELAY = 4
"""A move's weight grows by this each time its count of plays grows by about 40%."""
PLAYS_PER_GAIN = 8
"""Each gain that a move has led to cancels about this many plays."""
ENTRY_BYTES = 130

Play = int
"""A move, with the stage in place of its weight."""


class Repeats(Generic[NodeState]):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._plays: Counter[Play] = Counter()
        self._gains: Counter[Play] = Counter()
        self._delays: dict[tuple[TreeNode[NodeState], Play], int] = {}
        self._best_stages: dict[TreeNode[NodeState] | None, int] = {}
        """For each node, the fewest plan steps left anywhere on its path."""
        self._uncredited: dict[TreeNode[NodeState], Play] = {}
        """The move into each node that has not led to a gain yet."""

    def admit(self, node: TreeNode[NodeState], move: int, stage: int) -> int | None:
        """Return the move at its own weight if it may be played now.

        Otherwise put it back among the untried moves with a higher weight, and return None.
        """
        play = _play(move, stage)
        futile = self._plays.get(play, 0) / (1 + PLAYS_PER_GAIN * self._gains.get(play, 0))
        due, served = DELAY * int(2 * log2(1 + futile)), self._delays.pop((node, play), 0)
        if due > served:
            self._delays[node, play] = due
            if not served:
                self._progress.memory += ENTRY_BYTES
            heappush(node.untried, move + (due - served << MOVE_BITS))
            return None
        if play not in self._plays:
            self._progress.memory += ENTRY_BYTES
        if served:
            self._progress.memory -= ENTRY_BYTES
        self._plays[play] += 1
        return move - (served << MOVE_BITS)

    def record(self, node: TreeNode[NodeState], move: int, stage: int, new_stage: int) -> None:
        """Note a new node. If it is the best on its path, credit each move since the last gain."""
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
