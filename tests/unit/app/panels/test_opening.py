import pytest

from boards import ONE_PUSH, picture
from solver import to_link


def test_unreadable_input_leaves_the_board(tab):
    level = tab.level
    for text in "just words", to_link(level)[:-3]:
        tab.load(text)
        assert (tab.level, tab.app.status_is_error) == (level, True)


SWAPPED = "1111111\n1000001\n1043021\n1111111\n"
"""2 is the goal here. Read as the box, it stands in a corner."""


def reread(tab, **pieces):
    tab.app.rereader.show_own()
    tab.settle()
    for piece, symbol in pieces.items():
        tab.app.rereader.chooser.name_symbol(symbol, piece)
        tab.settle()
    preview = tab.app.rereader.chooser.boards[0].level
    tab.app.rereader.chooser.choose(1)
    tab.settle()
    return preview


@pytest.mark.parametrize("name", ["", "level.txt"])
def test_no_solution_names_the_other_reading_which_can_be_picked_after_a_reload(tab, name):
    tab.load(SWAPPED, name)
    tab.keys("up")
    tab.load("S..\n..E", "other.txt")
    tab.travel(-1)
    tab.reload()
    tab.keys("r")
    assert (tab.solve(), "Read it another way" in tab.status) == ("", True)
    assert reread(tab, goal="2", box="3").cells == tab.level.cells
    assert tab.solve() == "RR"
    assert len(tab.app.library.collections) == 1 + bool(name)
    assert tab.app.rereader.has_own_source


def test_an_edit_ends_the_doubt(tab):
    tab.load(SWAPPED)
    tab.app.stage.mode_name = "draw"
    tab.stroke((1, 1))
    tab.solve()
    assert tab.status == "This level has no solution."


def test_no_path_names_swapped_walls(tab):
    tab.load("1,1,1,1\n0,0,0,1\n1,1,1,1\n1,0,0,0\n1,1,1,1")
    tab.solve()
    assert (tab.app.mode.controls.form.swap_offered, "Swap walls and floor" in tab.status) == (
        True,
        True,
    )


def test_a_collection_that_was_edited_is_kept_beside_its_new_reading(tab):
    tab.load(SWAPPED, "level.txt")
    tab.app.shelves.show()
    tab.app.shelves.title = "Mine"
    reread(tab, goal="2", box="3")
    assert [*map(tab.app.library.title, tab.app.library.collections)] == ["level", "Mine"]


def test_a_refused_file_and_the_open_level_each_have_their_own_source(tab):
    tab.load(SWAPPED, "level.txt")
    tab.load("77777\n75697\n77777", "odd.txt")
    rereader = tab.app.rereader
    assert rereader.refused_label == "Read odd.txt another way"
    rereader.show_refused()
    tab.settle()
    chooser = rereader.chooser
    assert ([*chooser.legend], chooser.boards, chooser.is_unfolded) == ([*"5679"], [], True)
    for symbol, piece in zip("5679", ["player", "box", "wall", "goal"], strict=True):
        chooser.name_symbol(symbol, piece)
    tab.settle()
    assert picture(chooser.boards[0].level) == ["#####", "#@$.#", "#####"]
    tab.app.dialogs.close()
    rereader.show_own()
    assert (rereader.chooser.name, rereader.refused_label) == ("level.txt", "")


def test_a_plain_level_keeps_no_source(tab):
    tab.load(ONE_PUSH, "plain.xsb")
    assert not tab.app.rereader.has_own_source


def test_an_empty_file_says_so_and_paste_starts_empty(tab):
    tab.load("", "nothing.txt")
    assert tab.status.startswith("nothing.txt: ")
    assert "empty" in tab.status
    tab.app.opener.text = "left over"
    tab.app.opener.show_paste()
    assert tab.app.opener.text == ""


def test_an_svg_has_the_path_or_says_that_it_has_none(tab):
    def export():
        tab.app.sending.export()
        tab.app.sending.exporter.format = "svg"
        tab.app.sending.exporter.download()
        tab.settle()
        return b"M1.5 1.5v5h2" in tab.downloads["Corridors.svg"], "no path" in tab.status

    assert export() == (False, True)
    tab.solve()
    tab.app.navigator.open_example("corridors")
    assert (export(), tab.mimes) == ((True, False), {"Corridors.svg": "image/svg+xml"})


def test_undo_brings_the_doubt_back(tab):
    tab.load(SWAPPED)
    tab.app.stage.mode_name = "draw"
    tab.stroke((1, 1))
    tab.app.mode.controls.undo()
    tab.solve()
    assert "Read it another way" in tab.status


TWO_WIDTHS = "111111\n142031\n111111\n\n1111111\n1420031\n1111111\n"


def test_a_level_is_read_again_wherever_it_has_moved(tab):
    tab.load(TWO_WIDTHS, "two.txt")
    tab.app.library.move_level(tab.app.session.ref, 1)
    assert reread(tab, goal="2", box="3").width == tab.level.width == 6
    assert "stands beside it" in tab.status


def test_an_edit_still_knows_its_level_after_another_reading(tab):
    tab.load(TWO_WIDTHS, "two.txt")
    tab.app.stage.mode_name = "draw"
    tab.stroke((0, 0))
    reread(tab, goal="2", box="3")
    tab.travel(-1)
    assert tab.app.drafts.can_save_back
