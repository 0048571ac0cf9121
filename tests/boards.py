"""Boards for tests: drawn ones, and random ones."""

import re
from itertools import permutations
from pathlib import Path
from textwrap import dedent

from hypothesis import strategies as st

from solver import Kind, Level
from solver.level import BOX, GOAL, PLAYER, WALL
from solver.making.mazes import generate_maze
from solver.search import finish

CELLS = {"#": WALL, ".": GOAL, "$": BOX, "*": BOX | GOAL, "@": PLAYER, "+": PLAYER | GOAL}
MAZE_CELLS = {"#": WALL, "S": PLAYER, "E": GOAL} | {str(n): n - 1 << 4 for n in range(1, 10)}
# One draw. `st.permutations` takes several, and Hypothesis then spends its time on shuffling those.
ORDERS = st.sampled_from(["".join(order) for order in permutations("ESWN")])


def board(picture, kind=Kind.SOKOBAN, cells=CELLS):
    rows = dedent(picture).strip("\n").split("\n")
    width = max(map(len, rows))
    squares = bytes(cells.get(square, 0) for row in rows for square in row.ljust(width))
    return Level(kind, width, len(rows), squares)


def maze(picture):
    return board(picture, Kind.MAZE, MAZE_CELLS)


def picture(level):
    table = bytes.maketrans(bytes([0, 1, 2, 4, 6, 8, 10]), b" #.$*@+")
    return [row.translate(table).decode() for row in level.rows()]


ONE_PUSH = "#####\n#@$.#\n#####\n"
TWO_BOXES = "#######\n#     #\n# $$  #\n#@ .. #\n#######\n"
PAIR = f"{ONE_PUSH}Title: One\n\n{TWO_BOXES}Title: Two\n"
THREE_BOXES = "uurrDDDDuuuulldRurDDDrddLLrruLuuulldRurDDDrdL"
THREE_BOXES_DIGITS = (
    "11111111111111111111111000111111102211111114201111"
    "11111001111111300111111330011111111111111111111111"
)
# A first answer takes a few hundred turns, and a proof far more.
BUSY = """\
################
#              #
# $  $  $  $ . #
#  .  .  .  $  #
# $  $  $  . . #
#  .  .  .  $  #
# @            #
################
"""
# Too many positions for an exact search to finish.
CROWDED = """\
################
#              #
# $  $  $  $ . #
#  .  .  .  $  #
# $  $  $  . . #
#  .  .  .  $  #
# $  $  $  . . #
#  .  .$ .  $  #
# @            #
################
"""
# It has no solution, as nobody can get behind a box that has gone down the left shaft: a frozen
# box shuts the other. But no deadlock rule or bound sees that, so the search goes on and on.
HOPELESS = """\
################
#              #
# $  $  $  $ . #
#  .  .  .  $  #
# $  $  $  . . #
#  .  .  .  $  #
# $  $  $  . . #
#  .  .$ .$ $  #
# @            #
####### # ######
#####.   *######
################
"""
SCREENSHOT_LEVEL = board("""
    ########
    #    # #
    # $$   #
    #@ # $ #
    #  ... #
    ########
""")
CHECKIO = """\
from collections import deque
def checkio(maze_map):
    end = len(maze_map) - 2, len(maze_map[0]) - 2
    queue, seen = deque([((1, 1), "")]), {(1, 1)}
    while queue:
        (row, column), path = queue.popleft()
        visit(row, column)
        if (row, column) == end:
            return path
        for letter, down, right in ("N", -1, 0), ("S", 1, 0), ("W", 0, -1), ("E", 0, 1):
            to = row + down, column + right
            if not maze_map[to[0]][to[1]] and to not in seen:
                seen.add(to)
                queue.append((to, path + letter))
"""


def lesson_steps():
    """Each link of the lesson, and the counts that the text gives before the next one."""
    lesson = (Path(__file__).parents[1] / "docs/lesson.md").read_text(encoding="utf-8")
    parts = lesson.split("8642/#")[1:]
    return [(part.partition(")")[0], re.findall(r"`(\d.*? moves)`", part)) for part in parts]


