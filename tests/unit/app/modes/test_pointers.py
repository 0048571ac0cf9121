import pytest

from app.common.viewport import Viewport
from boards import maze


def test_zoom_keeps_the_square_under_the_pointer():
    viewport = Viewport()
    viewport.place((600, 600), (100, 100), 2)
    square = viewport.point_at(200, 400)
    viewport.zoom(4, 200, 400)
    assert (viewport.size, viewport.point_at(200, 400)) == (24, square)
    viewport.reveal((99, 0))
    assert viewport.visible.holds((99, 0))


def test_a_pinch_that_begins_on_floor_keeps_the_solution(tab):
    tab.app.navigator.open(maze("S  E"))
    tab.app.visit.viewport.place((400, 100), (4, 1), 1)
    pointers = tab.app.stage.pointers
    assert tab.solve() == "EEE"
    for finger, x in enumerate([150, 250]):
        pointers.press(finger, x, 50, touch=True)
    for finger in 0, 1:
        pointers.release(finger)
    assert (tab.app.mode.solution, tab.picture()) == ("EEE", ["@  ."])
    pointers.press(0, 150, 50, touch=True)
    pointers.release(0)
    assert tab.picture() == ["@# ."]


@pytest.mark.parametrize("touch", [False, True])
def test_a_tap_that_slips_paints_one_square(tab, touch):
    tab.app.navigator.open(maze("S  E"))
    tab.app.visit.viewport.place((400, 100), (4, 1), 1)
    tab.app.stage.pointers.press(0, 198, 50, touch=touch)
    tab.app.stage.pointers.move(0, 202, 50)
    tab.app.stage.pointers.release(0)
    assert tab.picture() == ["@# ."]


def touch(tab, x):
    tab.app.visit.viewport.place((400, 100), (4, 1), 1)
    tab.app.stage.pointers.press(0, x, 50, touch=True)
    tab.app.stage.pointers.release(0)
    tab.app.stage.pointers.leave()


def test_a_square_touched_before_the_map_is_not_pointed_at(tab):
    tab.watch(maze("S  E"))
    touch(tab, 250)
    tab.app.choices.shows_map = True
    assert tab.app.mode.scenes()[0].cursor is None


def test_a_tapped_square_is_marked_only_on_the_map(tab):
    tab.watch(maze("S  E"))
    tab.app.choices.shows_map = True
    touch(tab, 250)
    assert tab.app.mode.scenes()[0].cursor == (0, 2)
    tab.app.choices.shows_map = False
    assert tab.app.mode.scenes()[0].cursor is None


def test_the_click_that_ends_the_typing_of_a_size_draws_nothing(tab):
    tab.app.navigator.open(maze("S  E"))
    tab.app.visit.viewport.place((400, 100), (4, 1), 1)
    tab.app.mode.controls.form.width = 8
    resized = tab.level
    tab.app.stage.pointers.press(0, 250, 50)
    tab.app.visit.viewport.place((400, 100), (8, 1), 1)
    tab.app.stage.pointers.move(0, 250, 50)
    tab.app.stage.pointers.release(0)
    assert tab.level == resized


@pytest.mark.parametrize("tool", ["wall", "floor", "player", "goal", "cost"])
@pytest.mark.parametrize(("first", "moved"), [(50, " @ ."), (350, "@.  ")])
def test_on_the_map_a_finger_carries_an_end_whatever_the_tool(tab, tool, first, moved):
    tab.watch(maze("S  E"))
    tab.app.choices.shows_map = True
    tab.app.visit.viewport.place((400, 100), (4, 1), 1)
    tab.app.mode.controls.editor.tool, pointers = tool, tab.app.stage.pointers
    for last, picture in (first, "@  ."), (150, moved):
        pointers.press(0, first, 50, touch=True)
        pointers.move(0, last, 50)
        pointers.release(0)
        assert tab.picture() == [picture]
