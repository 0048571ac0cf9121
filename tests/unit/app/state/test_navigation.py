from boards import PAIR, THREE_BOXES, TWO_BOXES, maze
from fakes import Tab
from solver import read, to_link
from solver.formats import link


def test_the_bare_address_brings_back_level_and_position(tab):
    tab.load(PAIR, "pair.sok")
    tab.app.navigator.turn("1")
    tab.keys("up up")
    tab.settle()
    again = tab.another()
    assert (again.level.title, again.app.visit.board.made) == ("Two", "uu")
    assert again.app.heading.shelf_label == "Level 2 of 2"


def test_a_linked_solution_waits_to_be_asked_for(tab):
    tab.app.navigator.open_example("three_boxes")
    tab.solve()
    tab.app.bar.step = 8
    tab.app.sharing.share()
    tab.app.sharing.carries = "solution"
    friend = Tab(fragment=tab.clipboard.partition("#")[2])
    assert (friend.app.mode.solution, friend.app.visit.answers.has_offer) == ("", True)
    friend.app.visit.answers.show_offered()
    assert (friend.app.visit.solver.solution, friend.app.bar.step) == (THREE_BOXES, 8)


def test_opening_adds_a_history_entry_and_an_edit_replaces_it(tab):
    tab.load(TWO_BOXES)
    assert (len(tab.entries), tab.app.stage.mode_name == "play") == (2, True)
    tab.app.stage.mode_name = "draw"
    tab.stroke((1, 1))
    assert len(tab.entries) == 2
    assert read(tab.fragment)[0] == tab.level


def test_share_copies_the_link_and_warns_of_a_local_address(tab):
    tab.app.sharing.share()
    assert read(tab.clipboard)[0] == tab.level
    assert "others need the page too" in tab.status


def test_the_shared_link_follows_the_board(tab):
    tab.app.navigator.open_example("three_boxes")
    tab.play("u")
    tab.share("position")
    tab.play("ur")
    tab.app.sharing.copy()
    assert Tab(fragment=tab.clipboard.partition("#")[2]).app.visit.board.made == "uur"


def test_the_shared_link_follows_the_search(tab):
    watcher = tab.watch(maze("S  E"))
    tab.share()
    watcher.rival = "dfs"
    assert link.decode(tab.app.sharing.address).watch == "ESWN best dfs"


def test_a_cut_link_opens_nothing_and_stays_in_the_address(tab):
    tab.stroke((3, 1))
    tab.settle()
    cut = to_link(TWO_BOXES)[1:-5]
    stranger = tab.another(cut)
    stranger.keys("right enter")
    stranger.look()
    assert stranger.status.startswith("This link is cut short or damaged")
    assert (stranger.entries, stranger.app.mode.scenes()) == ([(cut, "")], [])
    assert tab.another().picture()[3][1] == "#"


def test_two_tabs_each_keep_their_drawing(tab):
    other = tab.another()
    tab.stroke((3, 1))
    other.stroke((4, 1))
    tab.disk.settle()
    for each, walls in (tab, "# "), (other, " #"):
        each.reload()
        assert each.picture()[3][1] + each.picture()[4][1] == walls
    restored = Tab()
    restored.load(tab.back_up(), "backup.json")
    assert restored.drawings == {tab.app.session.key, other.app.session.key}


def test_a_message_ends_with_its_cause(tab):
    tab.draw().form.width = 0
    assert tab.app.status_is_error
    tab.stroke((3, 1))
    assert not tab.app.status_is_error
    tab.share()
    tab.app.navigator.open_example("pillars")
    assert (tab.status, tab.app.sharing.visible) == (tab.app.mode.help, False)
