"""No drawing is lost, and no edit goes to another level."""

import json
import re

from playwright.sync_api import expect

from boards import ONE_PUSH, PAIR, TWO_BOXES


def test_two_tabs_keep_a_drawing_each_and_a_backup_has_both(newcomer):
    first = newcomer().visit().to_draw()
    second = first.new_tab()
    first.tap(3, 1)
    second.tap(4, 1)
    second.unfold("Size")
    second.role("textbox", "Title").fill("Typed")
    for tab, walls in (first, "# "), (second, " #"):
        picture = tab.reload().picture()
        assert picture[3][1] + picture[4][1] == walls
    expect(second.title).to_have_text("Typed")
    first.press("Library")
    first.unfold("Collections and backup")
    records = json.loads(first.download("Back up everything"))["records"]
    titles = [it["level"]["title"] for key, it in records.items() if key.startswith("drawing")]
    assert sorted(titles) == ["Corridors", "Typed"]


def test_an_edit_goes_back_into_its_own_level_after_a_reorder(anyone):
    anyone.open_file("moved.sok", PAIR + "Author: A\n", "One")
    anyone.press("Next level")
    anyone.choose("Draw")
    anyone.tap(1, 5)
    edited = anyone.picture()
    anyone.press("Previous level")
    anyone.press("Library")
    anyone.tick("Arrange")
    anyone.press("Move Two up")
    expect(anyone.role("button", "Move Two up")).to_be_focused()
    anyone.press(re.compile("^1 Two"))
    assert anyone.picture() == TWO_BOXES.splitlines()
    expect(anyone.role("button", "Go to your edit of this level")).to_be_visible()
    anyone.page.go_back()
    anyone.page.go_back()
    anyone.press("Save this edit into the collection")
    anyone.says("Saved into moved")
    anyone.press("Next level")
    assert anyone.picture() == ONE_PUSH.splitlines()
    anyone.press("Previous level")
    assert anyone.picture() == edited


def test_a_name_from_the_library_outlasts_undo(desktop):
    desktop.press("Pillars")
    desktop.tap(1, 2)
    desktop.tap(1, 3)
    desktop.press("Library")
    desktop.tick("Arrange")
    desktop.use(desktop.role("button", "Rename Pillars").first)
    desktop.enter("textbox", "New name", "Posts")
    desktop.press("Close")
    desktop.press("Undo")
    assert (desktop.level.title, desktop.picture()[1][:4]) == ("Posts", "#@# ")


def test_a_selection_floats_and_select_ends_when_hidden(desktop):
    desktop.open_file("float.xsb", TWO_BOXES, "float")
    desktop.choose("Draw")
    desktop.unfold("Size")
    desktop.choose("Select")
    desktop.drag((2, 2), (2, 3))
    desktop.drag((2, 2), (3, 3))
    desktop.drag((3, 3), (1, 3))
    assert desktop.picture()[1:4] == ["#  $$ #", "#     #", "#@ .. #"]
    desktop.unfold("Size")
    desktop.tap(1, 1)
    assert desktop.picture()[1] == "## $$ #"


def test_the_click_after_typing_a_size_draws_nothing(desktop):
    desktop.press("Open room")
    desktop.unfold("Size")
    desktop.role("spinbutton", "Width").fill("30")
    x, y = desktop.spot(5, 9)
    desktop.page.mouse.click(x, y, delay=100)
    desktop.drawn()
    assert (desktop.level.width, "".join(desktop.picture()).count("#")) == (30, 80)


def test_closing_the_dialog_stops_making_a_maze(desktop):
    desktop.ask_for_maze(400)
    expect(desktop.page.locator("#maze-caption")).to_have_text("Making a maze…")
    desktop.keys("Escape")
    desktop.press("Solve")
    expect(desktop.solution).to_have_value("SSSSSEESEEESEEEESS")
    desktop.press("Make a maze")
    desktop.choose("Medium")


def test_solve_all_counts_the_levels_that_are_left(desktop):
    desktop.open_file("counted.sok", f"{PAIR}\n####\n#@*#\n####\nTitle: Three\n", "One")
    desktop.press("Library")
    desktop.press("Solve all")
    expect(desktop.page.locator("#solve-all")).to_contain_text("3 of 3 solved")
    desktop.tick("Arrange")
    desktop.press("Delete Two")
    expect(desktop.page.locator("#solve-all")).to_contain_text("2 of 2 solved")
