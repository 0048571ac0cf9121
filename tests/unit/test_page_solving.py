from boards import HOPELESS, THREE_BOXES, TWO_BOXES, board, maze
from solver import read, rules, to_link


def test_the_first_screen_solves(tab):
    assert tab.solve() == "SSSSSEESEEESEEEESS"
    assert (
        tab.desk.status == "18 moves. Fewest moves, proven. 58 squares visited, in four directions."
    )


def test_an_edit_removes_the_answer(tab):
    tab.solve()
    tab.app.editor.press((3, 1))
    assert (tab.app.solver.solution, tab.desk.timeline.length) == ("", 0)


def test_an_answer_on_its_way_is_dropped_by_an_edit(tab):
    tab.app.solver.solve()
    tab.stroke((3, 1))
    tab.settle()
    assert (tab.app.solver.solution, tab.app.solver.searching) == ("", False)


def test_stop_shows_at_once(tab):
    tab.app.navigation.open(board(HOPELESS))
    tab.app.solver.solve()
    tab.settle(until=lambda: "positions" in tab.desk.status)
    tab.app.solver.stop()
    assert tab.desk.status.startswith("Stopped after")
    assert not tab.app.solver.searching


def test_no_path(tab):
    tab.app.navigation.open(maze("S#E"))
    assert tab.solve() == ""
    assert tab.desk.status.startswith("No path")


def test_ties_can_be_paged(tab):
    tab.app.navigation.open_example("open_room")
    tab.solve()
    tab.app.solver.turn_tie("1")
    assert tab.app.solver.solution == tab.desk.game.moves == "EEEEEEEESESSSSSSSS"
    assert tab.app.solver.tie_label.startswith("2 of 48,620")


def test_replay_runs_to_the_end_and_back(tab):
    tab.app.navigation.open_example("three_boxes")
    assert tab.solve() == THREE_BOXES
    timeline = tab.desk.timeline
    timeline.toggle()
    for _ in range(100):
        timeline.tick(0.1)
    assert (timeline.step, timeline.playing, tab.desk.game.finished) == (45, False, True)
    timeline.step = 5
    assert tab.desk.game.position == rules.play(tab.desk.level, THREE_BOXES[:5]).position
    assert tab.app.solver.solution == THREE_BOXES


def test_long_replays_can_be_scrubbed(tab):
    tab.app.navigation.open(maze("S" + " " * 999 + "E"))
    tab.solve()
    for step in 1000, 256, 700, 0, 512:
        tab.desk.timeline.step = step
        assert tab.desk.game.position.player == step


def test_own_answer_gets_a_verdict_and_stops_at_the_fault(tab):
    solver = tab.app.solver
    solver.own_answer = "SSSEE"
    solver.check_own_answer()
    tab.settle()
    assert tab.desk.status == "Your answer: hits a wall at step 4."
    assert tab.desk.game.made == "SSS"
    solver.own_answer = "EW" + "SSSSSEESEEESEEEESS"
    solver.check_own_answer()
    tab.settle()
    assert tab.desk.status == "Your answer: valid, 2 moves too long."


def test_a_dead_worker_is_replaced(tab):
    level = tab.desk.level
    tab.app.solver.solve()
    tab.died("out of memory")
    assert "out of memory" in tab.desk.status
    assert (tab.desk.level, len(tab.solve())) == (level, 18)


def test_unreadable_input_leaves_the_board(tab):
    level = tab.desk.level
    for text in "just words", to_link(level)[:-3]:
        tab.load(text)
        assert (tab.desk.level, tab.desk.status_is_error) == (level, True)


def test_opening_adds_a_history_entry_and_an_edit_replaces_it(tab):
    tab.load(TWO_BOXES)
    assert (len(tab.entries), tab.desk.playing) == (2, True)
    tab.desk.mode = "draw"
    tab.stroke((1, 1))
    assert len(tab.entries) == 2
    assert read(tab.entries[-1][0])[0] == tab.desk.level


def test_share_copies_the_link_and_warns_of_a_local_address(tab):
    tab.app.sharing.share()
    assert read(tab.clipboard)[0] == tab.desk.level
    assert "others need the page too" in tab.desk.status
