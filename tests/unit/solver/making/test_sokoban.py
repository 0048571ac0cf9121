from datetime import date
from random import Random

import pytest

import reference
from boards import board, picture
from solver import read, solve
from solver.cli import main
from solver.making import sokoban
from solver.making.difficulties import DIFFICULTIES
from solver.making.sokoban import daily_sokoban, generate_sokoban
from solver.making.warehouses import gate, shapes
from solver.making.warehouses.plots import level_of
from solver.making.warehouses.profiles import draw_profile
from solver.making.warehouses.pulling import Puller, used_floor, with_start
from solver.making.warehouses.rooms import RoomMaker
from solver.report.measures import exact_measures, whole_graph
from solver.report.positions import Floorplan
from solver.search import Progress, finish
from solver.sokoban.board import Board


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(sokoban, "WORK", dict.fromkeys(sokoban.WORK, 15_000))


@pytest.mark.usefixtures("little_work")
@pytest.mark.parametrize(("width", "height", "boxes"), [(6, 6, 1), (9, 6, 2), (6, 9, 3)])
def test_a_level_fits_its_size_and_has_a_solution(width, height, boxes):
    level = finish(generate_sokoban(width, height, boxes, "easy", 1))
    assert (level.width <= width, level.height <= height, len(level.boxes)) == (True, True, boxes)
    assert reference.fewest_pushes(level) > boxes


def test_harder_settings_give_deeper_levels(monkeypatch):
    monkeypatch.setitem(sokoban.WORK, 2, 40_000)
    easy, medium, hard = (
        sum(
            finish(exact_measures(finish(generate_sokoban(9, 9, 2, name, seed)))).changes
            for seed in range(2)
        )
        for name in DIFFICULTIES
    )
    assert easy < medium < hard


def test_a_level_of_many_boxes_has_a_solution_and_shows_its_progress():
    shares = [progress.share for progress in generate_sokoban(7, 7, 5, "easy", 1)]
    assert (shares == sorted(shares), shares[0], shares[-1]) == (True, 0, 0.5)
    level = finish(generate_sokoban(7, 7, 5, "easy", 1))
    assert (len(level.boxes), level.boxes & level.goals) == (5, set())
    assert solve(level, optimize="none").solution


def test_the_puzzle_of_a_day_stays_the_same():
    """People compare results by the date, so a change to the generator must be a deliberate one."""
    level = finish(daily_sokoban(date(2027, 1, 14)))
    assert level.title == "2027-01-14"
    assert picture(level) == [
        "  #######",
        "  #...  #",
        "### @ # #",
        "#  $$   #",
        "# $  ####",
        "#  ###   ",
        "####     ",
    ]


@pytest.mark.parametrize("seed", range(6))
def test_a_pulled_start_needs_the_changes_of_its_layer_on_the_floor_that_it_uses(seed):
    random = Random(seed)
    rooms = RoomMaker(random, draw_profile(random, 8, 8, boxes=2, changes=3).room)
    checked = 0
    while checked < 3:
        if room := rooms.new_room():
            puller = Puller(room, Progress())
            layer, changes = finish(puller.next_layer(puller.solved)), 0
            while layer:
                start = random.choice(layer)
                if plan := with_start(random, room, start, used_floor(room, start)):
                    assert finish(exact_measures(level_of(plan))).changes == changes
                    checked += changes > 0
                layer, changes = finish(puller.next_layer(layer)), changes + 1


def test_the_gate_finds_idle_floor_and_an_easy_way():
    graph = finish(whole_graph(board("######\n#@$ .#\n#  ###\n######")))
    found = finish(gate.inspect(graph))
    assert (found.spare.bit_count(), found.counter_pushes, found.greedy_wins) == (2, 0, 40)
    assert not gate.passes(graph.plan, 2, found)


def test_the_gate_counts_pushes_away_from_the_goals():
    level = board("########\n####   #\n#.@$   #\n####   #\n########")
    assert finish(gate.inspect(finish(whole_graph(level)))).counter_pushes == 2


def test_shapes_are_counted():
    plan = Floorplan.of(Board(board("########\n#   ####\n# @  $ #\n#.. ####\n########")))
    assert (shapes.corridor_squares(plan), shapes.open_squares(plan)) == (3, 1)
    assert (shapes.nooks(plan).bit_count(), shapes.goal_groups(plan)) == (1, 1)


@pytest.mark.usefixtures("little_work")
def test_generate_command(capsys):
    assert (
        main(["generate", "sokoban", "--size", "7", "--boxes", "1", "--seed", "5", "--count", "2"])
        == 0
    )
    titles = [level.title for level in read(capsys.readouterr().out)]
    assert titles == ["Medium, 1 box, seed 5", "Medium, 1 box, seed 6"]
    assert main(["generate", "sokoban", "--size", "6x6", "--boxes", "9"]) == 2
    assert "1 to 3 boxes" in capsys.readouterr().err
