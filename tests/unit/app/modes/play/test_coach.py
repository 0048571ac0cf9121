from itertools import pairwise

import pytest

from boards import TWO_BOXES, board

TWO_FOR_ONE = "########\n#     .#\n# $ $  #\n#@   . #\n#      #\n########"


def three_boxes(tab):
    tab.app.navigator.open_example("three_boxes")
    return tab.app.mode.coach


def test_a_frozen_box_is_marked_and_the_way_back_is_found(tab):
    coach = three_boxes(tab)
    tab.keys("up down right left")
    assert not coach.dead  # The check is the worker's, so it never delays the move.
    tab.settle()
    assert (coach.dead, sorted(coach.at_fault)) == (True, [35, 45])
    coach.go_back()
    tab.settle()
    assert (coach.dead, tab.app.visit.board.made) == (False, "ud")


def test_a_position_that_only_the_search_proves_dead_blames_the_last_push(tab):
    tab.app.navigator.open(board(TWO_FOR_ONE))
    tab.app.mode.player.move("rudrr")
    tab.settle()
    assert not tab.app.mode.coach.dead
    tab.app.mode.player.move("u")
    tab.settle()
    assert tab.app.mode.coach.at_fault == [12]


def test_the_warning_can_be_turned_off(tab):
    coach = three_boxes(tab)
    tab.app.choices.warns = False
    tab.keys("right")
    tab.settle()
    assert not coach.dead


@pytest.mark.parametrize("text", [TWO_BOXES, TWO_FOR_ONE])
def test_following_hints_finishes_the_level(tab, text):
    tab.app.navigator.open(level := board(text))
    letters = {-level.width: "u", level.width: "d", -1: "l", 1: "r"}
    for _ in range(20):
        tab.keys("h")
        tab.settle()
        squares = tab.app.mode.coach.hinted[:-1]
        tab.app.mode.player.move("".join(letters[b - a] for a, b in pairwise(squares)))
        assert not tab.app.mode.solution
    assert tab.status.startswith("Solved")
