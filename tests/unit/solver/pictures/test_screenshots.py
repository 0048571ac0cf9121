from random import Random

import numpy as np
import pytest
from PIL import Image

from boards import board
from skins import examples, reachable, screenshot, without_board
from solver import Kind, ReadError
from solver.pictures.pixels import Pixels
from solver.pictures.reading import read_picture
from solver.pictures.screenshot.areas import BitGrid
from solver.pictures.sighting import BoardFrame
from solver.search import finish

START = board("""
    #########
    #   #   #
    # $   $ #
    #@ # $  #
    ## #   ##
    #  ... #
    ########
""")
MIDDLE = board("""
    #########
    #   #   #
    #     $ #
    #  # @  #
    ## #   ##
    #  **. #
    ########
""")
DEAD = board("""
    #########
    #$  #   #
    #     $ #
    #  # @  #
    ## #   ##
    #  *.. #
    ########
""")
USUAL = {
    **dict.fromkeys(["backed", "depth", "variety", "hints"], "none"),
    **dict.fromkeys(["floor_shows", "wall_shows", "goal_under_player"], "yes"),
    "floor": "lined",
    "wall": "bricks",
    "goal": "dot",
    "box": "crate",
    "player": "figure",
    "placed": "recoloured",
    "outside": "backdrop",
    "manner": "smooth",
    "pitch": 32,
    "stretch": 1,
    "quality": 0,
}


def drawn(level=START, seed=3, **changes):
    return screenshot(seed, level, **USUAL | changes)


def steps(picture, kind=None, frame=None):
    pixels = Pixels(picture.width, [channel.tobytes() for channel in picture.split()])
    return read_picture(pixels, kind, frame)


def read(picture, kind=None, frame=None):
    return finish(steps(picture, kind, frame))


def is_exact(found, level):
    return bool(found.level.players) and reachable(found.level) == reachable(level)


def assert_exact(shot):
    assert reachable(read(shot.picture).level) == reachable(shot.level)


@pytest.mark.parametrize(
    "skin",
    [
        {},
        {"floor": "speckled", "wall": "stones", "goal": "ring", "box": "ball", "player": "face"},
        {"floor": "flat", "wall": "flat", "goal": "cross", "box": "plain", "player": "disc"},
        {"floor": "diamonds", "wall": "joined", "goal": "tint", "box": "gem"},
        {"manner": "pixels", "outside": "floor"},
        {"outside": "wall", "goal": "brackets"},
        {"depth": "shadows"},
    ],
    ids=str,
)
def test_a_board_is_read_in_any_skin(skin):
    assert_exact(drawn(**skin))


@pytest.mark.parametrize(
    "screen",
    [
        {"screen": (288, 224)},
        {"screen": (800, 600)},
        {"pitch": 13.4},
        {"pitch": 57.7},
        {"stretch": 0.75},
        {"stretch": 1.4},
        {"quality": 50},
        {"screen": (1080, 2400), "pitch": 110},
    ],
    ids=str,
)
def test_a_board_is_found_on_any_screen(screen):
    shot = drawn(**screen)
    found = read(shot.picture)
    assert is_exact(found, START)
    assert found.frame == pytest.approx(shot.frame, abs=0.02)


def test_random_skins_are_mostly_exact_and_never_wrong_in_silence():
    shots = [screenshot(seed) for seed in range(20, 32)]
    found = [(read(shot.picture, Kind.SOKOBAN), shot.level) for shot in shots]
    wrong = [it for it, level in found if not is_exact(it, level)]
    assert len(wrong) <= len(found) / 4
    assert all(it.doubts or it.notes for it in wrong)


@pytest.mark.parametrize(
    "rows", ["#####\n#@$.#\n#####", "#######\n###.###\n###$###\n#.$@$.#\n###$###\n###.###\n#######"]
)
def test_a_room_may_have_no_floor_to_spare(rows):
    assert_exact(drawn(board(rows)))


def test_noise_changes_nothing():
    shot = drawn()
    size = shot.picture.size
    noise = Image.frombytes("RGB", size, Random(0).randbytes(3 * size[0] * size[1]))
    assert_exact(shot._replace(picture=Image.blend(shot.picture, noise, 0.12)))


