"""A designer's way: the report, a set in one link, a site, a frame, a GIF and a QR code."""

import io
import subprocess
import sys

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from boards import ONE_PUSH, TWO_BOXES
from chromium import ROOT, plain_host
from solver.formats.link import Link, decode
from visitor import PHONE

LEVELS = {"R": ONE_PUSH, "L": "#####\n#.$@#\n#####\n", "RR": "######\n#@$ .#\n######\n"}
TITLE, AUTHOR = "<b>Three</b> & more", '</script>"Zoë"'


def test_the_report_names_the_fault_mends_it_and_fills_spare_floor(anyone):
    anyone.open_file("stuck.xsb", "#######\n#@$#. #\n#     #\n#######\n", "stuck")
    anyone.choose("Draw")
    causes = anyone.role("list", "Why it has no solution")
    expect(causes).to_contain_text("row 2, column 3")
    anyone.press("Make that change")
    expect(anyone.page.locator("#badge")).to_contain_text("Solvable")
    expect(causes).to_be_hidden()
    mended = anyone.picture()

    anyone.unfold("Report on this level")
    expect(anyone.role("list", "Findings")).to_contain_text("true of the solution found")
    anyone.press("Fill the spare floor with wall")
    assert anyone.picture() == ["#######", "#@$ .##", "#######", "#######"]
    anyone.press("Undo")
    assert anyone.picture() == mended


def test_a_set_of_three_is_made_shared_and_played_in_a_fresh_browser(newcomer):
    designer = newcomer().visit()
    designer.press("Library")
    designer.unfold("Collections and backup")
    designer.press("New collection")
    designer.enter("textbox", "Collection name", TITLE)
    designer.enter("textbox", "Collection author", AUTHOR)
    designer.press("Close")
    for moves, level in LEVELS.items():
        designer.open_file(f"{moves}.xsb", level, moves)
        designer.press("Library")
        designer.role("combobox", "Collection").select_option(
            designer.page.locator("option", has_text=TITLE).get_attribute("value")
        )
        designer.press("Add the current level")
        designer.press("Close" if moves != "RR" else "Share all")
    field = designer.role("textbox", "Collection link")
    expect(field).not_to_be_empty()
    address = field.input_value()

    player = newcomer(PHONE).visit(address)
    set_line = player.page.locator("#set-line")
    expect(set_line).to_contain_text(f"{TITLE}, by {AUTHOR}")
    for moves in "R", "L":
        expect(player.title).to_have_text(moves)
        player.play(moves)
        player.role("region", "Solved!").get_by_role("button", name="Next level").tap()
    expect(set_line).to_contain_text("2 of 3")

    again = player.new_tab(address)
    expect(again.title).to_have_text("RR")
    again.play("RR")
    expect(again.page.locator("#set-line")).to_contain_text("3 of 3")
    again.press("Library")
    expect(again.page.locator("option", has_text=TITLE)).to_have_count(1)


def test_a_site_for_a_set_opens_on_it(newcomer, site_folder, tmp_path):
    text = f"Collection: {TITLE}\nAuthor: {AUTHOR}\n\n" + "\n".join(LEVELS.values())
    (tmp_path / "set.sok").write_text(text, encoding="utf-8")
    command = ["-m", "solver", "build", tmp_path / "site", "--levels", tmp_path / "set.sok"]
    subprocess.run([sys.executable, *command], cwd=ROOT, check=True)
    with plain_host(tmp_path / "site") as address:
        player = newcomer(address=address).visit()
        expect(player.page.locator("#set-line")).to_contain_text(f"{TITLE}, by {AUTHOR}")
        player.play("R")
        player.says("Solved")
        player.page.goto("about:blank")
        expect(player.visit().page.locator("#set-line")).to_contain_text("1 of 3")
        player.page.close()


def test_a_level_is_played_in_a_frame_on_another_origin(desktop, newcomer, tmp_path):
    desktop.open_file("two.sok", f'{TWO_BOXES}Title: "><i>\n', '"><i>')
    desktop.press("Share")
    desktop.press("Embed")
    markup = desktop.role("textbox", "HTML").input_value()
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{markup * 2}')
    with plain_host(tmp_path) as blog:
        reader = newcomer()
        reader.other_sites.append(blog)
        reader.context.add_init_script("""
            for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) {
                const get = () => { throw new DOMException("Refused", "SecurityError"); };
                Object.defineProperty(window, name, { get });
            }
        """)
        pythons = []
        reader.context.on("request", lambda it: ".wasm" in it.url and pythons.append(it.frame))
        reader.page.goto(blog)
        first, second = (reader.page.frame_locator("iframe").nth(at) for at in (0, 1))
        for frame in first, second:
            expect(frame.get_by_role("button")).to_have_text(["Undo", "Restart"])
        assert pythons == []

        first.get_by_label("Board", exact=True).click(position={"x": 5, "y": 5})
        reader.play("uur")
        expect(first.locator("body")).to_have_attribute("data-ready", "")
        reader.play("D")
        expect(first.locator("#score")).to_have_text("4 moves, 1 push")
        first.get_by_role("button", name="Undo").click()
        expect(first.locator("#score")).to_have_text("3 moves, 0 pushes")
        link = first.get_by_role("link", name="Open in Pushpath")
        link.focus()
        assert decode(full_page := link.get_attribute("href")) == Link(desktop.level, "uur")
        assert "embed" not in full_page
        first.get_by_role("button", name="Restart").click()
        expect(first.locator("#score")).to_have_text("0 moves, 0 pushes")
        assert reader.page.frames[2] not in pythons
        reader.page.close()


def test_a_solution_and_a_search_are_saved_as_gifs(desktop):
    def frames():
        desktop.press("Export")
        desktop.select("File format", "Animation (.gif)")
        gif = Image.open(io.BytesIO(desktop.download("Download")))
        desktop.says("Exported")
        gif.seek(gif.n_frames - 1)
        return gif.n_frames, gif.convert("RGB").getpixel((gif.width // 8, gif.width // 4))

    desktop.press("Solve")
    desktop.says("18 moves")
    count, on_the_path = frames()
    assert count == 19
    assert on_the_path[2] > on_the_path[0] + 50
    desktop.choose("Watch")
    expect(desktop.role("list", "Searches")).to_contain_text("visited")
    assert frames()[0] == 59


def test_the_qr_code_holds_the_link(anyone):
    anyone.page.emulate_media(color_scheme="dark")
    anyone.press("Share")
    address = anyone.role("textbox", "Link").input_value()
    anyone.press("QR code")
    code = anyone.role("img", "QR code")
    expect(code).not_to_have_attribute("width", "1")
    assert zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text == address
