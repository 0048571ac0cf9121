import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from boards import CROWDED, ONE_PUSH, THREE_BOXES, TWO_BOXES
from solver import read, solve, write
from solver.making.mazes import generate_maze
from solver.search import finish
from visitor import PHONE

ROOM = "#######\n#     #\n# $   #\n#@   .#\n#######\n"


def test_play_by_taps_and_go_on_to_the_next_level(anyone):
    anyone.open_file("two.xsb", f"; Room\n{ROOM}\n; Next\n{ONE_PUSH}", "Room")
    anyone.press("Restart")
    score = anyone.page.locator("#score")
    anyone.tap(1, 1)
    expect(score).to_have_text("2 moves, 0 pushes")
    anyone.press("Undo")
    expect(score).to_have_text("0 moves, 0 pushes")
    if anyone.touch:  # A finger's drag is a swipe, unless the box has been tapped.
        anyone.tap(2, 2)
    anyone.drag((2, 2), (2, 4))
    expect(score).to_have_text("3 moves, 2 pushes")
    anyone.tap(2, 4)
    anyone.tap(3, 5)
    anyone.says("Solved")
    anyone.use(anyone.page.locator("#victory").get_by_role("button", name="Next level"))
    anyone.drag((1, 2), (1, 4)) if anyone.touch else anyone.keys("d")
    anyone.says("Solved in 1 move")


def test_a_stuck_player_is_warned_hinted_and_led(anyone):
    anyone.press("Three boxes")
    anyone.press("Restart")
    anyone.keys("ArrowRight") if not anyone.touch else anyone.drag((4, 3), (4, 6))
    anyone.press("Go back to before it went wrong")
    anyone.says("Back at move 0")
    for told in "move the marked box", "to the marked square", "push the box down 4":
        anyone.press("Hint")
        anyone.says(told)
    expect(anyone.page.locator("#announcer")).to_have_text("↑2 →2, push ↓4")
    anyone.tap(2, 3)
    anyone.press("Solve")
    expect(anyone.solution).to_have_value(THREE_BOXES[2:])
    follow = anyone.role("checkbox", "Show the arrow keys")
    anyone.use(follow)
    anyone.press("Next")
    expect(anyone.page.locator("#steps [aria-current]")).to_have_text("↑4 ←2 ↓1, push →1")
    anyone.use(anyone.page.locator("#steps li").nth(2))
    expect(anyone.score).to_have_text("16 moves, 5 pushes")
    anyone.use(follow)
    anyone.press("Restart")


def test_pasted_moves_stop_at_their_fault_or_are_shortened(anyone):
    anyone.press("Three boxes")
    anyone.press("Solutions…")
    anyone.enter("textbox", "Your answer", "uuu")
    anyone.press("Check")
    anyone.says("hits a wall at step 3")
    expect(anyone.role("slider", "Step")).to_have_value("2")
    anyone.press("Solutions…")
    anyone.enter("textbox", "Your answer", "udud" + THREE_BOXES)
    anyone.press("Check")
    anyone.says("4 moves too long")
    anyone.press("Shorten these moves")
    expect(anyone.solution).to_have_value(THREE_BOXES)


def test_a_large_level_gets_an_answer_that_stop_keeps(desktop):
    desktop.open_file("crowded.xsb", CROWDED, "crowded")
    desktop.press("Solve")
    desktop.says("There may be a shorter one. Still looking")
    expect(desktop.page.locator("#figures")).to_contain_text("No solution has fewer than")
    desktop.press("Stop")
    desktop.says("Stopped.")
    expect(desktop.solution).not_to_be_empty()


def test_keys_leave_the_player_alone_while_a_control_has_the_focus(desktop):
    desktop.open_file("room.xsb", ROOM, "room")
    desktop.press("Restart")
    desktop.role("button", "Hint").focus()
    desktop.keys("ArrowUp w")
    desktop.board.focus()
    desktop.keys("ArrowRight")
    expect(desktop.page.locator("#score")).to_have_text("1 move, 0 pushes")
    expect(desktop.page.locator("#announcer")).to_have_text("Row 4, column 3")


