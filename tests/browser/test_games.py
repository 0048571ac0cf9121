"""No game is lost, whatever else is shown on its board."""

import re

from playwright.sync_api import expect

from boards import ONE_PUSH, THREE_BOXES
from solver import to_link
from solver.formats import link
from visitor import PHONE

FOLLOW = "Show the arrow keys"


def at_three_boxes(newcomer):
    visitor = newcomer().visit()
    visitor.press("Three boxes")
    return visitor


def has_made(visitor, moves):
    expect(visitor.score).to_have_text(re.compile(f"^{moves} moves?,"))


def test_the_solution_and_the_place_in_it_outlast_solve_a_wrong_key_and_a_reload(newcomer):
    visitor = at_three_boxes(newcomer)
    current = visitor.page.locator("#steps [aria-current]")
    visitor.play(THREE_BOXES[:8])
    visitor.press("Solve")
    visitor.use(visitor.role("checkbox", FOLLOW))
    expect(current).to_have_text("↑4 ←2 ↓1, push →1")
    visitor.press("Next")
    has_made(visitor, 16)
    visitor.press("Solve")
    visitor.says("The shortest way is")
    has_made(visitor, 16)
    visitor.play("l")
    expect(visitor.page.locator("#instruction")).to_have_text("You have left the solution")
    visitor.press("Undo")
    visitor.reload()
    has_made(visitor, 16)
    expect(visitor.solution).to_have_value(THREE_BOXES[8:])
    expect(current).to_have_text("↑1 →1, push ↓3")

    visitor.press("Replay")
    expect(visitor.score).not_to_contain_text("16 moves")
    visitor.press("Pause")
    paused = visitor.score.text_content()
    expect(visitor.reload().score).to_have_text(paused)
    visitor.press("Back to your own game (8 moves)")
    has_made(visitor, 8)


def test_a_friends_link_and_my_game_are_both_kept(newcomer):
    visitor = at_three_boxes(newcomer)
    mine, level = visitor.page.url, visitor.level
    visitor.play(THREE_BOXES[:30])
    visitor.page.goto(f"{visitor.site}#{link.encode(link.Link(level, 'udu'))}")
    visitor.says("came with the link")
    visitor.page.goto(mine)
    has_made(visitor, 30)
    visitor.page.go_back()
    has_made(visitor, 3)
    visitor.play("u")
    has_made(visitor.reload(), 4)
    visitor.press("Go to your other game (30 moves)")
    has_made(visitor, 30)

    visitor.page.goto(f"{visitor.site}#{link.encode(link.Link(level, THREE_BOXES, 8))}")
    visitor.press("Show the link's solution")
    visitor.play("uu")
    has_made(visitor.reload(), 10)


def test_my_game_my_best_and_a_pasted_solution_stand_beside_the_solvers(newcomer):
    visitor = at_three_boxes(newcomer)
    visitor.play("uur")
    visitor.press("Solutions…")
    visitor.enter("textbox", "Your answer", "ud" + THREE_BOXES)
    visitor.press("Check")
    visitor.says("2 moves too long")
    visitor.press("Back to your own game (3 moves)")
    visitor.play("lr" * 3 + THREE_BOXES[3:])
    visitor.says("Solved in 51 moves")
    visitor.press("Solve")
    visitor.says("The shortest way is")
    bests = "Your best: 51 moves, 16 pushes Pushpath: 45 moves, 16 pushes"
    expect(visitor.reload().page.locator("#bests")).to_have_text(bests)
    visitor.select("Solutions found so far", "Pasted: 47 moves, 16 pushes")
    expect(visitor.solution).to_have_value("ud" + THREE_BOXES)


def test_the_way_back_from_a_dead_position_leaves_a_clean_board(desktop):
    desktop.page.emulate_media(reduced_motion="reduce")
    desktop.press("Three boxes")
    desktop.press("Restart")
    clean = desktop.board.evaluate("canvas => canvas.toDataURL()")
    for way_back in "Go back to before it went wrong", "Restart":
        desktop.play("r")
        expect(desktop.page.locator("#dead")).to_be_visible()
        desktop.press(way_back)
        has_made(desktop, 0)
        desktop.drawn()
        assert desktop.board.evaluate("canvas => canvas.toDataURL()") == clean


def test_keys_go_on_after_a_click_and_the_link_follows_them(desktop):
    desktop.press("Three boxes")
    desktop.press("Restart")
    desktop.press("Share")
    desktop.play("u")
    desktop.choose("This position")
    for move in "ur":
        desktop.tick("Shade the squares where a box would be lost")
        desktop.play(move)
    desktop.press("Copy the link")
    assert link.decode(desktop.page.evaluate("navigator.clipboard.readText()")).moves == "uur"
    desktop.press("Restart")


def test_a_cut_link_says_so_in_view_and_opens_nothing(newcomer):
    visitor = newcomer(PHONE, viewport={"width": 390, "height": 720})
    address = to_link(ONE_PUSH, visitor.site)[:-5]
    visitor.visit(address).says("This link is cut short or damaged")
    expect(visitor.status).to_be_in_viewport(ratio=1)
    expect(visitor.board).to_be_hidden()
    assert visitor.page.evaluate("location.href") == address
    visitor.press("Pillars")
    expect(visitor.board).to_be_in_viewport()


def test_fast_input_stays_below_the_browsers_limit_on_the_address(newcomer):
    visitor = newcomer()
    visitor.page.add_init_script("""window.changes = [];
        const replace = history.replaceState.bind(history);
        history.replaceState = (...given) => (changes.push(given), replace(...given))""")
    visitor.visit().to_draw().board.focus()
    press = """keys => { for (const key of keys) document.getElementById("board")
        .dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})) }"""
    visitor.page.evaluate(press, [*"sssd", *["Enter"] * 151])
    visitor.page.wait_for_function("() => changes.length > 80")
    assert visitor.picture()[3][1] == "#"
    visitor.press("Three boxes")
    visitor.page.evaluate(press, [*"ws"] * 150)
    has_made(visitor, 300)
    assert visitor.page.evaluate("changes.length") < 100
