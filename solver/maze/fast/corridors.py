"""Breadth-first search of a maze without loops, a corridor at a time.

Where there is one way to each square, nothing needs queueing between forks. Most forks lead to
short dead ends, so those are filled in first, all at once, and counted at the end.
"""

from __future__ import annotations

from itertools import accumulate

from ...directions import offsets_of
from ...search import NO_SOLUTION, Answer, Progress, Steps
from ..grid import Grid
from .rooms import Rooms, rooms_of
from .ways import HEADINGS, LOOK, PASSED, STOP, codes_of, ways_out

SHORT_DEAD_END = 12
MOVES_PER_YIELD = 20_000
ROOM_BYTES, CORRIDOR_BYTES = 8, 240

_PASSED_DIGITS = bytes(b"01"[code == PASSED] for code in range(256))


class Walk:
    """The corridors from the start, numbered as they join the queue. Depths are in moves."""

    def __init__(self, grid: Grid, rooms: Rooms) -> None:
        self.grid, self.rooms = grid, rooms
        start, exit = map(rooms.room, (grid.start, *grid.exits))
        ends = 1 << start | 1 << exit
        self.codes = codes_of(rooms.only(rooms.without_dead_ends(SHORT_DEAD_END, ends)), ends)
        self.ways_out = ways_out("".join(grid.offsets), rooms.stride, rooms.pitch)
        self.queue = [(start, way, 0, -1) for way in self.ways_out[""][self.codes[start]]]
        """The room that a corridor leaves, which way, at what depth, and after which corridor."""
        self.codes[start], self.codes[exit] = PASSED, STOP
        self.moves: list[str] = []
        self.ends: list[int] = []
        """The depth at which each corridor ends."""
        self.route: dict[int, int] = {}
        """From the exit back to the start, the corridor that is taken after each."""

    def run(self, progress: Progress) -> Steps[bool]:
        """Follow every corridor up to the depth of the exit. Returns False at a loop."""
        codes, queue, passed = self.codes, self.queue, PASSED
        last, exit_depth, next_yield = -1, len(self.grid.walls), MOVES_PER_YIELD
        for number, (room, (step, moves, behind, onward), depth, _) in enumerate(queue):
            room += step
            trail = [moves]
            while (way := onward[codes[room] ^ behind]) is not None:
                codes[room] = passed
                step, moves, behind, onward = way
                room += step
                trail.append(moves)
            code, codes[room] = codes[room], passed
            self.moves.append(moves := "".join(trail))
            self.ends.append(depth := depth + len(moves))
            if code == passed:
                return False
            if code == STOP:
                last, exit_depth = number, depth
            elif depth < exit_depth:
                for way in self.ways_out[moves[-1]][code]:
                    queue.append((room, way, depth, number))
            progress.nodes += len(moves)
            if progress.nodes > next_yield:
                next_yield = progress.nodes + MOVES_PER_YIELD
                progress.memory = ROOM_BYTES * len(codes) + CORRIDOR_BYTES * len(queue)
                yield progress
        while last >= 0:
            self.route[before := queue[last][3]] = last
            last = before
        return True

    def cut_back(self, cut: int) -> list[tuple[int, str]]:
        """Unmark the rooms deeper than `cut` moves, and return the squares at that depth.

        Each comes with the move into it. They are sorted so that the squares before the route's are
        those that a plain queue would visit before it.
        """
        rooms, front = self.rooms, []
        steps = offsets_of(HEADINGS, rooms.stride)
        sides = dict.fromkeys(self.route.values(), 0)
        for number in [number for number, end in enumerate(self.ends) if end >= cut]:
            (first, _, depth, _), moves = self.queue[number], self.moves[number]
            along = list(accumulate(map(steps.__getitem__, moves[:: rooms.pitch]), initial=first))
            kept = max(cut - depth, 0) // rooms.pitch
            for room in along[kept + 1 :]:
                self.codes[room] = STOP
            if kept:
                self.codes[room := along[kept]] = PASSED
                front.append(
                    (self._side(number, sides), rooms.square(room), moves[cut - depth - 1])
                )
        return [(square, move) for _, square, move in sorted(front)]

    def _side(self, number: int, known: dict[int, int]) -> int:
        """Below 0 if this corridor's path comes before the route, and above if after."""
        climbed = []
        while number not in known:
            climbed.append(number)
            if (before := self.queue[number][3]) in self.route:
                known[number] = number - self.route[before]
            else:
                number = before
        known |= dict.fromkeys(climbed, known[number])
        return known[number]

    def squares_within(self, steps: int) -> int:
        """How many lie at most this many rooms from one that was passed."""
        passed = int(self.codes[::-1].translate(_PASSED_DIGITS), 2)
        return 1 + self.rooms.pitch * (self.rooms.within(steps, passed).bit_count() - 1)


def follow_corridors(grid: Grid, progress: Progress) -> Steps[Answer | None]:
    """Gives up, with None, at the first loop, or if the exit is very near."""
    if not (rooms := rooms_of(grid)):
        return None
    walk = Walk(grid, rooms)
    progress.memory = ROOM_BYTES * rooms.size
    yield progress
    if not (yield from walk.run(progress)):
        return None
    # A dead end may hang from a room that was jumped over.
    reach = SHORT_DEAD_END + LOOK // 2
    if not walk.route:
        progress.nodes = walk.squares_within(reach)
        return NO_SOLUTION
    path = "".join([walk.moves[number] for number in reversed(walk.route.values())])
    if (cut := len(path) - (reach + 1) * rooms.pitch) <= 0:
        return None
    last_layer = _layer_beyond(grid, walk.cut_back(cut), reach + 1, rooms.pitch)
    last_doors = (rooms.pitch - 1) * len(last_layer)
    progress.nodes = walk.squares_within(reach) + last_doors + last_layer.index(*grid.exits) + 1
    return Answer(path, "moves")


def _layer_beyond(grid: Grid, front: list[tuple[int, str]], steps: int, pitch: int) -> list[int]:
    """The rooms that lie this many steps further out, in the same order."""
    layer = [(square, grid.offsets[letter]) for square, letter in front]
    for _ in range(steps):
        layer = [
            (square + pitch * offset, offset)
            for square, came in layer
            for offset in grid.offsets.values()
            if offset != -came and not grid.walls[square + offset]
        ]
    return [square for square, _ in layer]
