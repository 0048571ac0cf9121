"""Every shape, grade, fill and geometry, held to what a person relies on."""

from hashlib import sha256
from itertools import pairwise
from math import dist
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import read, solve, write
from solver.drawing.thin_view import has_thin_walls, way_in
from solver.level import GOAL, PLAYER, WALL, Kind, Level
from solver.making.mazes import generate_maze, make_harder, make_maze
from solver.making.mazes.carvers import CARVERS
from solver.making.mazes.filling import fill_with_maze
from solver.making.mazes.font import LETTERS, lacking, write_word
from solver.making.mazes.from_picture import silhouette_in
from solver.making.mazes.grading import GRADES
from solver.making.mazes.graph import NOWHERE, RoomGraph
from solver.making.mazes.hardness import Hardness, measure_level
from solver.making.mazes.paper import GEOMETRIES, make_paper_maze
from solver.making.mazes.shapes import SHAPES
from solver.making.mazes.silhouettes import Silhouette
from solver.messages import Refusal
from solver.pictures.pixels import Pixels
from solver.search import finish

FEW = settings(max_examples=25, deadline=None, derandomize=True)
SEEDS = st.integers(0, 999)


def made(seed=1, **options):
    return finish(make_maze(seed, **options))


def hardness(level):
    return finish(measure_level(level))


def drawn(*rows):
    cells = bytes({"#": WALL, "S": PLAYER, "E": GOAL}.get(it, 0) for it in "".join(rows))
    return Level(Kind.MAZE, len(rows[0]), len(rows), cells)


def blank(width, height, walls=()):
    return Level(Kind.MAZE, width, height, bytes(it in walls for it in range(width * height)))


def floor_of(level):
    return {divmod(it, level.width) for it, cell in enumerate(level.cells) if not cell & WALL}


def reached(first, links):
    neighbours = {}
    for one, other in links:
        neighbours.setdefault(one, []).append(other)
        neighbours.setdefault(other, []).append(one)
    seen, waiting = {first}, [first]
    while waiting:
        new = set(neighbours.get(waiting.pop(), ())) - seen
        seen |= new
        waiting += new
    return seen


def links_in(floor):
    return [((y, x), it) for y, x in floor for it in ((y + 1, x), (y, x + 1)) if it in floor]


def assert_perfect(level):
    """All floor is connected, and has no loop: there is exactly one way."""
    assert not level.problems
    floor = floor_of(level)
    assert reached(divmod(level.players[0], level.width), links_in(floor)) == floor
    assert len(links_in(floor)) == len(floor) - 1


def assert_ends_far_apart(level):
    rows, columns = zip(*floor_of(level), strict=True)
    extent = max(max(rows) - min(rows), max(columns) - min(columns))
    ends = (divmod(it, level.width) for it in (*level.players, *level.goals))
    assert dist(*ends) >= 0.7 * extent


@pytest.mark.parametrize(
    ("method", "digest"),
    [
        ("backtracker", "4f8c5da04e0a9809"),
        ("prim", "3e24e938ab930bc4"),
        ("wilson", "0e47ffdb197b036d"),
        ("obstacles", "7e12a8c62a501c0e"),
    ],
)
def test_released_seeds_give_the_released_mazes(method, digest):
    recipes = (5, 5, 0, 0), (31, 21, 0, 1), (20, 14, 0.3, 2), (9, 40, 1, 3)
    levels = [finish(generate_maze(method, *recipe)) for recipe in recipes]
    assert (
        sha256(b"".join(it.cells + it.title.encode() for it in levels)).hexdigest()[:16] == digest
    )


def test_hardness_counts_forks_and_depths_in_rooms():
    rows = [
        "#S#######",
        "#     # #",
        "# # ### #",
        "# #     #",
        "# ##### #",
        "#   #   E",
        "#########",
    ]
    found = hardness(drawn(*rows))
    assert (found.forks, sorted(found.depths)) == (3, [1, 1, 3])
    assert Hardness(2, (4, 9)).score == 5
    assert hardness(drawn("S#E")) is None


@pytest.mark.parametrize(
    "options", [{"size": (11, 11)}, {}, {"shape": "heart", "size": (31, 31)}, {"method": "prim"}]
)
def test_each_grade_is_harder_than_the_last(options):
    for seed in range(3):
        levels = [made(seed, difficulty=grade, gaps=True, **options) for grade in GRADES]
        easy, medium, hard = (hardness(level).score for level in levels)
        assert easy < medium < hard
        for level in levels:
            assert_perfect(level)


def test_next_is_slightly_harder_and_grows_when_it_must():
    level = made(size=(15, 11), difficulty="medium", gaps=True)
    for seed in range(12):
        before, level = level, finish(make_harder(level, seed))
        assert 1.05 < hardness(level).score / hardness(before).score < 1.5
        assert_perfect(level)
        assert way_in(level, level.players[0])
    assert level.width > 15


