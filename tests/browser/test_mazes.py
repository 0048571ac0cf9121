import re

from playwright.sync_api import expect

from solver import solve, to_link
from solver.rules import squares_along


def test_a_maze_is_made_traced_by_touch_and_followed_by_the_next(phone):
    phone.press("Make a maze")
    phone.choose("Tiny")
    expect(phone.page.locator("#maze-caption")).to_contain_text("5 × 7")
    phone.use(phone.page.get_by_role("dialog").get_by_role("button", name="Play"))
    expect(phone.page.locator(".heading")).to_contain_text("5 × 7")
    level = phone.level
    moves = solve(level).solution
    way = [divmod(it, level.width) for it in squares_along(level, level.players[0], moves)]
    phone.tap(*way[-1])
    expect(phone.score).to_contain_text(re.compile(r"^0 "))
    phone.drag(*way[:8], *way[6:2:-1])
    expect(phone.score).to_contain_text(re.compile(r"^2 "))
    phone.drag(*way[3::2], way[-1])
    phone.says("Solved")
    expect(phone.score).to_contain_text(re.compile(f"^{len(moves) // 2 + 1} "))
    phone.press("Next maze")
    expect(phone.score).to_contain_text(re.compile(r"^0 "))
    assert phone.level.cells != level.cells


def test_a_tap_straight_after_a_flick_is_not_lost(phone):
    phone.press("Make a maze")
    phone.use(phone.page.get_by_role("dialog").get_by_role("button", name="Play"))
    phone.flick(*phone.spot(1, 1))
    phone.choose("Draw")
    expect(phone.role("radio", "Draw")).to_be_checked()


def page_sizes(visitor):
    """Of the PDF that the browser prints, in millimetres."""
    pdf = visitor.page.pdf(prefer_css_page_size=True)
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    return [tuple(round(float(points) * 25.4 / 72) for points in box) for box in boxes]


def test_six_new_mazes_and_the_level_on_show_are_printed(desktop):
    desktop.press("Print…")
    desktop.choose("New mazes")
    desktop.use(desktop.role("radiogroup", "On a page").get_by_role("radio", name="4"))
    desktop.tick("QR codes")
    for paper, size in ("Letter", (216, 279)), ("A4", (210, 297)):
        desktop.select("Paper", paper)
        expect(desktop.page.locator("#pages-caption")).to_contain_text("4 pages")
        assert page_sizes(desktop) == [size] * 4
    expect(desktop.page.locator("#paper > svg > svg")).to_have_count(6)
    desktop.tick("QR codes")
    desktop.press("Close")
    assert page_sizes(desktop) == [(210, 297)]
    expect(desktop.page.locator("#paper")).to_have_text("Corridors")


def test_before_python_has_started_a_key_moves_one_room_too(newcomer):
    visitor = newcomer()
    maze = "#######\nS     #\n# ### #\n#   # E\n#######"
    release = visitor.hold_python_back(to_link(maze, visitor.site))
    visitor.says("Find the way out")
    visitor.play("rrr")
    expect(visitor.score).to_contain_text("3 moves")
    assert visitor.colour(2, 3) != visitor.colour(3, 3)
    release()
    visitor.play("dr")
    visitor.says("Solved in 5 moves")
