import io
from contextlib import suppress
from itertools import product

import pytest
from PIL import Image, ImageDraw, ImageOps

from solver import Kind, ReadError, solve
from solver.level import WALL
from solver.making.mazes import generate_maze
from solver.pictures.files import read_picture
from solver.rules import squares_along
from solver.search import finish

MAZE = finish(generate_maze("backtracker", 21, 15, 0, 3))


def png(picture, **options):
    picture.save(buffer := io.BytesIO(), **{"format": "png"} | options)
    return buffer.getvalue()


def drawn(level):
    pixels = bytes(0 if cell & WALL else 255 for cell in level.cells)
    return Image.frombytes("L", (level.width, level.height), pixels)


@pytest.mark.parametrize("method", ["backtracker", "obstacles"])
@pytest.mark.parametrize(
    ("scale", "margin", "options"),
    [
        (1, 0, {}),
        (2, 0, {}),
        (2.5, 0, {}),
        (3, 5, {}),
        (7.4, 11, {}),
        (20.6, 30, {"format": "jpeg"}),
    ],
)
def test_grid_is_found_in_a_picture(method, scale, margin, options):
    level = finish(generate_maze(method, 21, 15, 0, 3))
    size = round(21 * scale), round(15 * scale)
    page = Image.new("L", (size[0] + 3 * margin, size[1] + 2 * margin), 255)
    page.paste(drawn(level).resize(size, Image.Resampling.NEAREST), (margin, margin))
    (found,) = read_picture(png(page, **options))
    assert (found.width, found.mask(WALL)) == (21, level.mask(WALL))


def assert_refused(picture, unaided="^No board"):
    for kind, words in (None, unaided), (Kind.MAZE, "^No grid"):
        with pytest.raises(ReadError, match=words):
            read_picture(png(picture), kind)


def test_pictures_without_a_grid_are_refused():
    disc = Image.new("L", (300, 300), 255)
    ImageDraw.Draw(disc).ellipse((20, 20, 280, 280), fill=0)
    for picture in Image.new("L", (50, 50)), Image.radial_gradient("L"), disc:
        assert_refused(picture)
    with pytest.raises(ReadError, match="damaged"):
        read_picture(png(disc)[:200])


def with_lines(wall, period, level=MAZE):
    """As mazes are printed: the walls may be thinner than the corridors."""

    def at(square):
        return square // 2 * period + square % 2 * wall

    page = Image.new("L", (at(level.width), at(level.height)), 255)
    for row, column in (divmod(square, level.width) for square in level.find(WALL)):
        page.paste(0, (at(column), at(row), at(column + 1), at(row + 1)))
    return ImageOps.expand(page, (30, 17, 25, 41), 255)


def assert_read_as(picture, level=MAZE):
    (found,) = read_picture(png(picture))
    assert (found.width, found.cells) == (level.width, level.cells)
    return " ".join(found.notes)


@pytest.mark.parametrize("light_walls", [False, True])
@pytest.mark.parametrize("zoom", [1, 1.5])
@pytest.mark.parametrize(("wall", "period"), [(1, 6), (1, 20), (2, 16), (4, 19), (12, 24)])
def test_walls_may_be_thin_smoothed_or_light(wall, period, zoom, light_walls):
    picture = ImageOps.scale(with_lines(wall, period), zoom)
    notes = assert_read_as(ImageOps.invert(picture) if light_walls else picture)
    assert ("Took the light squares for walls" in notes) == light_walls


@pytest.mark.parametrize("zoom", [0.8, 0.9, 1.2])
@pytest.mark.parametrize("smoothing", [Image.Resampling.BILINEAR, Image.Resampling.BICUBIC])
def test_lines_that_smoothing_has_made_faint_are_read(zoom, smoothing):
    assert_read_as(ImageOps.scale(with_lines(1, 20), zoom, smoothing))


