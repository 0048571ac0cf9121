import json

import pytest
from PIL import ExifTags, Image, ImageChops, ImageDraw

from skins.mazes import drawn_maze
from solver.cli import main
from solver.pictures.files import trace

MAZE = drawn_maze("round", seed=1)
CLOSED = drawn_maze("six-sided", doors=False)
ENDS = [
    f"--{end}={x:.0f},{y:.0f}"
    for end, (x, y) in zip(["start", "exit"], CLOSED.route[[0, -1]], strict=True)
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "maze.png"


@pytest.fixture
def cli(path, capsys):
    def call(picture, *options, command="trace"):
        picture.save(path)
        return main([command, str(path), *options]), *capsys.readouterr()

    return call


def test_the_route_is_printed_as_json_and_python_gives_the_same(cli, path):
    status, out, _ = cli(MAZE.picture, "--json")
    route = json.loads(out)["route"]
    assert (status, MAZE.is_followed_by(route)) == (0, True)
    assert [list(point) for point in trace(path).route] == route


def test_the_route_is_drawn_on_the_picture(cli, tmp_path):
    status, out, _ = cli(MAZE.picture, "-o", str(output := tmp_path / "solved.png"))
    assert (status, out.splitlines()[0]) == (0, "Found a way through.")
    with Image.open(output) as solved:
        change = ImageChops.difference(solved, MAZE.picture)
    assert any(change.getpixel(tuple(MAZE.route[len(MAZE.route) // 2].astype(int).tolist())))
    assert not any(change.getpixel((5, 5)))


@pytest.mark.parametrize(("name", "cause"), [("maze.png", "would replace"), ("a.jpg", "as PNG")])
def test_a_bad_output_is_refused(cli, tmp_path, name, cause):
    status, _, err = cli(MAZE.picture, "-o", str(tmp_path / name))
    assert (status, cause in err) == (2, True)


def test_a_closed_maze_needs_its_ends(cli, path):
    status, out, err = cli(CLOSED.picture, "--json")
    assert (status, json.loads(out)["route"], "--start X,Y" in err) == (2, None, True)
    assert cli(CLOSED.picture, *ENDS)[0] == 0
    assert CLOSED.is_followed_by(trace(path, start=CLOSED.route[0], exit=CLOSED.route[-1]).route)


def test_no_way_exits_with_1_and_claims_no_proof(cli):
    picture = CLOSED.picture.copy()
    ImageDraw.Draw(picture).line((0, 130, 300, 130), "black", 4)
    status, out, _ = cli(picture, *ENDS)
    assert (status, out.startswith("No way found.")) == (1, True)


def test_no_maze_exits_with_2(cli):
    status, _, err = cli(Image.new("RGB", (40, 40), "white"))
    assert (status, err.startswith("No maze")) == (2, True)


def test_solve_names_trace(cli):
    status, _, err = cli(MAZE.picture, command="solve")
    assert (status, "`trace`" in err) == (2, True)


@pytest.mark.parametrize("format", ["jpeg", "png", "webp", "tiff"])
def test_pixels_are_those_of_the_upright_picture(path, format):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    MAZE.picture.transpose(Image.Transpose.ROTATE_90).save(path, format, exif=exif)
    assert MAZE.is_followed_by(trace(path).route)
