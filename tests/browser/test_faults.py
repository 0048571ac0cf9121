import json
import random
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from boards import HOPELESS, ONE_PUSH, TWO_BOXES
from chromium import ROOT, plain_host
from solver import to_link
from visitor import PHONE

MANIFEST = "static/manifest.json"
MARKUP = "<img src=x onerror=alert(1)>"
IN_RECORDS = """([mode, key, text]) => new Promise(done => {
    const opening = indexedDB.open("pushpath", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("records");
    opening.onsuccess = () => {
        const table = opening.result.transaction("records", mode).objectStore("records");
        const request = text ? table.put(text, key) : table.get(key);
        table.transaction.oncomplete = () => done(request.result);
    };
})"""


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("setTimeout(() => { throw new Error('crash') })", "Something went wrong"),
        ("setTimeout(close)", "Something went wrong"),
        (
            "WebAssembly.Memory.prototype.grow = () => { throw new RangeError('full') }; 0",
            # The search ends itself, unless the interpreter is the first to go without.
            re.compile("ran out of time or room|Something went wrong"),
        ),
    ],
    ids=["crash", "silent end", "runaway memory"],
)
def test_a_worker_that_dies_or_fills_up_costs_one_search(newcomer, fault, said):
    desktop = newcomer().with_cores(1).visit()
    desktop.open_file("hopeless.xsb", HOPELESS, "hopeless")
    desktop.press("Solve")
    desktop.says(re.compile(r"Looking for a way… \d"))
    desktop.page.workers[-1].evaluate(fault)
    desktop.says(said)
    assert desktop.picture() == HOPELESS.splitlines()
    desktop.press("Pillars")
    desktop.press("Solve")
    expect(desktop.solution).to_have_value("EESEESEESEESSSSSES")
    desktop.faults.clear()


def test_a_worker_that_is_silent_after_stop_is_replaced(newcomer):
    visitor = newcomer().with_cores(1).visit()
    visitor.open_file("hopeless.xsb", HOPELESS, "hopeless")
    visitor.press("Solve")
    visitor.says(re.compile(r"Looking for a way… \d"))
    with visitor.page.expect_console_message(lambda message: message.text == "stuck"):
        visitor.page.workers[-1].evaluate("setTimeout(() => { console.log('stuck'); for (;;); })")
    with visitor.page.expect_worker():
        visitor.press("Stop")
    visitor.press("Pillars")
    visitor.press("Solve")
    expect(visitor.solution).to_have_value("EESEESEESEESSSSSES")


def test_no_link_carries_the_query_that_the_page_was_opened_with(newcomer):
    visitor = newcomer()
    visitor.visit(f"{visitor.site}?fbclid=visitor")
    visitor.open_file("two.xsb", f"{ONE_PUSH}\n{TWO_BOXES}")
    expect(visitor.page.get_by_text("Level 1 of 2")).to_be_visible()
    visitor.press("Share")
    shared = visitor.page.evaluate("navigator.clipboard.readText()")
    assert shared.startswith(f"{visitor.site}#v1-")
    assert visitor.page.evaluate("location.href").startswith(f"{visitor.site}#v1-")
    values = "[...document.querySelectorAll('input, textarea, a')].map(it => it.value ?? it.href)"
    assert "fbclid" not in "".join(visitor.page.evaluate(values))


def test_a_shared_picture_never_reaches_the_host(newcomer):
    """With no service worker, the browser would post it there. So none is asked for."""
    visitor = newcomer(PHONE).visit()
    assert "share_target" not in visitor.page.request.get(visitor.site + MANIFEST).json()
    visitor.installed()
    as_an_older_app = "fetch('shared', {method: 'POST', body: 'picture'}).then(it => it.url)"
    assert visitor.page.evaluate(as_an_older_app) == visitor.site


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            """IDBObjectStore.prototype.put = () => {
                throw new DOMException("", "QuotaExceededError") }""",
            "QuotaExceededError",
        ),
        (
            """for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name,
                { get() { throw new DOMException("", "SecurityError") } })""",
            "SecurityError",
        ),
    ],
    ids=["full", "refused"],
)
def test_without_storage_the_page_works_and_offers_a_file(newcomer, script, cause):
    visitor = newcomer()
    visitor.page.add_init_script(script)
    visitor.visit().to_draw().tap(3, 1)
    expect(visitor.page.locator("#storage-card")).to_contain_text(f"cannot save your work ({cause}")
    visitor.press("Solve")
    visitor.says("The shortest way is")
    backup = json.loads(visitor.download("Download everything as a file"))
    assert [key.partition("/")[0] for key in backup["records"]][:2] == ["drawing", "solutions"]


