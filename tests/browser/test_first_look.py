"""What a link shows before Python has started."""

import random

import pytest
from playwright.sync_api import expect

from boards import THREE_BOXES, THREE_BOXES_DIGITS, TWO_BOXES, board
from solver import Kind, Level, ReadError, read, to_link
from solver.formats import link
from visitor import DESKTOP, PHONE

READ = """async fragments => {
    const {readLink} = await import(new URL("static/first-look/link.js", location));
    const links = await Promise.all(fragments.map(readLink));
    return links.map(it => it && {...it, cells: [...it.cells]});
}"""


def random_fragment(rng):
    kind, width, height = rng.choice([Kind.MAZE, Kind.SOKOBAN]), *rng.choices(range(1, 140), k=2)
    width, height = (min(side, rng.choice([3, 12, 128])) for side in (width, height))
    choices = rng.sample(range(9 * 16 if kind is Kind.MAZE else 16), rng.randint(1, 5))
    cells = bytes(rng.choices(choices, k=width * height))
    title, author = ("".join(rng.choices("a <é仓🙂\ufeff", k=rng.randint(0, 150))) for _ in "12")
    carried = link.Link(
        Level(kind, width, height, cells, title, author, shows_blocks=width % 2 == 0),
        to_beat=rng.randrange(300),
        time_to_beat=height,
    )
    if rng.random() < 0.2:
        carried = carried._replace(level=board(TWO_BOXES), moves="uur", step=2, watch="ESWN bfs")
    whole = link.encode(carried)
    at = rng.randrange(3, len(whole))
    return rng.choice([whole, whole, whole + ".", whole[:at], f"{whole[:at]}x{whole[at + 1 :]}"])


def as_python_reads_it(fragment):
    try:
        carried = link.decode(fragment)
    except ReadError:
        return None
    level = carried.level
    about = {name: getattr(level, name) for name in ("kind", "width", "height", "title", "author")}
    about["showsBlocks"] = level.shows_blocks
    return about | {"cells": list(level.cells), "moves": carried.moves, "watch": carried.watch}


def test_its_reader_agrees_with_pythons(desktop):
    rng = random.Random(13)
    fragments = [random_fragment(rng) for _ in range(300)]
    expected = [*map(as_python_reads_it, fragments)]
    assert 50 < expected.count(None) < 150
    assert desktop.page.evaluate(READ, fragments) == expected


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["keys", "swipes"])
def test_the_board_shows_and_early_moves_are_played(newcomer, device):
    visitor = newcomer(device)
    release = visitor.hold_python_back(to_link(f"{TWO_BOXES}Title: <b>Bay", visitor.site))
    expect(visitor.title).to_have_text("<b>Bay")
    visitor.says("Push every box onto a goal")
    expect(visitor.page.get_by_role("progressbar")).to_be_in_viewport()
    assert len({tuple(visitor.colour(*square)) for square in [(0, 0), (1, 1), (2, 2), (3, 1)]}) == 4
    player = visitor.colour(3, 1)
    visitor.drag((1, 1), (1, 4)) if visitor.touch else visitor.keys("d")
    visitor.drag((3, 5), (1, 5)) if visitor.touch else visitor.keys("ArrowUp")
    for _ in range(2):
        visitor.drag((1, 5), (1, 1)) if visitor.touch else visitor.keys("a")
        visitor.drag((3, 5), (1, 5)) if visitor.touch else visitor.keys("w")
    expect(visitor.score).to_have_text("4 moves, 1 push")
    assert visitor.colour(3, 1) != player
    assert not visitor.page.evaluate("document.body.hasAttribute('data-ready')")
    release()
    expect(visitor.score).to_have_text("4 moves, 1 push")
    visitor.press("Undo")
    expect(visitor.score).to_have_text("3 moves, 1 push")


@pytest.mark.parametrize(("moves", "player"), [("uur", (2, 4)), (THREE_BOXES, (4, 3))])
def test_a_position_shows_but_a_solution_stays_hidden(newcomer, moves, player):
    visitor = newcomer()
    level = read(THREE_BOXES_DIGITS)[0]
    visitor.hold_python_back(f"{visitor.site}#{link.encode(link.Link(level, moves))}")
    expect(visitor.title).not_to_have_text("Pushpath")
    floor = visitor.colour(2, 5)
    assert [square for square in [(2, 4), (4, 3)] if visitor.colour(*square) != floor] == [player]
    visitor.page.close()
    visitor.faults.clear()


@pytest.mark.parametrize("way_back", ["reload", "the link again"])
def test_early_keys_are_never_added_to_a_saved_game(newcomer, way_back):
    visitor = newcomer(PHONE, service_workers="block")
    address = to_link(TWO_BOXES, visitor.site)
    visitor.visit(address).play("uu")
    expect(visitor.score).to_have_text("2 moves, 0 pushes")
    if way_back == "reload":
        release = visitor.hold_python_back()
        expect(visitor.page.locator("#loading")).to_have_attribute("data-started", "")
        visitor.play("r")
        expect(visitor.page.locator("#splash")).to_be_visible()
        expect(visitor.score).to_be_hidden()
    else:
        visitor.page = visitor.context.new_page()
        release = visitor.hold_python_back(address)
        visitor.says("Push every box onto a goal")
        visitor.play("r")
    release()
    expect(visitor.score).to_have_text("2 moves, 0 pushes")


def test_early_keys_go_on_from_a_friends_position(newcomer):
    visitor = newcomer()
    fragment = link.encode(link.Link(board(TWO_BOXES), "uu"))
    release = visitor.hold_python_back(f"{visitor.site}#{fragment}")
    expect(visitor.score).to_have_text("2 moves, 0 pushes")
    visitor.play("r")
    release()
    expect(visitor.score).to_have_text("3 moves, 0 pushes")
