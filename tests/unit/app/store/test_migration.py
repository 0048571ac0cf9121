"""On what commit 79bca6b really wrote in a browser."""

import json

import pytest

from boards import THREE_BOXES
from fakes import ROOT, Disk, Tab

JOURNALLED_ROW = "#   @ #"
"""The database has the player a square further right."""


def fixture(name):
    return json.loads((ROOT / f"tests/fixtures/v1-browser/{name}.json").read_bytes())


@pytest.fixture
def disk():
    journal = fixture("local-storage").items()
    prefix = "pushpath journal "
    return Disk(
        fixture("database"),
        {name.removeprefix(prefix): text for name, text in journal if name.startswith(prefix)},
    )


def shelf_named(tab, title):
    (shelf,) = (key for key in tab.app.library.collections if tab.app.library.title(key) == title)
    return shelf


def assert_all_is_there(tab):
    tab.open_kept(shelf_named(tab, "swamp"), 0)
    assert tab.app.visit.answers.best_score == "Earlier best: 4 moves, cost 4"
    trio = shelf_named(tab, "Trio")
    assert (len(set(tab.ids(trio))), tab.app.library.about(trio)["author"]) == (3, "Zoë")
    tab.open_kept(trio, 0)
    assert (tab.app.mode.scores.best, tab.app.visit.answers.best_score) == (
        "",
        "Earlier best: 1 move, 1 push",
    )
    tab.app.shelves.show()
    assert [row.solved for row in tab.app.shelves.rows(0, 3)] == [True, False, True]
    tab.open_kept(trio, 1)
    assert (tab.app.visit.board.game.made, tab.app.visit.board.game.line.moves) == ("uu", "uur")
    tab.app.navigator.open_example("three_boxes")
    assert (tab.app.visit.board.made, tab.app.mode.solution) == (THREE_BOXES[:8], THREE_BOXES)
    tab.open_kept("drawings", 1)
    assert (tab.picture()[3][1], len(tab.drawings), tab.app.library.trouble) == ("#", 2, "")


@pytest.mark.parametrize("by_history", [False, True])
def test_the_database_and_the_journal_open_whole(disk, by_history):
    tab = Tab(disk, *fixture("history-entry")) if by_history else Tab(disk)
    assert (tab.picture()[1], tab.app.drafts.can_save_back) == (JOURNALLED_ROW, True)
    tab.settle()
    assert ([key for key in disk.records if "/" not in key], disk.journal) == ([], {})
    assert_all_is_there(tab.another())


@pytest.mark.parametrize("turns", range(4))
def test_a_migration_that_is_cut_off_is_finished_later(disk, turns):
    tab = Tab(disk)
    for _ in range(turns):
        tab.pending.popleft()()
    tab.close()
    tab = Tab(disk)
    assert tab.picture()[1] == JOURNALLED_ROW
    assert_all_is_there(tab)


def test_nothing_is_deleted_while_the_store_refuses_writes(disk):
    disk.failure, before = "QuotaExceededError", (dict(disk.records), dict(disk.journal))
    Tab(disk).settle()
    assert (disk.records, disk.journal) == before


def test_the_backup_opens_whole_and_adds_nothing_the_second_time(tab):
    for _ in range(2):
        tab.load(json.dumps(fixture("backup")), "pushpath-backup.json")
    assert_all_is_there(tab)
