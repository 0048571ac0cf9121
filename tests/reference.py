"""Textbook breadth-first searches: the tests' oracle and the benchmarks' baseline.

They share nothing with the solver but the level's cells.
"""

import heapq
from collections import deque
from time import perf_counter

WALL, GOAL, BOX, PLAYER = 1, 2, 4, 8
SOKOBAN_STEPS = {"u": (-1, 0), "d": (1, 0), "r": (0, 1), "l": (0, -1)}
MAZE_STEPS = {"E": (0, 1), "S": (1, 0), "W": (0, -1), "N": (-1, 0)}


class Puzzle:
    def __init__(self, level):
        cells = {divmod(at, level.width): cell for at, cell in enumerate(level.cells)}
        self.maze = level.kind == "maze"
        self.floor = {point for point, cell in cells.items() if not cell & WALL}
        self.goals = frozenset(point for point, cell in cells.items() if cell & GOAL)
        self.costs = {point: 1 + (cell >> 4) for point, cell in cells.items()}
        (player,) = (point for point, cell in cells.items() if cell & PLAYER)
        self.start = player, frozenset(point for point, cell in cells.items() if cell & BOX)

    def is_solved(self, state):
        return state[0] in self.goals if self.maze else state[1] == self.goals

    def moves(self, state):
        (row, column), boxes = state
        for letter, (down, right) in (MAZE_STEPS if self.maze else SOKOBAN_STEPS).items():
            ahead = row + down, column + right
            if ahead in boxes:
                beyond = row + 2 * down, column + 2 * right
                if beyond in self.floor and beyond not in boxes:
                    yield letter.upper(), (ahead, boxes - {ahead} | {beyond})
            elif ahead in self.floor:
                yield letter, (ahead, boxes)


def fewest_moves(level, seconds=None):
    """The first shortest solution, or None if there is none. Raises TimeoutError."""
    puzzle, began = Puzzle(level), perf_counter()
    if puzzle.is_solved(puzzle.start):
        return ""
    queue, seen = deque([(puzzle.start, "")]), {puzzle.start}
    while queue:
        state, path = queue.popleft()
        for letter, following in puzzle.moves(state):
            if following not in seen:
                if puzzle.is_solved(following):
                    return path + letter
                seen.add(following)
                queue.append((following, path + letter))
        if seconds and len(seen) % 64 == 0 and perf_counter() - began > seconds:
            raise TimeoutError
    return None


def fewest_pushes(level):
    puzzle = Puzzle(level)
    queue, done = deque([(puzzle.start, 0)]), set()
    while queue:
        state, pushes = queue.popleft()
        if puzzle.is_solved(state):
            return pushes
        if state not in done:
            done.add(state)
            for letter, following in puzzle.moves(state):
                if letter.isupper():
                    queue.append((following, pushes + 1))
                else:
                    queue.appendleft((following, pushes))
    return None


def all_shortest(level):
    """Every shortest solution, in tie order. For small boards only."""
    puzzle = Puzzle(level)
    layer, seen = [(puzzle.start, "")], {puzzle.start}
    while layer:
        if solutions := [path for state, path in layer if puzzle.is_solved(state)]:
            return solutions
        layer = [
            (following, path + letter)
            for state, path in layer
            for letter, following in puzzle.moves(state)
            if following not in seen
        ]
        seen.update(state for state, _ in layer)
    return []


def least_cost(level):
    puzzle = Puzzle(level)
    queue, done = [(0, puzzle.start)], set()
    while queue:
        cost, state = heapq.heappop(queue)
        if puzzle.is_solved(state):
            return cost
        if state not in done:
            done.add(state)
            for _, following in puzzle.moves(state):
                heapq.heappush(queue, (cost + puzzle.costs[following[0]], following))
    return None
