import json
import subprocess
import sys
from dataclasses import replace

import pytest

from boards import CROWDED, HOPELESS, ONE_PUSH, TWO_BOXES, board, maze, picture
from codes import codes_in
from fakes import ROOT
from solver import Kind, Level, Status, read
from solver.cli import main
from solver.report import mazes
from solver.report.analysis import analyze
from solver.report.contents import Topic, without_spare_floor
from solver.report.twins import twins
from solver.search import finish

SIDE_BY_SIDE = """\
#######
#.$$ .#
#     #
#@ $. #
#######
"""
ROOMY = """\
######
#@$.*#
#   ##
######
"""


def report_on(level, work=2000):
    return finish(analyze(level, work))


def places(level, squares):
    return [(square // level.width + 1, square % level.width + 1) for square in squares]


def test_only_the_boxes_that_block_each_other_are_blamed():
    report = report_on(level := board(SIDE_BY_SIDE))
    assert places(level, report.boxes_at_fault) == [(2, 3), (2, 4)]
    assert report.edit.message.code == "edit_move_box"


def test_boxes_that_are_alive_alone_are_blamed_together_when_a_search_shows_it():
    level = board("""
        #########
        #@$ $ ..#
        # #######
        # $  .  #
        #########
    """)
    assert places(level, report_on(level).boxes_at_fault) == [(2, 3), (2, 5)]


def test_an_inner_wall_is_removed_before_an_outer_one():
    level = board("""
        #######
        #@$ #.#
        #######
    """)
    report = report_on(level)
    assert places(level, report.unreachable_goals) == [(2, 6)]
    assert picture(report.edit.level)[1] == "#@$  .#"


def test_a_goal_shut_off_by_a_fixed_box_is_found_where_the_solver_finds_no_proof():
    level = board(HOPELESS)
    report = next(it for it in analyze(level) if it.unreachable_goals)
    assert (report.status, places(level, report.unreachable_goals)) == ("unsolvable", [(11, 6)])


def test_spare_floor_is_filled_and_the_outside_is_left():
    level = board("\n".join(f"  {row}" for row in ROOMY.split("\n")[:3]) + "\n########")
    report = report_on(level)
    assert places(level, report.idle_boxes) == [(2, 7)]
    assert picture(without_spare_floor(level, report))[1:3] == ["  #@$.*#", "  ######"]


def test_findings_say_how_far_they_hold():
    basis = {it.kind: it.basis.code for it in report_on(board(ROOMY)).findings}
    assert list(basis) == sorted(basis, key=list(Topic).index)
    assert basis[Topic.MOVES] == basis[Topic.FIRST_PUSHES] == "basis_proven"
    assert basis[Topic.IDLE_BOXES] == basis[Topic.SPARE_FLOOR] == "basis_solution"
    assert basis[Topic.DIFFICULTY] == "basis_estimate"


def test_a_hard_level_still_gets_bounds_and_claims_no_more():
    report = report_on(board(CROWDED), work=1)
    assert (report.status, report.is_finished) == (Status.LIMIT, True)
    assert report.pushes.least >= 15
    assert report.pushes.most is None
    assert report.findings[0].basis.code == "basis_open"


def test_a_report_is_the_same_object_until_there_is_news():
    reports = list(analyze(board(TWO_BOXES)))
    assert 3 < len(set(map(id, reports))) == len(set(reports)) < len(reports)


def test_an_unfinished_drawing_gets_its_problems():
    report = report_on(board("#@$$.#"))
    assert report.status is Status.INVALID
    assert [(it.kind, it.squares) for it in report.findings] == [(Topic.PROBLEM, (2, 3))]


def test_no_solution_is_not_said_of_a_guess_alone():
    (level,) = read("[[1,1,1,1,1],[1,4,3,2,1],[1,1,1,1,1]]")
    assert "solvable_otherwise" in codes_in(report_on(level).verdict)


def test_a_maze_says_how_far_its_path_strays():
    report = report_on(maze("S#E\n.#.\n..."))
    (detour,) = (it.message for it in report.findings if it.kind is Topic.DETOUR)
    assert detour.values == {"n": 4, "straight": 2, "ratio": 3}


def test_a_huge_maze_counts_all_squares_and_lists_the_first():
    level = Level.from_coordinates(
        Kind.MAZE, 300, 300, player=(0, 0), goals=[(0, 1)], walls=[(0, 2), (1, 0), (1, 1)]
    )
    total, squares = report_on(level).layout.unreachable_floor
    assert (total, len(squares)) == (300 * 300 - 5, mazes.MOST_LISTED)


def test_twins_differ_in_decoration_only():
    pictures = [
        "#####\n#@$.#\n#  ##\n#####",
        "#####\n#@$.#\n#  *#\n#####",  # The box in the corner can never move.
        "#####\n# $.#\n#@ ##\n#####",  # The player starts elsewhere.
        "#####\n#@$.#\n# ###\n#####",
        "#####$.\n#@$.#\n#  ##\n#####",  # The pieces outside leave it without a solution.
        "#####\n#.$@#  *\n##  #\n#####",
    ]
    assert finish(twins([replace(board(it), title=it) for it in pictures])) == [(0, 1, 5)]


def test_the_types_load_no_search():
    probe = "import sys, solver.report.contents; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, text=True).split()
    assert not [
        name for name in loaded if name.startswith(("solver.sokoban", "solver.solving.driver"))
    ]


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "set.xsb"
    path.write_text("\n".join([SIDE_BY_SIDE, TWO_BOXES, ROOMY, ONE_PUSH, ONE_PUSH[::-1].lstrip()]))
    return str(path)


def records(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_json_counts_rows_and_columns_from_one(source, capsys):
    assert main(["analyze", source, "--json"]) == 1
    dead, _, roomy, one, mirrored = records(capsys)
    assert (dead["status"], dead["boxes_at_fault"]) == ("unsolvable", [[2, 3], [2, 4]])
    assert (roomy["idle_boxes"], roomy["spare_floor"]) == ([[2, 5]], [[3, 2], [3, 3], [3, 4]])
    assert (roomy["boxes_at_fault"], roomy["solution"]) == ([], "R")
    assert (one["same_as"], mirrored["same_as"]) == (None, 4)


def test_sorting_puts_the_easiest_first_and_the_unsolvable_last(source, capsys):
    main(["analyze", source, "--json", "--sort", "difficulty", "--level", "1,2,4"])
    assert [record["index"] for record in records(capsys)] == [4, 2, 1]


def test_text_names_the_twins_by_their_numbers_in_the_file(source, capsys):
    assert main(["analyze", source, "--level", "4-5"]) == 0
    assert "Levels 4, 5 are the same but for" in capsys.readouterr().out


def test_a_report_that_the_time_limit_cuts_says_so(source, capsys):
    assert main(["analyze", source, "--level", "2", "--json", "--time-limit", "1e-9"]) == 1
    assert [(it["status"], it["finished"]) for it in records(capsys)] == [("limit", False)]


@pytest.mark.parametrize("limit", ["--time-limit=-1", "--time-limit=nan", "--work=0"])
def test_an_impossible_limit_is_refused(source, limit, capsys):
    assert main(["analyze", source, limit]) == 2
    assert "must be" in capsys.readouterr().err