def test_damaged_data_two_tabs_and_a_sudden_close(newcomer):
    visitor = newcomer()
    blank = {"content_type": "text/html", "body": "<link rel=icon href=data:,>"}
    visitor.page.route("**/blank", lambda route: route.fulfill(**blank))
    visitor.page.goto(visitor.site + "blank")
    visitor.page.evaluate(IN_RECORDS, ["readwrite", "drawing:old", "{damaged"])
    visitor.visit().to_draw().tap(3, 1)
    expect(visitor.page.locator("#storage-card")).to_contain_text("1 saved item is damaged")

    first, visitor.page = visitor.page, visitor.context.new_page()
    visitor.visit().tap(4, 1)
    second, visitor.page = visitor.page, first
    visitor.says("Both versions are in the library")
    visitor.tap(5, 1)
    visitor.page = second
    second.mouse.click(*visitor.spot(1, 5))
    second.close()

    visitor.page = visitor.context.new_page()
    visitor.visit()
    assert visitor.picture()[1][5] == visitor.picture()[4][1] == "#"
    visitor.press("Library")
    expect(visitor.page.locator("#level-list li")).to_have_count(2)
    assert visitor.page.evaluate(IN_RECORDS, ["readonly", "drawing:old", ""]) == "{damaged"


def test_markup_stays_text(desktop):
    page, text = (
        desktop.page,
        f"Collection: {MARKUP}\n\n{ONE_PUSH}Title: {MARKUP}\nAuthor: {MARKUP}",
    )
    images = page.locator("img").count()
    desktop.open_file(MARKUP, "nothing")
    desktop.says(MARKUP)
    desktop.open_file(MARKUP, text, MARKUP)
    for dialog in "Library", "Export":
        desktop.press(dialog)
        expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
        desktop.press("Close")
    desktop.press("Pillars")
    page.goto(to_link(text, desktop.site))
    expect(page).to_have_title(f"{MARKUP} · Pushpath")
    assert page.locator("img").count() == images


def test_the_policy_refuses_inline_scripts(desktop):
    desktop.page.evaluate("""document.head.append(Object.assign(
        document.createElement("script"), {textContent: "window.injected = true"}))""")
    assert not desktop.page.evaluate("'injected' in window")
    desktop.drawn()
    desktop.faults.clear()


def test_random_actions_give_no_error_and_undo_returns_to_the_start(newcomer):
    # What they leave in storage depends on timing, so it must not reach a shared page.
    visitor = newcomer().visit()
    visitor.tidy()
    rng, start = random.Random(3), visitor.page.evaluate("location.href")
    keys = [*"12345zwasd+-0 ", "Enter", "Escape", "Delete"]
    controls = [f"[value={name}]" for name in ("pen", "line", "rectangle", "fill", "select")]
    controls += (f"[name=mode][value={mode}]" for mode in ("draw", "draw", "play", "watch"))
    controls += (f"[data-arg={name}]" for name in ("rotate", "mirror", "trim"))
    controls += (
        f"[data-action='{name}']"
        for name in ("mode.solve", "stop", "mode.controls.undo", "mode.controls.redo")
    )
    actions = [rng.choice(rng.choice([keys, keys, controls])) for _ in range(2000)]
    visitor.page.evaluate(
        """async actions => {
            const board = document.getElementById("board");
            for (const [number, key] of actions.entries()) {
                if (key.startsWith("[")) document.querySelector(key).click();
                else board.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
                if (number % 8 == 0) await new Promise(requestAnimationFrame);
            }
        }""",
        actions,
    )
    visitor.choose("Draw")
    visitor.page.evaluate("""() => { for (let left = 2000; left--; ) document.body.dispatchEvent(
        new KeyboardEvent("keydown", {key: "z", ctrlKey: true, bubbles: true})) }""")
    visitor.page.wait_for_url(start)


