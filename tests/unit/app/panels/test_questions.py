"""A real choice between boards is a question, and an answer names what it rests on."""

import csv
import re

import pytest

from app.common import words
from app.store import entries
from app.store.source import Source
from boards import ONE_PUSH
from fakes import ROOT, Tab, load_words
from solver import read, solve, to_link
from solver.formats import link

PASTED = ROOT / "tests/fixtures/pasted"
ROWS = list(csv.DictReader((PASTED / "expected.tsv").read_text().splitlines(), delimiter="\t"))
REFUSED = {
    "letter-walls-in-string.rs": "Read it another way",
    "maze-of-lines.svg": "SVG",
    "open-sides.csv": "sides",
    "spaces-collapsed.txt": "spaces",
    "walls-minus-one.json": "-1",
}
OPTIONS = re.compile(r"--[a-z]|\b(?:legend|start|exit|reading|format)=|=(?:wall|floor|box)")

GRID = "maze = [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]]\n"
TWO_EXITS = GRID + "start = (0, 0)\nend = (0, 3)\nend = (2, 3)\n"
DIGITS = "1111111111" + "1420030001" + "1000000001" * 7 + "1111111111"


def chooser_of(tab):
    tab.settle()
    assert tab.app.dialogs.open == "reread"
    return tab.app.rereader.chooser


def choose(tab, number):
    chooser_of(tab).choose(number)
    tab.settle()


@pytest.mark.parametrize("is_file", [False, True], ids=["pasted", "opened"])
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_what_is_easy_to_misread_gets_its_own_answer_or_none(tab, row, is_file):
    before, content = tab.level, (PASTED / row["file"]).read_bytes()
    tab.load(content if is_file else content.decode(), row["file"] if is_file else "")
    assert not OPTIONS.search(tab.status)
    if row["file"] in REFUSED:
        assert tab.level == before and REFUSED[row["file"]] in tab.status.split(": ", is_file)[-1]
        return
    if tab.app.dialogs.open:
        chooser = chooser_of(tab)
        assert tab.level == before and row["or_asks"] != "-"
        assert not OPTIONS.search(" ".join([chooser.remark, *(it.reason for it in chooser.boards)]))
        choose(
            tab, next(it for it in chooser.boards if solve(it.level).moves == int(row["moves"]))[0]
        )
    assert len(tab.solve()) == int(row["moves"])
    assert is_file or tab.app.rereader.has_own_source


@pytest.mark.parametrize("name", ["", "maze.py"])
def test_each_board_has_its_line_and_the_choice_can_be_changed_after_a_reload(tab, name):
    before = tab.level
    tab.load(TWO_EXITS, name)
    chooser = chooser_of(tab)
    assert (tab.level, tab.app.library.collections) == (before, [])
    assert chooser.title == "Which board is yours?"
    assert [it.reason for it in chooser.boards] == ["Line 3: end = (0, 3)", "Line 4: end = (2, 3)"]
    choose(tab, 2)
    assert len(tab.solve()) == 5
    tab.settle()
    tab.reload()
    assert tab.app.rereader.basis == "1 is a wall. From (0, 0) to (2, 3), as lines 2, 4 say."
    tab.app.rereader.show_own()
    choose(tab, 1)
    assert (tab.solve(), len(tab.app.library.collections)) == ("EEE", bool(name))


def test_the_ends_are_set_by_tapping_but_not_on_a_wall(tab):
    tab.load(TWO_EXITS)
    chooser = chooser_of(tab)
    chooser.place("exit")
    assert len(chooser.boards) == 1
    for point in (1, 1), (9, 0), (0, -1):
        chooser.tap(1, point)
    assert chooser.placing == "exit"
    chooser.tap(1, (2, 0))
    assert (len(chooser.boards), chooser.placing) == (1, "")
    chooser.tap(1, (0, 0))
    tab.settle()
    assert tab.solve() == "SS"


