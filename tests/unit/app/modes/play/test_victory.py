import pytest

from boards import PAIR, THREE_BOXES, TWO_BOXES, maze
from fakes import Tab
from solver import solve, to_link
from solver.formats import link


def win(tab, detour=""):
    tab.app.navigator.open_example("three_boxes")
    tab.play(detour + THREE_BOXES)
    tab.settle()
    return tab.app.mode.victory


def test_a_win_names_the_shortest_without_showing_it(tab):
    victory = win(tab, "ud")
    assert (victory.visible, victory.shortest) == (True, "Shortest possible: 45 moves")
    assert (tab.app.mode.solution, tab.app.mode.scores.best) == (
        "",
        "Your best: 47 moves, 16 pushes",
    )


def test_escape_closes_it_and_undo_takes_the_winning_move_back(tab):
    victory = win(tab)
    assert victory.praise == "Perfect: no solution is shorter."
    tab.keys("Escape")
    assert (victory.visible, tab.status.startswith("Solved")) == (False, True)
    tab.keys("z")
    assert tab.app.visit.board.made == THREE_BOXES[:-1]
    tab.keys("left")
    assert victory.visible


@pytest.mark.parametrize(
    ("detour", "praise"), [("", "You beat"), ("ud", "A tie"), ("udud", "Your friend did better")]
)
def test_a_challenge_carries_my_count_and_none_of_my_moves(tab, detour, praise):
    win(tab, "ud")
    tab.app.sharing.challenge()
    assert link.decode(tab.clipboard) == link.Link(tab.level, to_beat=47)
    friend = Tab(fragment=tab.clipboard.partition("#")[2])
    friend.reload()
    assert friend.app.mode.scores.to_beat == "To beat: 47 moves"
    friend.play(detour + THREE_BOXES)
    assert friend.app.mode.victory.praise.startswith(praise)


def test_a_challenge_on_a_maze_with_costs_is_in_cost():
    friend = Tab(fragment=link.encode(link.Link(maze("S9E\n111"), to_beat=4)))
    friend.keys("right right")
    assert friend.app.mode.victory.praise == "Your friend did better, with a cost of 4."


def test_the_rules_show_until_the_first_win():
    tab = Tab(fragment=to_link(TWO_BOXES)[1:])
    tab.keys("up")
    assert tab.status.startswith("Push every box onto a goal. Use the arrow keys")
    win(tab)
    assert tab.another(to_link(TWO_BOXES)[1:]).status == ""
    assert tab.another(to_link(maze("S E"))[1:]).status.startswith("Find the way")


def test_enter_goes_on_to_the_next_level(tab):
    tab.load(PAIR, "pair.sok")
    tab.keys("Enter")
    assert tab.level.title == "One"
    tab.keys("right Enter")
    assert tab.level.title == "Two"


def test_the_welcome_makes_room_for_the_card_of_a_win(tab):
    tab.settle()
    tab.play(solve(tab.level).solution)
    assert (tab.app.mode.shows_victory, tab.app.welcomes) == (True, False)
    tab.keys("Escape")
    assert tab.app.welcomes


def test_only_a_first_visit_without_a_link_is_welcomed(tab):
    tab.settle()
    tabs = tab, tab.another(), Tab(fragment=to_link(TWO_BOXES)[1:])
    assert [each.app.welcomes for each in tabs] == [True, False, False]
