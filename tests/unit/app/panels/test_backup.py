import json
from functools import partial
from itertools import chain, repeat

import pytest

from boards import PAIR
from fakes import ROOT, Disk, Tab


@pytest.fixture
def backup(tab):
    tab.stroke((3, 1))
    tab.load(PAIR.replace("One", "Zoë"), "pair.sok")
    tab.keys("right")
    return tab.back_up()


def test_a_backup_restores_everything_elsewhere_and_only_once(backup):
    other = Tab()
    other.load(backup[:-9], "cut.json")
    assert "Nothing was restored" in other.status
    for _ in range(2):
        other.load(backup, "backup.json")
    assert json.loads(other.back_up()) == json.loads(backup)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", None])
@pytest.mark.parametrize("sorted_keys", [False, True])
def test_a_backup_that_an_editor_has_saved_is_restored(backup, encoding, sorted_keys):
    text = json.dumps(json.loads(backup), indent=4, sort_keys=sorted_keys, ensure_ascii=False)
    text, other = text.replace("\n", "\r\n"), Tab()
    other.load(text.encode(encoding), "backup.json") if encoding else other.load(text)
    assert json.loads(other.back_up()) == json.loads(backup)


def test_a_restore_is_whole_or_absent_whenever_the_tab_closes(backup):
    wanted, outcomes = json.loads(backup)["records"].keys(), set()
    for turns in range(8):
        other = Tab()
        other.app.opener.open_file("backup.json", backup)
        other.settle(until=partial(next, chain([False] * turns, repeat(True))))
        said = other.status.startswith("Restored")
        other.reload()
        outcomes.add((said, len(wanted & json.loads(other.back_up())["records"].keys())))
    assert outcomes == {(False, 0), (True, len(wanted))}


def test_a_restore_that_is_refused_says_so_and_adds_nothing(backup):
    other = Tab()
    other.disk.failure = "QuotaExceededError"
    other.load(backup, "backup.json")
    assert ("Nothing was restored" in other.status, other.drawings) == (True, set())


def test_a_restore_replaces_no_later_work(tab, backup):
    before = tab.drawings
    tab.open_kept("drawings", 0)
    tab.stroke((4, 1))
    edited = tab.app.session.key
    tab.load(backup, "backup.json")
    assert (tab.drawings, tab.app.session.key) == (before | {edited}, edited)


NEWER = '{"format": 99, "data": "From the future"}'


def test_newer_and_damaged_records_of_a_backup_are_kept_once_and_told_of(backup):
    content = json.loads(backup)
    sound = dict(content["records"])
    content["records"] |= {"drawing/broken": {"level": 7}, "trophy/new": {"shines": True}}
    content["unreadable"] = {"drawing/newer": NEWER}
    other = Tab()
    for _ in range(2):
        other.load(json.dumps(content), "backup.json")
        assert f"Restored {len(sound)} items" in other.status
        assert "3 other items" in other.status
    other.reload()
    again = json.loads(other.back_up())
    assert again["records"] == sound
    assert {key: json.loads(text)["data"] for key, text in again["unreadable"].items()} == {
        "drawing/newer": "From the future",
        "drawing/broken": {"level": 7},
        "trophy/new": {"shines": True},
    }


def test_an_unreadable_record_displaces_nothing_under_its_key(tab, backup):
    content = json.loads(backup)
    content["unreadable"] = dict.fromkeys(content["records"], NEWER)
    for restorer in tab, Tab():
        for _ in range(2):
            restorer.load(json.dumps(content), "backup.json")
        restorer.load(restorer.back_up(), "backup.json")
        restorer.reload()
        again = json.loads(restorer.back_up())
        assert again["records"] == content["records"]
        assert list(again["unreadable"].values()) == [NEWER] * len(content["records"])


def test_what_an_older_release_could_not_read_is_restored_by_one_that_can(tab, backup):
    stored = {key: tab.disk.records[key] for key in json.loads(backup)["records"]}
    other = Tab()
    other.load(json.dumps(json.loads(backup) | {"records": {}, "unreadable": stored}), "b.json")
    assert json.loads(other.back_up()) == json.loads(backup)


def test_a_damaged_record_in_a_backup_of_format_1_costs_no_other():
    content = json.loads((ROOT / "tests/fixtures/v1/backup.json").read_bytes())
    content["records"]["collection:broken"] = {"levels": 7}
    tab = Tab()
    tab.load(json.dumps(content), "backup.json")
    assert (len(tab.drawings), "1 other item" in tab.status) == (1, True)
    assert list(json.loads(tab.back_up())["unreadable"]) == ["collection:broken"]


@pytest.mark.parametrize("granted", [False, True])
def test_a_backup_is_suggested_if_the_browser_may_clear_some_work(tab, granted):
    tab.disk.grants_persistence = granted
    tab.solve()
    tab.settle()
    assert not tab.app.backups.suggests_backing_up
    tab.stroke((3, 1))
    tab.settle()
    assert tab.app.backups.suggests_backing_up != granted
    assert tab.another().app.backups.suggests_backing_up != granted


def test_an_empty_library_apart_from_safari_points_to_restoring(backup):
    assert not Tab().app.backups.suggests_restoring
    disk = Disk()
    disk.is_apart_from_safari = True
    installed = Tab(disk)
    assert installed.app.backups.suggests_restoring
    installed.load(backup, "backup.json")
    assert not installed.app.backups.suggests_restoring
