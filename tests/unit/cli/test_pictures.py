import io
import re
import subprocess
import sys
import zlib

import pytest
from PIL import ExifTags, Image, ImageOps

from boards import TWO_BOXES, board, picture
from fakes import ROOT
from skins import reachable, screenshot, without_board
from solver import read
from solver.cli import main
from solver.formats.png_label import labelled
from solver.pictures.files import decoded

LEVEL = board("""
    ########
    #    # #
    # $$   #
    #@ # $ #
    #  ... #
    ########
""")
STUCK = board("""
    ########
    #$   # #
    #  $   #
    #@ # $ #
    #  ... #
    ########
""")
SHOT = screenshot(1, LEVEL, pitch=40, stretch=1, quality=0).picture
GREY = SHOT.convert("L")


def encoded(image, format="png", **options):
    image.save(buffer := io.BytesIO(), format, **options)
    return buffer.getvalue()


def maze():
    shades = bytes(255 * (it == " ") for it in "# ####   #### ##   ## ###")
    return ImageOps.scale(Image.frombytes("L", (5, 5), shades), 9, Image.Resampling.NEAREST)


@pytest.fixture
def cli(tmp_path, capsys):
    def call(command, content, *options):
        (path := tmp_path / "picture").write_bytes(content)
        return main([command, str(path), *options]), *capsys.readouterr()

    return call


def turned():
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    return encoded(SHOT.transpose(Image.Transpose.ROTATE_90), "jpeg", exif=exif, quality=95)


FILES = {
    **{name: lambda name=name: encoded(SHOT, name) for name in ("png", "gif", "bmp", "tiff")},
    "webp": lambda: encoded(SHOT, "webp"),
    "turned": turned,
    "cmyk": lambda: encoded(SHOT.convert("CMYK"), "jpeg", quality=95),
    "palette": lambda: encoded(SHOT.quantize(64)),
    "alpha": lambda: encoded(ImageOps.expand(SHOT.convert("RGBA"), 25, (0, 0, 0, 0))),
    "grey": lambda: encoded(GREY),
}


@pytest.mark.parametrize("name", FILES)
def test_convert_prints_the_board_of_any_kind_of_file(cli, name):
    status, out, _ = cli("convert", FILES[name](), "--to", "xsb")
    assert (status, reachable(read(out)[0])) == (0, reachable(LEVEL))


def test_sixteen_bits_are_scaled_to_eight():
    deep = GREY.convert("I").point(lambda shade: shade * 257).convert("I;16")
    assert decoded(encoded(deep)) == decoded(encoded(GREY))


def test_doubtful_squares_are_noted_and_no_solution_blames_the_reading(cli):
    content = screenshot(1, STUCK, pitch=40, stretch=1, quality=0).encoded()
    status, out, err = cli("convert", content, "--to", "xsb")
    assert (status, out.splitlines()[:6]) == (0, picture(STUCK))
    assert re.search(r"Check .*: row 2, column 2\b", err)
    status, out, _ = cli("solve", content)
    assert (status, "the reading may be wrong" in out) == (1, True)


def test_a_picture_without_a_board_exits_with_2(cli):
    status, out, err = cli("solve", encoded(without_board(1)))
    assert (status, out) == (2, "")
    assert err.endswith("a photograph taken at an angle cannot be read.\n")


def with_stated_size(width, height):
    """A PNG whose header gives this size. It lacks the pixels, so decoding it would fail."""
    png = encoded(Image.new("L", (1, 1)))
    header = b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + png[24:29]
    return png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (with_stated_size(5001, 5000), "more than 25,000,000 pixels"),
        (with_stated_size(60_000, 60_000), "more than 25,000,000 pixels"),
        (with_stated_size(20_000_000, 1), "is 20,000,000 x 1 pixels; a side may have 65,535"),
        (with_stated_size(1, 65_536), "is 1 x 65,536 pixels"),
        (encoded(SHOT)[:200], "is damaged"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "is a HEIC picture"),
    ],
    ids=["just over", "far over", "wide", "tall", "cut short", "HEIC"],
)
def test_a_refused_picture_is_given_its_true_cause(cli, content, cause):
    status, _, err = cli("list", content)
    assert status == 2
    assert cause in err


def test_the_kind_can_be_overruled(cli):
    assert '"kind": "maze"' in cli("list", encoded(maze()), "--json")[1]
    assert cli("list", encoded(maze()), "--kind", "sokoban")[0] == 2


def test_a_label_is_read_before_the_pixels(cli):
    content = labelled(encoded(SHOT), board(TWO_BOXES))
    assert cli("convert", content, "--to", "xsb")[1].startswith(TWO_BOXES)


@pytest.mark.parametrize(
    ("missing", "content", "status", "words"),
    [
        ("numpy", encoded(maze()), 0, "Found a grid of 5 x 5"),
        ("numpy", encoded(SHOT), 2, "pip install numpy"),
        ("PIL", encoded(maze()), 2, "pip install pillow"),
        ("PIL", labelled(encoded(SHOT), LEVEL), 0, "8 x 6"),
    ],
    ids=["maze", "screenshot", "any", "label"],
)
def test_a_missing_library_is_named_where_it_is_needed(missing, content, status, words):
    run = f"import sys; sys.modules[{missing!r}] = None; import solver.cli as it; exit(it.main())"
    command = [sys.executable, "-c", run, "list", "-"]
    done = subprocess.run(command, input=content, cwd=ROOT, capture_output=True)
    said = (done.stdout + done.stderr).decode()
    assert (done.returncode, words in said) == (status, True), said
    assert ("pip install" in said) == bool(status)
