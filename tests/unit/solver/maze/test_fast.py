"""The quick ways to search a large maze give the plain queue's path, and its count."""

import tracemalloc
from dataclasses import replace
from functools import cache
from math import inf
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from boards import ORDERS, maze, mazes, nearly_perfect_mazes
from samples import for_each
from solver import Level, rules, solve
from solver.formats.number_grid import from_lists
from solver.formats.scan.ends import place_ends
from solver.level import GOAL, PLAYER, WALL
from solver.making.mazes import GENERATORS, generate_maze
from solver.maze.breadth_first import breadth_first
from solver.maze.fast import corridors, ways
from solver.maze.fast import flood as flooding
from solver.maze.fast.corridors import Walk, follow_corridors
from solver.maze.fast.flood import flood
from solver.maze.fast.rooms import rooms_of
from solver.maze.grid import Grid
from solver.search import Progress, finish

BOARDS = st.one_of(mazes(side=20), nearly_perfect_mazes()).filter(
    lambda level: level.players[0] not in level.goals
)


CASES = st.tuples(BOARDS, ORDERS, st.integers(0, 999))
"""A board, an order of directions, and a seed for the settings of the search."""


@pytest.fixture(autouse=True, scope="module")
def tables_for_every_width():
    """The solver keeps the tables of two widths. These tests go through dozens, in any order."""
    with patch.object(ways, "_first_steps", cache(ways._first_steps)):
        yield


def by_queue(grid):
    *_, progress = breadth_first(grid)
    return progress.answer, progress.nodes


def by(shortcut, grid):
    progress = Progress()
    return finish(shortcut(grid, progress)), progress.nodes


@for_each(CASES, 2000)
def test_flood_on_tiles_of_any_size(monkeypatch, case):
    level, order, seed = case
    random = Random(seed)
    monkeypatch.setattr(flooding, "TILE_SIDE", random.randint(2, 12))
    monkeypatch.setattr(flooding, "TILE_MARGIN", random.randint(1, 4))
    monkeypatch.setattr(flooding, "PATIENCE", inf)
    answer, visited = by(flood, grid := Grid(level, order))
    assert (answer, visited) == by_queue(grid)
    if order == "ESWN":
        assert answer.solution == reference.fewest_moves(level)


@for_each(CASES, 2000)
def test_corridors_agree_or_give_up(monkeypatch, case):
    level, order, seed = case
    random = Random(seed)
    monkeypatch.setattr(corridors, "SHORT_DEAD_END", random.randint(0, 3))
    answer, visited = by(follow_corridors, grid := Grid(level, order))
    assert answer is None or (answer, visited) == by_queue(grid)


@pytest.mark.parametrize("method", ["backtracker", "prim", "wilson"])
@given(st.integers(0, 999), st.integers(38, 41), ORDERS, st.data())
def test_corridors_solve_a_perfect_maze_with_a_far_exit(method, seed, width, order, data):
    level = finish(generate_maze(method, width, 80 - width, 0, seed))
    free = [divmod(square, width) for square, cell in enumerate(level.cells) if cell != WALL]
    start, exit = (data.draw(st.sampled_from(part)) for part in (free[:60], free[-60:]))
    grid = Grid(place_ends(level, start, [exit]), order)
    assert by(follow_corridors, grid) == by_queue(grid)
    assert rooms_of(grid).pitch == 1 + all(axis % 2 for axis in start + exit)


@pytest.mark.parametrize(
    "picture", ["S  #E\n # ##\n   ##", "S   #E\n# # ##\n#   ##", "S  \n # \n  E", "S  \n # \n E "]
)
def test_corridors_give_up_at_a_loop(picture):
    grid = Grid(maze(picture + "\n###" * 2))
    assert not finish(Walk(grid, rooms_of(grid)).run(Progress()))


def test_flood_gives_up_where_a_queue_is_quicker():
    winding, scattered = (
        Grid(finish(generate_maze(method, 301, 301, 0, 1)))
        for method in ("backtracker", "obstacles")
    )
    answer, visited = by(flood, winding)
    assert answer is None
    assert visited < 1000
    assert by(flood, scattered) == by_queue(scattered)


@pytest.mark.parametrize("method", GENERATORS)
@pytest.mark.parametrize("loops", [0, 0.01, 0.5])
@pytest.mark.parametrize("ends", [[(1, 1), (399, 299)], [(201, 151), (1, 299), (399, 1)]])
def test_large_boards_are_solved_as_by_the_queue(method, loops, ends):
    level = finish(generate_maze(method, 301, 401, loops, 7))
    cells = bytearray(level.cells)
    for end in ends:
        cells[level.square(end)] &= ~WALL
    level = place_ends(replace(level, cells=bytes(cells)), ends[0], ends[1:])
    result, (answer, visited) = solve(level, order="SWNE"), by_queue(Grid(level, "SWNE"))
    assert (result.solution, result.nodes) == (answer.solution, visited)


def test_limits_and_counting_hold_on_a_large_board():
    field = Level.from_coordinates("maze", 300, 300, player=(0, 0), goals=[(3, 2)])
    assert solve(field, all_shortest=True).count == 10
    assert solve(field, node_limit=30).solution == "EESSS"
    far = place_ends(field, None, [(299, 299)])
    for limit in {"node_limit": 50}, {"time_limit": 1e-9}, {"memory_limit": 0.01}:
        result = solve(far, **limit)
        assert result.status == "limit"
        assert result.nodes < 1000


@pytest.mark.parametrize("number", [2, 3, 4, 8, 9, 16, 255, 256, -1])
@pytest.mark.parametrize("at", [0, 4, 8])
def test_no_other_number_passes_for_a_plain_list_of_0_and_1(number, at):
    cells = [number * (square == at) for square in range(9)]
    rows = [cells[:3], cells[3:6], cells[6:]]
    assert from_lists(rows, {}) == from_lists(tuple(map(tuple, rows)), {})


@given(mazes(costs=True))
def test_flags_and_walls_are_found_as_by_a_plain_scan(level):
    for flag in WALL, GOAL, PLAYER, WALL | GOAL:
        assert level.find(flag) == [at for at, cell in enumerate(level.cells) if cell & flag]
    assert level.fenced_walls == level.fenced(level.mask(WALL))


def test_a_move_does_not_copy_a_huge_maze():
    field = Level.from_coordinates("maze", 2049, 2049, player=(0, 0), goals=[(9, 9)])
    rules.play(field, "E")
    tracemalloc.start()
    try:
        assert rules.play(field, "ESN").moves == "ESN"
        assert tracemalloc.get_traced_memory()[1] < 10_000
    finally:
        tracemalloc.stop()