@pytest.mark.parametrize("shape", SHAPES)
@settings(FEW, max_examples=6)
@given(
    SEEDS, st.integers(17, 50), st.integers(17, 50), st.sampled_from(list(CARVERS)), st.booleans()
)
def test_a_shape_is_one_maze(shape, seed, width, height, method, gaps):
    level = made(seed, size=(width, height), shape=shape, method=method, gaps=gaps)
    assert_perfect(level)
    assert_ends_far_apart(level)
    assert has_thin_walls(level) and (level.width, level.height) == (width, height)
    assert all(bool(way_in(level, it)) == gaps for it in (*level.players, *level.goals))
    assert read(write(level, "text"))[0].cells == level.cells


@pytest.mark.parametrize(
    "text", ["I", ".", "Zoë  Muñoz", "".join(LETTERS)[:26], "".join(LETTERS)[26:]]
)
def test_a_word_is_one_maze(text):
    level = made(shape_text=text, gaps=True)
    assert_perfect(level)
    assert_ends_far_apart(level)


def test_the_font_tells_its_letters_apart_and_names_what_it_lacks():
    letters = [*LETTERS.keys() - {" ", "’"}, "É", "È"]
    assert len({write_word(letter).ink for letter in letters}) == len(letters)
    assert lacking("Straße é 明明Ç") == ["明", "Ç"]


@FEW
@given(SEEDS, st.integers(2, 12), st.integers(2, 12))
def test_any_mask_is_one_maze_that_covers_it(seed, width, height):
    random = Random(seed)
    ink = [random.random() < 0.4 for _ in range(width * height)]
    ink[0] = ink[-1] = True
    mask = Silhouette(width, bytes(255 * it for it in ink))
    level = made(seed, size=(4 * width + 1, 4 * height + 1), silhouette=mask, gaps=True)
    assert_perfect(level)
    inked = (divmod(at, width) for at, is_ink in enumerate(ink) if is_ink)
    assert {(4 * y + 1, 4 * x + 1) for y, x in inked} <= floor_of(level)


@pytest.mark.parametrize(("paper", "pen"), [(255, 0), (20, 200)])
@pytest.mark.parametrize(("hole", "is_filled"), [(19, True), (8, False)])
def test_a_thin_outline_is_filled_and_a_thick_ring_keeps_its_hole(paper, pen, hole, is_filled):
    radii = (dist(divmod(at, 60), (30, 30)) for at in range(3600))
    grey = bytes(pen if hole <= radius <= 21 else paper for radius in radii)
    shape = finish(silhouette_in(Pixels(60, [grey] * 3))).cropped()
    assert (shape.width, shape.height) == (43, 43)
    assert bool(shape.rows()[21][21]) == is_filled


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"shape": "blob"}, "unknown_shape"),
        ({"difficulty": ""}, "unknown_maze_grade"),
        ({"shape": "star", "shape_text": "A"}, "one_shape_only"),
        ({"shape": "star", "method": "obstacles"}, "obstacles_are_plain"),
        ({"shape_text": " "}, "shape_text_length"),
        ({"shape_text": "A" * 41}, "shape_text_length"),
        ({"shape_text": "小明"}, "font_lacks"),
        ({"silhouette": Silhouette(2, bytes(4))}, "empty_shape"),
        ({"silhouette": Silhouette(99, b"\1" + bytes(9799) + b"\1")}, "shape_too_thin"),
        ({"size": (4, 9)}, "generated_maze_size"),
    ],
)
def test_bad_options_are_refused(options, code):
    with pytest.raises(Refusal) as refusal:
        made(**options)
    assert refusal.value.message.code == code


@pytest.mark.parametrize("options", [{"shape_text": "Hello"}, *({"shape": it} for it in SHAPES)])
def test_the_size_that_a_refusal_names_is_enough(options):
    with pytest.raises(Refusal) as refusal:
        made(size=(7, 7), **options)
    least = refusal.value.message.values
    assert_perfect(made(size=(least["width"], least["height"]), **options))


@settings(FEW, max_examples=80)
@given(SEEDS, st.integers(5, 24), st.integers(5, 24), st.sampled_from([0, 0.1, 0.3]))
def test_a_fill_keeps_walls_and_ends_or_says_that_they_are_sealed(seed, width, height, share):
    random = Random(seed)
    cells = bytearray(random.random() < share for _ in range(width * height))
    start, exit = random.sample(range(len(cells)), 2)
    cells[start], cells[exit] = PLAYER, GOAL
    level = Level(Kind.MAZE, width, height, bytes(cells), "Mine")
    if solve(level).solution is None:
        with pytest.raises(Refusal, match="cut the exit"):
            finish(fill_with_maze(level, seed))
        return
    filled = finish(fill_with_maze(level, seed))
    assert_perfect(filled)
    assert floor_of(filled) <= floor_of(level)
    assert (filled.players, filled.goals, filled.title) == ([start], {exit}, "Mine")


@FEW
@given(SEEDS)
def test_a_fill_of_thin_walls_stays_thin_and_uses_every_room(seed):
    whole, random = made(seed, size=(21, 15), gaps=True), Random(seed)
    cells = bytearray(whole.cells)
    for row in range(1, 14):
        for column in range(1 + row % 2, 20, 2):
            if random.random() < 0.7:
                cells[row * 21 + column] = 0
    level = Level(Kind.MAZE, 21, 15, bytes(cells))
    filled = finish(fill_with_maze(level, seed))
    assert_perfect(filled)
    assert floor_of(filled) <= floor_of(level)
    assert has_thin_walls(filled) and len(floor_of(filled)) == len(floor_of(whole))


