import pytest

import reference
from fakes import ROOT
from solver import read
from solver.cli import main
from solver.making.sokoban import box_lines, generate_sokoban
from solver.search import finish
from starter_levels import measure


@pytest.mark.parametrize("seed", range(8))
def test_generated_levels_are_solvable_and_not_trivial(seed):
    level = finish(generate_sokoban(7, 6, 2, "easy", seed))
    assert (level.width, level.height, len(level.boxes)) == (7, 6, 2)
    assert not level.boxes & level.goals
    assert box_lines(reference.fewest_moves(level)) > 2
    assert level == finish(generate_sokoban(7, 6, 2, "easy", seed))


def test_harder_settings_give_harder_levels():
    easy, medium, hard = (
        sum(measure(finish(generate_sokoban(7, 7, 2, difficulty, seed))) for seed in range(4))
        for difficulty in ("easy", "medium", "hard")
    )
    assert easy < medium < hard


def test_starter_levels_rise_in_difficulty():
    levels = read((ROOT / "static/levels/starter.sok").read_bytes())
    measures = list(map(measure, levels))
    assert (len(levels), measures) == (40, sorted(measures))
    assert "generated" in levels.comment


def test_generate_command(capsys):
    assert (
        main(["generate", "sokoban", "--size", "7", "--boxes", "1", "--seed", "5", "--count", "2"])
        == 0
    )
    titles = [level.title for level in read(capsys.readouterr().out)]
    assert titles == ["Medium, 1 box, seed 5", "Medium, 1 box, seed 6"]
    assert main(["generate", "sokoban", "--size", "6x6", "--boxes", "9"]) == 2
    assert "1 to 3 boxes" in capsys.readouterr().err
