from itertools import pairwise
from random import Random

import pytest

from app.common import drawing
from app.modes.draw.pens import BlockPen
from solver import Kind, read, solve
from solver.drawing.thin_view import shows_thin_walls
from solver.level import GOAL, PLAYER, WALL
from solver.rules import squares_along


def stroke_of(*points):
    pen = BlockPen(points[0])
    for point in points[1:]:
        pen.move_to(point)
    return set(pen.squares)


def points(level, flag=WALL):
    return {divmod(square, level.width) for square in level.find(flag)}


@pytest.fixture
def blank(tab):
    tab.app.navigator.open(drawing.blank(Kind.MAZE, 21, 15), "draw")
    return tab


@pytest.fixture
def thin(blank):
    blank.app.mode.controls.form.walls = "thin"
    return blank


def drawn(tab, *way, tool="wall"):
    """The squares that a stroke turns into walls or out of them."""
    before = points(tab.level)
    tab.stroke(*way, tool=tool)
    return before ^ points(tab.level)


def fill(tab):
    tab.app.mode.filler.fill()
    tab.settle()
    return tab.level


def test_a_wobble_is_ironed_out():
    way = [(3 + (column % 3 == 1), column) for column in range(13)]
    assert stroke_of(*way) == {(3, column) for column in range(13)}


