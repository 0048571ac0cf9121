"""The card My game: moving through one's own line, bookmarks, and replaced lines."""

import json

import pytest

from app.state.progress import best_of, has_solved
from app.store import schema
from boards import ONE_PUSH, THREE_BOXES, TWO_BOXES, maze
from fakes import Tab
from person import Person
from wording import says


def at_three_boxes(moves="", disk=None):
    tab = Tab(disk)
    tab.app.navigator.open_example("three_boxes")
    tab.play(moves)
    return tab


def made(tab):
    return tab.model.visit.board.made


def rows(tab, kept=True):
    return [row for row in tab.model.mode.bookmarker.rows if row.is_kept == kept]


def names(tab):
    return [row.name for row in rows(tab)]


def bookmark(tab, name):
    tab.app.mode.bookmarker.name = name
    tab.app.mode.bookmarker.add()


def named(tab, name):
    return next(row.id for row in rows(tab) if row.name == name)


def slide(tab, step):
    tab.app.mode.controls.rewinder.step = step


def test_the_card_opens_from_the_menu_or_by_a_key_and_stays_open_across_levels():
    person = Person(tab := at_three_boxes("uu"))
    assert not person.can_press("Bookmark")
    person.press("Menu")
    person.press("My game")
    for name in "To my first move", "Redo push", "Undo push", "Bookmark":
        person.press(name)
    tab.load(TWO_BOXES)
    assert tab.model.mode.shows_my_game
    tab.keys("m")
    assert not tab.model.mode.shows_my_game


def test_keys_go_to_the_ends_and_by_one_push():
    tab = at_three_boxes("uurrDDDDuu")
    steps = []
    for key in ["PageUp"] * 5 + ["PageDown"] * 5 + ["Home", "End"]:
        tab.keys(key)
        steps.append(len(made(tab)))
    assert steps == [7, 6, 5, 4, 0, 5, 6, 7, 8, 10, 0, 10]


def test_the_slider_keeps_the_whole_line_through_an_undone_tap_and_a_reload():
    tab = at_three_boxes()
    tab.app.mode.player.move("uurr")
    tab.play("DD")
    tab.keys("z z z")
    assert tab.model.mode.controls.rewinder.label == "0 / 6"
    slide(tab, 5)
    tab.reload()
    assert (made(tab), tab.model.mode.controls.rewinder.length) == ("uurrD", 6)


def test_the_slider_is_over_the_own_game_while_a_solution_is_on_show():
    tab = at_three_boxes("uurr")
    tab.solve()
    tab.app.bar.step = 9
    slide(tab, 2)
    assert made(tab) == "uu"


def test_a_bookmark_brings_back_its_position_and_the_moves_ahead_as_one_step():
    tab = at_three_boxes("uurrDD")
    slide(tab, 5)
    bookmark(tab, "  First\npush ")
    tab.keys("Home up down")
    tab.reload()
    tab.app.mode.bookmarker.go(named(tab, "First push"))
    assert tab.model.visit.board.game.line[:2] == ("uurrDD", 5)
    tab.keys("z")
    assert made(tab) == "ud"


def test_a_bookmark_on_the_line_keeps_the_later_moves():
    tab = at_three_boxes("uu")
    bookmark(tab, "")
    tab.play("rrDD")
    tab.app.mode.bookmarker.go(named(tab, "Move 2"))
    assert tab.model.visit.board.game.line[:2] == ("uurrDD", 2)
    assert not rows(tab, kept=False)


def test_a_bookmark_in_a_solution_stays_borrowed():
    tab = at_three_boxes()
    tab.solve()
    tab.app.bar.step = len(THREE_BOXES) - 1
    bookmark(tab, "Nearly")
    tab.keys("r")
    tab.app.mode.bookmarker.go(named(tab, "Nearly"))
    tab.keys("left")
    assert tab.model.mode.is_won and tab.model.visit.board.game.best is None


def test_a_line_lost_by_a_slip_outlasts_smaller_slips_and_a_reload():
    tab = at_three_boxes(THREE_BOXES[:30])
    for walk in "ud", "udud", "ududud", "udududud", "ududududud":
        tab.keys("Home")
        tab.play(walk + "uurrD")
    tab.reload()
    offered = rows(tab, kept=False)
    assert [row.length.split()[0] for row in offered] == ["13", "11", "30"]
    tab.app.mode.bookmarker.keep(offered[-1].id)
    assert (names(tab), len(rows(tab, kept=False))) == (["Move 30"], 2)
    tab.app.mode.bookmarker.go(named(tab, "Move 30"))
    assert made(tab) == THREE_BOXES[:30]


def test_replaced_steps_without_a_push_are_not_offered():
    tab = at_three_boxes("uurr")
    tab.keys("z z down")
    assert not rows(tab, kept=False)


def test_the_start_needs_no_bookmark():
    bookmark(tab := at_three_boxes(), "A")
    assert says(tab.status, "nothing_to_bookmark") and names(tab) == []


def test_a_deleted_bookmark_can_be_brought_back():
    tab = at_three_boxes("uu")
    bookmark(tab, "A")
    tab.app.mode.bookmarker.delete(named(tab, "A"))
    assert names(tab) == []
    tab.app.mode.bookmarker.undelete()
    assert names(tab) == ["A"]


