"""Paths, `play`, `best_moves`, grids, arrays, and what a notebook shows."""

import copy
import inspect
import io
import json
import pickle
import subprocess
import sys
from base64 import b64decode
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import reference
from boards import CROWDED, ONE_PUSH, TWO_BOXES, board, maze, mazes, picture, sokoban_levels
from fakes import ROOT
from solver import (
    Kind,
    Level,
    LimitError,
    ReadError,
    Status,
    best_moves,
    generate,
    load,
    play,
    read,
    solve,
    solve_many,
    to_link,
    verify,
)
from solver.level import GOAL, PLAYER

ROOM = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
ROOM_PATH = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]


def ends(level):
    start, exit = (divmod(it, level.width) for it in (level.players[0], min(level.goals)))
    return {"start": start, "exit": exit}


# Paths


def test_a_path_has_every_square_of_the_player():
    assert solve(ROOM).path == ROOM_PATH
    assert solve(ONE_PUSH).path == [(1, 1), (1, 2)]
    assert solve(board("#@*#")).path == [(0, 1)]
    assert [solve(it).path for it in (maze("S#E"), board("#$.#"))] == [None, None]


def test_a_results_level_is_outside_equality_and_repr():
    result = solve(ROOM)
    assert result.path is result.path
    assert result.level.to_grid() == ROOM
    bare = replace(result, level=None)
    assert (bare, hash(bare), repr(bare)) == (result, hash(result), repr(result))
    data = json.loads(json.dumps(asdict(bare)))
    assert (data["message"], data["solution"], data["status"]) == (result.message, "EESS", "solved")
    assert (bare.path, bare._repr_svg_(), pickle.loads(pickle.dumps(bare))) == (None, None, bare)


def test_replace_keeps_the_path_and_follows_a_new_solution():
    result = solve(ROOM)
    assert replace(result, seconds=0).path == result.path == ROOM_PATH
    assert replace(result, solution="S").path == [(0, 0), (1, 0)]


def test_the_path_survives_copies_and_other_processes():
    result = solve(ROOM)
    for other in pickle.loads(pickle.dumps(result)), copy.copy(result), copy.deepcopy(result):
        assert (other, other.path) == (result, ROOM_PATH)
    with ProcessPoolExecutor(1) as executor:
        for it in executor, None:
            paths = {at: result.path for at, result in solve_many([ONE_PUSH, ROOM], it)}
            assert paths == {0: [(1, 1), (1, 2)], 1: ROOM_PATH}


def test_a_result_does_not_carry_the_searchs_tables():
    result = solve([[0] * 2000])
    assert len(pickle.dumps(result)) < 2 * 2000 + 1500
    assert len(result.path) == 2000


# Playing


@pytest.mark.parametrize("moves", ["urD", "URd", ["up", "right", "down"], np.array([*"urd"])])
def test_play_gives_the_level_after_the_moves(moves):
    level = replace(board("   #\n@$ .\n#   "), title="Kept", solutions=("RR",))
    after = play(level, moves)
    assert (picture(after), after.title, after.solutions) == (["   #", " @ .", "#$  "], "Kept", ())


def test_play_takes_a_path_and_a_mazes_ends():
    assert solve(play(ROOM, ROOM_PATH[:3])).solution == "SS"
    assert solve(play(ROOM, "N", start=(2, 2), exit=(0, 2))).solution == "N"


@pytest.mark.parametrize(
    ("level", "moves", "said"),
    [
        (ONE_PUSH, "rr", "pushes a box into a wall at step 2, from row 2, column 3"),
        (ROOM, "N", "hits a wall at step 1"),
        (ROOM, "E?", "Character 2"),
        ("####\n#@$#\n####", "", "1 box but 0 goals"),
    ],
)
def test_play_names_the_fault(level, moves, said):
    with pytest.raises(ValueError, match=said):
        play(level, moves)


# The best moves


def by_the_oracle(level, least, price):
    """The first moves after which just so much less is left."""
    puzzle, whole = reference.Puzzle(level), least(level)
    if whole is None or puzzle.is_solved(puzzle.start):
        return []
    return [
        move
        for move, (square, _) in puzzle.moves(puzzle.start)
        if least(play(level, move)) == whole - price(move, puzzle.costs[square])
    ]


