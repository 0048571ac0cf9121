import json

import pytest

from app.common.host import LOST
from app.store import records
from boards import ONE_PUSH, PAIR
from fakes import Disk, Tab
from solver import to_link


@pytest.fixture
def large(tab):
    """The key of a stored collection of over 270 kB, which is open."""
    tab.load(PAIR, "pair.sok")
    tab.load("".join(f"{ONE_PUSH}Title: {number:0150}\n\n" for number in range(1000)), "Large.sok")
    tab.settle()
    key = tab.app.session.ref.shelf
    assert len(tab.disk.records[key]) > 270_000
    return key


def test_a_link_never_overwrites_a_draft(tab):
    tab.stroke((3, 1))
    tab.settle()
    other = Tab(tab.disk, to_link(ONE_PUSH)[1:])
    other.app.stage.mode_name = "draw"
    other.stroke((0, 0), tool="floor")
    other.settle()
    assert len(tab.duplicate().drawings) == 2


def test_two_tabs_that_edit_one_drawing_both_keep_their_work(tab):
    tab.stroke((3, 1))
    tab.settle()
    other = tab.duplicate()
    tab.stroke((4, 1))
    other.stroke((5, 1))
    tab.settle()
    other.settle()
    assert tab.duplicate().drawings == {it.app.session.key for it in (tab, other)}
    assert "Both versions" in other.status


def test_a_tab_that_closes_at_once_loses_nothing(tab):
    tab.stroke((3, 1))
    assert not tab.disk.records
    assert tab.another().picture()[3][1] == "#"


def test_damaged_and_newer_records_are_never_overwritten():
    disk = Disk()
    held = {"last": '{"format": 99, "data": 1}', "drawing:a": "{broken"}
    disk.records |= held
    tab = Tab(disk)
    tab.stroke((3, 1))
    tab.settle()
    assert held.items() <= disk.records.items()
    assert "2 saved items" in tab.app.library.trouble
    assert tab.another().picture()[3][1] == "#"


def test_persistence_is_asked_for_once_there_is_something_to_lose(tab):
    tab.solve()
    tab.settle()
    assert not tab.disk.is_persistent
    tab.stroke((3, 1))
    tab.settle()
    assert tab.disk.is_persistent


def test_a_refused_write_is_shown_and_made_up_for(tab):
    tab.disk.failure = "QuotaExceededError"
    tab.stroke((3, 1))
    tab.settle()
    assert "QuotaExceededError" in tab.app.library.trouble
    drawn, tab.disk.failure = tab.app.session.key, ""
    tab.app.navigator.open_example("pillars")
    tab.settle()
    assert (tab.app.library.trouble, tab.another().drawings) == ("", {drawn})


def test_a_large_collection_that_is_renamed_outlasts_a_sudden_close(tab, large):
    tab.app.library.change_collection(large, title="Renamed")
    assert not tab.asks_before_closing
    tab.reload()
    assert tab.app.library.title(large) == "Renamed"


def test_the_tab_asks_to_wait_for_work_that_is_too_large_for_the_journal(tab, large):
    tab.app.library.change_collection(large, comment="x" * records.LONGEST_JOURNAL_ENTRY)
    assert tab.asks_before_closing
    tab.settle()
    assert not tab.asks_before_closing


def test_the_tab_asks_before_closing_on_work_that_could_not_be_saved(tab):
    tab.disk.failure = "QuotaExceededError"
    tab.app.navigator.open_example("pillars")
    tab.settle()
    assert not tab.asks_before_closing
    tab.stroke((3, 1))
    tab.settle()
    assert tab.asks_before_closing


def lose(tab, key):
    tab.disk.records[key] = LOST
    tab.reload()
    tab.settle()


def test_a_lost_record_is_named_and_the_others_load(tab, large):
    tab.app.library.change_collection(large, title="Renamed")
    tab.settle()
    lose(tab, large)
    library = tab.app.library
    assert [library.title(key) for key in library.collections] == ["pair"]
    assert "lost “Renamed”" in library.trouble
    backup = json.loads(tab.back_up())
    assert (list(backup["records"]), backup["unreadable"]) == (library.collections, {})
    assert "not complete" in tab.status and "“Renamed”" in tab.status


def test_a_lost_record_that_no_title_was_kept_for_is_named_by_its_kind():
    tab = Tab(Disk({"collection/a": LOST, "game/b": LOST}))
    assert "lost a collection, your game on one level." in tab.app.library.trouble


def test_a_lost_record_comes_back_from_a_backup(tab, large):
    backup = tab.back_up()
    lose(tab, large)
    tab.load(backup, "backup.json")
    tab.reload()
    assert (tab.app.library.trouble, len(tab.ids(large))) == ("", 1000)


def test_a_lost_record_comes_back_from_a_tab_that_still_has_it(tab, large):
    tab.disk.records[large] = LOST
    tab.app.library.refresh()
    tab.settle()
    later = tab.another()
    assert (later.app.library.trouble, len(later.ids(large))) == ("", 1000)


def test_a_lost_record_can_be_forgotten(tab, large):
    lose(tab, large)
    tab.app.records.forget_lost()
    tab.settle()
    assert (tab.app.library.trouble, tab.disk.titles) == ("", {})
    assert large not in tab.disk.records


def test_a_store_that_cannot_be_read_is_not_taken_for_an_empty_one(tab):
    tab.stroke((3, 1))
    tab.settle()
    tab.disk.read_failure = "TimeoutError"
    tab.reload()
    assert "could not be read (TimeoutError)" in tab.app.library.trouble
    tab.app.backups.download()
    tab.settle()
    assert (tab.downloads, tab.status.startswith("No backup was made")) == ({}, True)

    tab.stroke((4, 1))
    assert len(json.loads(tab.back_up())["records"]) == 1
    assert "not complete" in tab.status

    tab.disk.read_failure = ""
    tab.app.shelves.show()
    tab.settle()
    assert (tab.app.library.trouble, len(tab.another().drawings)) == ("", 2)