@pytest.mark.parametrize("seed", range(40))
def test_no_stroke_is_two_squares_wide(seed):
    random = Random(seed)
    way = [(random.randint(4, 6), step // 2 + random.randint(0, 1)) for step in range(40)]
    squares = stroke_of(*way)
    assert not any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= squares for r, c in squares)
    assert {column for _, column in squares} >= set(range(1, 20))


def test_corners_jogs_and_arcs_stay():
    for way in (
        [(2, 2), (2, 8), (6, 8), (6, 2), (2, 2)],
        [(2, 2), (2, 5), (3, 5), (3, 9)],
        [(5, 0), (5, 2), (3, 2), (3, 5), (5, 5), (5, 8)],
    ):
        exact = {it for pair in pairwise(way) for it in drawing.line(*pair)}
        assert stroke_of(*way) == exact
    arc = [(6, 0), (5, 0), (5, 1), (4, 1), (4, 2), (3, 2), (3, 6), (4, 6), (4, 7), (5, 7), (5, 8)]
    assert min(stroke_of(*arc, (6, 8)))[0] <= 4


def test_thin_walls_are_one_step_for_undo_and_are_sized_in_rooms(thin):
    form = thin.app.mode.controls.form
    assert (form.walls, form.width, form.height) == ("thin", 10, 7)
    form.width = 4
    form.clear()
    assert (form.walls, thin.level.width, len(thin.level.goals)) == ("thin", 9, 1)
    for _ in range(3):
        thin.app.mode.controls.undo()
    assert (form.walls, form.width) == ("blocks", 21)


def test_a_click_sets_and_clears_a_thin_wall(thin):
    assert drawn(thin, (2, 3)) == drawn(thin, (2, 3)) == {(2, 3)}
    assert drawn(thin, (3, 3)) == drawn(thin, (2, 2)) == set()


def test_a_wobbly_drag_follows_one_line_and_a_second_clears_it(thin):
    way = (4, 3), (5, 4), (4, 5), (3, 6), (3, 7), (4, 8), (5, 9), (4, 10), (5, 10), (6, 10), (7, 10)
    walls = {(4, 3), (4, 5), (4, 7), (4, 9), (5, 10), (7, 10)}
    assert drawn(thin, *way) == walls
    assert drawn(thin, *way) == walls and shows_thin_walls(thin.level)


@pytest.mark.parametrize("shape", ["pen", "line", "rectangle", "fill"])
@pytest.mark.parametrize("tool", ["wall", "floor", "player", "goal"])
def test_no_tool_spoils_thin_walls(thin, tool, shape):
    random = Random(1)
    for _ in range(5):
        thin.app.mode.controls.editor.shape = shape
        way = [(random.randrange(15), random.randrange(21)) for _ in range(3)]
        thin.stroke(*way, (-3, 30), tool=tool)
        assert shows_thin_walls(thin.level)


def test_an_end_in_the_outer_wall_is_a_gap_that_closes_behind_it(thin):
    assert drawn(thin, (0, 5), tool="player") == {(0, 5)}
    assert drawn(thin, (7, 0), tool="player") == {(0, 5), (7, 0)}
    assert points(thin.level, PLAYER) == {(7, 0)}
    thin.stroke((14, 3), tool="goal")
    thin.app.mode.controls.form.height = 9
    assert points(thin.level, GOAL) == {(13, 3)} and (14, 5) not in points(thin.level)


def test_blocks_stay_blocks_when_the_last_post_is_drawn(tab):
    tab.app.navigator.open(drawing.blank(Kind.MAZE, 5, 5), "draw")
    tab.stroke((2, 2), tool="wall")
    assert tab.app.visit.walls.can_be_thin and not tab.app.visit.walls.are_thin


def test_the_choice_is_no_edit_and_links_and_records_carry_it(thin):
    steps = len(thin.app.visit.edits.history.past)
    thin.app.visit.walls.are_thin = False
    assert len(thin.app.visit.edits.history.past) == steps
    assert read(f"#{thin.share()}")[0].shows_blocks
    thin.settle()
    other = thin.another()
    other.open_kept("drawings", 0)
    assert not other.app.visit.walls.are_thin


@pytest.mark.parametrize("walls", ["blocks", "thin"])
def test_a_fill_keeps_walls_ends_and_view_and_is_one_step(blank, walls):
    blank.app.mode.controls.form.walls = walls
    blank.stroke((6, 0), (6, 14), tool="wall")
    before = blank.level
    filled = fill(blank)
    assert points(before) < points(filled) and solve(filled).solution
    assert (filled.players, filled.goals) == (before.players, before.goals)
    assert blank.app.mode.controls.form.walls == walls
    blank.app.mode.controls.undo()
    assert blank.level == before


def test_an_outline_is_filled_inside_though_the_ends_stood_outside(blank):
    blank.stroke((2, 4), (2, 16), (12, 16), (12, 4), (2, 4), tool="wall")
    filled = fill(blank)
    floor = {(r, c) for r in range(15) for c in range(21)} - points(filled)
    assert solve(filled).solution and all(2 < r < 12 and 4 < c < 16 for r, c in floor)


@pytest.mark.parametrize("walls", ["blocks", "thin"])
@pytest.mark.parametrize("seed", range(8))
def test_any_scribbled_route_becomes_the_solution_and_fills_again(blank, walls, seed):
    random = Random(seed)
    blank.app.mode.controls.form.walls = walls
    way = [(random.randrange(-1, 16), random.randrange(-1, 22)) for _ in range(12)]
    blank.stroke((3, 3), (3, 11), *way, tool="route")
    route = blank.app.mode.controls.editor.route.squares
    assert blank.app.mode.scenes()[0].behind == route and len(route) > 1
    for _ in range(2):
        filled = fill(blank)
        assert not filled.problems, blank.status
        assert squares_along(filled, filled.players[0], solve(filled).solution) in (
            route,
            route[::-1],
        )
        assert blank.app.mode.filler.label == "Fill again"


def test_a_route_shortens_goes_on_and_is_undone(blank):
    route = blank.app.mode.controls.editor.route
    blank.stroke((3, 3), (3, 9), (3, 6), tool="route")
    blank.stroke((3, 6), (5, 6))
    assert [divmod(it, 21) for it in route.squares][2:] == [(3, 5), (3, 6), (4, 6), (5, 6)]
    blank.app.mode.controls.undo()
    assert route.squares == []


def test_a_fill_that_comes_after_another_stroke_is_dropped(blank):
    blank.app.mode.filler.fill()
    blank.stroke((5, 5), tool="wall")
    level = blank.level
    blank.settle()
    assert blank.level == level