@pytest.mark.parametrize("smoothing", ["BILINEAR", "BICUBIC", "BOX", "LANCZOS"])
@pytest.mark.parametrize("period", [9, 14, 20])
def test_thin_lines_at_any_scale_give_the_true_grid_or_none(period, smoothing):
    # Below four pixels a room, a sharp picture may as well have one pixel for each square.
    for percent in range(400 // period + 1, 100, 6):
        picture = ImageOps.scale(with_lines(1, period), percent / 100, Image.Resampling[smoothing])
        with suppress(ReadError):
            (found,) = read_picture(png(picture), Kind.MAZE)
            assert found.mask(WALL) == MAZE.mask(WALL), percent


@pytest.mark.parametrize("light_walls", [False, True])
def test_a_pale_line_across_a_corridor_fails_the_check(light_walls):
    picture = with_lines(1, 20)
    row, column = next(
        (y, 2) for y in range(1, 15, 2) if not MAZE.cells[MAZE.square((y, 2))] & WALL
    )
    x, y = 30 + column // 2 * 20, 17 + row // 2 * 20
    picture.paste(190, (x, y + 1, x + 1, y + 20))
    with pytest.raises(ReadError, match=r"^No grid"):
        read_picture(png(ImageOps.invert(picture) if light_walls else picture), Kind.MAZE)


def test_a_line_that_stops_short_of_its_corner_still_has_its_post():
    picture = with_lines(2, 20)
    for y, x in product(range(2, 14, 2), range(2, 20, 2)):
        sides = (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)
        if sum(MAZE.cells[MAZE.square(side)] & WALL for side in sides) == 1:
            left, top = 30 + 10 * x, 17 + 10 * y
            picture.paste(255, (left, top, left + 2, top + 2))
    assert_read_as(picture)


def test_toolbars_are_no_part_of_the_maze():
    screen = Image.new("L", (300, 600), 40)
    screen.paste(255, (0, 90, 300, 520))
    screen.paste(with_lines(2, 16), (40, 200))
    assert_read_as(screen)


def test_a_drawing_is_not_read_with_a_square_for_each_pixel():
    framed = ImageOps.expand(with_lines(1, 20).rotate(2, fillcolor=255), 2, 0)
    with pytest.raises(ReadError, match="`trace`"):
        read_picture(png(framed))


def scattered_blocks():
    picture = Image.new("L", (12, 9), 255)
    for block in (2, 2), (3, 2), (5, 3), (8, 2), (4, 5), (7, 6), (9, 4), (2, 6):
        picture.putpixel(block, 0)
    return picture


@pytest.mark.parametrize("scale", [5, 16])
def test_free_rows_at_the_edge_are_kept(scale):
    (found,) = read_picture(
        png(ImageOps.scale(scattered_blocks(), scale, Image.Resampling.NEAREST))
    )
    assert drawn(found) == scattered_blocks()


def test_a_margin_that_may_hide_free_rows_is_noted():
    picture = ImageOps.scale(scattered_blocks(), 16, Image.Resampling.NEAREST)
    (found,) = read_picture(png(ImageOps.expand(picture, 7, 255)))
    assert "no outer wall" in found.notes[0]


@pytest.mark.parametrize("seed", range(5))
def test_a_narrow_maze_hides_some_of_its_edges(seed):
    level = finish(generate_maze("backtracker", 9, 61, 0, seed))
    assert_read_as(with_lines(2, 14, level), level)


@pytest.mark.parametrize("shade", [0, 255])
@pytest.mark.parametrize("scale", [1, 8])
def test_a_margin_is_no_part_of_the_maze(shade, scale):
    framed = ImageOps.expand(drawn(MAZE), 3, shade)
    assert_read_as(ImageOps.scale(framed, scale, Image.Resampling.NEAREST))


@pytest.mark.parametrize("scale", [1, 2, 5])
@pytest.mark.parametrize("blocks", [[(7, 5)], [(4, 4), (8, 8)], [(5, 3), (9, 7), (5, 7)]])
def test_blocks_in_an_open_room_are_no_thin_walls(blocks, scale):
    room = ImageOps.expand(Image.new("L", (13, 11), 255), 1, 0)
    for block in blocks:
        room.putpixel(block, 0)
    (found,) = read_picture(png(ImageOps.scale(room, scale, Image.Resampling.NEAREST)))
    assert drawn(found) == room


def test_a_caption_is_no_part_of_the_maze():
    ImageDraw.Draw(picture := with_lines(2, 16)).text((60, 145), "Maze 1, for Monday", fill=0)
    assert_read_as(picture)


@pytest.mark.parametrize("colour", ["red", "lime", "navy"])
def test_walls_may_be_coloured(colour):
    assert_read_as(picture := ImageOps.colorize(with_lines(5, 10), colour, "ivory"))
    assert_read_as(Image.open(io.BytesIO(png(picture, format="jpeg"))))


@pytest.mark.parametrize(
    ("start", "exit", "hue"),
    [
        ("green", "red", "green"),
        ("blue", "green", "blue"),
        ("navy", "darkgreen", "blue"),
        ("lightgreen", "salmon", "green"),
    ],
)
def test_two_coloured_squares_are_the_ends(start, exit, hue):
    picture = drawn(MAZE).convert("RGB")
    for colour, place in (start, (19, 1)), (exit, (1, 13)):
        picture.paste(colour, (*place, place[0] + 1, place[1] + 1))
    (found,) = read_picture(png(ImageOps.scale(picture, 9, Image.Resampling.NEAREST)))
    assert found.mask(WALL) == MAZE.mask(WALL)
    assert (found.players, found.goals) == ([MAZE.square((1, 19))], {MAZE.square((13, 1))})
    assert f"the {hue} square for the start" in found.notes[0]


def test_a_drawn_solution_is_floor():
    picture, path = drawn(MAZE).convert("RGB"), solve(MAZE).solution
    for square in squares_along(MAZE, MAZE.players[0], path):
        picture.putpixel(divmod(square, MAZE.width)[::-1], (255, 0, 0))
    assert_read_as(picture)
    notes = assert_read_as(ImageOps.expand(picture, 4, "white"))
    assert f"Took {len(path) + 1} coloured squares for floor" in notes


def test_coloured_ends_are_found_beside_a_drawn_path():
    picture = drawn(MAZE).convert("RGB")
    path = squares_along(MAZE, MAZE.players[0], solve(MAZE).solution)
    _, start, *between, exit, _ = list(path)
    for square, colour in {start: "lime", exit: "red", **dict.fromkeys(between, "blue")}.items():
        ImageDraw.Draw(picture).point(divmod(square, MAZE.width)[::-1], colour)
    (found,) = read_picture(png(ImageOps.scale(picture, 9, Image.Resampling.NEAREST)))
    assert (found.players, found.goals) == ([start], {exit})


@pytest.mark.parametrize("degrees", [1, 3, 10, 45])
@pytest.mark.parametrize(("wall", "period"), [(1, 20), (3, 6), (12, 24)])
def test_a_tilted_maze_is_left_to_tracing(wall, period, degrees):
    assert_refused(with_lines(wall, period).rotate(degrees, expand=True, fillcolor=255), "`trace`")


@pytest.mark.parametrize("size", [(20, 12), (100, 90)])
def test_a_board_without_an_outer_wall_keeps_all_its_pixels(size):
    picture = Image.new("L", size, 255)
    picture.paste(0, (9, 2, 10, 10))
    picture.paste(0, (4, 5, 15, 6))
    (found,) = read_picture(png(picture))
    assert (found.width, found.height, len(found.find(WALL))) == (*size, 18)