@FEW
@given(SEEDS, st.sampled_from(["backtracker", "obstacles"]))
def test_a_drawn_route_becomes_the_only_solution(seed, method):
    source = made(seed, size=(19, 15), method=method)
    path = solve(source).path
    walls = set(source.find(WALL)[::7])
    filled = finish(fill_with_maze(blank(19, 15, walls), seed, list(map(source.square, path))))
    assert_perfect(filled)
    assert solve(filled).path == path
    assert walls <= set(filled.find(WALL))
    assert len(floor_of(filled)) > 0.35 * 17 * 13


@pytest.mark.parametrize("has_gaps", [False, True])
def test_an_outline_is_filled_inside(has_gaps):
    radii = {at: dist(divmod(at, 31), (15, 15)) for at in range(31 * 31)}
    cells = bytearray(12.5 <= radius < 13.5 for radius in radii.values())
    if has_gaps:
        cells[2 * 31 + 15], cells[28 * 31 + 15] = PLAYER, GOAL
    filled = finish(fill_with_maze(Level(Kind.MAZE, 31, 31, bytes(cells)), 1))
    assert_perfect(filled)
    assert_ends_far_apart(filled)
    floor = set(map(filled.square, floor_of(filled)))
    assert max(radii[square] for square in floor) < 13.5 and len(floor) > 200


@pytest.mark.parametrize(("end", "mark"), [("players", "S"), ("goals", "E")])
def test_a_fill_keeps_the_one_end_that_was_drawn(end, mark):
    level = drawn(" " * 11, f" {mark}" + " " * 9, *[" " * 11] * 7)
    filled = finish(fill_with_maze(level, 1))
    assert_perfect(filled)
    assert_ends_far_apart(filled)
    assert getattr(filled, end) == getattr(level, end)


def test_a_fill_reaches_a_chamber_through_a_doorway_off_the_lattice():
    wall = {row * 21 + 11 for row in range(15) if row != 6}
    cells = bytearray(blank(21, 15, wall).cells)
    cells[22], cells[13 * 21 + 1] = PLAYER, GOAL
    for seed in range(20):
        filled = finish(fill_with_maze(Level(Kind.MAZE, 21, 15, bytes(cells)), seed))
        assert_perfect(filled)
        assert sum(column > 11 for _, column in floor_of(filled)) > 40


@pytest.mark.parametrize(
    ("route", "words"),
    [
        ([0], "at least two"),
        ([0, 1, 2, 3], r"wall \(row 1, column 4"),
        ([0, 1, 6, 5], r"touches itself \(row 2, column 1"),
        ([0, 1, 0], "touches itself"),
        ([4, 5], r"break \(row 2, column 1"),
    ],
)
def test_a_route_that_cannot_be_the_only_solution_is_refused(route, words):
    with pytest.raises(Refusal, match=words):
        finish(fill_with_maze(blank(5, 5, {3}), 1, route))


def middle(wall):
    x, y = wall[len(wall) // 2]
    return round(x, 4), round(y, 4)


@pytest.mark.parametrize("geometry", GEOMETRIES)
@pytest.mark.parametrize("across", [4, 7, 16])
def test_a_paper_maze_as_drawn_is_perfect_and_its_answer_crosses_no_wall(geometry, across):
    tiling = GEOMETRIES[geometry](across)
    for grade in GRADES:
        maze = finish(make_paper_maze(geometry, across, across, grade))
        walls = set(map(middle, maze.walls))
        openings = {}
        for room in range(tiling.room_count):
            for side in range(len(tiling.neighbours(room))):
                if (spot := middle(tiling.wall(room, side))) not in walls:
                    openings.setdefault(spot, []).append(room)
        doors = [rooms for rooms in openings.values() if len(rooms) == 2]
        assert len(reached(0, doors)) == tiling.room_count == len(doors) + 1
        crossed = [middle([spot]) for spot in maze.answer[::2]]
        assert {it for it, rooms in openings.items() if len(rooms) == 1} == {
            crossed[0],
            crossed[-1],
        }
        assert all(set(openings[one]) & set(openings[other]) for one, other in pairwise(crossed))
        assert dist(maze.start.middle, maze.exit.middle) > 0.7 * across


@pytest.mark.parametrize("geometry", GEOMETRIES)
@pytest.mark.parametrize("method", CARVERS)
def test_every_carver_spans_every_geometry(geometry, method):
    tiling = GEOMETRIES[geometry](10)
    graph = RoomGraph(b"\1" * tiling.room_count + b"\0", tiling.neighbours)
    doors = [door for door in CARVERS[method](graph, 0, Random(1)) if door]
    assert all(other != NOWHERE and room in tiling.neighbours(other) for room, other in doors)
    assert len(reached(0, doors)) == tiling.room_count == len(doors) + 1