def test_one_level_among_several_has_no_answer_until_its_board_is_chosen(tab):
    tab.load(f"{GRID}start = (0, 0)\nend = (2, 0)\n\n\n{TWO_EXITS}", "two.py")
    assert "Level 2 waits for you" in tab.status
    shelves, shelf = tab.app.shelves, tab.app.session.ref.shelf
    shelves.show()
    shelves.solver.start(shelf)
    tab.settle()
    first, second = (row.details for row in shelves.rows(0, 2))
    assert "2 moves" in first and second.startswith("This can be read in 2 ways.")
    tab.reload()
    tab.app.shelves.show()
    tab.app.shelves.pick(tab.ids(shelf)[1])
    choose(tab, 2)
    assert (tab.app.session.ref, len(tab.solve())) == ((shelf, tab.ids(shelf)[1]), 5)
    tab.open_kept(shelf, 0)
    assert tab.solve() == "SS"


def test_the_basis_lasts_until_an_edit_and_one_tap_exchanges_the_digits(tab):
    tab.load(DIGITS)
    assert tab.solve() == "RRR"
    tab.reload()
    assert tab.app.rereader.basis == "2 is a box, 3 is a goal."
    tab.app.rereader.show_own()
    choose(tab, 2)
    assert (tab.app.rereader.basis, tab.picture()[1]) == ("2 is a goal, 3 is a box.", "#@.  $   #")
    tab.stroke((5, 5), tool="wall")
    assert tab.app.rereader.basis == ""
    tab.app.mode.controls.undo()
    assert tab.app.rereader.basis == "2 is a goal, 3 is a box."


def test_digits_that_are_exchanged_in_one_level_are_so_in_all(tab):
    tab.load(f"{DIGITS}\n{DIGITS.replace('2003', '2030')}\n", "two.txt")
    tab.app.rereader.show_own()
    choose(tab, 2)
    tab.app.navigator.turn("1")
    assert tab.picture()[1] == "#@. $    #"


def test_the_next_file_waits_for_the_answer(tab):
    class File:
        def __init__(self, name, text):
            self.name, self.size, self._content = name, len(text), text.encode()

        def load(self, size, done):
            tab.later(lambda: done(self._content[:size]))

    tab.app.inbox.take([File("maze.py", TWO_EXITS), File("one.xsb", ONE_PUSH)])
    choose(tab, 1)
    assert tab.status.startswith("Opened 2 files.") and len(tab.app.library.collections) == 2


def test_a_question_is_asked_in_chinese_too(tab):
    words.load((ROOT / "static/words/zh-Hans.json").read_text("utf-8"))
    try:
        tab.load(GRID + "end = far_corner(maze, 2), 1\n")
        chooser = chooser_of(tab)
        said = [chooser.title, chooser.remark, *(it.reason for it in chooser.boards)]
    finally:
        load_words()
    assert "设置出口" in said[1] and not re.search("[a-z]", "".join(said))


def test_what_an_earlier_release_stored_can_be_read_again(tab):
    original = Source("", DIGITS, legend=(("2", "goal"), ("3", "box"))).to_data()
    del original["picks"]
    tab.app.navigator.open_entry(entries.from_level(read(DIGITS)[0]) | {"original": original})
    tab.app.rereader.show_own()
    choose(tab, 1)
    assert tab.picture()[1] == "#@.  $   #"


@pytest.mark.parametrize("grid", ["0,0\n1,0\n0,0", "1,0,0\n1,1,0\n0,1,1"])
def test_assumed_ends_are_known_from_an_earlier_release_s_notes(grid):
    (level,) = read(grid)
    entry = entries.from_level(level)
    del entry["basis"]
    assert level.basis.assumed
    assert entries.to_level(entry).basis == level.basis._replace(legend=None)


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_a_script_is_decoded_as_a_level_is(tab, encoding):
    script = "# 我的迷宫程序，用广度优先搜索找最短的路\ndef checkio(maze):\n    return 'S'\n"
    tab.load(script.encode(encoding), "mine.py")
    assert tab.status == "This holds code, but no board."
    tab.app.opener.take_script()
    assert tab.app.mode.scripts.source == script


@pytest.mark.parametrize("after", ["", "。", "%20", " any idea?"])
def test_a_link_in_chat_keeps_all_that_it_carries(after):
    plain = link.decode(to_link(ONE_PUSH))
    for fields in {"moves": "R", "step": 1}, {"moves": "R"}, {"to_beat": 1}:
        carried, tab = plain._replace(**fields), Tab()
        tab.load(f"I am stuck here https://example.org/#{link.encode(carried)}{after}")
        assert tab.model.session.link == carried
