import io

import pytest
from PIL import Image

from app.common.host import File
from app.panels.opening.inbox import HEAD_BYTES
from boards import ONE_PUSH, PAIR, SCREENSHOT_LEVEL, TWO_BOXES, picture
from skins import screenshot
from wording import says

SHOT = screenshot(1, SCREENSHOT_LEVEL, pitch=40, stretch=1, quality=0).encoded()


def drop(tab, files):
    """Gives the sizes that were loaded."""
    sizes = []

    def as_file(name, content):
        def load(size, loaded):
            sizes.append(size)
            tab.later(lambda: loaded(content and content[:size]))

        return File(name, len(content or b""), load)

    tab.app.inbox.take([as_file(name, content) for name, content in files.items()])
    tab.settle()
    return sizes


def kept(tab):
    return {tab.model.library.title(key) for key in tab.model.library.collections}


def test_three_files_all_open(tab):
    drop(tab, {"a.xsb": ONE_PUSH.encode(), "b.sok": PAIR.encode(), "c.txt": TWO_BOXES.encode()})
    assert kept(tab) == {"a", "b", "c"}
    assert tab.status == "Opened 3 files. They are all in the library."


def test_each_file_that_does_not_open_is_named_and_stops_no_other(tab):
    drop(
        tab, {"folder": None, "a.xsb": ONE_PUSH.encode(), "empty.txt": b"", "b.sok": PAIR.encode()}
    )
    assert kept(tab) == {"a", "b"}
    assert tab.status.startswith("Opened 2 files.")
    assert says(tab.status, "file_unreadable")
    assert "empty.txt: " in tab.status


def test_a_picture_is_checked_before_the_next_file_opens(tab):
    drop(tab, {"stuck.png": SHOT, "b.sok": PAIR.encode()})
    assert (tab.model.dialogs.open, kept(tab)) == ("picture", set())
    tab.app.pictures.take()
    tab.settle()
    assert (tab.titles("drawings"), kept(tab)) == (["stuck"], {"b"})


def test_a_second_picture_takes_the_place_of_the_one_on_show(tab):
    drop(tab, {"first.png": SHOT})
    drop(tab, {"second.png": SHOT})
    tab.app.pictures.take()
    assert tab.titles("drawings") == ["second"]


def test_a_picture_past_the_limit_for_text_is_loaded_whole(tab):
    bitmap = io.BytesIO()
    Image.open(io.BytesIO(SHOT)).save(bitmap, "BMP")
    content = bitmap.getvalue().ljust(20 << 20, b"\0")
    assert drop(tab, {"large.bmp": content}) == [HEAD_BYTES, len(content)]
    assert picture(tab.model.pictures.level) == picture(SCREENSHOT_LEVEL)


@pytest.mark.parametrize(("start", "kind"), [(b"II*\0", "TIFF"), (b"\0\0\0\x18ftypheic", "HEIC")])
def test_a_picture_that_the_browser_cannot_open_is_named_for_what_it_is(tab, start, kind):
    tab.decode_picture = lambda content, most_pixels, done: done(None)
    drop(tab, {"photo": start + bytes(100)})
    assert says(tab.status, "picture_unsupported")
    assert kind in tab.status


def test_text_past_the_limit_is_refused_without_loading_it(tab):
    assert drop(tab, {"large.txt": b"#" * (17 << 20)}) == [HEAD_BYTES]
    assert tab.status == "large.txt: This is larger than 16 MB. Split the file."
