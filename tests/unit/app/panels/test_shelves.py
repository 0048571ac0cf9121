import pytest

from app.store import entries
from boards import ONE_PUSH, PAIR, board
from solver import read


def test_a_collection_is_made_ordered_edited_and_pruned(tab):
    shelves = tab.app.shelves
    shelves.new_collection()
    shelf = shelves.shelf
    for name in "pillars", "corridors":
        tab.app.navigator.open_example(name)
        shelves.add_current()
    pillars, corridors = tab.ids(shelf)
    shelves.move_up(corridors)
    shelves.start_renaming(pillars)
    shelves.rename("Posts")
    shelves.delete(corridors)
    assert tab.titles(shelf) == ["Posts"]
    shelves.undelete()
    shelves.pick(corridors)
    tab.stroke((3, 1))
    tab.app.drafts.save_back()
    tab.settle()
    tab.reload()
    tab.app.shelves.show()
    assert (tab.titles(shelf), tab.drawings) == (["Corridors", "Posts"], set())
    assert tab.picture()[3][1] == "#"
    tab.app.shelves.search = "post"
    assert tab.app.shelves.matches == [1]


def edit_the_second_of_a_pair(tab):
    tab.load(PAIR, "pair.sok")
    tab.app.navigator.turn("1")
    tab.app.stage.mode_name = "draw"
    tab.stroke((1, 5))
    return tab.app.library.collections[0], tab.level


def test_an_edit_is_saved_into_its_level_wherever_that_has_moved(tab):
    shelf, edited = edit_the_second_of_a_pair(tab)
    tab.open_kept(shelf, 0)
    tab.app.shelves.show()
    tab.app.shelves.move_up(tab.ids(shelf)[1])
    tab.travel(-1)
    tab.app.drafts.save_back()
    assert "Saved" not in tab.status
    tab.settle()
    assert (tab.status, tab.app.heading.shelf_label) == ("Saved into pair.", "Level 1 of 2")
    tab.reload()
    cells = [entries.to_level(entry).cells for entry in tab.app.library.levels(shelf)]
    assert cells == [edited.cells, board(ONE_PUSH).cells]


def test_saving_back_is_offered_however_one_returns(tab):
    shelf, edited = edit_the_second_of_a_pair(tab)
    tab.app.navigator.open_example("pillars")
    tab.settle()
    later = tab.another()
    later.open_kept("drawings", 0)
    assert later.app.drafts.can_save_back
    later.open_kept(shelf, 1)
    assert (later.app.drafts.exists, later.app.drafts.can_save_back) == (True, False)
    later.app.drafts.open()
    assert (later.level.cells, later.app.drafts.can_save_back) == (edited.cells, True)


def test_an_edit_that_cannot_be_saved_back_stays_a_drawing(tab):
    shelf, edited = edit_the_second_of_a_pair(tab)
    tab.settle()
    before, tab.disk.failure = tab.app.library.levels(shelf), "QuotaExceededError"
    tab.app.drafts.save_back()
    tab.settle()
    assert "could not be saved" in tab.status
    assert (tab.app.library.levels(shelf), tab.level, len(tab.drawings)) == (before, edited, 1)


def test_a_new_name_outlasts_the_undo_of_a_stroke(tab):
    tab.stroke((3, 1))
    tab.stroke((4, 1))
    tab.app.shelves.show()
    tab.app.shelves.start_renaming(tab.ids("drawings")[0])
    tab.app.shelves.rename("Mine")
    tab.app.dialogs.close()
    tab.app.mode.controls.undo()
    assert (tab.level.title, tab.picture()[4][1]) == ("Mine", " ")


def test_an_older_edit_never_destroys_a_newer_one_or_a_new_name(tab):
    shelf, older = edit_the_second_of_a_pair(tab)
    tab.open_kept(shelf, 1)
    tab.app.stage.mode_name = "draw"
    tab.stroke((1, 4))
    newer = tab.app.session.key
    tab.app.drafts.save_back()
    tab.settle()
    tab.app.library.rename_level(tab.app.session.ref, "Renamed")
    tab.app.drafts.open()
    tab.app.drafts.save_back()
    tab.settle()
    assert (tab.level.cells, tab.level.title, tab.drawings) == (older.cells, "Renamed", {newer})
    assert "among your drawings" in tab.status


@pytest.mark.parametrize("undoes", [True, False])
def test_an_edit_that_was_taken_back_keeps_the_files_solution(tab, undoes):
    tab.load(f"{ONE_PUSH}Solution\nR\n", "solved.sok")
    tab.app.stage.mode_name = "draw"
    tab.stroke((0, 0))
    tab.app.mode.controls.undo() if undoes else tab.stroke((0, 0))
    tab.app.drafts.save_back()
    tab.settle()
    assert tab.level.solutions == ("R",)


def test_the_library_counts_what_was_finished_and_exports_my_records(tab):
    tab.load(PAIR, "pair.sok")
    tab.keys("right")
    shelves = tab.app.shelves
    shelves.show()
    assert (shelves.progress, [row.best for row in shelves.rows(0, 2)]) == (
        "1 of 2 finished",
        ["1 move", ""],
    )
    tab.app.sending.export(tab.app.shelves.shelf)
    tab.app.sending.exporter.download()
    tab.settle()
    assert [level.solutions for level in read(tab.downloads["pair.sok"])] == [("R",), ()]
