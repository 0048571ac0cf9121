from operator import attrgetter

import pytest

from boards import THREE_BOXES
from fakes import Tab
from solver.formats import link
from solver.formats.link import Link


@pytest.fixture
def game(tab):
    tab.app.navigator.open_example("three_boxes")
    return tab


def test_a_best_is_the_players_own(game):
    game.play("udud" + THREE_BOXES)
    assert game.status == "Solved in 49 moves, 16 pushes!"
    game.solve()
    game.app.bar.step = 45
    game.reload()
    assert game.app.mode.scores.best == "Your best: 49 moves, 16 pushes"
    assert game.app.visit.answers.best_score == "Pushpath: 45 moves, 16 pushes"


def test_finishing_the_solvers_line_is_no_best(game):
    game.solve()
    game.app.bar.step = 44
    game.keys("left")
    assert (game.status.startswith("Solved"), game.app.mode.scores.best) == (True, "")


@pytest.mark.parametrize("way_back", ["mode.player.restart", "mode.coach.go_back"])
def test_going_back_leaves_a_clean_board(game, way_back):
    game.keys("right")
    game.settle()
    attrgetter(way_back)(game.app)()
    game.settle()
    (scene,) = game.app.mode.scenes()
    assert (game.app.visit.board.made, scene.next_push, scene.ahead[1:], scene.faults) == (
        "",
        [],
        [],
        [],
    )


def test_restart_is_one_step_for_undo(game):
    game.play("uur")
    game.keys("r z")
    assert game.app.visit.board.made == "uur"


@pytest.mark.parametrize(("moves", "step"), [("uu", 0), (THREE_BOXES, 8)])
def test_a_game_from_a_link_outlasts_a_reload(game, moves, step):
    friend = Tab(fragment=link.encode(Link(game.level, moves, step)))
    friend.app.visit.answers.show_offered()
    friend.keys("left right left")
    made = friend.app.visit.board.made
    friend.reload()
    assert (
        friend.app.visit.board.made
        == friend.app.visit.board.game.made
        == made
        != moves[: step or None]
    )


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_friends_position_never_replaces_a_game(game, plays_on):
    game.play(THREE_BOXES[:30])
    mine = game.fragment
    game.visit(link.encode(Link(game.level, "udu")))
    assert (game.app.visit.board.made, game.app.visit.board.game.made) == ("udu", THREE_BOXES[:30])
    assert game.app.mode.player.own_game == "Back to your own game (30 moves)"
    game.play("u" * plays_on)
    game.settle()
    later = game.another(mine)
    if plays_on:
        assert later.app.visit.board.made == "uduu"
        later.app.mode.player.switch_games()
    assert later.app.visit.board.made == THREE_BOXES[:30]


def test_undo_takes_back_the_taking_over_of_a_position(game):
    game.play("uur")
    game.visit(link.encode(Link(game.level, "udu")))
    game.keys("up z")
    assert game.app.visit.board.made == "uur"


def test_two_tabs_on_one_board_keep_a_game_each(game):
    game.play("u")
    other = game.duplicate()
    game.play("ur")
    other.play("dud")
    game.disk.settle()
    game.play("r")
    game.disk.settle()
    for tab, made in (game, "uurr"), (other, "udud"):
        tab.reload()
        assert tab.app.visit.board.made == made


def test_restart_on_a_friends_position_sets_my_game_aside(game):
    game.play("uurr")
    game.visit(link.encode(Link(game.level, "udu")))
    game.keys("r up down")
    game.reload()
    assert game.app.mode.player.other_game == "Go to your other game (4 moves)"


@pytest.mark.parametrize("keys", ["r up down", "z z z down"])
def test_going_back_in_another_tab_leaves_this_ones_game(game, keys):
    game.play("uurr")
    game.settle()
    mine = game.fragment
    game.another(mine).keys(keys)
    game.disk.settle()
    game.app.navigator.open_example("pillars")
    game.visit(mine)
    assert game.app.visit.board.made == "uurr"


def test_finishing_a_friends_position_is_no_best(game):
    game.visit(link.encode(Link(game.level, THREE_BOXES[:-1])))
    game.keys("left")
    assert (game.app.mode.player.won, game.app.mode.scores.best) == (True, "")
    assert "not yours" in game.app.mode.victory.praise


def test_my_detour_is_not_called_the_solvers(game):
    game.play("udud")
    game.solve()
    assert game.app.visit.answers.best_score == ""
    assert game.app.visit.answers.options[1][1].endswith("with your first 4 moves")


LONG_WALK = "ud" * 55_000


def test_a_very_long_game_outlasts_a_reload_and_can_be_a_best(game):
    game.play("ud" * 25)
    game.app.mode.player.move(LONG_WALK)
    game.reload()
    assert len(game.app.visit.board.game.made) == 110_050
    game.play(THREE_BOXES)
    game.reload()
    assert len(game.app.visit.board.game.best.whole) == 110_095


def test_a_very_long_solution_and_the_place_in_it_outlast_a_reload(game):
    game.check(LONG_WALK + THREE_BOXES)
    game.app.bar.step = 105_000
    game.reload()
    known = game.app.solutions.known(game.app.session.entry)
    assert 110_045 in [len(solution.whole) for solution in known]
    assert game.app.visit.board.playback.step == 105_000