def test_draw_by_keyboard_alone(desktop):
    desktop.press("Draw a Sokoban level")
    desktop.keys("ArrowUp " * 12 + "ArrowLeft " * 12 + "ArrowDown ArrowRight")
    desktop.keys("3 Space ArrowRight 5 Space ArrowRight 4 Space")
    expect(desktop.page.locator("#announcer")).to_have_text("Row 2, column 4: goal")
    expect(desktop.page.locator("#badge")).to_have_text("Solvable: 1 move, 1 push")


def test_design_a_level_and_keep_it_in_a_collection(anyone):
    anyone.open_file("room.xsb", ROOM, "room")
    anyone.choose("Draw")
    badge, overlay = anyone.page.locator("#badge"), anyone.role("checkbox", "Shade traps for boxes")
    expect(badge).to_contain_text("Solvable: 7 moves, 4 pushes")
    anyone.use(overlay)
    assert anyone.colour(1, 3) != anyone.colour(2, 3)
    anyone.use(overlay)
    anyone.unfold("Size")
    anyone.choose("Line")
    anyone.drag((1, 4), (3, 4))
    expect(badge).to_have_text("No solution")
    anyone.press("Undo")
    anyone.press("Mirror")
    anyone.enter("textbox", "Title", "Mirrored")
    anyone.press("Library")
    anyone.unfold("Collections and backup")
    anyone.press("New collection")
    anyone.press("Add the current level")
    anyone.press("Solve all")
    expect(anyone.page.locator("#solve-all")).to_contain_text("1 of 1 solved")
    anyone.press("Export all")
    (level,) = read(anyone.download("Download"))
    assert (level.title, len(level.solutions)) == ("Mirrored", 1)
    assert level.rows() == [row[::-1] for row in read(ROOM)[0].rows()]


def test_generate_and_play_the_starter_levels(anyone):
    title = anyone.page.get_by_role("heading", level=1)
    anyone.press("Make a Sokoban level")
    anyone.page.get_by_role("dialog").get_by_text("Advanced").click()
    anyone.enter("spinbutton", "Seed", "7")
    anyone.press("Generate")
    expect(title).to_have_text("Medium, 3 boxes, seed 7")
    anyone.press("Play a level")
    expect(anyone.page.get_by_text("Level 1 of 20")).to_be_visible()


def test_library_scrolls_searches_renames_and_undeletes(anyone):
    text = "".join(f"; No. {number}\n{TWO_BOXES}\n" for number in range(1, 2001))
    anyone.open_file("many.xsb", text, "No. 1")
    anyone.press("Library")
    anyone.page.locator("#level-scroller").evaluate("list => list.scrollTop = 1e9")
    expect(anyone.role("button", re.compile("^2000 No. 2000"))).to_be_in_viewport()
    assert anyone.page.locator("#level-list li").count() < 60
    anyone.enter("searchbox", "Search", "No. 1234")
    anyone.tick("Arrange")
    anyone.press("Delete No. 1234")
    anyone.press("Undo delete")
    anyone.press("Rename No. 1234")
    anyone.enter("textbox", "New name", "No. 1234, renamed")
    anyone.press(re.compile("^1234 No. 1234, renamed"))
    assert anyone.level.title == "No. 1234, renamed"


def test_a_shared_position_and_a_reload_resume_the_game(desktop, newcomer):
    desktop.open_file("two.xsb", TWO_BOXES, "two")
    desktop.keys("r ArrowUp ArrowUp")
    desktop.press("Share")
    desktop.choose("This position")
    friend = newcomer(PHONE).visit(desktop.role("textbox", "Link").input_value())
    expect(friend.page.locator("#score")).to_have_text("2 moves, 0 pushes")
    friend.tap(1, 2)
    friend.page.goto("about:blank")
    expect(friend.visit().page.locator("#score")).to_have_text("3 moves, 0 pushes")


