"""A wide level on a narrow screen."""

import pytest

from app.common import drawing
from app.common.scene import Scene
from boards import board

WIDE = board("#" * 24 + "\n#@ $" + " " * 18 + ".#\n#" + " " * 22 + "#\n" + "#" * 24)
UPRIGHT_PHONE = 360, 480


@pytest.fixture
def phone(tab):
    tab.app.navigator.open(WIDE)
    tab.app.stage.place(UPRIGHT_PHONE, 1)
    return tab


def test_it_is_shown_turned_with_larger_squares_and_can_be_turned_back(phone):
    (scene,), turned = phone.app.stage.scenes(), Scene.of(drawing.rotate(WIDE))
    assert (scene.level, scene.players, scene.boxes) == (turned.level, turned.players, turned.boxes)
    assert (phone.app.visit.viewport.size, phone.level) == (20, WIDE)
    phone.app.stage.camera.turn()
    phone.app.stage.place(UPRIGHT_PHONE, 1)
    assert (phone.app.stage.scenes()[0].level, phone.app.visit.viewport.size) == (WIDE, 15)


def test_keys_swipes_taps_and_words_follow_the_view(phone):
    pointers = phone.app.stage.pointers
    phone.keys("down")
    for start, end in ((-40, 0), (-40, 60)), ((30, 70), (30, 70)):
        pointers.press(0, *start, touch=True)
        pointers.move(0, *end)
        pointers.release(0)
    assert phone.app.visit.board.made == "rRd"
    assert phone.solve() == "u" + "R" * 18
    assert phone.app.visit.steps.instruction == "Push the marked box down 18"


def test_a_card_that_takes_room_does_not_turn_it_again(phone):
    phone.app.stage.place((360, 200), 1)
    assert phone.app.visit.viewport.is_turned


@pytest.mark.parametrize("room", [(960, 1200), (480, 360)])
def test_it_stays_upright_if_it_is_large_enough_or_turning_gains_nothing(tab, room):
    tab.app.navigator.open(WIDE)
    tab.app.stage.place(room, 1)
    assert not tab.app.visit.viewport.is_turned