def test_a_game_is_read_in_its_middle():
    assert_exact(drawn(MIDDLE))


def test_a_dead_position_is_read_and_its_stuck_box_doubted():
    found = read(drawn(DEAD).picture)
    assert is_exact(found, DEAD)
    assert DEAD.square((1, 1)) in found.doubts


def test_boxes_and_goals_that_could_be_exchanged_are_doubted():
    level = board("""
        ########
        #      #
        # $  . #
        # @    #
        # .  $ #
        #      #
        ########
    """)
    found = read(drawn(level, goal="ring", box="ball").picture)
    assert found.doubts >= {*level.boxes, *level.goals}


def test_a_hidden_goal_is_put_under_the_player_with_a_doubt():
    level = board("""
        ########
        #      #
        # $$ # #
        #  +.  #
        ########
    """)
    found = read(drawn(level, goal_under_player="no").picture)
    assert is_exact(found, level)
    assert level.players[0] in found.doubts


def test_a_box_that_hides_its_goal_is_known_by_its_place():
    level = board("""
        ########
        #*     #
        #  $ # #
        # $@ ..#
        ########
    """)
    found = read(drawn(level, placed="same", box="plain").picture)
    assert is_exact(found, level)
    assert level.square((1, 1)) in found.doubts


@pytest.mark.parametrize("slips", [(0, 0, 0, 0), (0.25, -0.2, -0.15, 0.3), (-0.3, 0.3, 0.3, 0.1)])
def test_a_frame_snaps_to_the_grid_nearby(slips):
    shot = drawn()
    *edges, rows, columns = shot.frame
    tile = [USUAL["pitch"] / length for length in shot.picture.size * 2]
    dragged = (edge + slip * size for edge, slip, size in zip(edges, slips, tile, strict=True))
    found = read(shot.picture, frame=BoardFrame(*dragged, rows, columns))
    assert is_exact(found, START)
    assert found.frame == pytest.approx(shot.frame, abs=0.1 * min(tile))


@pytest.mark.parametrize("seed", range(11))
def test_a_picture_without_a_board_is_refused(seed):
    with pytest.raises(ReadError, match=r"^No board .* at an angle cannot be read.$"):
        read(without_board(seed), Kind.SOKOBAN)


def test_a_tilted_board_is_refused():
    with pytest.raises(ReadError, match="at an angle"):
        read(drawn().picture.rotate(12, Image.Resampling.BILINEAR, expand=True))


@pytest.mark.parametrize("size", [(1, 1), (2, 900), (900, 2), (30, 30)])
def test_a_tiny_or_blank_picture_is_refused_unless_it_is_framed(size):
    blank = Image.new("RGB", size, "teal")
    with pytest.raises(ReadError, match="No board"):
        read(blank, Kind.SOKOBAN)
    found = read(blank, frame=BoardFrame(0, 0, 1, 1, 4, 5))
    assert (len(found.cells), bool(found.notes)) == (20, True)


@pytest.mark.parametrize(
    "frame", [(0.5, 0, 0.5, 1, 4, 4), (0, 0, 1, 1, 0, 4), (0, 0, 1, 1, 4, 999)]
)
def test_an_impossible_frame_is_refused(frame):
    with pytest.raises(ReadError, match="The grid must cover"):
        read(drawn().picture, frame=BoardFrame(*frame))


def test_reading_can_be_stopped_often():
    assert sum(1 for _ in steps(drawn().picture)) > 50


@pytest.mark.parametrize(("scale", "expected"), [((1, 1), False), ((2, 1), True), ((1, 3), True)])
def test_too_fine_a_grid_shows_in_a_rooms_outline(scale, expected):
    mask = np.pad(np.kron(np.tri(4), np.ones(scale)), 1) > 0
    bits = BitGrid(*mask.shape)
    assert bits.is_magnified(bits.area(mask)) is expected


def test_the_examples_that_are_fitted_to_hold_the_right_answers():
    for *_, pieces in examples.named_rooms(4):
        assert pieces.sum(1) == pytest.approx(1, abs=0.01)
        assert pieces[:, -2:].any(1).sum() == 1  # The player.
    ((_, with_board),), ((_, without),) = map(examples.judged_readings, (5, 4))
    assert (with_board.max(), without.max()) == (3, 0)
