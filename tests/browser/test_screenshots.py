"""From a screenshot to a solution, with NumPy fetched on the way."""

import io
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect

from boards import SCREENSHOT_LEVEL as LEVEL
from boards import TWO_BOXES, picture
from chromium import UncachedHandler, plain_host
from skins import screenshot, without_board
from visitor import PHONE

SHOT = screenshot(1, LEVEL, pitch=40, stretch=1, quality=0)


def read_board(visitor):
    expect(visitor.role("heading", "Found a grid of 8 × 6")).to_be_visible()
    return visitor.role("application", "The grid that was found")


def pick(visitor, row, column):
    box = read_board(visitor).bounding_box()
    position = {"x": (column + 0.5) / 8 * box["width"], "y": (row + 0.5) / 6 * box["height"]}
    read_board(visitor).click(position=position)


def test_a_screenshot_is_confirmed_solved_and_later_read_offline(newcomer, site_folder, tmp_path):
    shutil.copytree(site_folder, tmp_path / "site")
    with plain_host(tmp_path / "site", UncachedHandler) as address:
        player = newcomer(PHONE, address).visit()
        player.installed()
        player.with_large_files().open_file("stuck.jpg", SHOT.encoded("jpeg", quality=90))
        player.press("Use this level")
        assert player.picture() == picture(LEVEL)
        player.press("Solve")
        player.says("The shortest way is")

    player.reload().open_file("again.png", SHOT.encoded())
    read_board(player)


COPY_PICTURE = """bytes => navigator.clipboard.write([
    new ClipboardItem({"image/png": new Blob([new Uint8Array(bytes)], {type: "image/png"})})
])"""


def test_a_phone_pastes_a_copied_screenshot_with_a_button(newcomer):
    player = newcomer(PHONE).visit().with_large_files()
    player.page.evaluate("navigator.clipboard.writeText('no picture')")
    player.press("Paste a level")
    player.press("Paste a picture")
    player.says("No picture is copied")
    player.page.evaluate(COPY_PICTURE, list(SHOT.encoded()))
    player.press("Paste a picture")
    read_board(player)


@pytest.mark.parametrize("lacking", ["Navigator.prototype.clipboard", "Clipboard.prototype.read"])
def test_a_browser_that_cannot_paste_a_picture_is_told_the_other_way(newcomer, lacking):
    player = newcomer(PHONE)
    player.page.add_init_script(f"delete {lacking}")
    player.visit().press("Paste a level")
    player.press("Paste a picture")
    player.says("Choose a file instead")


def test_a_wrong_reading_is_mended_and_no_solution_leads_back_to_it(anyone):
    anyone.with_large_files().open_file("stuck.png", SHOT.encoded())
    pick(anyone, 2, 4)
    anyone.use(anyone.role("group", "This one is").get_by_role("button", name="Wall", exact=True))
    anyone.press("Swap boxes and goals")
    anyone.press("Use this level")
    assert anyone.picture()[2:5] == ["# ..#  #", "#@ # . #", "#  $$$ #"]
    anyone.press("Solve")
    anyone.says("picture")
    anyone.press("Check the reading")
    for _ in range(2):
        anyone.press("Take back")
    anyone.press("Use this level")
    assert anyone.picture() == picture(LEVEL)


def test_a_frame_is_dragged_round_the_board(desktop):
    desktop.with_large_files().open_file("stuck.png", SHOT.encoded())
    desktop.press("Adjust the grid")
    desktop.enter("spinbutton", "Rows", "3")
    desktop.press("Whole picture")
    box, mouse = desktop.role("application", "Your picture").bounding_box(), desktop.page.mouse
    spots = (0.1, 0.1), SHOT.frame[:2], (0.9, 0.9), SHOT.frame[2:4]
    for start, end in spots[:2], spots[2:]:
        for (x, y), then in (start, mouse.down), (end, mouse.up):
            mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
            then()
        desktop.drawn()
    desktop.enter("spinbutton", "Rows", "6")
    desktop.press("Read this grid")
    desktop.press("Use this level")
    assert desktop.picture() == picture(LEVEL)


def test_a_picture_without_a_board_is_refused(desktop):
    before = desktop.level
    without_board(1).save(file := io.BytesIO(), "png")
    desktop.with_large_files().open_file("menu.png", file.getvalue())
    desktop.says("at an angle")
    assert desktop.level == before


def test_an_export_reads_back_with_or_without_its_label(newcomer):
    # A picture shows the position, and a shared page may hold a game of this level.
    visitor = newcomer().visit()
    visitor.with_large_files().open_file("two.xsb", TWO_BOXES, "two")
    visitor.press("Export")
    visitor.select("File format", "Picture (.png)")
    exported = visitor.download("Download")
    visitor.press("Corridors")
    visitor.open_file("export.png", exported, "two")

    Image.open(io.BytesIO(exported)).convert("RGB").save(resaved := io.BytesIO(), "jpeg")
    visitor.open_file("resaved.jpg", resaved.getvalue())
    visitor.press("Use this level")
    assert visitor.picture() == TWO_BOXES.splitlines()
