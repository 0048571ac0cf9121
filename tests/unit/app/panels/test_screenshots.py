import io

import pytest

from app.common.photo_tiles import patches
from boards import SCREENSHOT_LEVEL, picture
from skins import screenshot, without_board
from solver.level import BOX, GOAL, PLAYER
from wording import says

SPRITES = {"": 0, "goal": GOAL, "box": BOX, "box-home": BOX | GOAL, "player-down": PLAYER}

SHOT = screenshot(1, SCREENSHOT_LEVEL, pitch=40, stretch=1, quality=0)


@pytest.fixture
def reading(tab):
    tab.load(SHOT.encoded(), "stuck.png")
    tab.settle()
    return tab


def test_nothing_changes_until_the_reading_is_taken(reading):
    reading.look()
    assert reading.picture() != picture(SCREENSHOT_LEVEL)
    reading.app.pictures.take()
    assert (reading.picture(), reading.level.title) == (picture(SCREENSHOT_LEVEL), "stuck")


def test_taking_it_gives_the_first_push_which_can_be_shown_on_the_picture(reading):
    reading.app.pictures.take()
    reading.settle()
    steps = reading.app.visit.steps
    assert (says(steps.instruction, "step_push"), steps.count_label[:5]) == (True, "1 of ")
    reading.app.choices.shows_photo = True
    (scene,) = reading.app.mode.scenes()
    assert (bool(scene.photo), bool(scene.next_push), scene.ahead) == (True, True, [])
    assert patches(scene) == []
    steps.turn("1")
    (scene,) = reading.app.mode.scenes()
    looks = bytearray(scene.level.cells)
    for patch in patches(scene):
        looks[patch.square] = scene.level.cells[patch.source] | SPRITES[patch.sprite]
    assert looks == scene.as_level.cells


def test_a_screenshots_board_is_never_turned(reading):
    reading.app.pictures.take()
    for room in (60, 900), (900, 60):
        reading.app.stage.camera.take_window(room)
        reading.app.stage.place(room, 1)
        assert not reading.app.visit.viewport.is_turned


def test_tiles_are_renamed_alone_or_alike_and_each_step_is_undone(reading):
    pictures, mender = reading.app.pictures, reading.app.mender
    boxes = []
    for rename in mender.rename, mender.rename_alike:
        mender.pick((2, 2))
        rename("floor")
        boxes.append(len(pictures.level.boxes))
        pictures.undo()
    assert boxes == [2, 0]
    assert (picture(pictures.level), pictures.can_undo) == (picture(SCREENSHOT_LEVEL), False)


def test_a_goal_too_few_is_asked_about(reading):
    mender = reading.app.mender
    mender.pick((4, 3))
    mender.rename("floor")
    assert mender.question
    mender.agree()
    assert (mender.question, reading.app.pictures.level.problems) == ("", ())


def test_no_solution_leads_back_to_the_picture_or_after_a_reload_to_the_editor(reading):
    reading.app.mender.swap()
    reading.app.pictures.take()
    assert (reading.solve(), reading.app.pictures.can_go_back) == ("", True)
    reading.app.pictures.go_back()
    assert reading.app.dialogs.open == "picture"
    reading.settle()
    reading.reload()
    reading.solve()
    assert reading.app.pictures.can_go_back
    reading.app.pictures.go_back()
    assert reading.app.stage.mode_name == "draw"


@pytest.mark.parametrize(
    "leave", [lambda app: app.stop(), lambda app: app.navigator.open_example("pillars")]
)
def test_a_reading_that_is_left_never_shows(tab, leave):
    tab.app.opener.open_file("stuck.png", SHOT.encoded())
    tab.settle(until=lambda: tab.app.pictures.pixels)
    assert tab.app.busy
    leave(tab.app)
    tab.settle()
    assert (tab.app.pictures.reading, tab.app.dialogs.open != "picture") == (None, True)


def test_a_refusal_offers_the_grid_by_hand(tab):
    without_board(1).save(file := io.BytesIO(), "png")
    tab.load(file.getvalue(), "menu.png")
    tab.settle()
    assert tab.app.pictures.was_refused
    tab.app.framer.begin()
    tab.look()
    tab.app.framer.cancel()
    assert tab.app.dialogs.open == ""


def test_a_frame_takes_the_edges_within_reach_and_ignores_a_tap(reading):
    framer, reach = reading.app.framer, (0.03, 0.03)
    framer.begin()
    framer.show_whole()

    def drag(start, end):
        framer.press(start, reach)
        framer.drag(end)
        framer.release()
        return framer.frame[:4]

    assert drag((0.11, 0.5), (0.2, 0.6)) == (0.2, 0.1, 0.9, 0.9)
    assert drag((0.9, 0.9), (1.5, 0.8)) == (0.2, 0.1, 1, 0.8)
    assert drag((0.5, 0.5), (0.5, 0.5)) == (0.2, 0.1, 1, 0.8)
    assert drag((0.6, 0.6), (0.4, 0.3)) == (0.4, 0.3, 0.6, 0.6)
    framer.rows = 2
    assert (framer.rows, reading.app.status_is_error) == (6, True)


def test_a_picture_is_kept_as_one_drawing_however_often_it_is_mended(reading):
    pictures = reading.app.pictures
    reading.app.mender.swap()
    pictures.take()
    pictures.go_back()
    pictures.undo()
    pictures.take()
    assert (reading.titles("drawings"), reading.app.stage.mode_name) == (["stuck"], "play")
    reading.app.navigator.open_example("pillars")
    reading.load(SHOT.encoded(), "image.png")
    pictures.take()
    assert reading.drawings == {reading.app.session.key}


def test_closing_the_dialog_or_reading_the_same_grid_keeps_the_corrections(reading):
    app = reading.app
    app.mender.swap()
    mended = app.pictures.level.cells
    app.dialogs.close()
    assert app.pictures.can_go_back
    app.pictures.go_back()
    app.framer.begin()
    app.framer.read()
    reading.settle()
    assert (app.dialogs.open, app.framer.is_on, app.pictures.level.cells) == (
        "picture",
        False,
        mended,
    )


def test_pieces_that_do_not_add_up_are_counted_and_lead_back(reading):
    reading.app.mender.pick((1, 1))
    reading.app.mender.rename("box")
    assert reading.app.mender.question.startswith("Boxes: 4. Goals: 3.")
    reading.app.pictures.take()
    assert reading.app.pictures.can_go_back
