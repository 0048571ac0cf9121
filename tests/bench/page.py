"""The page's start, its moves, a huge maze and a large library. Name some to run only those."""

import gzip
import sys
from statistics import median, quantiles

from places import built_site
from playwright.sync_api import expect

from boards import HOPELESS
from solver import to_link
from visitor import DESKTOP, WAIT, Visitor

expect.set_options(timeout=WAIT)

RUNS = 5
BARE = """<!doctype html>
<script type="module" src="static/vendor/pyscript/core.js"></script>
<mpy-config src="bare.toml" hidden></mpy-config>
<script type="py" config="bare.toml">
import js
js.document.body.setAttribute("data-ready", "")
</script>Bare"""
NOTE_READY = """new MutationObserver(() => window.readyAt ??= performance.now())
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]})"""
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


def start(browser, address, folder):
    config = (folder / "pyscript.toml").read_text().partition("[files]")[0]
    (folder / "bare.toml").write_text(config)
    (folder / "bare.html").write_text(BARE)
    times = {(name, state): [] for name in ("index", "bare") for state in ("cold", "warm")}
    for _ in range(RUNS):
        for name in "index", "bare":
            context = browser.new_context()
            context.add_init_script(NOTE_READY)
            for state in "cold", "warm":
                page = context.new_page()
                page.goto(f"{address}{name}.html")
                page.wait_for_selector("body[data-ready]", timeout=90_000)
                times[name, state].append(page.evaluate("readyAt") / 1000)
                if (name, state) == ("index", "cold"):
                    page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
                page.close()
            context.close()
    for state in "cold", "warm":
        ours, bare = (median(times[name, state]) for name in ("index", "bare"))
        print(f"{state}: {ours:.2f} s against {bare:.2f} s: {ours / bare:.2f}")
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    plain, packed = sum(map(len, files)), sum(len(gzip.compress(file)) for file in files)
    print(f"download: {plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip")


def moves(browser, address, folder):
    visitor = Visitor(browser, address, DESKTOP).visit(to_link(HOPELESS, address))
    visitor.open_file("level.xsb", HOPELESS, "level")  # This waits for the worker.
    for state in "idle", "searching":
        if state == "searching":
            visitor.press("Solve")
            visitor.says("positions in")
        times = [visitor.page.evaluate(PRESS_AND_WAIT, key) for key in "da" * 50]
        slow = quantiles(times, n=20)[-1]
        print(f"{state}: median {median(times):.0f} ms, 95% within {slow:.0f} ms")


def huge(browser, address, folder):
    visitor = Visitor(browser, address, DESKTOP).visit()
    visitor.press("Generate…")
    for side in "Columns", "Rows":
        visitor.enter("spinbutton", side, "2049")
    visitor.page.evaluate(WATCH_LONG_TASKS)

    def report(name):
        visitor.page.wait_for_timeout(500)
        print(f"2049 x 2049, {name}: longest pause {visitor.page.evaluate('longest'):.0f} ms")
        visitor.page.evaluate("longest = 0")

    visitor.press("Generate")
    visitor.page.get_by_text("2049 × 2049").wait_for()
    report("generate")
    visitor.press("Solve")
    visitor.says("proven")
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
