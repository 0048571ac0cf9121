import random
from html.parser import HTMLParser

import pytest

from app.common.reels import MovesReel
from app.panels.export.animator import BUDGET_BYTES, MOST_FRAMES, steps_to_show
from boards import ONE_PUSH, PAIR, TWO_BOXES, board, maze
from fakes import Tab
from solver import read

MIRRORED = "#####\n#.$@#\n#####\n"


def noise(seed, side):
    rng = random.Random(seed)
    return "@$.\n" + "\n".join("#" + "".join(rng.choices("# *", k=side)) for _ in range(side))


def share_all(tab, text):
    tab.load(text, "set.sok")
    tab.app.sending.share_shelf()
    tab.settle()
    return tab.app.sending.set_sharing.address.partition("#")[2]


def test_a_set_is_kept_once_and_opens_where_the_player_is(tab):
    fragment = share_all(tab, PAIR)
    friend = Tab(fragment=fragment)
    friend.play("r")
    friend.settle()
    (shelf,) = friend.app.library.collections
    friend.app.library.change_collection(shelf, levels=friend.app.library.levels(shelf)[::-1])
    friend.app.navigator.open_example("corridors")
    friend.visit(fragment)
    friend.settle()
    assert friend.app.library.collections == [shelf]
    assert friend.level.title == "Two"


def test_a_set_with_another_level_is_another_set(tab):
    friend = Tab(fragment=share_all(tab, PAIR))
    friend.visit(share_all(Tab(), PAIR.replace(ONE_PUSH, MIRRORED)))
    assert len(friend.app.library.collections) == 2


def test_a_cut_link_to_a_set_keeps_nothing(tab):
    friend = Tab(fragment=share_all(tab, PAIR)[:-5])
    assert (friend.app.status_is_error, friend.app.library.collections) == (True, [])


def test_a_set_too_long_for_a_link_is_refused(tab):
    assert share_all(tab, "\n\n".join(noise(seed, 120) for seed in range(10))) == ""
    assert (tab.app.sending.set_sharing.is_refused, "file" in tab.status) == (True, True)


def test_a_set_is_rated_and_sorted_and_the_sorting_is_undone(tab):
    stuck = "#####\n#$@.#\n#####\n"
    levels = {"Stuck": stuck, "Two": TWO_BOXES, "One": ONE_PUSH, "Twin": MIRRORED}
    tab.load("\n".join(f"{rows}Title: {title}\n" for title, rows in levels.items()), "set.sok")
    shelves, ratings = tab.app.shelves, tab.app.shelves.ratings
    shelves.show()
    shelves.rate()
    tab.settle()
    assert "Levels 3, 4 are the same" in ratings.summary
    assert "not been compared" in ratings.summary
    ratings.sort()
    tab.settle()
    assert tab.titles(shelves.shelf) == ["One", "Twin", "Two", "Stuck"]
    assert "same as level 1" in shelves.rows(1, 2)[0].details
    ratings.unsort()
    assert tab.titles(shelves.shelf) == list(levels)


def test_a_title_stays_text_in_the_frame(tab):
    title, tags = '"><script>&amp;', []
    tab.load(f"{ONE_PUSH}Title: {title}\n")
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(tab.app.embedding.markup)
    ((tag, attributes),) = tags
    assert (tag, title in attributes["title"]) == ("iframe", True)
    assert read(attributes["src"])[0] == tab.level


def test_a_link_too_long_for_a_qr_code_is_a_message(tab):
    tab.load(noise(1, 120))
    tab.share()
    tab.app.embedding.show_qr_code()
    assert ("too long for a QR code" in tab.status, tab.app.dialogs.open) == (True, "")


def test_a_long_solution_goes_push_by_push():
    level = board("#######\n#@ $ .#\n#######")
    assert steps_to_show([MovesReel(level, "rRR")]) == [0, 1, 2, 3]
    assert steps_to_show([MovesReel(level, "rl" * 200 + "rRR")]) == [0, 402, 403]


@pytest.fixture
def animating(tab):
    tab.app.navigator.open(maze("S" + " " * 1000 + "E"))
    tab.solve()
    tab.app.sending.export_gif()
    tab.app.sending.exporter.download()
    return tab


@pytest.mark.parametrize("bytes_per_frame", [1000, 100_000])
def test_a_gif_keeps_its_limits_and_its_last_frame(animating, bytes_per_frame):
    animating.gif.bytes_per_frame = bytes_per_frame
    animating.settle()
    frames = animating.gif.frames
    assert len(frames) == pytest.approx(min(MOST_FRAMES, BUDGET_BYTES // bytes_per_frame), abs=2)
    assert list(frames[-1][0][0].players) == [1001]
    assert list(animating.downloads.values()) == [b"GIF"]


def test_closing_the_dialog_stops_a_gif(animating):
    animating.settle(until=lambda: len(animating.gif.frames) == 5)
    assert "Frame 5 of 600" in animating.status
    animating.app.dialogs.close()
    animating.settle()
    assert (len(animating.gif.frames), animating.downloads) == (5, {})


def test_a_gif_needs_something_to_show(tab):
    tab.load(TWO_BOXES)
    tab.app.sending.export_gif()
    assert ("Press Solve first" in tab.status, tab.app.dialogs.open) == (True, "")


def test_the_library_opens_on_the_set_that_is_being_built(tab):
    shelves = tab.app.shelves
    shelves.new_collection()
    building = shelves.shelf
    shelves.add_current()
    tab.app.navigator.open_new("sokoban")
    tab.stroke((1, 1), tool="wall")
    shelves.show()
    assert shelves.shelf == building