@st.composite
def sokoban_levels(draw, side=5, most_boxes=3):
    return random_sokoban(draw(st.randoms(use_true_random=True)), side, most_boxes)


def random_sokoban(random, side=5, most_boxes=3):
    """Most are made by pulling boxes off their goals, so that many have a long solution."""
    width, height = random.randint(2, side + 1), random.randint(2, side)
    points = [(row, column) for row in range(height) for column in range(width)]
    random.shuffle(points)
    count = random.randint(1, min(most_boxes, len(points) // 2 - 1))
    walls = points[count + 1 :][: random.randint(0, len(points) // 4)]
    floor = [point for point in points if point not in walls]
    goals, player = floor[:count], floor[count]
    boxes = set(goals)
    if random.random() < 0.3:
        boxes = set(random.sample([point for point in floor if point != player], count))
    else:
        for _ in range(random.randint(5, 200)):
            down, right = random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
            ahead, behind = ((player[0] + way * down, player[1] + way * right) for way in (1, -1))
            if ahead in floor and ahead not in boxes:
                if behind in boxes:
                    boxes ^= {behind, player}
                player = ahead
    return Level.from_coordinates(
        "sokoban", width, height, player=player, goals=goals, walls=walls, boxes=boxes
    )


@st.composite
def mazes(draw, side=7, costs=False):
    return random_maze(draw(st.randoms(use_true_random=True)), side, costs)


def random_maze(random, side=7, costs=False):
    width, height, share = random.randint(1, side), random.randint(1, side), random.random() * 0.45
    cells = [
        WALL if random.random() < share else random.randrange(9) << 4 if costs else 0
        for _ in range(width * height)
    ]
    for flag in [PLAYER] + [GOAL] * random.choice([1, 1, 1, 3]):
        square = random.randrange(len(cells))
        cells[square] = cells[square] & ~WALL | flag
    return Level(Kind.MAZE, width, height, bytes(cells))


@st.composite
def nearly_perfect_mazes(draw):
    """Some lack a border, have a square changed, or have an end in a doorway."""
    random = draw(st.randoms(use_true_random=True))
    method, size = random.choice(["backtracker", "prim"]), random.choices(range(5, 24), k=2)
    level = finish(generate_maze(method, *size, 0, random.getrandbits(30)))
    top, left, bottom, right = random.choices([0, 1], k=4)
    rows = [row[left : size[0] - right] for row in level.rows()[top : size[1] - bottom]]
    cells, width = [cell & WALL for row in rows for cell in row], len(rows[0])
    for square in random.sample(range(len(cells)), random.choice([0, 0, 1, 3])):
        cells[square] ^= WALL
    rooms = [at for at in range(len(cells)) if (at // width + top) & (at % width + left) & 1]
    start, exit = random.sample(rooms if random.random() < 0.7 else range(len(cells)), 2)
    cells[start], cells[exit] = PLAYER, GOAL
    return Level(Kind.MAZE, width, len(rows), bytes(cells))


@st.composite
def symmetric_levels(draw):
    """The walls and goals have four or eight images. The boxes and the player stand anywhere."""
    random = draw(st.randoms(use_true_random=True))
    turns = random.random() < 0.5

    def images(row, column):
        if turns:
            return {(row, column), (column, 4 - row), (4 - row, 4 - column), (4 - column, row)}
        return {(row, column), (row, 4 - column), (4 - row, column), (4 - row, 4 - column)}

    goals = images(*random.choice([(1, 1), (0, 1), (0, 0)]))
    walls = images(*random.choice([(0, 0), (2, 2), (0, 2)])) - goals
    inner = [(row, column) for row in (1, 2, 3) for column in (1, 2, 3)]
    player, *boxes = random.sample([point for point in inner if point not in walls], 5)
    if walls & {(0, 2)} and (0, 0) in goals:
        walls = set()
    return Level.from_coordinates(
        "sokoban", 5, 5, player=player, goals=goals, walls=walls, boxes=boxes
    )
