import re

import pytest
from playwright.sync_api import expect

from boards import HOPELESS, ONE_PUSH, THREE_BOXES, TWO_BOXES
from solver import read, to_link

PATH_COLOUR = [228, 87, 46]


@pytest.mark.parametrize(
    ("name", "solution"),
    [
        ("Corridors", "SSSSSEESEEESEEEESS"),
        ("Open room", "EEEEEEEEESSSSSSSSS"),
        ("Pillars", "EESEESEESEESSSSSES"),
        ("Three boxes", THREE_BOXES),
    ],
)
def test_examples(desktop, name, solution):
    desktop.press(name)
    desktop.press("Solve")
    expect(desktop.solution).to_have_value(solution)
    desktop.says("The shortest way is")


def test_draw_a_maze_and_solve_it(anyone):
    anyone.press("Draw a maze")
    anyone.drag((1, 3), (8, 3))
    assert [row[3] for row in anyone.picture()] == list("######### #")
    anyone.choose("Exit")
    anyone.tap(1, 4)
    anyone.press("Solve")
    expect(anyone.solution).to_have_value("ESSSSSSSSEENNNNNNNN")
    assert anyone.colour(9, 3) == PATH_COLOUR

    anyone.choose("Wall")
    anyone.tap(9, 3)
    expect(anyone.solution).to_have_value("")
    anyone.press("Solve")
    anyone.says("no way to the flag")
    anyone.press("Undo")
    assert anyone.picture()[9][3] == " "
    anyone.press("Redo")
    assert anyone.picture()[9][3] == "#"


def test_draw_a_sokoban_level(anyone):
    anyone.press("Draw a Sokoban level")
    problems = anyone.role("list", "Problems")
    expect(problems).to_contain_text("No player")
    for tool, column in ("Player", 1), ("Box", 2), ("Goal", 4):
        anyone.choose(tool)
        anyone.tap(3, column)
    expect(problems).to_be_hidden()
    anyone.select("Solve looks for", "Fewest pushes")
    anyone.press("Solve")
    anyone.says("The way with the fewest pushes is 2 moves, 2 pushes.")
    anyone.select("Solve looks for", "Fewest moves")


def test_resize_and_clear(desktop):
    desktop.unfold("Size")
    desktop.enter("spinbutton", "Width", "6")
    desktop.enter("spinbutton", "Height", "4")
    desktop.press("Clear")
    assert desktop.picture() == ["######", "#@   #", "#   .#", "######"]
    desktop.enter("spinbutton", "Width", "9999")
    desktop.says("from 1 to 2049")
    expect(desktop.role("spinbutton", "Width")).to_have_value("6")


def test_open_a_collection_and_pick_a_level(anyone):
    anyone.open_file("set.xsb", f"; Easy\n{ONE_PUSH}\n; Harder\n{TWO_BOXES}", "Easy")
    expect(anyone.page.get_by_text("Level 1 of 2")).to_be_visible()
    anyone.press("Library")
    anyone.press(re.compile("^2 Harder"))
    assert anyone.picture() == TWO_BOXES.splitlines()
    anyone.open_file("notes.txt", "nothing to see")
    anyone.says("notes.txt: No maze or Sokoban level")
    assert anyone.picture() == TWO_BOXES.splitlines()


def test_paste_and_drop(desktop):
    page, title = desktop.page, desktop.page.get_by_role("heading", level=1)
    page.evaluate("text => navigator.clipboard.writeText(text)", f"; Pasted\n{ONE_PUSH}")
    desktop.keys("Control+v")
    expect(title).to_have_text("Pasted")
    transfer = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "dropped.xsb"));
            return transfer;
        }""",
        TWO_BOXES,
    )
    desktop.board.dispatch_event("drop", {"dataTransfer": transfer})
    expect(title).to_have_text("dropped")
    desktop.press("Paste a level")
    desktop.enter("textbox", "Level text or link", "nonsense")
    desktop.press("Load")
    desktop.says("No maze or Sokoban level")
    desktop.enter(
        "textbox", "Level text or link", to_link(f"; Afar\n{ONE_PUSH}", "https://example.org/")
    )
    desktop.press("Load")
    expect(title).to_have_text("Afar")
    expect(desktop.board).to_be_focused()


def test_stop_a_long_search(desktop):
    desktop.open_file("hopeless.xsb", HOPELESS, "hopeless")
    desktop.press("Solve")
    desktop.says(re.compile(r"Looking for a way… \d"))
    desktop.press("Stop")
    desktop.says("Stopped.")
    desktop.press("Pillars")
    desktop.press("Solve")
    expect(desktop.solution).to_have_value("EESEESEESEESSSSSES")


def test_replay_and_ties(desktop):
    desktop.press("Open room")
    desktop.press("Solve")
    desktop.unfold("Details")
    expect(desktop.page.locator("#ties")).to_contain_text("1 of 48,620")
    desktop.press("Next equally short way")
    expect(desktop.solution).to_have_value("EEEEEEEESESSSSSSSS")
    step = desktop.role("slider", "Step")
    desktop.press("Step forward")
    expect(step).to_have_value("1")
    step.fill("10")
    desktop.press("Step back")
    expect(step).to_have_value("9")
    desktop.select("Speed", "4×")
    desktop.press("Replay")
    expect(step).to_have_value("18")
    expect(desktop.role("button", "Replay")).to_be_visible()
    desktop.select("Speed", "1×")


def test_check_own_answer(desktop):
    desktop.press("Open room")
    desktop.press("Solutions…")
    desktop.enter("textbox", "Your answer", "D" * 9 + "R" * 9)
    desktop.press("Check")
    desktop.says("valid, one of 48,620 shortest")


def test_shared_link_opens_in_a_fresh_browser(desktop, newcomer):
    desktop.tap(3, 1)
    desktop.press("Share")
    desktop.says("others need the page too")
    address = desktop.page.evaluate("navigator.clipboard.readText()")
    assert read(address)[0].title == "Corridors"
    friend = newcomer().visit(address)
    friend.press("Solve")  # The worker is not up yet.
    assert friend.picture() == desktop.picture()
    expect(friend.solution).to_have_value("EEEEEEESSEESSWWWWSSSEEEESS")


def test_back_forward_and_pasted_addresses(desktop):
    page, title = desktop.page, desktop.page.get_by_role("heading", level=1)
    desktop.press("Pillars")
    page.go_back()
    expect(title).to_have_text("Corridors")
    page.go_forward()
    expect(title).to_have_text("Pillars")
    address = to_link(f"; Linked\n{ONE_PUSH}", desktop.site)
    page.goto(address)
    expect(title).to_have_text("Linked")
    page.goto(address[:-4])
    desktop.says("cut short or damaged")
    expect(title).to_have_text("No level is open")
    page.go_back()
    expect(title).to_have_text("Linked")


def test_board_is_crisp_and_the_largest_thing(anyone):
    box, ratio = anyone.board.bounding_box(), anyone.page.evaluate("devicePixelRatio")
    assert anyone.board.evaluate("canvas => canvas.width") == round(box["width"] * ratio)
    cards = [card.bounding_box() for card in anyone.page.locator(".card:visible").all()]
    assert box["width"] * box["height"] > max(card["width"] * card["height"] for card in cards)
