import pytest

from app.visit.steps import spoken
from boards import THREE_BOXES, maze
from solver import rules


def test_own_moves_are_shortened(tab):
    tab.app.navigator.open_example("three_boxes")
    tab.app.mode.player.move("udud" + THREE_BOXES)
    assert tab.app.visit.solver.can_shorten
    tab.app.visit.solver.shorten()
    tab.settle()
    assert tab.app.mode.solution == THREE_BOXES


def test_a_pasted_answer_is_shortened_step_by_step_as_it_was_asked_for(tab, monkeypatch):
    monkeypatch.setattr("app.jobs.solving.SLICE_SECONDS", 0)
    tab.app.navigator.open_example("three_boxes")
    tab.check("udud" + THREE_BOXES)
    tab.app.visit.solver.shorten()
    tab.settle()
    assert tab.app.mode.solution == THREE_BOXES


def test_arrow_list_remembers_its_place(tab):
    tab.app.navigator.open_example("three_boxes")
    tab.solve()
    tab.app.visit.steps.unfolded = True
    tab.app.visit.steps.turn("1")
    tab.app.visit.steps.turn("1")
    tab.app.visit.steps.turn("-1")
    tab.settle()
    steps = tab.another().app.visit.steps
    steps.unfolded = True
    assert (steps.items[0], steps.current) == ("↑2 →2, push ↓4", 1)
    assert spoken("EEE") == "→3"


def test_replay_runs_to_the_end_and_back(tab):
    tab.app.navigator.open_example("three_boxes")
    assert tab.solve() == THREE_BOXES
    bar = tab.app.bar
    bar.toggle()
    for _ in range(100):
        bar.tick(0.1)
    assert (bar.step, bar.playing, tab.app.visit.board.finished) == (45, False, True)
    bar.step = 5
    assert tab.app.visit.board.position == rules.play(tab.level, THREE_BOXES[:5]).position
    assert tab.app.mode.solution == THREE_BOXES


def test_long_replays_can_be_scrubbed(tab):
    tab.app.navigator.open(maze("S" + " " * 999 + "E"))
    tab.solve()
    for step in 1000, 256, 700, 0, 512:
        tab.app.bar.step = step
        assert tab.app.visit.board.position.player == step


def test_own_answer_gets_a_verdict_and_stops_at_the_fault(tab):
    tab.check("SSSEE")
    assert (tab.status, tab.app.visit.board.made) == ("Your answer: hits a wall at step 4.", "SSS")
    tab.check("EW" + "SSSSSEESEEESEEEESS")
    assert tab.status == "Your answer: valid, 2 moves too long."


@pytest.fixture
def game(tab):
    tab.app.navigator.open_example("three_boxes")
    return tab


def test_the_list_starts_where_the_player_stands(game):
    game.play(THREE_BOXES[:8])
    game.solve()
    game.app.visit.steps.unfolded = True
    assert game.app.visit.steps.items[game.app.visit.steps.current] == "↑4 ←2 ↓1, push →1"
    game.play("uu")
    assert game.app.visit.steps.items[game.app.visit.steps.current] == "↑2 ←2 ↓1, push →1"
    game.app.visit.steps.turn("1")
    assert game.app.visit.board.made == THREE_BOXES[:16]


@pytest.mark.parametrize("answer", ["uuu", THREE_BOXES])
def test_checking_an_answer_leaves_the_game(game, answer):
    game.play("uur")
    game.check(answer)
    assert (game.app.visit.board.game.made, game.app.visit.board.made != "uur") == ("uur", True)
    game.reload()
    game.app.mode.player.return_to_game()
    assert game.app.visit.board.made == "uur"


def test_a_pasted_solution_is_kept(game):
    game.check("udud" + THREE_BOXES)
    game.solve()
    game.reload()
    assert [label for _, label in game.app.visit.answers.options][
        -1
    ] == "Pasted: 49 moves, 16 pushes"


def test_solving_again_or_a_wrong_key_keeps_the_solution_and_the_place(game):
    game.solve()
    game.app.bar.step = 8
    assert (game.solve(), game.app.bar.step) == (THREE_BOXES, 8)
    game.keys("left")
    assert (game.app.mode.solution, game.app.bar.step) == (THREE_BOXES, 8)
    assert (game.app.visit.steps.is_astray, game.app.mode.scenes()[0].next_push) == (True, [])
    game.app.mode.controls.undo()
    assert (game.app.visit.board.made, game.app.visit.board.game.made) == (THREE_BOXES[:8], "")
    assert game.app.visit.board.on_track


def test_a_paused_replay_is_where_it_was_after_a_reload(game):
    game.solve()
    game.app.bar.toggle()
    game.app.bar.tick(2)
    game.app.bar.toggle()
    game.reload()
    assert (game.app.mode.solution, game.app.visit.board.made) == (THREE_BOXES, THREE_BOXES[:15])


def test_a_paused_search_is_where_it_was_after_a_reload(tab):
    tab.watch(maze("S      E"))
    tab.app.bar.step = 3
    tab.reload()
    tab.settle()
    assert (tab.app.bar.step, tab.app.bar.playing) == (3, False)


def test_a_wrong_answer_leaves_the_solution_and_the_place(game):
    game.solve()
    game.app.bar.step = 8
    game.check("uuu")
    game.app.mode.player.return_to_game()
    assert (game.app.mode.solution, game.app.bar.step) == (THREE_BOXES, 8)
