from app.state.trash import MOST_KEPT
from boards import PAIR


def open_pair(tab):
    tab.load(PAIR, "pair.sok")
    tab.app.shelves.show()
    return tab.app.shelves.shelf


def reload(tab):
    tab.settle()
    tab.reload()


def test_each_deletion_can_be_taken_back_after_a_reload_the_latest_first(tab):
    tab.stroke((3, 1))
    drawings, shelf = tab.drawings, open_pair(tab)
    tab.app.shelves.delete(tab.ids(shelf)[0])
    tab.app.shelves.delete_collection()
    tab.app.shelves.delete(tab.ids("drawings")[0])
    reload(tab)
    assert (tab.drawings, tab.titles(shelf)) == (set(), [])
    for titles in [], ["Two"], ["One", "Two"]:
        tab.app.shelves.undelete()
        reload(tab)
        assert (tab.drawings, tab.titles(shelf)) == (drawings, titles)
    assert tab.app.shelves.last_deleted == ""


def test_what_a_full_store_will_not_take_back_stays_in_the_trash(tab):
    shelf = open_pair(tab)
    tab.app.shelves.delete_collection()
    tab.settle()
    tab.disk.failure = "QuotaExceededError"
    tab.app.shelves.undelete()
    reload(tab)
    tab.disk.failure = ""
    tab.app.shelves.undelete()
    assert tab.titles(shelf) == ["One", "Two"]


def test_the_trash_keeps_the_latest_and_can_be_emptied(tab):
    def stored():
        tab.settle()
        return sum(key.startswith("deleted/") for key in tab.disk.records)

    for _ in range(MOST_KEPT + 3):
        tab.app.shelves.new_collection()
        tab.app.shelves.delete_collection()
    assert stored() == MOST_KEPT
    tab.app.shelves.empty_trash()
    assert stored() == 0
