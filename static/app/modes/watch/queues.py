"""What a maze search has queued, in words."""

from __future__ import annotations

from app.common.words import listed, word
from solver.maze.trace import Queued

from .maze_reel import MazeReel

MOST_SHOWN = 10
_RANKS = {"dijkstra": " {so_far}", "astar": " {so_far}+{left}", "greedy": " {left}"}
"""What the queue is sorted by, where that is a number."""


def describe_queue(reel: MazeReel, step: int) -> str:
    waiting, name = reel.recording.queue(min(step, reel.length)), word(f"name_{reel.name}")
    if not waiting:
        return word("queue_empty", name=name)
    squares = listed(_describe(reel, queued) for queued in waiting[:MOST_SHOWN])
    if len(waiting) > MOST_SHOWN:
        squares += " …"
    rank = word(f"rank_{reel.name}") if reel.name in _RANKS else ""
    return word("queue", name=name, n=len(waiting), by=rank, squares=squares)


def _describe(reel: MazeReel, queued: Queued) -> str:
    row, column = divmod(queued.square, reel.level.width)
    left = queued.priority[0]
    if reel.name == "astar":  # Its priority is the sum of both.
        left -= queued.distance
    rank = _RANKS.get(reel.name, "").format(so_far=queued.distance, left=left)
    return f"({row + 1},{column + 1}){rank}".replace(" ", "\N{NO-BREAK SPACE}")
