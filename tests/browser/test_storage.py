import json
import random
import re
import time
from functools import partial
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from boards import ONE_PUSH, PAIR
from chromium import QUIET, ROOT, build_first_release, find_chromium
from visitor import PHONE, WAIT, Visitor

KEYS = """() => new Promise(done => indexedDB.open("pushpath").onsuccess = event => {
    const database = event.target.result;
    const request = database.transaction("records").objectStore("records").getAllKeys();
    request.onsuccess = () => (database.close(), done(request.result));
})"""


def wait_for_drawings(visitor, count):
    deadline = time.monotonic() + WAIT / 1000
    while sum(key.startswith("drawing") for key in visitor.page.evaluate(KEYS)) != count:
        assert time.monotonic() < deadline
        visitor.drawn()


def test_a_large_reindented_backup_is_all_there_when_the_page_says_restored(newcomer):
    released = json.loads((ROOT / "tests/fixtures/v1-browser/backup.json").read_bytes())
    drawing = next(it for key, it in released["records"].items() if key.startswith("drawing"))
    backup = released | {"records": {f"drawing:{number}": drawing for number in range(20_000)}}
    visitor = newcomer().visit()
    visitor.open_file("pushpath-backup.json", json.dumps(backup, indent=2))
    visitor.says("Restored 20,000")
    visitor.page.close()
    later = visitor.new_tab()
    later.press("Library")
    later.select("Collection", "My drawings")
    expect(later.page.get_by_role("dialog")).to_contain_text("20,000 levels")


def test_a_closed_connection_is_reopened_and_a_deletion_is_not_blocked(newcomer):
    visitor = newcomer()
    visitor.page.add_init_script("""const begin = IDBDatabase.prototype.transaction;
        IDBDatabase.prototype.transaction = function (...given) {
            window.connection ??= this;
            return begin.apply(this, given);
        };
        navigator.storage.persist = async () => window.askedToPersist = true""")
    visitor.visit().to_draw()
    assert not visitor.page.evaluate("window.askedToPersist")
    visitor.page.evaluate("connection.close()")
    visitor.tap(3, 1)
    wait_for_drawings(visitor, 1)
    assert visitor.page.evaluate("window.askedToPersist")
    outcome = visitor.page.evaluate("""() => new Promise(done => {
        const request = indexedDB.deleteDatabase("pushpath");
        request.onsuccess = request.onblocked = event => done(event.type);
    })""")
    assert outcome == "success"
    visitor.tap(4, 1)
    expect(visitor.page.locator("#storage-card")).to_be_hidden()
    assert visitor.reload().picture()[4][1] == "#"
    wait_for_drawings(visitor, 1)


def test_a_tab_of_the_first_release_goes_on_beside_this_one(newcomer, site_folder, tmp_path):
    if not build_first_release(site_folder.parent / "released", tmp_path):
        pytest.skip("This copy has no git history to build the first release from.")
    old = newcomer()
    new_site, old.site = old.site, old.site.removesuffix("path/")
    old.visit(old.site + "released/").tap(3, 1)
    wait_for_drawings(old, 1)

    new = old.new_tab(new_site)
    assert new.picture()[3][1] == "#"
    old.tap(4, 1)
    assert new.reload().picture()[4][1] == "#"
    new.tap(1, 5)
    old.tap(5, 1)
    old.role("button", "Three boxes").click()
    old.play("uur")
    old.page.close()

    new.reload().press("Library")
    expect(new.page.locator("#level-list li")).to_have_count(2)
    pictures = set()
    for number in 1, 2:
        new.press(re.compile(f"^{number} Corridors"))
        pictures.add((new.picture()[1][5], new.picture()[5][1]))
        new.press("Library")
    assert pictures == {("#", " "), (" ", "#")}
    new.press("Close")
    new.press("Three boxes")
    expect(new.score).to_have_text("3 moves, 0 pushes")


def open_large_collection(visitor, levels):
    """Random titles, as Chromium compresses a value before it decides where to keep it."""
    titles = (random.Random(number).randbytes(60).hex() for number in range(levels))
    visitor.open_file("Large.sok", "".join(f"{ONE_PUSH}Title: {it}\n\n" for it in titles))
    visitor.says(f"{levels:,} levels")
    deadline = time.monotonic() + WAIT / 1000
    while "Large" not in visitor.page.evaluate("pushpathStore.read('null')"):
        assert time.monotonic() < deadline


