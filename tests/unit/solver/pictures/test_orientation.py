import io
from random import Random

import pytest
from PIL import ExifTags, Image

from solver.pictures.files import decoded
from solver.pictures.orientation import UPRIGHT, upright, without_orientation

PICTURE = Image.frombytes("RGB", (5, 3), Random(0).randbytes(45))


def saved(orientation, format="webp", endian="<"):
    exif = Image.Exif()
    exif.endian = endian
    exif[ExifTags.Base.Make], exif[ExifTags.Base.Orientation] = "A camera", orientation
    PICTURE.save(buffer := io.BytesIO(), format, exif=exif, lossless=True)
    return buffer.getvalue()


@pytest.mark.parametrize("endian", "<>")
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_webp_is_turned_as_pillow_turns_it(orientation, endian):
    content = saved(orientation, endian=endian)
    bare, found = without_orientation(content)
    assert decoded(bare) == decoded(saved(UPRIGHT))
    assert upright(decoded(bare), found) == decoded(content)


def test_other_formats_are_left_to_the_browser():
    assert without_orientation(saved(6, "jpeg")) == (saved(6, "jpeg"), UPRIGHT)


def test_a_file_that_is_cut_short_anywhere_is_no_error():
    content = saved(6)
    assert {without_orientation(content[:end])[1] for end in range(len(content))} == {UPRIGHT, 6}
