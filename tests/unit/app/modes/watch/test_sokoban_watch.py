import pytest

from app.state.watch_setting import MazeSetting, methods_text, parse_methods
from boards import board, maze
from fakes import Tab
from solver.lessons.methods import Method

CORNER = board("######\n#    #\n# $@ #\n#.   #\n######")


def watch(tab):
    tab.app.navigator.open(CORNER)
    tab.app.stage.mode_name = "watch"
    tab.settle()
    return tab.app.mode.searches


def labels(textbook):
    return [[child.label for child in children] for *_, children in textbook.families]


def test_each_child_is_marked_and_pruning_gives_its_reason(tab):
    textbook = watch(tab)
    tab.app.choices.second.algorithm = "bfs"
    tab.settle()
    seen = [set(), set()]
    for step in range(1, textbook.length + 1):
        tab.app.bar.step = step
        tab.look()
        for found, children in zip(seen, labels(textbook), strict=True):
            found |= {label[2:] for label in children}
    assert seen[0] == {"new", "seen before"}
    assert any(label.startswith("dead: ") for label in seen[1])
    plain, pruned = textbook.reels
    assert pruned.length < plain.length
    assert tab.app.mode.solution == tab.solve()


def test_the_plot_grows_on_a_scale_that_holds_still(tab):
    textbook = watch(tab)
    tab.app.bar.step = 1
    early = textbook.plot
    tab.app.bar.step = textbook.length
    assert early[2:] == textbook.plot[2:]
    assert (early.first.count("V100.0h"), textbook.plot.first.count("V100.0h")) == (4, 0)


def test_a_link_carries_both_searches_and_their_pruning(tab):
    watch(tab)
    tab.app.choices.first.frozen_boxes = True
    tab.app.choices.second.algorithm = "astar"
    friend = Tab(fragment=tab.fragment)
    friend.settle()
    assert friend.app.mode.watched == "bfs+frozen astar+dead+frozen"


def test_a_link_carries_the_distance_map(tab):
    tab.watch(maze("S  E"))
    tab.app.choices.shows_map = True
    friend = Tab(fragment=tab.fragment)
    friend.settle()
    assert (friend.app.stage.mode_name, friend.app.choices.shows_map) == ("watch", True)


@pytest.mark.parametrize("text", ["ESWN bfs", "NSEW best astar", "ESWN bfs  map"])
def test_a_setting_reads_back(text):
    assert MazeSetting.parse(text).text == text


def test_unknown_searches_in_a_link_are_no_setting():
    assert methods_text(parse_methods("greedy+dead")) == "greedy+dead"
    assert parse_methods("bfs+later") == (Method("bfs"),)
    assert (parse_methods("ESWN bfs"), parse_methods(""), MazeSetting.parse("bfs")) == (
        (),
        (),
        None,
    )
