"""The scripts that fit and measure the search, on tiny inputs."""

import json

import pytest

from bench import ablation, fit_policy, score
from bench.counted import find_solution, with_weights
from boards import BUSY, ONE_PUSH, PAIR, board
from solver.sokoban.board import Board

FIVE_BOXES = """\
#########
#@      #
# $ $ . #
# $ . . #
# $ $ . #
#     . #
#########
"""


def test_fitting_repeats_and_its_weights_help_on_another_level(tmp_path):
    (levels := tmp_path / "levels.xsb").write_text(FIVE_BOXES)
    outputs = tmp_path / "first.json", tmp_path / "second.json"
    for output in outputs:
        fit_policy.main([str(levels), "--turns", "200", "-o", str(output)])
    assert outputs[0].read_text() == outputs[1].read_text()

    def turns_with(weights):
        with with_weights(weights):
            return find_solution(Board(board(BUSY)), 500, ablation.styles.STYLES[:1])[1]

    assert turns_with(json.loads(outputs[0].read_text())) < turns_with({})


def test_fitting_without_an_answer_says_so_and_writes_nothing(tmp_path):
    (levels := tmp_path / "levels.xsb").write_text(ONE_PUSH)
    with pytest.raises(SystemExit, match="nothing to fit"):
        fit_policy.main([str(levels), "-o", str(tmp_path / "weights.json")])
    assert list(tmp_path.iterdir()) == [levels]


def test_every_part_can_be_taken_out(tmp_path, capsys):
    (levels := tmp_path / "levels.xsb").write_text(PAIR)
    ablation.main([str(levels), "--easy", "0"])
    assert capsys.readouterr().out.count("2 of 2 solved") == 1 + len(ablation.removals())


def test_scorer_holds_the_solver_against_known_lengths(tmp_path, capsys):
    (levels := tmp_path / "levels.xsb").write_text(PAIR)
    levels.with_suffix(".best.tsv").write_text("level\tmoves\n1\t1\n2\t3\n")
    assert score.main([str(levels)]) == 1
    output = capsys.readouterr().out
    assert "2: claims at least" in output
    assert "2 levels: 2 solved, 2 proven, 1 faults" in output


@pytest.mark.parametrize(
    ("moves", "is_solution"),
    [("R", True), ("r", False), ("", False), ("RR", False), ("lrR", False)],
)
def test_scorer_replays_by_the_rules(moves, is_solution):
    assert score.solves(*score.read_boards(ONE_PUSH), moves) == is_solution
