"""A newcomer on a phone, from the first screen through two levels."""

from playwright.sync_api import expect

from journeys import moves_in
from visitor import PHONE

MOST_STEPS = 20


def finish_with(visitor, next_moves):
    for _ in range(MOST_STEPS):
        visitor.play(next_moves())
        if visitor.role("heading", "Solved!").is_visible():
            return
    raise AssertionError(f"Not finished: {visitor.status.text_content()}")


def test_by_hints_and_then_by_the_arrow_list(newcomer):
    visitor = newcomer(PHONE).visit()

    def hinted():
        while "follow the line" not in visitor.status.text_content():
            visitor.press("Hint")
            visitor.says("Hint:")
        return moves_in(visitor.page.locator("#announcer").text_content())

    def listed():
        return moves_in(visitor.page.locator("#steps [aria-current]").text_content())

    visitor.press("Play a level")
    expect(visitor.title).to_have_text("First steps 1")
    finish_with(visitor, hinted)
    visitor.says("Solved")

    visitor.use(visitor.page.locator("#victory").get_by_role("button", name="Next level"))
    expect(visitor.title).to_have_text("First steps 2")
    visitor.press("Solve")
    visitor.says("The shortest way is")
    visitor.tick("Show the arrow keys")
    finish_with(visitor, listed)
    visitor.says("Solved")
