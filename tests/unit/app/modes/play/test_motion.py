import pytest

from boards import TWO_BOXES, board


def drawn(tab):
    """The column at which the player is drawn, and the box that goes along."""
    scene = tab.model.mode.animated_scenes()[0]
    return round(scene.players[0] + scene.slide.right, 2), scene.slide.box


@pytest.fixture
def lane(tab):
    tab.app.navigator.open(board("@$" + " " * 30 + "."))
    return tab


def test_a_push_slides_while_the_game_has_moved_on(lane):
    lane.keys("right")
    lane.app.mode.animate(0.03)
    assert (lane.app.visit.board.made, drawn(lane)) == ("R", (0.3, 1))
    lane.app.mode.animate(0.1)
    assert (lane.app.mode.animate(0), drawn(lane)) == (False, (1, None))
    lane.keys("z")
    lane.app.mode.animate(0.03)
    assert drawn(lane) == (0.7, 1)


def test_a_long_walk_passes_every_square_and_ends_within_half_a_second(lane):
    lane.app.mode.player.move("r" * 25)
    columns = set()
    for _ in range(51):
        columns.add(int(drawn(lane)[0]))
        lane.app.mode.animate(0.01)
    assert (columns >= set(range(25)), lane.app.mode.animate(0)) == (True, False)


def test_nothing_slides_for_those_who_ask_for_stillness(lane):
    lane.prefers_stillness = lambda: True
    lane.keys("right")
    assert drawn(lane) == (1, None)


def test_the_player_faces_the_way_they_went(tab):
    tab.app.navigator.open(board(TWO_BOXES))
    for key in "up", "down", "right", "left":
        tab.keys(key)
        assert tab.app.mode.scenes()[0].facing == key


def test_a_tapped_box_shows_where_it_can_go(lane):
    lane.app.mode.player.tap((0, 1))
    lane.settle()
    assert lane.app.mode.scenes()[0].destinations == set(range(2, 33))


def test_a_hint_puts_the_tapped_box_down(lane):
    lane.app.mode.player.tap((0, 1))
    lane.keys("h")
    lane.settle()
    assert (lane.app.mode.scenes()[0].destinations, lane.status[:5]) == ((), "Hint:")


def test_zooming_by_a_key_closes_in_on_the_player(lane):
    lane.app.visit.viewport.place((330, 100), (33, 1), 1)
    lane.keys("+ + +")
    assert (lane.app.visit.viewport.zoomed, lane.app.visit.viewport.visible.holds((0, 0))) == (
        True,
        True,
    )
