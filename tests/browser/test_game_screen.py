"""From a link to a win, and on to a friend."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from boards import ONE_PUSH, TWO_BOXES
from solver import read, to_link
from visitor import PHONE

SMALL = {"width": 390, "height": 720}
PATH_COLOUR = [228, 87, 46]
LANE = "#########\n#@  $  .#\n#########\n"


def test_a_link_is_finished_and_sent_on_from_a_small_phone(newcomer):
    title = "A long title that goes on and on, far beyond the width of any phone, to its end"
    visitor = newcomer(PHONE, viewport=SMALL)
    visitor.visit(to_link(f"{LANE}Title: {title}", visitor.site))
    buttons = "Undo", "Redo", "Restart", "Hint", "Solve", "Share"
    parts = visitor.title, visitor.score, visitor.status, visitor.board
    for part in *parts, *(visitor.role("button", name) for name in buttons):
        expect(part).to_be_in_viewport(ratio=1)
    assert visitor.title.evaluate("it => it.scrollHeight - it.clientHeight") < 4
    visitor.says("Push every box onto a goal. Swipe")
    for squares in [(1, 3)], [(1, 2)], [(1, 4), (1, 7)]:
        for square in squares:
            visitor.tap(*square)
    victory = visitor.role("region", "Solved!")
    expect(victory).to_contain_text(re.compile("Your best: 7 moves.*Shortest possible: 5 moves"))
    expect(victory).to_be_in_viewport(ratio=1)
    expect(visitor.solution).to_be_hidden()
    visitor.press("Challenge a friend")

    friend = newcomer().visit(visitor.page.evaluate("navigator.clipboard.readText()"))
    expect(friend.page.locator("#bests")).to_have_text("To beat: 7 moves")
    friend.play("rrrrr")
    victory = friend.role("region", "Solved!")
    expect(victory).to_contain_text("You beat your friend, who had 7 moves!")
    friend.keys("Escape")
    expect(victory).to_be_hidden()
    friend.press("Undo")
    expect(friend.score).to_have_text("4 moves, 2 pushes")


def test_a_first_visit_is_offered_the_ways_in_and_a_later_one_goes_on(newcomer):
    visitor = newcomer(PHONE, viewport=SMALL).visit()
    for name in "Play a level", "Draw a maze", "Open a screenshot", "Solve":
        expect(visitor.role("button", name)).to_be_in_viewport(ratio=1)
    expect(visitor.role("radiogroup", "Tool")).to_be_hidden()
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press("Open a screenshot")
    assert chooser.value.element.get_attribute("accept") == "image/*"
    visitor.press("Play a level")
    expect(visitor.title).to_have_text("First steps 1")
    later = visitor.new_tab()
    expect(later.title).to_have_text("First steps 1")
    expect(later.page.locator("#welcome")).to_be_hidden()


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", True), ("reduce", False)])
def test_a_walk_is_seen_unless_stillness_is_asked_for(desktop, motion, slides):
    desktop.page.emulate_media(reduced_motion=motion)
    desktop.open_file("hall.xsb", f"{'#' * 16}\n#@{' ' * 11}$.#\n{'#' * 16}\n", "hall")
    desktop.press("Restart")
    desktop.page.evaluate("""() => {
        const pen = document.getElementById("board").getContext("2d");
        window.paintings = 0;
        const clear = pen.constructor.prototype.clearRect;
        pen.clearRect = (...area) => (paintings++, clear.apply(pen, area));
    }""")
    desktop.tap(1, 12)
    expect(desktop.score).to_have_text("11 moves, 0 pushes")
    for _ in range(40):
        desktop.drawn()
    assert desktop.colour(1, 12) != desktop.colour(1, 1)
    assert (desktop.page.evaluate("paintings") > 3) == slides


def test_a_tapped_box_shows_its_squares_and_no_arrowhead_hides_the_player(desktop):
    desktop.page.emulate_media(reduced_motion="reduce")
    desktop.open_file("lane.xsb", LANE, "lane")
    desktop.press("Restart")
    before = [desktop.colour(1, column) for column in range(1, 8)]
    desktop.tap(1, 4)
    marked = [at + 1 for at, old in enumerate(before) if desktop.colour(1, at + 1) != old]
    assert marked == [5, 6, 7]
    # The box is to go where the player stands.
    desktop.open_file("back.xsb", "######\n#    #\n#+$  #\n######\n", "back")
    player = desktop.colour(2, 1)
    for _ in range(3):
        desktop.press("Hint")
        desktop.says("Hint:")
    desktop.drawn()
    assert (desktop.colour(1, 2), desktop.colour(2, 1)) == (PATH_COLOUR, player)


def test_moves_are_copied_and_pasted_on_the_board(desktop):
    desktop.open_file("copied.xsb", TWO_BOXES, "copied")
    desktop.keys("r")
    desktop.press("Export")
    desktop.press("Copy the level as text")
    assert read(desktop.page.evaluate("navigator.clipboard.readText()"))[0] == desktop.level
    desktop.play("uur")
    desktop.press("Copy my moves")
    desktop.says("Your moves are copied")
    desktop.keys("r Control+v")
    expect(desktop.score).to_have_text("3 moves, 0 pushes")


def test_a_collection_is_a_grid_with_my_progress(phone):
    text = "".join(f"; Bay {number}\n{ONE_PUSH}\n{TWO_BOXES}\n" for number in range(4))
    phone.open_file("bays.xsb", text, "Bay 0")
    phone.keys("r ArrowRight")
    phone.press("Library")
    cards = [card.bounding_box() for card in phone.page.locator("#level-list li").all()]
    assert (len({card["x"] for card in cards}), min(card["width"] for card in cards) > 100) == (
        3,
        True,
    )
    expect(phone.role("button", re.compile("^1 Bay 0 1 move finished"))).to_be_visible()
    expect(phone.page.get_by_role("dialog")).to_contain_text(re.compile("[48] of 8 finished"))


def test_no_canvas_is_larger_than_an_older_iphone_allows(newcomer):
    visitor = newcomer(viewport={"width": 1900, "height": 1900}, device_scale_factor=3)
    visitor.page.add_init_script("""window.largest = 0;
        const draw = CanvasRenderingContext2D.prototype.drawImage;
        CanvasRenderingContext2D.prototype.drawImage = function (...given) {
            largest = Math.max(largest, this.canvas.width * this.canvas.height);
            draw.apply(this, given);
        }""")
    visitor.visit(to_link([[0] * 20] * 20, visitor.site))
    pixels = bytes(255 * (square == " ") for square in "# ####   #### ##   ## ###")
    Image.frombytes("L", (5, 5), pixels).resize((4200, 4200), 0).save(file := io.BytesIO(), "png")
    visitor.open_file("scan.png", file.getvalue())
    expect(visitor.role("heading", "Found a grid of 5 × 5")).to_be_visible()
    assert 10_000_000 < visitor.page.evaluate("largest") < 16_700_000


@pytest.mark.parametrize("size", [(320, 568), (390, 720), (667, 320)])
def test_beside_a_solution_the_board_and_the_buttons_stay_usable(phone, size):
    phone.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    phone.press("Three boxes")
    phone.press("Restart")
    phone.press("Solve")
    phone.says("The shortest way is")
    side = phone.board.bounding_box()["width"]
    phone.tick("Show the arrow keys")
    phone.press("Next")
    phone.press("Share")
    assert phone.board.bounding_box()["width"] == side >= 200
    assert phone.page.locator("#cards").evaluate("panel => panel.scrollTop") == 0
    phone.press("Hide the link")
    phone.tick("Show the arrow keys")
    phone.press("Put these moves away")
    expect(phone.solution).to_be_hidden()


def test_the_wheel_zooms_a_board_that_fits_only_with_ctrl(desktop):
    rows = ["#" * 16, "#@ $ .         #", *["#" + " " * 14 + "#"] * 11, "#" * 16]
    desktop.visit(to_link("\n".join(rows), desktop.site))
    page, zoom_out = desktop.page, desktop.role("button", "Zoom out")
    page.mouse.move(*desktop.spot(2, 2))
    page.mouse.wheel(0, -100)
    desktop.drawn()
    expect(zoom_out).to_be_hidden()
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    expect(zoom_out).to_be_visible()
    page.mouse.wheel(0, 100)
    expect(zoom_out).to_be_hidden()