@pytest.mark.parametrize("first", [0, 1])
def test_two_tabs_lose_no_bookmark_and_bring_none_back(first):
    one = at_three_boxes("uu")
    bookmark(one, "Old")
    one.settle()
    tabs = one, at_three_boxes(disk=one.disk)
    one.app.mode.bookmarker.delete(named(one, "Old"))
    bookmark(one, "A")
    bookmark(tabs[1], "B")
    tabs[first].settle()
    one.disk.settle()
    assert [sorted(names(tab)) for tab in tabs] == [["A", "B"]] * 2


def test_a_backup_brings_bookmarks_back_and_deletes_none():
    tab = at_three_boxes("uu")
    bookmark(tab, "A")
    bookmark(tab, "B")
    both = tab.back_up()
    tab.app.mode.bookmarker.delete(named(tab, "A"))
    without_a = tab.back_up()
    for target in tab, at_three_boxes():
        for backup in both, without_a, both:
            target.load(backup, "backup.json")
            assert sorted(names(target)) == ["A", "B"]


def test_a_bookmark_that_does_not_fit_is_refused():
    tab = at_three_boxes("uu")
    bookmark(tab, "A")
    other = at_three_boxes()
    other.load(tab.back_up().replace(b'"uu"', b'"dd"'), "backup.json")
    other.app.mode.bookmarker.go(named(other, "A"))
    assert says(other.status, "bookmark_unfit") and made(other) == ""


@pytest.mark.parametrize("field", ["name", "moves", "step", "borrowed", "time"])
def test_a_damaged_bookmark_is_unsound(field):
    tab = at_three_boxes("uu")
    bookmark(tab, "A")
    key = f"bookmarks/{tab.model.session.key}"
    record = json.loads(tab.back_up())["records"][key]
    assert schema.is_sound(key, record)
    next(iter(record["marks"].values()))[field] = [1]
    assert not schema.is_sound(key, record)


def test_a_maze_has_bookmarks_too(tab):
    tab.app.navigator.open(maze("S  \n # \n  E"), "play")
    tab.play("rr")
    bookmark(tab, "Corner")
    tab.keys("Home down")
    tab.app.mode.bookmarker.go(named(tab, "Corner"))
    assert made(tab) == "EE"


def test_a_swipe_that_starts_on_a_box_makes_one_step(tab):
    tab.load(TWO_BOXES)
    tab.app.mode.controls.gesture((2, 2), touch=True).release((2, 5), "r")
    assert made(tab) == "r"
    tab.app.mode.player.tap((2, 2))
    tab.app.mode.controls.gesture((2, 2), touch=True).release((1, 2), "u")
    tab.settle()
    assert made(tab) == "rU"


SAVED_FILE = f"{TWO_BOXES}Title: Two\n\nAbove\nuu*r\n"


def export(tab, format="sok"):
    tab.downloads.clear()
    tab.app.sending.export()
    tab.app.sending.exporter.format = format
    tab.app.sending.exporter.download()
    tab.settle()
    return next(iter(tab.downloads.values()))


def test_a_files_snapshots_are_bookmarks_and_export_writes_them_all(tab):
    tab.load(SAVED_FILE, "two.sok")
    tab.app.mode.bookmarker.go(named(tab, "Above"))
    tab.keys("End")
    bookmark(tab, "dull")
    exported = export(tab)
    for it in tab, Tab():
        it.load(exported, "again.sok")
        assert names(it) == ["dull", "Above"]
        it.app.mode.bookmarker.go(named(it, "dull"))
        assert made(it) == "uur"
    export(tab, "xsb")
    assert says(tab.status, "drops_bookmarks")


def test_a_deleted_snapshot_stays_deleted(tab):
    tab.load(SAVED_FILE, "two.sok")
    tab.app.mode.bookmarker.delete(named(tab, "Above"))
    tab.reload()
    tab.load(SAVED_FILE, "two.sok")
    assert names(tab) == [] and b"Above" not in export(tab)


def test_an_edit_leaves_the_snapshots_behind_until_it_is_undone(tab):
    tab.load(SAVED_FILE, "two.sok")
    tab.app.stage.mode_name = "draw"
    tab.stroke((1, 1), tool="wall")
    assert not tab.level.snapshots
    tab.app.mode.controls.undo()
    assert tab.level.snapshots == (("Above", "uur", 2),)


SOLVED_FILE = f"{ONE_PUSH}Title: One\n\nSolution\nR\n\n{TWO_BOXES}Title: Two\n"


def test_these_are_mine_marks_only_the_levels_with_solutions(tab):
    tab.load(SOLVED_FILE, "set.sok")
    records, levels = tab.model.records, tab.model.library.levels(tab.model.session.ref.shelf)
    assert not has_solved(records, levels[0]["key"])
    Person(tab).press("These are mine")
    tab.settle()
    records = tab.another().model.records
    assert [has_solved(records, it["key"]) for it in levels] == [True, False]
    assert best_of(records, levels[0]["key"]).whole == "R"
    tab.load(SOLVED_FILE, "set.sok")
    assert not Person(tab).can_press("These are mine")


def test_the_offer_ends_with_the_visit(tab):
    tab.load(SOLVED_FILE, "set.sok")
    tab.app.navigator.turn("1")
    assert not Person(tab).can_press("These are mine")
