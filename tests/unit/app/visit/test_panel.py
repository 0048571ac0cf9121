import pytest

from boards import CROWDED, HOPELESS, board, maze
from solver import verify
from wording import says


def test_the_best_path_on_a_maze_with_costs_is_the_cheapest(tab):
    tab.load("costs\nS9E\n111\n", "swamp.txt")
    assert tab.solve() == "SEEN"
    tab.app.stage.mode_name = "play"
    for keys in "r down right right up", "r right right":
        tab.keys(keys)
    tab.reload()
    assert tab.app.mode.scores.best == "Your best: 4 moves, cost 4"
    assert tab.app.visit.answers.best_score == "Pushpath: 4 moves, cost 4"


def test_stop_keeps_the_best_so_far(tab):
    tab.app.navigator.open(board(CROWDED))
    tab.app.mode.solve()
    tab.settle(until=lambda: tab.app.mode.solution)
    tab.app.stop()
    assert says(tab.status, "proven_nothing")
    assert verify(board(CROWDED), tab.app.mode.solution, node_limit=1).valid


def test_solve_gives_the_shortest_whatever_was_chosen_in_watch(tab):
    tab.watch(maze("S  E"), "dfs")
    tab.app.choices.order = "NWES"
    tab.app.navigator.open_example("corridors")
    tab.app.stage.mode_name = "play"
    assert tab.solve() == "SSSSSEESEEESEEEESS"


def test_no_path_counts_the_squares_visited(tab):
    tab.app.navigator.open(maze(".S#.E"))
    tab.solve()
    assert tab.app.visit.solver.details == "2 squares were looked at."


def test_the_first_screen_solves(tab):
    assert tab.solve() == "SSSSSEESEEESEEEESS"
    assert tab.status == "The shortest way is 18 moves."


@pytest.mark.parametrize(("name", "keys"), [("corridors", "down down"), ("three_boxes", "up up")])
@pytest.mark.parametrize("replays", [False, True])
def test_draw_shows_the_path_of_an_answer_that_was_left_halfway(tab, name, keys, replays):
    tab.app.navigator.open_example(name)
    tab.app.stage.mode_name = "play"
    tab.settle()
    moves = tab.solve()
    if replays:
        tab.app.bar.step = 2
    else:
        tab.keys(keys)
    tab.app.stage.mode_name = "draw"
    tab.settle()
    (scene,) = tab.app.mode.scenes()
    assert len(scene.ahead) + len(scene.behind[1:]) == len(moves) + 1
    assert (tab.solve(), tab.app.mode.scenes(), tab.app.bar.step) == (moves, [scene], 2)


def test_an_edit_removes_the_answer(tab):
    tab.solve()
    tab.draw().editor.press((3, 1))
    assert (tab.app.mode.solution, tab.app.mode.scenes()[0].ahead) == ("", [])
    tab.app.mode.controls.editor.release()
    assert (tab.app.mode.solution, tab.app.bar.length) == ("", 0)


def test_an_answer_on_its_way_is_dropped_by_an_edit(tab):
    tab.app.visit.solver.solve()
    tab.stroke((3, 1))
    tab.settle()
    assert (tab.app.mode.solution, tab.app.visit.solver.searching) == ("", False)


def test_stop_shows_at_once(tab):
    tab.app.navigator.open(board(HOPELESS))
    tab.app.visit.solver.solve()
    tab.settle(until=lambda: tab.model.visit.solver.details)
    tab.app.visit.solver.stop()
    assert tab.status == "Stopped."
    assert not tab.app.visit.solver.searching


def test_no_path(tab):
    tab.app.navigator.open(maze("S#E"))
    assert tab.solve() == ""
    assert says(tab.status, "no_exit_reached")


def test_ties_can_be_paged(tab):
    tab.app.navigator.open_example("open_room")
    tab.solve()
    tab.app.visit.solver.turn_tie("1")
    assert tab.app.mode.solution == tab.app.visit.board.playback.moves == "EEEEEEEESESSSSSSSS"
    assert tab.app.visit.solver.tie_label.startswith("2 of 48,620")


def test_a_dead_worker_is_replaced(tab):
    level = tab.level
    tab.app.visit.solver.solve()
    tab.workers[-1].died("out of memory")
    assert "out of memory" in tab.status
    assert (tab.level, len(tab.solve())) == (level, 18)
