"""Breadth-first search of a maze."""

from __future__ import annotations

from array import array
from itertools import islice

from ..search import NO_SOLUTION, Answer, Progress, Search, Steps
from ..ties import all_shortest
from .grid import Grid

LARGEST_BATCH = 8192


def breadth_first(grid: Grid, count_ties: bool = False) -> Search:
    """Finds the first shortest path in the order E, S, W, N.

    Neighbours join the queue in that order, so the queue is always sorted by the squares' paths.
    """
    progress = Progress(memory=len(grid.walls))
    stride = grid.stride
    # One array holds it all: 0 is unseen, 1 a wall or the start, else the letter that led here.
    marks = bytearray(grid.walls)
    marks[grid.start] = 1
    queue = [grid.start]
    batch = 1
    while queue:
        add = queue.append
        for square in islice(queue, batch):
            if not marks[ahead := square + 1]:
                marks[ahead] = 69  # E
                add(ahead)
            if not marks[ahead := square + stride]:
                marks[ahead] = 83  # S
                add(ahead)
            if not marks[ahead := square - 1]:
                marks[ahead] = 87  # W
                add(ahead)
            if not marks[ahead := square - stride]:
                marks[ahead] = 78  # N
                add(ahead)
        visited = queue[:batch]
        del queue[:batch]
        if not grid.exits.isdisjoint(visited):
            break
        progress.nodes += len(visited)
        yield progress
        batch = min(batch + batch // 2 + 1, LARGEST_BATCH)
    else:
        progress.answer = NO_SOLUTION
        yield progress
        return

    square = next(filter(grid.exits.__contains__, visited))
    progress.nodes += visited.index(square) + 1
    path = _path_to(square, grid, marks)
    progress.answer = Answer(path, "moves")
    yield progress
    if count_ties:
        yield from _count_ties(grid, progress, len(path))


def _path_to(square: int, grid: Grid, marks: bytearray) -> str:
    offsets = {ord(letter): offset for letter, offset in grid.offsets.items()}
    letters = bytearray()
    while (letter := marks[square]) != 1:
        letters.append(letter)
        square -= offsets[letter]
    return letters[::-1].decode()


def _count_ties(grid: Grid, progress: Progress, length: int) -> Search:
    to_go = yield from _distances_to_exit(grid, progress, length)
    directions = grid.offsets.items()

    def onward(square: int, depth: int) -> list[tuple[str, int]]:
        left = length - depth - 1
        return [(letter, square + d) for letter, d in directions if to_go[square + d] == left >= 0]

    yield from all_shortest(progress, grid.start, onward, "moves")


def _distances_to_exit(grid: Grid, progress: Progress, below: int) -> Steps[array[int]]:
    distances = array("i", [-1]) * len(grid.walls)
    progress.memory += len(distances) * distances.itemsize
    walls, offsets = grid.walls, grid.offsets.values()
    layer = set(grid.exits)
    for distance in range(below):
        for square in layer:
            distances[square] = distance
        near = {square + offset for square in layer for offset in offsets}
        layer = {square for square in near if not walls[square] and distances[square] < 0}
        yield progress
    return distances
