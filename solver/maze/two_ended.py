"""Breadth-first search from the start and from the exits, a layer of each in turn."""

from __future__ import annotations

from ..directions import DIRECTIONS
from ..search import NO_SOLUTION, Answer, Progress, Search
from .grid import Grid
from .trace import MazeTrace

SQUARES_PER_YIELD = 1000
_OPPOSITE = {ord(direction.compass): direction.opposite.compass for direction in DIRECTIONS}


def two_ended(grid: Grid, trace: MazeTrace | None = None) -> Search:
    """While the two sides share no square, the first step that joins them is on a shortest path."""
    progress = Progress(memory=2 * len(grid.walls))
    directions = grid.directions
    layers = [[grid.start], sorted(grid.exits)]
    marks = [bytearray(grid.walls), bytearray(grid.walls)]
    for side, layer in enumerate(layers):
        for root in layer:
            marks[side][root] = 1
            if trace:
                trace.queue(root, root)
    side = 0
    while layers[side]:
        mine, theirs = marks[side], marks[1 - side]
        layer, layers[side] = layers[side], []
        for square in layer:
            progress.nodes += 1
            if trace:
                trace.visit(square)
            for letter, offset in directions:
                if not mine[ahead := square + offset]:
                    mine[ahead] = letter
                    if theirs[ahead]:
                        there, back = (grid.path_to(ahead, half) for half in marks)
                        progress.answer = Answer(there + back[::-1].translate(_OPPOSITE), "moves")
                        yield progress
                        return
                    layers[side].append(ahead)
                    if trace:
                        trace.queue(ahead, square)
            if progress.nodes % SQUARES_PER_YIELD == 0:
                yield progress
        side = 1 - side
    progress.answer = NO_SOLUTION
    yield progress