def test_a_deleted_blob_file_costs_one_collection_which_is_named(browser, site, tmp_path):
    launch = partial(
        browser.browser_type.launch_persistent_context,
        tmp_path,
        executable_path=find_chromium(),
        args=QUIET,
    )
    profile = SimpleNamespace(new_context=launch)
    before = Visitor(profile, site, PHONE).visit()
    before.open_file("pair.sok", PAIR, "One")
    open_large_collection(before, 1000)
    before.press("Library")
    before.unfold("Collections and backup")
    whole = before.download("Back up everything")
    before.context.close()
    (blob,) = (it for it in tmp_path.glob("*/IndexedDB/*.blob/**/*") if it.is_file())
    blob.unlink()

    after = Visitor(profile, site, PHONE).visit()
    card = after.page.locator("#storage-card")
    expect(card).to_contain_text("lost “Large”")
    backup = json.loads(after.download("Download everything as a file"))
    assert [record["title"] for record in backup["records"].values()] == ["pair"]
    after.says("This backup is not complete")
    after.open_file("backup.json", whole)
    after.says("Restored 2")
    after.reload().press("Library")
    expect(card).to_be_hidden()
    after.select("Collection", "Large")
    expect(after.page.get_by_role("dialog")).to_contain_text("1,000 levels")
    after.context.close()
    assert before.faults + after.faults == []


def test_a_database_that_opens_late_is_told_of_and_then_read(newcomer):
    visitor = newcomer(PHONE)
    other = visitor.context.new_page()
    blank = {"content_type": "text/html", "body": "<link rel=icon href=data:,>"}
    other.route("**/blank", lambda route: route.fulfill(**blank))
    other.goto(visitor.site + "blank")
    records = json.loads((ROOT / "tests/fixtures/v2-browser/database.json").read_bytes())
    # Nobody else can open a database while its upgrade is busy.
    other.evaluate(
        """records => void (indexedDB.open("pushpath", 1).onupgradeneeded = event => {
            const table = event.target.result.createObjectStore("records");
            for (const [key, text] of Object.entries(records)) table.put(text, key);
            const stall = () => window.released || (table.count().onsuccess = stall);
            stall();
        })""",
        records,
    )
    visitor.visit()
    expect(visitor.page.locator("#storage-card")).to_contain_text("not be read (TimeoutError)")
    visitor.press("Download everything as a file")
    visitor.says("No backup was made")
    other.evaluate("window.released = true")
    expect(visitor.page.locator("#storage-card")).to_be_hidden()
    visitor.press("Library")
    expect(visitor.role("combobox", "Collection")).to_contain_text("Zoë's 三关")


def test_a_closing_tab_keeps_a_new_name_or_asks_to_wait(newcomer):
    visitor = newcomer().visit()
    open_large_collection(visitor, 1000)
    stop_storing = "pushpathStore.commit = () => new Promise(() => {}); 0"
    visitor.page.evaluate(stop_storing)
    visitor.press("Library")
    visitor.unfold("Collections and backup")
    visitor.enter("textbox", "Collection name", "Renamed")
    with visitor.page.expect_event("close"):
        visitor.page.close(run_before_unload=True)

    later = visitor.new_tab()
    later.press("Library")
    later.unfold("Collections and backup")
    expect(later.role("textbox", "Collection name")).to_have_value("Renamed")
    later.page.evaluate(stop_storing)
    later.page.evaluate("""() => {
        for (let size = 2 ** 22; size >= 1; size /= 2) {
            try { localStorage.setItem(size, "x".repeat(size)); } catch {}
        }
    }""")
    later.enter("textbox", "Collection name", "Renamed with no room for the journal")
    with later.page.expect_event("dialog") as asked:
        later.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_an_installed_iphone_app_offers_to_restore_and_then_to_back_up(newcomer):
    visitor = newcomer(PHONE)
    visitor.page.add_init_script("""navigator.standalone = true;
        navigator.storage.persist = navigator.storage.persisted = async () => false""")
    visitor.visit().press("Library")
    expect(visitor.role("button", "Back up")).to_be_hidden()
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press("Restore")
    chooser.value.set_files(ROOT / "tests/fixtures/v2-browser/backup.json")
    visitor.says("Restored 8")
    expect(visitor.role("button", "Restore")).to_be_hidden()
    assert len(json.loads(visitor.download("Back up"))["records"]) == 8
