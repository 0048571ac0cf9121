import pytest

from boards import ONE_PUSH, THREE_BOXES
from solver import read


def test_my_moves_the_solution_and_the_level_are_copied(tab):
    tab.app.navigator.open_example("three_boxes")
    tab.play("uur")
    tab.solve()
    tab.app.clipboard.copy_own_moves()
    assert tab.clipboard == "uur"
    tab.app.clipboard.copy_solution()
    assert tab.clipboard == THREE_BOXES[3:]
    for name in "three_boxes", "pillars":
        tab.app.navigator.open_example(name)
        tab.app.clipboard.copy_level()
        assert (read(tab.clipboard)[0], tab.status) == (tab.level, "The level is copied.")


@pytest.mark.parametrize(
    "text",
    ["uurrDDDD", "uurr\r\nDDDD\n", "2u2r4D", "Solution: uurrDDDD", "U, U, R, R, D, D, D, D"],
)
def test_pasted_moves_are_replayed_on_the_open_board(tab, text):
    tab.app.navigator.open_example("three_boxes")
    tab.load(text)
    tab.settle()
    assert (tab.app.visit.board.made, tab.app.visit.board.game.made) == ("uurrDDDD", "")


@pytest.mark.parametrize("text", ["S..E", "S 0\n0 E", ONE_PUSH, "0,0\n1,0"])
def test_a_pasted_board_is_never_taken_for_moves(tab, text):
    tab.load(text)
    assert tab.level.cells == read(text)[0].cells
