"""Seeded Sokoban levels.

Boxes are pulled off their goals in a random room, for as long as new positions turn up. The solver
then confirms each candidate and measures it, and the difficulty says which one is kept.
"""

from __future__ import annotations

import re
from dataclasses import replace
from math import log2
from random import Random

from .. import rules
from ..level import BOX, GOAL, PLAYER, WALL, Kind, Level
from ..messages import Message, Refusal
from ..search import Progress, Steps
from ..sokoban.board import Board, bits, reachable
from ..sokoban.exact.sides import Side, never_dead
from ..solving.driver import Solving
from ..solving.options import Options
from .difficulties import DIFFICULTIES, Difficulty

SIDES = range(6, 25)
MOST_BOXES = 12
SQUARES_PER_BOX = 5
MOST_ROOMS = 400


def generate_sokoban(
    width: int, height: int, boxes: int, difficulty: str, seed: int
) -> Steps[Level]:
    if width not in SIDES or height not in SIDES:
        raise Refusal(Message("generated_level_size", least=SIDES[0], most=SIDES[-1]))
    if difficulty not in DIFFICULTIES:
        raise Refusal(Message("unknown_difficulty", name=difficulty, choices=tuple(DIFFICULTIES)))
    most = min(MOST_BOXES, (width - 2) * (height - 2) // SQUARES_PER_BOX)
    if not 1 <= boxes <= most:
        raise Refusal(Message("generated_level_boxes", width=width, height=height, n=most))
    random, wanted = Random(seed), DIFFICULTIES[difficulty]
    found: list[tuple[float, Level]] = []
    for _ in range(MOST_ROOMS):
        if level := (yield from _pull_apart(_room(random, width, height, boxes), random, wanted)):
            solving = Solving(level, Options(optimize="none", time_limit=0, node_limit=40_000))
            # The answer is judged as found: tidying it would change which level a seed gives.
            while not (solving.advance(0) or solving.progress.answer):
                yield solving.progress
            result = solving.result()
            if result.solution and not is_trivial(level, result.solution):
                found.append((hardness(level, result.solution, result.nodes), level))
        if len(found) == wanted.candidates:
            break
    if not found:
        raise Refusal(Message("no_good_level"))
    title = f"{difficulty.capitalize()}, {Message('boxes', n=boxes)}, seed {seed}"
    return replace(max(found, key=lambda pair: pair[0])[1], title=title)


def box_lines(solution: str) -> int:
    """The straight runs of pushes. People find a level hard by these, not by its length."""
    return len(re.findall(r"([LURD])\1*", solution))


def is_trivial(level: Level, solution: str) -> bool:
    return box_lines(solution) < len(level.boxes) + 2 or bool(level.boxes & level.goals)


def hardness(level: Level, solution: str, nodes: int) -> float:
    """The box lines beyond one a box, and the doublings of the positions that the search took."""
    return box_lines(solution) - len(level.boxes) + log2(1 + nodes)


def _room(random: Random, width: int, height: int, boxes: int) -> Level:
    """Small overlapping rectangles of floor, so that there are corners but few dead ends."""
    inner = (width - 2) * (height - 2)
    wanted = max(inner * random.uniform(0.62, 0.8), 4 * boxes)
    floor: set[int] = set()
    while len(floor) < wanted:
        across, down = random.choice([(2, 2), (2, 2), (3, 2), (2, 3), (3, 1), (1, 3)])
        corner = random.randint(1, height - 1 - down) * width + random.randint(
            1, width - 1 - across
        )
        patch = {corner + row * width + column for row in range(down) for column in range(across)}
        if not floor or 0 < len(patch & floor) < 3 or (patch & floor and random.random() < 0.05):
            floor |= patch
    cells = bytearray(0 if square in floor else WALL for square in range(width * height))
    centre = divmod(random.choice(sorted(floor)), width)
    scatter = random.choice([2, 4, 20])

    def remoteness(square: int) -> float:
        row, column = divmod(square, width)
        return abs(row - centre[0]) + abs(column - centre[1]) + scatter * random.random()

    *goals, player = sorted(sorted(floor), key=remoteness)[: boxes + 1]
    for goal in goals:
        cells[goal] = BOX | GOAL
    cells[player] = PLAYER
    return Level(Kind.SOKOBAN, width, height, bytes(cells))


def _pull_apart(solved: Level, random: Random, wanted: Difficulty) -> Steps[Level | None]:
    """The last position in which no box is on a goal, if there is one."""
    board = Board(solved)
    side = Side(board, Progress(), pulling=True, is_dead=never_dead)
    side.box_moves.allowed = board.floor
    side.unseen = {board.goals: board.floor ^ board.goals}
    chosen = None
    for _ in range(wanted.pulls_per_box * len(solved.boxes) + 2):
        yield from side.grow(side.push)
        ranked = sorted(
            side.frontier.items(),
            key=lambda entry: (entry[0] & board.goals).bit_count() + 1.5 * random.random(),
        )
        side.frontier = dict(ranked[: wanted.breadth])
        chosen = next((entry for entry in ranked if not entry[0] & board.goals), chosen)
    if not chosen:
        return None
    boxes, players = chosen
    region = reachable(next(bits(players)), board.floor ^ boxes, board.stride)
    player = random.choice(board.squares(region & ~board.goals or region))
    return rules.level_at(solved, rules.Position(player, frozenset(board.squares(boxes))))
