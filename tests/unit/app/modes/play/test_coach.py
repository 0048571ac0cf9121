import pytest

from app.jobs import solving
from boards import board
from solver import Status
from wording import says

OFF_GOAL = "########\n###    #\n#@*  $ #\n###  . #\n########"
AWAY = "########\n####   #\n#.@$   #\n####   #\n########"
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


@pytest.mark.parametrize(
    ("rows", "moves", "cause", "at_fault"),
    [
        ("#####\n# $@#\n#  .#\n#####", "l", "corner", [(1, 1)]),
        ("######\n#    #\n# $  #\n# @ .#\n######", "u", "no_way", [(1, 2)]),
        ("#######\n#. $ .#\n# $   #\n# @   #\n#######", "u", "blocking", [(1, 2), (1, 3)]),
        (TWO_FOR_ONE, "rudrru", "shut_goal", [(3, 5)]),
    ],
)
def test_a_dead_position_says_why(tab, rows, moves, cause, at_fault):
    tab.app.navigator.open(board(rows))
    tab.play(moves)
    tab.settle()
    assert says(tab.status, "dead")
    assert says(tab.status, f"because_{cause}")
    assert sorted(tab.app.mode.scenes()[0].faults) == [*map(tab.level.square, at_fault)]


def test_the_warning_can_be_turned_off(tab):
    coach = three_boxes(tab)
    tab.app.choices.warns = False
    tab.keys("right")
    tab.settle()
    assert not coach.dead


def stop_a_hint_in_a_dead_end(tab):
    """No warning has come, as on a level that is too large for one."""
    coach = three_boxes(tab)
    tab.app.choices.warns = False
    tab.keys("up down right left")
    assert not coach.is_in_doubt
    coach.hint()
    tab.app.stop()
    assert coach.is_in_doubt
    return coach


def test_without_a_hint_the_way_back_skips_positions_that_are_undecided(tab, monkeypatch):
    def never_a_proof(level):
        status = yield from status_of(level)
        return Status.LIMIT if status is Status.UNSOLVABLE else status

    status_of = solving.status_of
    monkeypatch.setattr(solving, "status_of", never_a_proof)
    coach = stop_a_hint_in_a_dead_end(tab)
    tab.play("lurd" * 2)
    coach.hint()
    tab.app.stop()
    coach.go_back()
    tab.settle()
    assert (coach.is_in_doubt, tab.app.visit.board.made) == (False, "ud")


def test_the_game_stays_if_no_earlier_position_is_solved_either(tab, monkeypatch):
    def undecided(level):
        yield None
        return Status.LIMIT

    monkeypatch.setattr(solving, "status_of", undecided)
    coach = stop_a_hint_in_a_dead_end(tab)
    made = tab.app.visit.board.made
    coach.go_back()
    tab.settle()
    assert says(tab.status, "no_earlier_solution")
    assert tab.app.visit.board.made == made


def press_hint(tab):
    tab.keys("h")
    tab.settle()
    return tab.app.mode.scenes()[0]


def test_each_press_gives_a_little_more(tab):
    tab.app.navigator.open(level := board("######\n##   #\n#@$  #\n### ##\n###.##\n######"))
    box, goal = level.square((2, 2)), level.square((4, 3))
    scene = press_hint(tab)
    assert (scene.marks, scene.next_push) == ({"held": [box], "target": []}, [])
    tab.reload()
    press_hint(tab)
    scene = press_hint(tab)
    assert (scene.marks, scene.next_push) == ({"held": [box], "target": [goal]}, [])
    assert not says(tab.status, "hint_push")


def test_a_win_tells_how_many_hints_it_took(tab):
    tab.app.navigator.open(board("#####\n#@$.#\n#####"))
    for _ in range(4):
        press_hint(tab)
    assert tab.status.startswith("Hint: follow the line, and push the box right 1.")
    tab.reload()
    tab.play("r")
    assert tab.app.mode.victory.hints == "With 3 hints"
    tab.keys("r right")
    assert tab.app.mode.victory.hints == ""


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ("######\n#@*  #\n# $  #\n#  . #\n######", ""),
        (OFF_GOAL, "hint_off_goal"),
        (AWAY, "hint_away"),
    ],
)
def test_a_push_that_looks_wrong_is_said_to_be_needed(tab, rows, code):
    tab.app.navigator.open(board(rows))
    for _ in range(2):
        press_hint(tab)
    assert [it for it in ("hint_off_goal", "hint_away") if says(tab.status, it)] == code.split()
