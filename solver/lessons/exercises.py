"""The boards that a learner's code is tested on: the mission's own, and then seeded ones.

Random boards are drawn until one has what is wanted, such as a trap for a greedy search.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ..level import BOX, FLOOR, GOAL, PLAYER, WALL, Kind, Level, Square
from ..messages import Message
from ..search import Progress, Result, Steps
from ..solving.driver import Solving
from ..solving.options import Options
from ..status import Status
from .mission import BOARDS, mission_level
from .warehouse import Warehouse

MAZE_SIDE = 12
WALL_SHARE = 0.3
ROOM_WIDTH, ROOM_HEIGHT, ROOM_WALLS = 7, 6, 3
"""That leaves 17 squares, so even three boxes make fewer than 10,000 positions."""


class Exercise(NamedTuple):
    name: Message
    level: Level
    shortest: Result
    """Proven: the fewest moves, or that there is no solution."""


Wanted = Callable[[Level, Result], bool]


def exercises(kind: Kind, seed: int = 0) -> Steps[list[Exercise]]:
    random, progress, found = Random(seed), Progress(), list[Exercise]()
    for level in map(mission_level, BOARDS):
        if level.kind is kind:
            name = Message("mission_board", number=len(found) + 1)
            found.append(Exercise(name, level, _solved(level)))
            yield progress
    for number, (boxes, is_wanted) in enumerate(_PLANS[kind], 1):
        while True:
            level = _room(random, boxes) if boxes else _maze(random)
            shortest = _solved(level)
            yield progress
            if is_wanted(level, shortest) and all(level != it.level for it in found):
                break
        found.append(Exercise(Message("generated_board", number=number), level, shortest))
    return found


def _solved(level: Level, algorithm: str = "bfs", order: str = "ESWN") -> Result:
    solving = Solving(level, Options(algorithm=algorithm, order=order, time_limit=0))
    solving.advance()
    return solving.result()


def _walled(width: int, height: int) -> tuple[bytearray, list[Square]]:
    """Solid wall, and the squares inside its border."""
    rows, columns = range(1, height - 1), range(1, width - 1)
    inside = [row * width + column for row in rows for column in columns]
    return bytearray([WALL]) * (width * height), inside


def _maze(random: Random) -> Level:
    cells, inside = _walled(MAZE_SIDE, MAZE_SIDE)
    for square in inside:
        cells[square] = WALL if random.random() < WALL_SHARE else FLOOR
    cells[inside[0]], cells[inside[-1]] = PLAYER, GOAL
    return Level(Kind.MAZE, MAZE_SIDE, MAZE_SIDE, bytes(cells))


def _room(random: Random, boxes: int) -> Level:
    """Boxes stand away from the border, where most would be dead at once."""
    cells, inside = _walled(ROOM_WIDTH, ROOM_HEIGHT)
    ways = 1, -1, ROOM_WIDTH, -ROOM_WIDTH
    middle = [square for square in inside if all(square + way in inside for way in ways)]
    with_box = random.sample(middle, boxes)
    others = [square for square in inside if square not in with_box]
    player, *floor = random.sample(others, len(others) - ROOM_WALLS)
    for flag, squares in (FLOOR, floor), (BOX, with_box), (PLAYER, [player]):
        for square in squares:
            cells[square] = flag
    for square in random.sample([player, *floor, *with_box], boxes):
        cells[square] |= GOAL
    return Level(Kind.SOKOBAN, ROOM_WIDTH, ROOM_HEIGHT, bytes(cells))


def _takes(least_moves: int) -> Wanted:
    return lambda level, shortest: (shortest.moves or 0) >= least_moves


def _misleads(algorithm: str) -> Wanted:
    """Wants a maze where this search misses the shortest way, heading east or south first."""
    return lambda level, shortest: (
        shortest.solution is not None
        and all(_solved(level, algorithm, it).moves != shortest.moves for it in ("ESWN", "SENW"))
    )


def _turns(letter: str) -> Wanted:
    return lambda level, shortest: letter in (shortest.solution or "")


def _shuts_in(squares: range) -> Wanted:
    return lambda level, shortest: shortest.solution is None and shortest.nodes in squares


def _begins_with(cell: int) -> Wanted:
    return lambda level, shortest: cell in level.cells and (shortest.moves or 0) >= 8


def _is_dead(at_a_glance: bool) -> Wanted:
    def is_wanted(level: Level, shortest: Result) -> bool:
        if shortest.status is not Status.UNSOLVABLE:
            return False
        warehouse = Warehouse(level)
        return bool(warehouse.start[1] & warehouse.dead_squares()) == at_a_glance

    return is_wanted


_MAZES = [
    _takes(1),
    _takes(1),
    _turns("N"),
    _turns("W"),
    *[_misleads("dfs"), _misleads("greedy"), _shuts_in(range(30, 100))] * 3,
    _takes(24),
    _shuts_in(range(1, 2)),
    _takes(26),
    _misleads("greedy"),
]
_PLANS: dict[Kind, list[tuple[int, Wanted]]] = {
    Kind.MAZE: [(0, is_wanted) for is_wanted in _MAZES],
    Kind.SOKOBAN: [
        (1, _takes(3)),
        (1, _takes(10)),
        (1, _is_dead(at_a_glance=True)),
        (2, _takes(8)),
        (2, _begins_with(BOX | GOAL)),
        (2, _begins_with(PLAYER | GOAL)),
        (2, _is_dead(at_a_glance=False)),
        (2, _takes(18)),
        (3, _takes(12)),
        (3, _is_dead(at_a_glance=False)),
        (3, _takes(20)),
    ],
}
"""For each generated board, its number of boxes and what it must be like."""
