import re

from playwright.sync_api import expect

from boards import ONE_PUSH, PAIR, TWO_BOXES
from solver import read

TWO_EXITS = """maze = [[0,0,0,1,0,0], [1,1,0,1,0,1], [0,0,0,0,0,0], [0,1,1,1,1,0]]
start = (0, 0)
end = (0, 5)
end = (3, 0)
"""


def open_reading(visitor):
    visitor.press(re.compile("Read it another way$"))


def use_reading(visitor, number):
    visitor.press(re.compile(f"^Use reading {number}"))


def test_a_question_shows_its_boards_and_an_end_is_set_by_tapping(phone):
    phone.open_file("two.py", TWO_EXITS)
    expect(phone.role("dialog", "Which board is yours?")).to_contain_text("Line 3: end = (0, 5)")
    use_reading(phone, 2)
    phone.press("Solve")
    expect(phone.solution).to_have_value("EESSWWS")
    basis = phone.role("button", re.compile(r"From \(0, 0\) to \(3, 0\)"))
    assert basis.bounding_box()["width"] <= phone.page.viewport_size["width"]
    basis.tap()
    phone.press("Set the exit")
    board = phone.page.locator("#boards canvas")
    expect(board).to_have_count(1)
    box = board.bounding_box()
    board.tap(position={"x": box["width"] * 2.5 / 6, "y": box["height"] * 1.5 / 4})
    use_reading(phone, 1)
    expect(phone.role("dialog", "Which board is yours?")).to_be_hidden()
    phone.press("Solve")
    expect(phone.solution).to_have_value("EES")


def test_xml_and_legacy_encodings_open_in_the_page(desktop):
    rows = "".join(f"<L>{row}</L>" for row in ONE_PUSH.split())
    xml = f'<?xml version="1.0" encoding="ISO-8859-1"?><Level Id="Café">{rows}</Level>'
    desktop.open_file("wrong.bin", xml.encode("latin-1"), "Café")
    desktop.open_file("old.txt", f"{TWO_BOXES}Title: 仓库\n".encode("gbk"), "仓库")
    desktop.says("Guessed the encoding: GBK")


def test_an_encoding_can_be_chosen(anyone):
    anyone.open_file("old.txt", f"{ONE_PUSH}Title: Склад\n".encode("cp1251"))
    anyone.says("Guessed the encoding")
    open_reading(anyone)
    anyone.unfold("Symbols, format and encoding")
    anyone.select("Encoding", "Cyrillic")
    use_reading(anyone, 1)
    expect(anyone.page.get_by_role("heading", level=1)).to_have_text("Склад")


def test_an_ambiguous_grid_asks_for_its_format(desktop):
    desktop.open_file("grid.txt", "2001\n1101\n3001")
    desktop.says("a maze or a Sokoban level")
    open_reading(desktop)
    desktop.select("Format", "Maze: digits (2 starts, 3 exits)")
    use_reading(desktop, 1)
    expect(desktop.page.get_by_role("heading", level=1)).to_have_text("grid")
    assert desktop.picture() == ["@  #", "## #", ".  #"]


def test_unknown_ends_are_placed_and_walls_swapped(desktop):
    desktop.open_file("city.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n", "city")
    expect(desktop.role("list", "Problems")).to_contain_text("No start")
    desktop.tap(0, 0)
    desktop.choose("Exit")
    desktop.tap(0, 2)
    desktop.press("Solve")
    expect(desktop.solution).to_have_value("SEEN")
    desktop.open_file("ones.csv", "1,0,0,0\n1,1,1,0\n0,0,1,1", "ones")
    desktop.press("Swap walls and floor")
    desktop.press("Solve")
    expect(desktop.solution).to_have_value("SEESE")


def test_export_a_level_and_a_collection(anyone):
    text = f"Collection: Pair\n\n{ONE_PUSH}Title: <b>\n\n#####\n#@* #\n#####\n"
    anyone.open_file("pair.sok", text, "<b>")
    anyone.keys("ArrowRight")
    anyone.press("Export")
    anyone.select("File format", "Sokoban text with solutions (.sok)")
    (level,) = read(anyone.download("Download"))
    assert (level.title, level.solutions) == ("<b>", ("R",))

    anyone.press("Library")
    anyone.press("Export all")
    anyone.select("File format", "100 digits a level (.txt)")
    anyone.press("Download")
    anyone.says("a box on a goal")
    anyone.select("File format", "Sokoban XML (.slc)")
    levels = read(anyone.download("Download"))
    assert (levels.title, len(levels)) == ("Pair", 2)


def test_symbols_are_given_their_pieces_beside_a_preview(anyone):
    anyone.open_file("odd.txt", "77777\n75697\n77777")
    anyone.says("Read it another way")
    anyone.press(re.compile("another way$"))
    preview = anyone.role("button", re.compile("^Use reading"))
    expect(anyone.role("combobox", "Piece for 5")).to_be_visible()
    expect(preview).to_be_hidden()
    for symbol, piece in zip("5679", ["Player", "Box", "Wall", "Goal"], strict=True):
        anyone.select(f"Piece for {symbol}", piece)
    expect(preview).to_be_visible()
    use_reading(anyone, 1)
    expect(anyone.title).to_have_text("odd")
    assert anyone.picture() == ONE_PUSH.split()
    anyone.play("r")
    open_reading(anyone)
    expect(anyone.role("combobox", "Piece for 6")).to_have_value("box")


def test_an_empty_file_is_named_and_exports_have_their_type(desktop):
    desktop.open_file("nothing.txt", "")
    desktop.says(re.compile("nothing.txt: .*empty"))
    desktop.page.evaluate("""() => { const make = URL.createObjectURL;
        URL.createObjectURL = blob => (window.exportedType = blob.type, make(blob)) }""")
    desktop.press("Export")
    desktop.select("File format", "Spreadsheet (.csv)")
    desktop.download("Download")
    assert desktop.page.evaluate("exportedType").startswith("text/csv")


def test_three_dropped_files_all_open(newcomer):
    visitor = newcomer().visit()
    visitor.page.evaluate(
        """files => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [["one.xsb", ONE_PUSH], ["two.xsb", TWO_BOXES], ["pair.sok", PAIR]],
    )
    visitor.says("Opened 3 files")
    visitor.press("Library")
    expect(visitor.role("combobox", "Collection").get_by_role("option")).to_contain_text(
        ["pair", "two", "one"]
    )


def test_a_double_click_deletes_one_level_and_a_reload_can_bring_it_back(newcomer):
    visitor = newcomer().visit()
    visitor.open_file("pair.sok", PAIR, "One")
    visitor.press("Library")
    visitor.tick("Arrange")
    box = visitor.role("button", "Delete One").bounding_box()
    visitor.page.mouse.move(box["x"] + 10, box["y"] + 10)
    for count in 1, 2:  # A person's two clicks have a redraw between them.
        visitor.page.mouse.down(click_count=count)
        visitor.page.mouse.up(click_count=count)
        visitor.drawn()
    visitor.says("Deleted One")
    visitor.reload().press("Library")
    visitor.press("Undo delete")
    expect(visitor.page.locator("#level-list .name")).to_have_text(["One", "Two"])
