"""The card My game, with its bookmarks and reverse play."""

import re

from playwright.sync_api import expect


def has_made(visitor, moves):
    expect(visitor.score).to_have_text(re.compile(f"^{moves} moves?,"))


def test_a_bookmark_and_a_replaced_line_lead_back(desktop):
    desktop.open_file("room.sok", "########\n#      #\n#@ $ . #\n#      #\n########", "room")
    desktop.play("rudr")
    desktop.keys("m")
    desktop.role("slider", "Move in my game").fill("2")
    has_made(desktop, 2)
    desktop.role("textbox", "Name this position").fill("<b>Up</b>")
    desktop.keys("Enter")
    desktop.keys("End ArrowUp ArrowLeft Home ArrowDown")
    desktop.press("Keep")
    desktop.press(re.compile("^<b>Up"))
    has_made(desktop, 2)
    desktop.press("Delete <b>Up</b>")
    desktop.press(re.compile("^Move 6"))
    has_made(desktop, 6)
    desktop.press("Close My game")


def test_pulling_by_taps_and_swipes_solves_a_level(phone):
    phone.open_file("hall.sok", "#########\n#@ $  . #\n#########", "hall")
    phone.press("My game")
    phone.press("Play in reverse")
    phone.tap(1, 6)
    phone.tap(1, 4)
    phone.drag((1, 5), (1, 2))
    phone.says("Solved in 4 moves")
    phone.press("Make it my game")
    expect(phone.page.locator("#bests")).to_contain_text("4 moves")
    phone.press("Close My game")