def test_board_is_saved_as_a_picture(anyone):
    anyone.press("Solve")
    expect(anyone.solution).not_to_be_empty()
    anyone.press("Export")
    anyone.select("File format", "Picture (.png)")
    picture = Image.open(io.BytesIO(anyone.download("Download")))
    assert picture.getpixel((picture.width // 8, picture.height // 4))[:3] == (228, 87, 46)
    anyone.press("Export")
    anyone.select("File format", "Drawing with the path (.svg)")
    assert b"M1.5 1.5v5h2" in anyone.download("Download")


def test_a_maze_is_taken_from_a_picture(anyone):
    pixels = bytes(255 * (square == " ") for square in "# ####   #### ##   ## ###")
    Image.frombytes("L", (5, 5), pixels).resize((60, 60), 0).save(file := io.BytesIO(), "png")
    anyone.open_file("scan.png", file.getvalue())
    expect(anyone.role("heading", "Found a grid of 5 × 5")).to_be_visible()
    anyone.press("Use this maze")
    assert anyone.picture() == ["#@###", "#   #", "### #", "#   #", "#.###"]
    anyone.open_file("cut.png", file.getvalue()[:30])
    anyone.says("damaged")


def test_watch_compare_and_drag(anyone):
    anyone.press("Open room")
    anyone.unfold("Size")
    anyone.choose("Cost")
    anyone.drag((1, 3), (2, 3))
    anyone.choose("Watch")
    anyone.says("The cheapest way is 18 moves, cost 18")
    anyone.select("Compare with", "Greedy")
    searches = anyone.role("list", "Searches")
    expect(searches).to_contain_text("Greedy")
    anyone.role("slider", "Step").fill("3")
    expect(searches).to_contain_text("Greedy: 3 visited")
    height = searches.bounding_box()["height"]
    anyone.role("slider", "Step").fill("19")
    expect(searches).to_contain_text("Dijkstra: 19 visitedGreedy: 19 visited, 18 moves, cost 22")
    assert searches.bounding_box()["height"] == height
    expect(anyone.role("img", "Second search")).to_be_visible()
    anyone.press("Export")
    anyone.select("File format", "Picture (.png)")
    picture = Image.open(io.BytesIO(anyone.download("Download"))).convert("L")
    anyone.says("Exported")
    side = (picture.width - 32) // 2
    assert picture.height == side + 120
    for left in 0, picture.width - side:
        darkest, lightest = picture.crop((left, side, left + side, picture.height)).getextrema()
        assert lightest - darkest > 150, "Each board has a caption."
    anyone.select("Compare with", "Nothing")
    anyone.drag((10, 10), (3, 1))
    expect(anyone.solution).to_have_value("SS")
    anyone.use(anyone.role("checkbox", "Distance map"))
    before = anyone.level
    if anyone.touch:
        anyone.tap(1, 4)
    else:
        anyone.page.mouse.move(*anyone.spot(1, 4))
    expect(searches).to_have_text("Row 2, column 5: distance 7")
    assert anyone.level == before
    anyone.use(anyone.role("checkbox", "Distance map"))


def test_space_plays_after_scrubbing_and_a_reload_keeps_the_comparison(newcomer):
    desktop = newcomer().visit()
    desktop.page.emulate_media(reduced_motion="reduce")
    desktop.choose("Watch")
    desktop.select("Compare with", "A*")
    desktop.page.reload()
    searches = desktop.ready().role("list", "Searches")
    expect(searches).to_contain_text("A*: 35 visited, 18 moves")
    desktop.role("slider", "Step").fill("33")
    expect(searches).to_contain_text("A*: 33 visited")
    desktop.keys("Space")
    expect(searches).to_contain_text("A*: 35 visited, 18 moves")


def test_a_number_that_is_not_taken_says_so(desktop):
    desktop.ask_for_maze(9)
    desktop.enter("spinbutton", "Loops, in percent", "12.5")
    desktop.enter("spinbutton", "Seed", "7")
    desktop.enter("spinbutton", "Seed", "")
    desktop.says("“Seed” takes a whole number")
    expect(desktop.role("spinbutton", "Seed")).to_have_value("7")
    expect(desktop.role("spinbutton", "Loops, in percent")).to_have_value("12.5")
    desktop.enter("spinbutton", "Loops, in percent", "0")


def test_a_huge_maze_is_solved_zoomed_and_offered_as_a_file(phone):
    phone.ask_for_maze(300)
    phone.use(phone.page.get_by_role("dialog").get_by_role("button", name="Play"))
    expect(phone.page.locator(".heading")).to_contain_text("300 × 300")
    phone.press("Solve")
    phone.says("The shortest way is")
    phone.board.scroll_into_view_if_needed()
    top = phone.board.bounding_box()["y"]
    phone.fingers([(150, top + 150), (200, top + 200)], [(50, top + 50), (300, top + 300)])
    expect(phone.role("button", "Fit to screen")).to_be_visible()
    expect(phone.solution).not_to_be_empty()
    phone.press("Share")
    phone.says("too large for a link")
    phone.press("Save it as a file")
    assert read(phone.download("Download"))[0].width == 601
    phone.press("Make a maze")
    phone.choose("Medium")


@pytest.mark.parametrize("method", ["wilson", "obstacles"])
def test_a_large_maze_gets_the_queues_path_and_count(desktop, method):
    level = finish(generate_maze(method, 301, 201, 0, 1))
    by_queue = solve(level, node_limit=10**9)
    desktop.open_file("large.txt", write(level, "text"), level.title)
    desktop.press("Solve")
    expect(desktop.page.locator("#figures")).to_contain_text(f"{by_queue.nodes:,} squares")
    expect(desktop.solution).to_have_value(by_queue.solution)


def states(visitor):
    yield
    visitor.unfold("Size")
    visitor.choose("Watch")
    visitor.says("18 moves")
    yield
    visitor.press("Three boxes")
    visitor.press("Solve")
    visitor.says("The shortest way is")
    visitor.press("Share")
    yield
    for button in "QR code", "Embed":
        visitor.press(button)
        yield
        visitor.press("Close")
    visitor.choose("Watch")
    visitor.says("45 moves")
    visitor.select("Compare with", "A*")
    expect(visitor.role("list", "Searches")).to_contain_text("A*")
    visitor.role("slider", "Step").fill("30")
    yield
    visitor.select("Compare with", "Nothing")
    visitor.choose("Draw")
    visitor.unfold("Report")
    expect(visitor.role("list", "Findings")).to_contain_text("Difficulty")
    yield
    visitor.with_large_files().open_code()
    expect(visitor.role("textbox", "Your code")).to_contain_text("def solve")
    yield
    visitor.choose("Play")
    dialogs = "Menu", "Library", "Paste a level", "Export", "Make a maze", "Print…"
    for button in *dialogs, "Make a Sokoban level":
        visitor.press(button)
        yield
        visitor.press("Close")


@pytest.mark.parametrize("size", [(390, 844), (844, 390)])
def test_nothing_overflows_and_targets_suit_a_finger(phone, size):
    phone.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    for _ in states(phone):
        assert (
            phone.page.evaluate("""() => [document.documentElement, ...document
            .querySelectorAll("#cards, header, dialog[open]")]
            .filter(part => part.scrollWidth > part.clientWidth).map(part => part.tagName)""")
            == []
        )
        assert (
            phone.page.evaluate("""() => [...document.querySelectorAll("button, select, summary")]
            .filter(it => it.checkVisibility() && (it.offsetHeight < 44 || it.offsetWidth < 36))
            .map(it => it.outerHTML)""")
            == []
        )


def test_drawing_does_not_scroll_the_page(phone):
    phone.drag((10, 1), (1, 5))
    assert phone.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(desktop, theme, axe):
    desktop.page.emulate_media(color_scheme=theme, reduced_motion="reduce")
    desktop.page.evaluate(axe)
    for _ in states(desktop):
        found = desktop.page.evaluate("axe.run({preload: false}).then(it => it.violations)")
        serious = [it for it in found if it["impact"] in ("serious", "critical")]
        assert [(it["id"], it["nodes"][0]["html"]) for it in serious] == []
        expect(desktop.role("button", "Pause")).to_be_hidden()