def test_a_hundred_solves_and_level_changes_do_not_grow_memory(newcomer):
    visitor = newcomer().visit()
    session = visitor.context.new_cdp_session(visitor.page)

    def memory_after(rounds):
        visitor.page.evaluate(
            """async rounds => {
                const find = selector => document.querySelector(selector);
                while (rounds--) {
                    find("[data-arg=menu]").click();
                    find("[data-arg=more]").click();
                    find(`[data-arg=${rounds % 2 ? "pillars" : "three_boxes"}]`).click();
                    await new Promise(requestAnimationFrame);
                    find("[data-action='mode.solve']").click();
                    do await new Promise(requestAnimationFrame);
                    while (!find("#status").textContent.includes("shortest way"));
                }
            }""",
            rounds,
        )
        session.send("HeapProfiler.collectGarbage")
        heap = session.send("Runtime.getHeapUsage")
        return heap["usedSize"] + heap["backingStorageSize"], session.send("Memory.getDOMCounters")

    (before, counts_before), (after, counts_after) = memory_after(30), memory_after(100)
    assert after - before < 3_000_000
    assert counts_after["nodes"] - counts_before["nodes"] < 50
    assert counts_after["jsEventListeners"] - counts_before["jsEventListeners"] < 50


def rewrite_as_hosts_do(page):
    html = page.read_bytes().replace(b"</head>", b"<!-- Served by a host --></head>")
    page.write_bytes(html.replace(b"\n", b"\r\n") + b"<!-- in 3 ms -->")


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("index.html", lambda content: content[:-200]),
        ("index.html", lambda content: re.sub(rb'(?<=id="stamp">)\w+', b"0" * 64, content)),
        ("static/style.css", lambda content: content + b"/* */"),
    ],
    ids=["a page cut short", "another release's page", "another release's file"],
)
def test_a_release_that_is_not_whole_is_not_installed(browser, site_folder, tmp_path, name, spoil):
    shutil.copytree(site_folder, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_bytes(spoil((tmp_path / name).read_bytes()))
    (tmp_path / "blank.html").touch()
    with plain_host(tmp_path) as address, browser.new_page() as page:
        page.goto(address + "blank.html")
        state = page.evaluate("""async () => {
            const { installing } = await navigator.serviceWorker.register("service-worker.js");
            await new Promise(done => installing.onstatechange = done);
            return installing.state;
        }""")
    assert state == "redundant"


def test_offline_after_one_visit_and_a_new_release_comes_whole(newcomer, site_folder, tmp_path):
    shutil.copytree(site_folder, tmp_path / "site")
    rewrite_as_hosts_do(tmp_path / "site/index.html")
    with plain_host(tmp_path / "site") as address:
        visitor = newcomer(address=address).visit()
        visitor.installed()
        session = visitor.context.new_cdp_session(visitor.page)
        assert session.send("Page.getAppManifest")["errors"] == []

        clone = tmp_path / "clone"
        for folder in "solver", "static":
            shutil.copytree(ROOT / folder, clone / folder)
        for name in "index.html", "pyscript.toml", "LICENSE":
            shutil.copy(ROOT / name, clone)
        words = clone / "static/words/en.json"
        words.write_bytes(words.read_bytes().replace(b"Draw a maze", b"Draw a newer maze"))
        subprocess.run([sys.executable, "-m", "solver", "build", "../site"], cwd=clone, check=True)
        rewrite_as_hosts_do(tmp_path / "site/index.html")
        visitor.page.evaluate("""async () => {
            const registration = await (await navigator.serviceWorker.ready).update();
            while (!registration.waiting) await new Promise(requestAnimationFrame);
        }""")

    # The host is gone now. While the first tab is open, another gets the same old release.
    first, visitor.page = visitor.page, visitor.context.new_page()
    visitor.visit(to_link(ONE_PUSH, address))
    expect(visitor.page.get_by_text("Draw a maze").first).to_be_attached()
    first.close()
    visitor.page.reload()
    expect(visitor.page.get_by_text("Draw a newer maze").first).to_be_attached()
    assert len(visitor.ready().page.evaluate("caches.keys()")) == 1
    visitor.press("Solve")
    expect(visitor.solution).to_have_value("R")
    visitor.press("Play a level")
    expect(visitor.page.get_by_text("Level 1 of 20")).to_be_visible()
