"""The words beside a watched search: how it chooses, how far it is, and what it has queued."""

from __future__ import annotations

from app.jobs.watching import Recording
from solver.maze.trace import Queued

from ...common.words import listed, sentences, word
from ...visit.edits import Edits
from .maze import Watcher

QUEUE_SHOWN = 10
_RANKS = {"dijkstra": " {so_far}", "astar": " {so_far}+{left}", "greedy": " {left}"}
"""What the queue is sorted by, where that is a number."""


class Commentary:
    def __init__(self, edits: Edits, watcher: Watcher) -> None:
        self._edits, self._watcher = edits, watcher

    @property
    def explanations(self) -> list[str]:
        ignoring = word("search_ignores_costs")
        return [
            sentences([word(f"about_{name}"), ignoring * self._watcher.ignores_costs(name)])
            for name in dict.fromkeys(self._watcher.names)
        ]

    @property
    def captions(self) -> list[str]:
        watcher = self._watcher
        captions = [it.caption(watcher.step) for it in watcher.reels if not watcher.shows_map]
        return captions or [word("starting") * watcher.busy]

    @property
    def has_sums(self) -> bool:
        return any(name == "astar" and it.details for name, it in self._searches)

    @property
    def has_estimates(self) -> bool:
        return any(name == "greedy" and it.details for name, it in self._searches)

    @property
    def queues(self) -> list[str]:
        return [self._queue(name, it) for name, it in self._searches if it.details]

    @property
    def _searches(self) -> list[tuple[str, Recording]]:
        watcher = self._watcher
        return [] if watcher.shows_map else [*zip(watcher.names, watcher.recordings, strict=False)]

    def _queue(self, name: str, recording: Recording) -> str:
        waiting = recording.queue(min(self._watcher.step, recording.length))
        if not waiting:
            return word("queue_empty", name=word(f"name_{name}"))
        shown = listed(self._queued(name, queued) for queued in waiting[:QUEUE_SHOWN])
        return word(
            "queue",
            name=word(f"name_{name}"),
            n=len(waiting),
            by=word(f"rank_{name}") if name in _RANKS else "",
            squares=shown + " …" * (len(waiting) > QUEUE_SHOWN),
        )

    def _queued(self, name: str, queued: Queued) -> str:
        row, column = divmod(queued.square, self._edits.level.width)
        left = queued.priority[0] - queued.distance * (name == "astar")
        rank = _RANKS.get(name, "").format(so_far=queued.distance, left=left)
        return f"({row + 1},{column + 1}){rank}".replace(" ", "\N{NO-BREAK SPACE}")
