from dataclasses import replace
from itertools import count

import pytest

from solver import read, solve, to_link
from solver.formats import collection_link, link
from solver.formats.collection import Collection
from solver.making.mazes import make_maze
from solver.rules import squares_along
from solver.search import finish

MAZE = read(
    """
#########
S     # #
# ### # #
#   #   #
### ### #
#     # E
#########
"""
)[0]
WAY = (1, 0), (1, 5), (3, 5), (3, 7), (5, 7), (5, 8)


@pytest.fixture
def game(tab):
    tab.app.navigator.open(MAZE, "play")
    return tab


def drag(tab, *way, swipe="r"):
    level = tab.level
    tab.model.visit.viewport.place(
        (30 * level.width, 30 * level.height), (level.width, level.height), 1
    )
    gesture = tab.model.mode.controls.gesture(way[0], touch=False)
    for point in way[1:]:
        gesture.drag(point, travelled=True)
        tab.model.sync()
    gesture.release(way[-1], swipe)
    tab.model.sync()
    return tab.app.visit.board.made


def test_a_key_moves_one_room_and_all_is_counted_in_rooms(game):
    game.keys("right right")
    assert (game.app.visit.board.made, game.app.mode.scores.moves) == ("EEE", "2")
    assert game.app.heading.byline == "4 × 3"
    game.keys("right down right down right")
    assert game.app.mode.is_won and "7 " in game.status
    game.app.mode.player.restart()
    game.solve()
    assert "7 " in game.status and game.app.bar.label == "0 / 7"
    game.app.bar.forward()
    game.app.bar.forward()
    assert (game.app.visit.board.made, game.app.bar.label) == ("EEE", "2 / 7")


def test_with_blocks_a_key_moves_one_square(game):
    game.app.visit.walls.are_thin = False
    game.keys("right right")
    assert (game.app.visit.board.made, game.app.heading.byline) == ("EE", "9 × 7")
    assert not game.app.mode.scenes()[0].has_thin_walls


def test_undo_and_redo_never_stop_in_a_door(game):
    game.keys("right right right")
    game.settle()
    game.reload()
    game.keys("z")
    assert game.app.visit.board.made == "EEE"
    game.keys("z z y y")
    assert game.app.visit.board.made == "EEE"


def test_a_trace_wins(game):
    assert drag(game, *WAY) == solve(MAZE).solution
    assert game.app.mode.is_won


def test_a_finger_that_lands_just_outside_the_gap_takes_the_trail(game):
    game.model.visit.viewport.place((270, 210), (9, 7), 1)
    pointers = game.app.stage.pointers
    pointers.press(1, -10, 45, touch=True)
    pointers.move(1, 105, 45)
    pointers.release(1)
    assert game.app.visit.board.made == "EEE"


def test_a_trace_stops_at_a_wall_and_shortens(game):
    assert drag(game, (1, 0), (1, 7)) == "EEEEE"
    assert drag(game, (1, 5), (1, 3)) == "EEE"
    assert drag(game, (1, 3), (3, 3)) == "EEE"
    assert drag(game, (1, 3), (1, 1), (3, 1), (3, 3)) == "ESSEE"


@pytest.mark.parametrize("seed", range(10))
def test_a_line_drawn_straight_to_the_exit_does_not_win(tab, seed):
    level = finish(make_maze(seed, size=(25, 19), difficulty="easy", gaps=True))
    tab.app.navigator.open(level, "play")
    drag(tab, *(divmod(end, level.width) for end in (*level.players, *level.goals)))
    assert not tab.app.mode.is_won


def test_hints_the_list_of_steps_and_the_library_count_rooms(game):
    game.app.mode.coach.hint()
    game.settle()
    assert "right 3" in game.status
    game.solve()
    game.app.visit.steps.unfolded = True
    assert game.app.visit.steps.items == ["→3", "↓1", "→1", "↓1", "→1"]
    game.app.navigator.open_to_keep(MAZE, game.app.session.ref)
    game.app.shelves.show()
    game.app.shelves.shelf = "drawings"
    assert "7 moves" in game.app.shelves.rows(0, 1)[0].details


def test_a_finger_may_run_along_the_walls_and_cut_corners(game):
    drag(game, (1, 0), (0, 2), (2, 3), (0, 4), (2, 6), (3, 7), (5, 7), (5, 12))
    assert game.app.visit.board.made == solve(MAZE).solution


@pytest.mark.parametrize("shows_blocks", [False, True])
def test_a_quick_finger_gets_through_a_whole_maze(tab, shows_blocks):
    level = replace(finish(make_maze(3, size=(21, 21), gaps=True)), shows_blocks=shows_blocks)
    tab.app.navigator.open(level, "play")
    moves = solve(level).solution
    way = [divmod(it, level.width) for it in squares_along(level, level.players[0], moves)]
    assert drag(tab, *way[::3], way[-1]) == moves


def test_a_swipe_runs_to_the_next_fork(game):
    assert drag(game, (5, 3), swipe="r") == "E"
    assert drag(game, (5, 3), swipe="r") == "EEEEESSEE"
    assert drag(game, (5, 3), swipe="r") == "EEEEESSEE"
    assert drag(game, (1, 1), swipe="d") == solve(MAZE).solution


def test_a_tap_walks_only_in_a_line_of_sight(game):
    for hidden in (5, 8), (1, 7), (3, 1):
        assert drag(game, hidden, swipe="") == ""
        assert "straight line" in game.status
    assert drag(game, (1, 5), swipe="") == "EEEEE"


def run(tab, monkeypatch, seconds):
    """The clock moves on so far between the first move and the last."""
    clock = count(step=seconds)
    monkeypatch.setattr("app.visit.stopwatch.monotonic", lambda: next(clock))
    moves = solve(MAZE).solution
    tab.app.mode.player.move(moves[0])
    tab.app.mode.player.move(moves[1:])


@pytest.mark.parametrize(
    ("seconds", "verdict"), [(9, "You beat"), (12.3, "A tie"), (70, "Your friend")]
)
def test_a_challenge_counts_steps_and_then_time(game, monkeypatch, seconds, verdict):
    run(game, monkeypatch, 12.3)
    game.app.sharing.challenge()
    friend = game.another(game.clipboard.partition("#")[2])
    assert friend.app.mode.scores.to_beat.endswith("7 moves (12.3 s)")
    assert link.decode(friend.fragment).time_to_beat == 123
    run(friend, monkeypatch, seconds)
    assert friend.app.mode.victory.praise.startswith(verdict)


def test_a_run_after_a_look_at_the_solution_has_no_time(game, monkeypatch):
    game.solve()
    run(game, monkeypatch, 5)
    assert game.app.mode.is_won and game.app.mode.scores.stopwatch.tenths == 0


def test_links_carry_blocks_only_where_they_were_chosen():
    blocks = replace(MAZE, shows_blocks=True)
    assert [read(to_link(it))[0].shows_blocks for it in (MAZE, blocks)] == [False, True]
    levels = collection_link.decode(collection_link.encode(Collection((MAZE, blocks, MAZE))))
    assert [it.shows_blocks for it in levels] == [False, True, False]