def fewest_moves(level):
    return None if (solution := reference.fewest_moves(level)) is None else len(solution)


@settings(max_examples=120)
@given(sokoban_levels(side=4))
def test_best_moves_in_sokoban(level):
    def is_solvable(level):
        return None if fewest_moves(level) is None else 0

    assert best_moves(level) == by_the_oracle(level, fewest_moves, lambda *_: 1)
    by_pushes = by_the_oracle(level, reference.fewest_pushes, lambda move, _: move.isupper())
    assert best_moves(level, optimize="pushes") == by_pushes
    assert best_moves(level, optimize="none") == by_the_oracle(level, is_solvable, lambda *_: 0)


@given(mazes() | mazes(costs=True), st.sampled_from([None, "astar", "dijkstra"]))
def test_best_moves_in_mazes(level, algorithm):
    cheapest = by_the_oracle(level, reference.least_cost, lambda _, cost: cost)
    assert best_moves(level, algorithm=algorithm) == cheapest
    shortest = by_the_oracle(level, fewest_moves, lambda *_: 1)
    assert best_moves(level, algorithm="bfs") == best_moves(level, all_shortest=True) == shortest


def test_best_moves_takes_what_solve_takes():
    assert inspect.signature(best_moves).parameters == inspect.signature(solve).parameters
    assert best_moves(ROOM, start=(2, 2), exit=(0, 0), order="NESW", optimize="none") == ["N", "W"]
    known = "ud" + solve(TWO_BOXES).solution
    assert best_moves(TWO_BOXES, shorten=known, cores=2) == best_moves(TWO_BOXES) != []


def test_best_moves_never_guesses():
    with pytest.raises(LimitError, match="node limit of 500 before the best moves were proven"):
        best_moves(CROWDED, node_limit=500)
    with pytest.raises(LimitError, match="time limit"):
        best_moves(CROWDED, time_limit=1e-9)
    with pytest.raises(LimitError, match="memory limit"):
        best_moves([[0] * 300] * 300, algorithm="dijkstra", memory_limit=0.01)
    with pytest.raises(ValueError, match="greedy cannot prove"):
        best_moves(ROOM, algorithm="greedy")
    with pytest.raises(ValueError, match="No player"):
        best_moves(board("#$.#"))


def test_the_searches_of_best_moves_share_a_limit():
    room = [[0] * 30] * 30
    assert solve(room, node_limit=1200).status is Status.SOLVED
    with pytest.raises(LimitError, match="1,200"):
        best_moves(room, node_limit=1200)


# Grids


@st.composite
def scattered_levels(draw):
    """Often without walls, bare floor, or any box or goal on its own."""
    random = draw(st.randoms(use_true_random=True))
    width, height = random.randint(2, 11), random.randint(1, 11)
    inset = min(width, height) > 3 and random.random() < 0.5
    points = [(y, x) for y in range(inset, height - inset) for x in range(inset, width - inset)]
    count = random.randint(1, min(3, len(points) - 1))
    player, *boxes = random.sample(points, count + 1)
    goals = random.sample([player, *boxes] if random.random() < 0.5 else points, count)
    share = random.choice([0, 0.3, 1])
    walls = [it for it in points if it not in (player, *boxes, *goals) and random.random() < share]
    return Level.from_coordinates(
        "sokoban", width, height, player=player, boxes=boxes, goals=goals, walls=walls
    )


@settings(max_examples=1000)
@given(sokoban_levels() | scattered_levels())
def test_a_sokoban_grid_reads_back(level):
    grid = level.to_grid()
    assert play(grid, "") == level
    back = read(json.dumps(grid))[0]
    if back != level:  # As text, one kind of grid is gym-sokoban's too.
        numbers = np.array(grid)
        assert sorted(numbers[numbers > 1]) == [2, 3, 4, 5] and 1 in numbers
        assert numbers.sum() == numbers[1:-1, 1:-1].sum() and "4 is a box" in solve(back).message
        legend = "0=floor,1=wall,2=box,3=goal,4=player,5=box-on-goal"
        assert read(json.dumps(grid), legend=legend)[0] == level


