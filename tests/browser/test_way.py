"""From a photo of a maze to the way on it."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from skins.mazes import drawn_maze, photographed
from visitor import PHONE

MARGIN = 14


def spot(visitor, maze, position):
    box = visitor.role("application", "Your maze").bounding_box()
    corner, room = np.array([box["x"], box["y"]]), np.array([box["width"], box["height"]])
    size = np.array(maze.picture.size)
    return (corner + room / 2 + (position - size / 2) * min((room - 2 * MARGIN) / size)).tolist()


def share_in_red(saved, maze):
    """Of the true route's points, how many have the route's colour on them or close by."""
    colours = np.asarray(Image.open(io.BytesIO(saved))).astype(int)
    is_red, scale = colours[..., 0] - colours[..., 1] > 120, colours.shape[1] / maze.picture.width
    reach = int(maze.half * scale)
    places = (maze.route * scale).astype(int)
    return np.mean([is_red[y - reach : y + reach, x - reach : x + reach].any() for x, y in places])


def test_a_photo_is_traced_mended_and_there_after_a_reload(newcomer):
    maze = photographed(drawn_maze("six-sided", doors=False), tilt=7, shadow=0.3)
    parent = newcomer(PHONE).visit().with_large_files()
    parent.press("Menu")
    photo = {"name": "book.jpg", "mimeType": "image/jpeg", "buffer": maze.encoded("jpeg")}
    parent.page.get_by_label("Photo of a maze").set_input_files(photo)
    parent.says("Tap its start")
    for position in maze.route[0], maze.route[6]:
        parent.fingers([spot(parent, maze, position)])
    parent.says("Found a way through")
    parent.fingers(*([spot(parent, maze, at)] for at in (maze.route[6], maze.route[-1])))
    parent.says("Found a way through")
    assert share_in_red(parent.download("Save"), maze) > 0.9

    parent.choose("Pen")
    door, (right, down) = maze.route[9], maze.route[10] - maze.route[9]
    across = np.array([down, -right])
    parent.fingers(*([spot(parent, maze, at)] for at in (door - across, door + across)))
    parent.says("No way found")
    parent.reload().press("Back to your picture")
    parent.says("No way found")
    parent.press("Undo")
    parent.says("Found a way through")

    parent.unfold("More")
    parent.press("Remove this picture")
    parent.says("has been removed")
    parent.reload().press("Menu")
    expect(parent.role("button", "My last picture")).to_have_count(0)


def test_a_webp_is_turned_upright_and_its_way_is_revealed_in_part(desktop):
    maze, exif = drawn_maze("round", seed=1), Image.Exif()
    exif[0x112] = 6
    turned = maze._replace(picture=maze.picture.rotate(90, expand=True))
    desktop.with_large_files().open_file("side.webp", turned.encoded("webp", exif=exif))
    desktop.says("Found a way through")
    assert share_in_red(desktop.download("Save"), maze) > 0.9
    desktop.enter("slider", "Reveal", "400")
    assert 0.25 < share_in_red(desktop.download("Save"), maze) < 0.6
