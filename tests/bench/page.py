"""The page's start, its moves, a huge maze and a large library. Name some to run only those."""

import gzip
import re
import sys
from operator import truediv
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from places import built_site
from playwright.sync_api import expect

from boards import HOPELESS, TWO_BOXES
from chromium import FIRST_RELEASE, build_first_release, plain_host
from solver import to_link
from visitor import DESKTOP, WAIT, Visitor

expect.set_options(timeout=WAIT)

RUNS = 15
# The page's own clock, so that the time which Playwright takes does not count.
SOLVE_AT_ONCE = """window.moments = new Promise(done => new MutationObserver((_, observer) => {
    observer.disconnect();
    const input = performance.now();
    const named = name => it => (it.getAttribute("aria-label") ?? it.textContent.trim()) == name;
    const find = name => [...document.querySelectorAll("button, [readonly]")].find(named(name));
    requestAnimationFrame(() => setTimeout(() => find("Solve").click()));
    setInterval(() => find("Solution")?.value && done({input, answer: performance.now()}), 10);
}).observe(document, {subtree: true, attributeFilter: ["data-ready"]}))"""
FETCHED_BEFORE = """moment => performance.getEntriesByType("resource")
    .filter(it => it.startTime < moment).map(it => it.name)"""
PRESS_AND_WAIT = """async key => {
    await new Promise(done => setTimeout(done, 20 + 17 * Math.random()));
    const score = document.getElementById("score"), before = score.textContent;
    const began = performance.now();
    const press = new KeyboardEvent("keydown", {key, bubbles: true});
    document.getElementById("board").dispatchEvent(press);
    while (score.textContent == before) await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""
SCROLL = """async () => {
    const frames = [];
    for (let last = performance.now(); frames.length < 200; last += frames.at(-1)) {
        document.getElementById("level-scroller").scrollTop += 100;
        await new Promise(requestAnimationFrame);
        frames.push(performance.now() - last);
    }
    return frames;
}"""
WATCH_LONG_TASKS = """window.longest = 0; new PerformanceObserver(list => { for (const task of
    list.getEntries()) longest = Math.max(longest, task.duration) }).observe({type: "longtask"})"""


def first_and_second_visit(browser, address):
    """Seconds to input and to the first answer of a link, and what was fetched before input."""
    seconds, fetched = {}, None
    with browser.new_context() as context:
        context.add_init_script(SOLVE_AT_ONCE)
        for visit in "first", "second":
            with context.new_page() as page:
                page.goto(to_link(TWO_BOXES, address))
                page.wait_for_selector("body[data-ready]", timeout=WAIT)
                moments = page.evaluate("moments")
                seconds |= {f"{visit} visit, {name}": at / 1000 for name, at in moments.items()}
                fetched = fetched or page.evaluate(FETCHED_BEFORE, moments["input"])
                page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
    return seconds, {"index.html", *(url.removeprefix(address) for url in fetched)}


def megabytes(folder, names):
    files = [(folder / name).read_bytes() for name in names if (folder / name).is_file()]
    plain, packed = sum(map(len, files)), sum(len(gzip.compress(file)) for file in files)
    return f"{plain / 1e6:.2f} MB, or {packed / 1e6:.2f} MB with gzip"


def start(browser, address, folder):
    """Beside the first release. The two take turns, so a busy machine slows both."""
    with TemporaryDirectory() as work, plain_host(Path(work, "site")) as old_address:
        folders = {address: folder, old_address: Path(work, "site")}
        if not build_first_release(folders[old_address], Path(work, "clone")):
            sys.exit(f"This needs commit {FIRST_RELEASE} in the git history.")
        runs, fetched = {site: [] for site in folders}, {}
        for run in range(RUNS):
            for site in sorted(folders, reverse=run % 2):
                seconds, fetched[site] = first_and_second_visit(browser, site)
                runs[site].append(seconds)
        for name in runs[address][0]:
            now, then = ([seconds[name] for seconds in runs[site]] for site in folders)
            ratios = sorted(map(truediv, now, then))
            print(
                f"{name}: {median(now):.2f} s against {median(then):.2f} s; "
                f"ratio {median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
            )
        now, then = (megabytes(folders[site], fetched[site]) for site in folders)
        print(f"download before input: {now}; against {then}")
    kept = [path for path in folder.rglob("*") if path.parent.name != "later"]
    print(f"the offline copy: {megabytes(folder, kept)}")


def moves(browser, address, folder):
    visitor = Visitor(browser, address, DESKTOP).visit(to_link(HOPELESS, address))
    visitor.open_file("level.xsb", HOPELESS, "level")  # This waits for the worker.
    for state in "idle", "searching":
        if state == "searching":
            visitor.press("Solve")
            visitor.says(re.compile(r"Looking for a way… \d"))
        times = [visitor.page.evaluate(PRESS_AND_WAIT, key) for key in "da" * 50]
        slow = quantiles(times, n=20)[-1]
        print(f"{state}: median {median(times):.0f} ms, 95% within {slow:.0f} ms")


def huge(browser, address, folder):
    visitor = Visitor(browser, address, DESKTOP).visit()
    visitor.ask_for_maze(1024)
    visitor.page.evaluate(WATCH_LONG_TASKS)

    def report(name):
        visitor.page.wait_for_timeout(500)
        print(f"2049 x 2049, {name}: longest pause {visitor.page.evaluate('longest'):.0f} ms")
        visitor.page.evaluate("longest = 0")

    visitor.press("Edit")
    visitor.page.locator(".heading").get_by_text("1024 × 1024").wait_for()
    report("generate")
    visitor.press("Solve")
    visitor.says("The shortest way is")
    report("solve")
    for _ in range(9):
        visitor.press("Zoom in")
    mouse = visitor.page.mouse
    for name, button in ("zoom and pan", "right"), ("draw", "left"):
        mouse.move(300, 300)
        mouse.down(button=button)
        mouse.move(500, 400, steps=10)
        mouse.up(button=button)
        report(name)


def library(browser, address, folder):
    visitor = Visitor(browser, address, DESKTOP).visit()
    visitor.page.evaluate(WATCH_LONG_TASKS)
    text = "".join(f"; No. {number}\n{HOPELESS}\n" for number in range(1, 10_001))
    visitor.open_file("many.xsb", text)
    visitor.says("10,000 levels")
    visitor.press("Library")
    print(f"opening 10,000 levels: longest pause {visitor.page.evaluate('longest'):.0f} ms")
    print(f"scrolling them: {median(visitor.page.evaluate(SCROLL)):.0f} ms a frame")


with built_site() as site:
    for measure in start, moves, huge, library:
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            measure(*site)