@given(mazes())
def test_a_mazes_grid_reads_back_with_its_ends(level):
    level = replace(
        level,
        cells=bytes(c if at == min(level.goals) else c & ~GOAL for at, c in enumerate(level.cells)),
    )
    grid = level.to_grid()
    assert {type(it) for row in grid for it in row} == {int} and max(map(max, grid)) <= 1
    assert play(grid, "", **ends(level)) == level


def test_digits_for_pieces_on_goals():
    assert board("#+$* #").to_grid() == [[1, 6, 2, 5, 0, 1]]
    padded = board("       \n ##### \n #@$.# \n #*### \n ###   \n       ")
    assert solve(padded.to_grid()).solution == "R"


def test_only_a_text_is_taken_for_a_gym_sokoban_board():
    grid = [[0] * 6, [0, 5, 4, 2, 1, 0], [0, 1, 1, 1, 3, 0], [0] * 6]
    assert picture(play(str(grid), "")) == ["######", "#@$. #", "#   *#", "######"]
    assert play(grid, "").to_grid() == grid
    gym = "0=wall,1=floor,2=goal,3=box-on-goal,4=box,5=player"
    assert best_moves(grid, legend=gym) == ["R"]


def test_a_list_with_other_digits_is_refused():
    assert "holds 7, 9" in solve([[7, 0], [0, 9]]).message
    assert solve([[7, 0], [0, 9]], legend={9: "start", 7: "exit"}).solution == "WN"
    with pytest.raises(ValueError, match="No player"):
        best_moves([[2, 0], [0, 3]])


def test_costs_are_a_grid_of_the_same_shape():
    costs = np.array([[1, 9, 1], [1, 0, 1], [1, 1, 1]])
    assert (solve(ROOM, costs=costs).solution, best_moves(ROOM, costs=costs)) == ("SSEE", ["S"])
    for wrong in costs[:2], costs * 2, costs / 2, 5:
        with pytest.raises(ValueError, match="grid's shape, and run from 1 to 9"):
            solve(ROOM, costs=wrong)
    with pytest.raises(ValueError, match="Only a maze"):
        solve(ONE_PUSH, costs=costs)


def test_load_takes_files_and_pictures_and_read_points_to_it(tmp_path):
    path = tmp_path / "maze.png"
    Image.fromarray(255 - 255 * np.array(generate("maze", seed=1).to_grid(), "u1")).save(path)
    assert solve(load(path)[0]).moves == solve(generate("maze", seed=1)).moves
    for source in path, path.read_bytes():
        with pytest.raises(ReadError, match=r"load\(path\)"):
            read(source)


def test_generate_takes_a_picture_for_a_shape(tmp_path):
    picture = Image.new("L", (60, 60), 255)
    picture.paste(0, (10, 10, 50, 50))
    picture.save(tmp_path / "square.png")
    assert solve(generate("maze", seed=1, shape_picture=tmp_path / "square.png")).moves


def test_generate_names_a_wrong_option():
    assert generate("maze", size="9x7", seed=1) == generate("maze", size=(9, 7), seed=1)
    with pytest.raises(ValueError, match="no kind 'cave'"):
        generate("cave")
    with pytest.raises(ValueError, match="a width and a height"):
        generate("maze", size=(1, 2, 3))


def test_a_legend_chooses_the_digits():
    level, legend = board("#+$* #"), "0=wall,1=floor,9=box"
    assert level.to_grid(legend=legend) == [[0, 6, 9, 5, 1, 0]]
    assert read(str(level.to_grid(legend)), legend=legend)[0] == level
    assert maze("S #E").to_grid({2: "start", 3: "exit"}) == [[2, 0, 1, 3]]


@pytest.mark.parametrize(
    ("level", "legend", "said"),
    [
        (maze("S5E"), None, "costs"),
        (maze("S E"), {0: "wall"}, r"no digit for floor \(row 1, column 1\)"),
        (maze("S E"), {"#": "wall"}, "only the digits"),
        (Level(Kind.SOKOBAN, 2, 1, bytes([0, 12])), None, "share row 1, column 2"),
    ],
)
def test_what_a_grid_cannot_hold_is_refused(level, legend, said):
    with pytest.raises(ValueError, match=said):
        level.to_grid(legend)


