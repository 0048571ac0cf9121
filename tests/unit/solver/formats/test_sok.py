import pytest

from boards import ONE_PUSH, TWO_BOXES
from solver import read

TWO_STEPS = "######\n#@ $.#\n######\n"


@pytest.mark.parametrize("name", ["", "My best\n", "Moves 2/1\n\n", "Solution\n", "Solution: "])
@pytest.mark.parametrize("moves", ["rR", "r\nR", "2r"])
@pytest.mark.parametrize("title", ["", "Next\n\n"])
def test_moves_below_a_board_are_its_solution_under_any_name_or_none(name, moves, title):
    first, second = read(f"{TWO_STEPS}\n{name}{moves}\n\n{title}{ONE_PUSH}")
    assert (first.title, first.comment, first.solutions) == ("", "", ("rR",))
    assert second.title == title.strip()


@pytest.mark.parametrize("game", ["[r]L" + "lr" * 9, "Snapshot\nuuu"])
def test_a_saved_game_that_cannot_be_played_is_no_solution_no_mistake_and_no_title(game):
    first, second = read(f"{TWO_STEPS}\n{game}\n\n{ONE_PUSH}")
    assert (first.title, first.comment, first.solutions, first.notes) == ("", game, (), ())
    assert second.title == ""


@pytest.mark.parametrize(
    "title", ["Time Machine: Part 2", "Game: Over", "Date Night: 2", "Wait,", "So,,,", "Dull"]
)
def test_the_line_above_a_board_is_its_title(title):
    levels = read(f"{title}\n\n{ONE_PUSH}\n{title}\n{TWO_BOXES}")
    assert [level.title for level in levels] == [title] * 2


@pytest.mark.parametrize("line", ["Author: Me", "Date: 2001-02-03", "Time: 00:01:00"])
def test_a_property_is_no_title(line):
    assert read(f"{ONE_PUSH}\n{line}\n\n{TWO_BOXES}")[1].title == ""


def test_only_a_spreadsheets_commas_are_padding():
    assert read(f"{ONE_PUSH}Title: So,,,\n")[0].title == "So,,,"
    assert read("Yard,,\n0,1,0\n0,1,0\n0,0,0\n")[0].title == "Yard"


def test_a_cut_slc_is_noted_for_the_whole_file():
    levels = read("<SokobanLevels><Level><L>#@$.#</L></Level>\n<Level><L>#@")
    assert [note.code for note in levels.coded_notes] == ["xml_rest_unread"]
