import math

import pytest
from hypothesis import given

import reference
from app.state.examples import example
from boards import CROWDED, THREE_BOXES, THREE_BOXES_DIGITS, board, maze, mazes, sokoban_levels
from solver import Kind, Level, Status, solve
from solver.search import Answer, Progress
from solver.solving import driver as solving


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("corridors", "SSSSSEESEEESEEEESS"),
        ("open_room", "EEEEEEEEESSSSSSSSS"),
        ("pillars", "EESEESEESEESSSSSES"),
        ("three_boxes", THREE_BOXES),
    ],
)
def test_examples_give_their_published_answers(name, path):
    result = solve(example(name))
    assert (result.solution, result.optimal) == (path, "moves")


def test_digit_level():
    assert solve(THREE_BOXES_DIGITS).solution == THREE_BOXES


@given(sokoban_levels() | mazes())
def test_first_shortest_solution_is_the_oracles(level):
    expected, result = reference.fewest_moves(level), solve(level)
    assert result.solution == expected
    assert result.status is (Status.UNSOLVABLE if expected is None else Status.SOLVED)
    assert result.optimal == (None if expected is None else "moves")


@given(sokoban_levels())
def test_fewest_pushes_is_the_oracles(level):
    expected, result = reference.fewest_pushes(level), solve(level, optimize="pushes")
    assert result.pushes == expected
    assert result.optimal == (None if expected is None else "pushes")


@given(sokoban_levels(side=4, most_boxes=2) | mazes())
def test_all_shortest_solutions_are_the_oracles(level):
    expected, result = reference.all_shortest(level), solve(level, all_shortest=True)
    assert result.count == len(expected)
    assert list(result.solutions) == expected[:100]


def test_ties_are_counted_without_listing_them():
    assert solve(example("open_room"), all_shortest=True).count == 48_620
    assert solve([[0] * 60] * 60, all_shortest=True).count == math.comb(118, 59)


def test_walled_list_of_lists_runs_between_its_inner_corners():
    assert solve([[1, 1, 1, 1], [1, 0, 0, 1], [1, 0, 0, 1], [1, 1, 1, 1]]).solution == "ES"


def test_ends_can_be_anywhere():
    assert solve([[0, 1], [0, 0]], start=(1, 1), exit=(0, 0)).solution == "WN"


def test_no_path():
    result = solve(maze("S#E"))
    assert (result.status, result.message) == (Status.UNSOLVABLE, "No path")


@pytest.mark.parametrize(
    ("picture", "solution"),
    [
        ("@*", ""),
        ("@$.", "R"),
        ("----\n+$--", "urrdL"),
        ("@$.#*#", "R"),
        ("@$.#$.", None),
        (".@$", None),
    ],
    ids=["solved", "edge", "on a goal", "box apart", "box out of reach", "box at the edge"],
)
def test_corner_cases(picture, solution):
    assert solve(board(picture)).solution == solution


def test_invalid_level_names_every_problem_and_place():
    result = solve(board("@@$$."))
    assert result.status is Status.INVALID
    assert "2 players (row 1, column 1; row 1, column 2)" in result.message
    assert "2 boxes but 1 goal" in result.message
    assert "No player" in solve(board("$.")).message


def test_start_inside_a_wall():
    level = Level.from_coordinates(Kind.MAZE, 2, 1, player=(0, 0), goals=[(0, 1)], walls=[(0, 0)])
    assert "The start is inside a wall (row 1, column 1)" in solve(level).message


@pytest.mark.parametrize("limit", ["time_limit", "node_limit", "memory_limit"])
def test_a_limit_is_not_a_proof(limit):
    result = solve(board(CROWDED), **{limit: 1e-9})
    assert (result.status, result.solution) == (Status.LIMIT, None)
    assert limit.replace("_", " ") in result.message
    assert "searched" in result.message


def test_a_wrong_answer_is_never_returned(monkeypatch):
    monkeypatch.setattr(solving.Portfolio, "run", lambda *_: iter([Progress(answer=Answer("rR"))]))
    with pytest.raises(RuntimeError, match="wrong solution"):
        solve(board("@$."))
