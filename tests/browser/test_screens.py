"""Every screen, at four sizes and in both languages. PUSHPATH_SHOTS names a folder for pictures."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from boards import ONE_PUSH, PAIR, SCREENSHOT_LEVEL
from chromium import ROOT
from skins import screenshot
from visitor import PHONE

SIZES = (360, 640), (390, 720), (720, 390), (1366, 768)
FAULTS = (Path(__file__).parent / "layout_faults.js").read_text(encoding="utf-8").rstrip(";\n")
STUCK = "#######\n#@$#. #\n#     #\n#######\n"
WIDE = "\n".join(["#" * 27, "#@ $" + " " * 21 + ".#", *["#" + " " * 25 + "#"] * 10, "#" * 27])


def screens(visitor, words):
    """Goes from one to the next, and yields its name."""

    def press(code):
        visitor.press(words[code])

    def wait_for(selector):
        expect(visitor.page.locator(selector).first).to_be_visible()
        visitor.idle()

    yield "welcome"
    press("label_menu")
    yield "menu"
    for code in (
        "label_levels",
        "label_help",
        "label_more_ways",
        "label_paste",
        "label_solutions",
        "label_export",
    ):
        press(code)
        yield code
        press("label_close")

    press("example_three_boxes")
    yield "game"
    press("label_hint")
    visitor.idle()
    press("label_hint")
    press("label_hint")
    yield "hint"
    visitor.play("r")
    wait_for("#dead")
    yield "dead"
    press("label_restart")
    press("label_solve")
    wait_for("#step-card")
    press("label_next")
    yield "step"
    visitor.tick(words["label_follow"])
    press("sheet_raise")
    yield "arrows"
    press("sheet_lower")
    press("label_share")
    yield "share"
    for code in "label_qr_code", "label_embed":
        press(code)
        yield code
        press("label_close")
    visitor.choose(words["label_watch"])
    visitor.select(words["label_compare"], words["name_astar"])
    visitor.idle()
    yield "watch sokoban"
    press("label_run_my_code")
    wait_for(".cm-editor")
    yield "code"

    press("example_corridors")
    yield "draw"
    visitor.choose(words["label_watch"])
    visitor.select(words["label_compare"], words["name_astar"])
    visitor.idle()
    yield "watch maze"

    press("label_make_maze")
    wait_for("#maze-preview svg")
    yield "make a maze"
    press("label_open_print")
    wait_for("#pages-preview svg")
    yield "print"
    press("label_close")

    visitor.open_file("stuck.xsb", STUCK, "stuck")
    visitor.choose(words["label_draw"])
    visitor.unfold(words["label_report"])
    wait_for("#report details li")
    yield "report"
    visitor.open_file("wide.xsb", WIDE, "wide")
    yield "wide"
    visitor.open_file("pair.sok", f"{PAIR}\n{STUCK}\n{ONE_PUSH}", "One")
    visitor.play("r")
    wait_for("#victory")
    yield "win"
    press("label_close")
    press("label_library")
    press("label_solve_all")
    expect(visitor.role("button", words["label_stop_solving"])).to_be_hidden()
    yield "library"
    press("label_rate_all")
    expect(visitor.role("button", words["label_sort"])).to_be_visible()
    yield "ratings"
    press("label_share_all")
    yield "set"
    press("label_close")

    shot = screenshot(1, SCREENSHOT_LEVEL, pitch=40, stretch=1, quality=0)
    visitor.open_file("shot.png", shot.encoded())
    wait_for("#picture-preview")
    visitor.page.locator("#picture-preview").click()
    yield "screenshot"
    press("use_level")
    wait_for("#step-card")
    visitor.tick(words["label_on_my_picture"])
    press("label_next")
    yield "on my picture"


def resize(visitor, size):
    visitor.page.set_viewport_size({"width": size[0], "height": size[1]})
    visitor.drawn()
    visitor.drawn()


@pytest.mark.parametrize(("locale", "language"), [("en-GB", "en"), ("zh-CN", "zh-Hans")])
def test_nothing_is_clipped_overlaps_or_is_out_of_reach(newcomer, locale, language):
    words = json.loads((ROOT / f"static/words/{language}.json").read_bytes())
    visitor = newcomer(PHONE, locale=locale, device_scale_factor=1, reduced_motion="reduce")
    visitor.with_large_files().visit()
    faults = []
    for name in screens(visitor, words):
        for size in SIZES:
            resize(visitor, size)
            faults += [f"{name} at {size}: {fault}" for fault in visitor.page.evaluate(FAULTS)]
            if folder := os.environ.get("PUSHPATH_SHOTS"):
                visitor.page.screenshot(path=f"{folder}/{language} {name} {size[0]}.png")
        resize(visitor, SIZES[1])
    assert not faults, "\n".join(faults)


def test_the_check_of_a_screen_finds_each_kind_of_fault(newcomer):
    visitor = newcomer(PHONE).visit()
    visitor.page.evaluate("""() => {
        Object.assign(document.getElementById("undo").style, {position: "fixed", left: "-30px"});
        Object.assign(document.getElementById("solve").style, {marginLeft: "-30px"});
        Object.assign(document.getElementById("title").style, {width: "9px", whiteSpace: "pre"});
    }""")
    kinds = {fault.partition(":")[0] for fault in visitor.page.evaluate(FAULTS)}
    assert kinds == {"out of reach", "overlap", "clipped"}


@pytest.mark.parametrize(("size", "least"), [((390, 720), 19), ((720, 390), 20)])
def test_a_level_of_27_by_13_gets_large_squares(phone, size, least):
    resize(phone, size)
    phone.open_file("wide.xsb", f"{ONE_PUSH}\n{WIDE}\nTitle: Wide\nAuthor: Somebody\n")
    phone.press("Next level")
    expect(phone.title).to_have_text("Wide")
    phone.drawn()
    box = phone.board.bounding_box()
    assert max(box["width"], box["height"]) / 27 >= least


def test_the_sheet_is_pulled_over_the_board_which_stays_in_its_place(phone):
    before, handle = phone.board.bounding_box(), phone.page.locator("#handle").bounding_box()
    middle = handle["x"] + handle["width"] / 2
    phone.fingers([(middle, handle["y"] + 10)], [(middle, handle["y"] - 90)])
    expect(phone.role("button", "Show the board again")).to_be_visible()
    assert phone.page.locator("#panel").bounding_box()["y"] < before["y"] + before["height"] / 2
    assert phone.board.bounding_box() == before


def test_a_double_click_on_next_level_makes_no_move_in_it(desktop):
    hall = "#########\n#@  $  .#\n" + "#       #\n" * 6 + "#########\n"
    desktop.open_file("twice.xsb", f"; First\n{ONE_PUSH}\n; Second\n{hall}", "First")
    desktop.keys("r ArrowRight")
    desktop.role("region", "Solved!").get_by_role("button", name="Next level").dblclick(delay=60)
    expect(desktop.title).to_have_text("Second")
    desktop.drawn()
    expect(desktop.score).to_have_text("0 moves, 0 pushes")
