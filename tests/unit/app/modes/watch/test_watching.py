import pytest

from boards import maze
from fakes import Tab
from solver.formats import link
from solver.maze.searches import ALGORITHMS


def inks(tab, at=0):
    scene = tab.app.mode.scenes()[at]
    return "".join(" #???fv"[ink & 15] for ink in scene.ground)


def test_watching_steps_either_way(tab):
    tab.app.navigator.open(maze(".S..E"))
    tab.app.stage.mode_name = "watch"
    tab.settle()
    frames = []
    for step in 2, 0, 1, 5:
        tab.app.bar.step = step
        frames.append(inks(tab))
    assert frames == ["fvvf ", " f   ", "fvf  ", "vvvvv"]
    tab.app.bar.step = 2
    assert tab.app.mode.searches.queues[0].endswith(
        "queue (2), next first, as (row,column): (1,1), (1,4)"
    )
    scene = tab.app.mode.scenes()[0]
    assert (scene.labels[3], scene.parents[3], scene.ahead) == ("2", 2, [])
    assert scene.next_visit == 0


@pytest.mark.parametrize(
    ("algorithm", "listed"),
    [
        ("dijkstra", "cost so far: (2,1) 1, (1,2) 9"),
        ("astar", "cost so far + steps left: (2,1) 1+3, (1,2) 9+1"),
        ("greedy", "and steps left: (1,2) 1, (2,1) 3"),
    ],
)
def test_the_queue_shows_what_it_is_sorted_by(tab, algorithm, listed):
    tab.watch(maze("S9E\n111"), algorithm)
    tab.app.bar.step = 1
    assert " ".join(tab.app.mode.searches.queues[0].split()).endswith(listed)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_square_marked_next_is_visited_next(tab, algorithm):
    (reel,) = tab.watch(maze("S 9  \n #5# \n  3  \n # # \n    E"), algorithm).reels
    recording = reel.recording
    for step, square in enumerate(recording.visited.squares):
        tab.app.bar.step = step
        assert tab.app.mode.scenes()[0].next_visit == square
        assert recording.queue(step)[0].square == square


def test_watch_says_that_it_is_working_and_which_search_ignores_costs(tab):
    watcher = tab.watch(maze("S9E\n111"))
    watcher.rival = "bfs"
    assert tab.app.mode.commentary == ["Looking for a way…"]
    assert ["ignores costs" in sentence for sentence in tab.app.mode.searches.explanations] == [
        False,
        True,
    ]
    tab.app.choices.shows_map = True
    assert tab.app.mode.commentary == ["Measuring…"]


def test_the_distance_map_measures_as_the_chosen_search_does(tab):
    tab.watch(maze("S9E\n111"))
    tab.app.choices.shows_map = True
    for algorithm, distance in ("", 9), ("bfs", 1), ("astar", 9):
        tab.app.choices.algorithm = algorithm
        tab.settle()
        tab.app.visit.cursor.hover = 0, 1
        assert tab.app.mode.commentary == [f"Row 1, column 2: distance {distance}"]


def test_a_watched_path_is_kept_but_not_one_for_each_stroke(tab):
    tab.watch(maze("S9E\n111"))
    assert [it.whole for it in tab.app.solutions.known(tab.app.session.entry)] == ["SEEN"]
    tab.stroke((1, 1), tool="wall")
    tab.settle()
    assert (
        tab.app.mode.solution,
        [it.whole for it in tab.app.solutions.known(tab.app.session.entry)],
    ) == ("EE", [])


def test_watch_outlasts_space_and_another_maze(tab):
    tab.watch(maze("S  E"))
    playing, level = tab.app.bar.playing, tab.level
    tab.app.keyboard.press(" ")
    assert (tab.app.bar.playing, tab.level) == (not playing, level)
    tab.app.navigator.open_example("pillars")
    tab.settle()
    assert tab.app.stage.mode_name == "watch"
    assert tab.app.mode.reels
    tab.app.navigator.open_example("three_boxes")
    assert tab.app.stage.mode_name == "play"


def test_every_step_of_a_long_recording_adds_one_visit(tab):
    tab.app.navigator.open(maze("\n".join(["S" + " " * 39, *[" " * 40] * 38, " " * 39 + "E"])))
    tab.app.stage.mode_name = "watch"
    tab.settle()
    for step in range(0, 1601, 37):
        tab.app.bar.step = step
        assert inks(tab).count("v") == step


def test_dragging_the_exit_moves_the_path_and_a_link_carries_the_comparison(tab):
    tab.app.navigator.open_example("open_room")
    tab.app.stage.mode_name = "watch"
    tab.app.mode.searches.rival = "astar"
    tab.app.mode.controls.editor.press((10, 10))
    tab.app.mode.controls.editor.drag((1, 4))
    tab.settle()
    assert tab.app.mode.solution == "EEE"
    tab.app.mode.controls.editor.release()
    tab.app.sharing.share()
    friend = Tab(fragment=tab.clipboard.partition("#")[2])
    friend.settle()
    friend.app.bar.step = 99
    captions = ["Breadth-first: 7 visited, 3 moves", "A*: 4 visited, 3 moves"]
    assert friend.app.mode.commentary == captions


def test_the_address_carries_what_is_watched(tab):
    watcher = tab.watch(maze("S..E\n...."), "greedy")
    tab.stroke((1, 1), tool="wall")
    tab.app.choices.order, watcher.rival = "SENW", "dfs"
    tab.settle()
    reloaded, friend = tab.duplicate(), Tab(fragment=tab.fragment)
    assert (
        reloaded.app.mode.searches.setting == friend.app.mode.searches.setting == "SENW greedy dfs"
    )
    assert reloaded.app.session.ref == tab.app.session.ref == ("drawings", *tab.ids("drawings"))
    reloaded.app.stage.mode_name = "draw"
    assert link.decode(reloaded.fragment).watch == ""
    assert reloaded.duplicate().app.stage.mode_name == "draw"


def test_best_path_is_still_the_choice_after_a_reload(tab):
    tab.watch(maze("S  E"))
    reloaded = tab.duplicate()
    assert (reloaded.app.stage.mode_name, reloaded.app.choices.algorithm) == ("watch", "")


def test_a_pasted_comparison_leaves_the_way_back(tab):
    before = tab.entries.copy()
    tab.load("#" + link.encode(link.Link(maze("S  E"), watch="ESWN dfs astar")))
    assert tab.entries[:-1] == before
    assert tab.app.mode.searches.setting == link.decode(tab.fragment).watch == "ESWN dfs astar"


def test_no_path_shows_what_was_reached(tab):
    tab.app.navigator.open(maze(".S#.E"))
    tab.solve()
    tab.settle()
    assert inks(tab) == "vv#  "


def test_a_comparison_lists_both_queues(tab):
    watcher = tab.watch(maze("S..E\n...."), "bfs")
    watcher.rival = "greedy"
    tab.settle()
    tab.app.bar.step = 2
    listed = [" ".join(queue.split()).rpartition(": ")[2] for queue in tab.app.mode.searches.queues]
    assert listed == ["(2,1), (1,3), (2,2)", "(1,3) 1, (2,2) 3, (2,1) 4"]


def test_greedy_search_shows_the_steps_left(tab):
    tab.watch(maze("S  E"), "greedy")
    tab.app.bar.step = 4
    assert tab.app.mode.scenes()[0].labels == {0: "3", 1: "2", 2: "1", 3: "0"}