# Arrays and tuples


@pytest.mark.parametrize(
    "convert",
    [
        lambda grid: tuple(map(tuple, grid)),
        lambda grid: list(np.array(grid)),
        lambda grid: [list(row) for row in np.array(grid)],
        np.asfortranarray,
        *(lambda grid, it=it: np.array(grid, it) for it in (int, "u1", float, object, str)),
    ],
)
def test_arrays_and_tuples_are_read_as_lists_are(convert):
    for grid in ROOM, board(TWO_BOXES).to_grid(), board("#+$* #").to_grid():
        assert to_link(convert(grid)) == to_link(grid)
    assert best_moves(convert(ROOM)) == ["E", "S"]


def test_numpys_numbers_are_taken_as_ends_answers_and_coordinates():
    room, far = np.zeros((30, 30), bool), np.array([29, 20], "u1")
    result = solve(room, start=far, exit=(np.int64(0), np.uint8(20)), cores=np.int64(1))
    assert result.solution == "N" * 29 and type(result.path[0][0]) is int
    assert verify(np.array(ROOM), np.array(ROOM_PATH)).valid
    assert [result.moves for _, result in solve_many(np.array([ROOM, ROOM]))] == [4, 4]
    side = np.uint8(30)
    built = Level.from_coordinates("maze", side, side, player=far, goals=np.array([[0, 20]]))
    assert solve(built).path == result.path


def test_a_wrong_array_is_named():
    for shape in (), (3,), (3, 3, 3):
        with pytest.raises(ReadError, match="list of rows"):
            solve(np.zeros(shape))
    assert "0.5" in solve(np.array([[0, 0.5], [0, 0]])).message
    assert "40000 x 30000" in solve(np.broadcast_to(0, (30_000, 40_000))).message
    for start in (0.5, 1), (1, 2, 3), 4:
        with pytest.raises(ValueError, match=r"start is .* Give a row and a column"):
            solve(ROOM, start=start)


def test_numpy_is_not_imported():
    probe = "import solver, sys; solver.solve(((0, 0),))._repr_svg_(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, text=True).split()
    assert "solver.drawing.notebook" in loaded and "numpy" not in loaded


# Notebooks


def caption(shown):
    return " ".join(it.text for it in ElementTree.fromstring(shown._repr_svg_()).findall("{*}text"))


def test_a_result_draws_its_path_and_says_its_message():
    result = solve(ROOM)
    assert "M0.5 0.5h2v2" in result._repr_svg_() and caption(result) == result.message
    assert "M0.5 0.5h2v2" not in play(ROOM, "")._repr_svg_()


def test_without_a_solution_the_board_is_shown_with_the_reason():
    assert caption(solve(maze("S#E"))) == "No path"
    assert "M1 0h1v1h-1z" in solve(maze("S#E"))._repr_svg_()
    assert caption(board("#$.#")) == caption(solve(board("#$.#"))) != ""
    assert caption(solve([[0, 0], [0]])) == solve([[0, 0], [0]]).message


def test_a_title_stays_text():
    level = replace(board(ONE_PUSH), title="</title><script>&\0\ud800x")
    assert caption(level) == "</title><script>& x" and "<script" not in level._repr_svg_()
    assert len(replace(level, title="长" * 10**6)._repr_svg_()) < 3000


@pytest.mark.parametrize("side", [65, 520, 2049])
def test_a_huge_maze_is_a_small_picture(side):
    inner = Random(1).randbytes(side * side - side).translate(bytes([0, 1] * 128))
    level = Level(Kind.MAZE, side, side, bytes([PLAYER, *[0] * (side - 2), GOAL]) + inner)
    svg = solve(level)._repr_svg_()
    root = ElementTree.fromstring(svg)
    assert len(svg) < 400_000 and int(root.get("width")) <= 520
    image = Image.open(io.BytesIO(b64decode(root.find(".//{*}image").get("href").split(",")[1])))
    pixels = np.array(image.convert("RGB"))
    assert (pixels[0, :-1] == (0xE4, 0x57, 0x2E)).all() and 150 < pixels[1:, :, 0].mean() < 190
