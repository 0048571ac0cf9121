"""A learner's way: the lesson's links, a watched Sokoban search, and Run my code."""

import re

import pytest
from playwright.sync_api import expect

from boards import CHECKIO, lesson_steps
from visitor import PHONE


def write(visitor, source):
    visitor.role("textbox", "Your code").focus()
    visitor.keys("ControlOrMeta+a Backspace")
    visitor.page.keyboard.insert_text(source)


@pytest.fixture
def learner(desktop):
    desktop.with_large_files().open_code()
    return desktop


def test_each_link_of_the_lesson_shows_the_counts_that_it_gives(newcomer):
    # The links choose searches, which would stay chosen on a shared page.
    visitor = newcomer(reduced_motion="reduce").visit()
    steps = lesson_steps()
    assert sum(len(counts) for _, counts in steps) >= 8
    for fragment, counts in steps:
        visitor.page.goto(f"{visitor.site}#{fragment}")
        visitor.says("way" if counts else "Find the way")
        for count in counts:
            expect(visitor.role("button", "Stop")).to_be_hidden()
            visitor.role("slider", "Step").press("End")
            expect(visitor.role("list", "Searches")).to_contain_text(count)


def test_a_sokoban_search_shows_children_and_outlasts_a_reload(newcomer):
    learner = newcomer(PHONE, reduced_motion="reduce").visit()
    learner.press("Three boxes")
    learner.choose("Watch")
    learner.use(learner.role("checkbox", "Prune dead squares"))
    expect(learner.page.locator("#timeline")).to_contain_text("1 / 1,359")
    children = learner.page.locator("#families figcaption:visible")
    expect(children).to_have_text(["↑ new", "→ new"])
    learner.press("Step forward")
    expect(children).to_have_text(["↑ new", "↓ seen before"])
    learner.reload()
    expect(learner.role("checkbox", "Prune dead squares")).to_be_checked()
    expect(learner.page.locator("#timeline")).to_contain_text("2 / 1,359")


def test_code_is_judged_watched_and_tested(learner):
    write(learner, "def checkio(maze_map):\n  print('<b>', len(maze_map))\n  return 'SSSSSES'")
    learner.press("Run")
    learner.says("step 7")
    expect(learner.role("group", "Printed")).to_have_text("<b> 12")
    write(learner, "def checkio(maze_map):\n  return maze_map[99]")
    learner.keys("ControlOrMeta+Enter")
    expect(learner.role("group", "Traceback")).to_contain_text(re.compile("Line 2.*IndexE", re.S))

    write(learner, CHECKIO)
    learner.press("Run")
    learner.says("valid, and shortest")
    learner.choose("Its search, beside ours")
    expect(learner.role("list", "Searches")).to_contain_text(re.compile("Your search.*Breadth"))
    learner.choose("Its answer")
    learner.press("Test")
    learner.says("right on all 20 boards")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while True: print('x' * 999)", "stopped after 10 s"),
        ("all = []\n  while True: all.append(bytes(range(256)) * 99_999)", "ran out of memory"),
    ],
)
def test_code_that_runs_away_costs_nothing_else(learner, body, said):
    write(learner, f"def checkio(maze_map):\n  {body}")
    learner.press("Run")
    learner.says(said)
    write(learner, "while True: pass")
    learner.press("Run")
    learner.says("Running")
    learner.press("Stop")
    write(learner, CHECKIO)
    learner.press("Run")
    learner.says("valid, and shortest")


FILLS_FILES = """\
import os
def fill(name, megabytes):
  file = open(name, "ab", buffering=0)
  for _ in range(megabytes): file.write(bytes(1 << 20))
  return file
def checkio(maze_map):
  """


def test_files_count_towards_the_memory_of_the_code(learner):
    def run(body, said):
        write(learner, FILLS_FILES + body)
        learner.press("Run")
        learner.says(said)

    def run_and_recover(body):
        run(body, "its files filled its memory")
        run("return 'afresh'", "returned 'afresh'")

    run_and_recover("for _ in range(14): open('one', 'ab').write(bytes(50 << 20))")
    run_and_recover("open('sparse', 'wb').truncate(700 << 20)")
    run_and_recover("kept = [(fill('open', 10), os.remove('open')) for _ in range(70)]")
    run("for n in range(700): fill(str(n), 1); print(n)", "its files filled its memory")
    written = int(learner.role("group", "Printed").inner_text().split()[-1])
    assert 400 < written < 512
    run("for n in range(300): fill(str(n), 1)\n  bytearray(300 << 20)", "ran out of memory")
    run("for _ in range(700): fill('a', 1).close(); os.remove('a')\n  return 'fits'", "'fits'")


def test_the_missions_program_passes_and_logs_on_every_run(newcomer):
    learner = newcomer(PHONE).with_large_files().visit()
    logs = "import logging\nlogging.basicConfig(level=logging.INFO)\nlogging.info('loaded')\n"
    post = f"My answer:\n\n{logs}{CHECKIO}    return 'No path'\n\nIs it the shortest?"
    learner.press("Paste a level")
    learner.enter("textbox", "Level text or link", post)
    learner.press("Load")
    learner.press("Put its code into “Run my code”")
    learner.press("Test")
    learner.says("right on all 20 boards")
    learner.press("Run")
    learner.says("Your code returned 'SSSSSEE")
    expect(learner.role("group", "Printed")).to_have_text("INFO:root:loaded")


def test_on_a_mac_the_shortcut_is_cmd(newcomer):
    learner = newcomer().with_large_files()
    learner.page.add_init_script(
        "Object.defineProperty(navigator, 'platform', {value: 'MacIntel'})"
    )
    learner.visit().open_code()
    expect(learner.role("button", "Run")).to_have_attribute("title", "Run (Cmd+Enter)")
    learner.role("textbox", "Your code").focus()
    learner.keys("Meta+Enter")
    learner.says("Your code returned ''")


def test_the_worker_has_no_storage_or_network(learner):
    names = "fetch", "XMLHttpRequest", "WebSocket", "indexedDB", "caches", "navigator", "Math"
    found = f"[name for name in {names} if run_js('typeof ' + name) != 'undefined']"
    own_globals = "from pyodide.ffi import to_js\nrun_js = to_js([]).constructor.constructor"
    write(learner, f"{own_globals}('text', 'return eval(text)')\nprint({found})")
    learner.press("Run")
    expect(learner.role("group", "Printed")).to_have_text("['Math']")


def test_a_pasted_script_offers_its_mazes_and_its_code_and_never_runs_by_itself(newcomer):
    learner = newcomer().with_large_files().visit()
    maze = [[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1], [1, 1, 1, 1]]
    learner.press("Paste a level")
    learner.enter("textbox", "Level text or link", f"{CHECKIO}print(7)\nassert checkio({maze})\n")
    learner.press("Load")
    learner.press("Put its code into “Run my code”")
    assert learner.picture() == ["####", "#@ #", "##.#", "####"]
    learner.reload()
    expect(learner.role("textbox", "Your code")).to_contain_text("popleft")
    expect(learner.role("button", "Stop")).to_be_hidden()
    expect(learner.role("group", "Printed")).to_be_hidden()
    learner.press("Run")
    expect(learner.role("group", "Printed")).to_have_text("7")
