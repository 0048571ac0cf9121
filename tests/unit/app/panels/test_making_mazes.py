import io
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageDraw

from app.panels.making.maze_form import SHAPE_NAMES, SIZES
from solver import read, solve
from solver.drawing.thin_view import shown_size
from solver.level import WALL
from solver.making.mazes.hardness import measure_level
from solver.search import finish


def make(tab, **choices):
    tab.app.workshop.make()
    for name, value in ({"size": "tiny", "seed": 1} | choices).items():
        setattr(tab.app.workshop.maze, name, value)
    tab.settle()
    return tab.app.workshop.maker


def play(tab, **choices):
    make(tab, **choices).open("play")
    return tab.level


def win(tab):
    tab.app.mode.player.move(solve(tab.level).solution)


def test_a_maze_is_in_view_at_once_and_another_replaces_it(tab):
    maker = make(tab)
    first = maker.level
    assert maker.caption == "The Secret Castle, 7 × 5"
    tab.app.workshop.maze.seed = 2
    assert maker.level is None
    tab.settle()
    assert maker.level.cells != first.cells


@pytest.mark.parametrize(("is_upright", "size"), [(False, (7, 5)), (True, (5, 7))])
def test_it_fits_the_screen(tab, is_upright, size):
    make(tab)
    tab.app.dialogs.close()
    tab.is_upright = lambda: is_upright
    tab.app.workshop.make()
    tab.settle()
    assert shown_size(tab.app.workshop.maker.level) == size


@pytest.mark.parametrize("shape", [it for it in SHAPE_NAMES if it != "picture"])
def test_every_shape_comes_in_the_smallest_size(tab, shape):
    maker = make(tab, shape=shape, word="Mia")
    assert maker.figure, maker.caption
    assert (maker.level is None) == (shape in ("round", "hexagonal"))
    maker.save("svg")
    maker.save("png")
    svg, png = tab.downloads.values()
    assert ElementTree.fromstring(svg).find("{*}title").text == maker.title
    assert png == b"PNG of " + svg


def test_sizes_grow():
    rooms = [long * short for long, short in SIZES.values()]
    assert rooms == sorted(set(rooms))


def test_a_word_in_another_script_is_drawn_by_the_browser(tab):
    maker = make(tab, shape="word")
    assert maker.caption == "Type a word or a name."
    assert make(tab, word="小明").caption == "The “小明” Maze, 55 × 28"


def test_a_picture_gives_its_silhouette(tab):
    maker = make(tab, shape="picture", size="small")
    assert maker.caption.startswith("Choose a picture")
    picture, file = Image.new("RGB", (60, 60), "white"), io.BytesIO()
    ImageDraw.Draw(picture).polygon([(5, 55), (55, 55), (5, 5)], "black")
    picture.save(file, "png")
    maker.choose_picture()
    tab.give_picture(file.getvalue())
    tab.settle()
    rows = maker.level.rows()
    assert rows[3][-4] == WALL and rows[-4][3] != WALL


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"loops": 150}, "Loops run from 0 to 100 percent."),
        ({"columns": 1}, "Columns and rows run from 2 to 1024."),
        ({"method": "obstacles", "shape": "star"}, "Obstacles take no shape"),
    ],
)
def test_the_reason_stands_in_place_of_a_maze(tab, choices, reason):
    maker = make(tab, **choices)
    assert maker.caption.startswith(reason) and not maker.figure


def test_it_is_kept_once_played_even_after_a_reload(tab):
    level = play(tab)
    tab.settle()
    tab.reload()
    assert tab.titles("drawings") == []
    tab.play(solve(level).solution[:3])
    assert tab.titles("drawings") == ["The Secret Castle"]
    play(tab)
    tab.play(solve(level).solution[3])
    assert tab.titles("drawings") == ["The Secret Castle"]


def test_a_maze_from_a_link_is_not_kept_for_being_played(tab):
    level = play(tab)
    friend = tab.another(tab.share())
    friend.play(solve(level).solution[0])
    assert friend.titles("drawings") == [] and read(f"#{friend.fragment}")[0] == level


def test_next_is_harder_and_keeps_the_shape(tab):
    level = play(tab, shape="heart", difficulty="easy")
    for _ in range(3):
        win(tab)
        tab.keys("Enter")
        tab.settle()
        assert finish(measure_level(tab.level)).score > finish(measure_level(level)).score
        assert tab.app.mode.has_game and tab.level.rows()[-2][1] == WALL
        level = tab.level
    assert len(tab.drawings) == 3
