import json
from math import dist

import numpy as np
import pytest
from PIL import ImageDraw

from app.jobs import tracing
from app.panels.pictures import reader, way_panel
from app.panels.pictures.lens import Lens
from skins import without_board
from skins.mazes import drawn_maze, photographed
from solver.pictures import reading
from solver.pictures.traced import Corrections, Crop
from wording import says

MAZE = drawn_maze("round", seed=1)
SQUARE = drawn_maze("square")
ROOM = 400, 500


def opened(tab, maze, name="book.png"):
    tab.load(maze.encoded(), name)
    return settled(tab)


def settled(tab):
    tab.settle()
    if panel := tab.app.pictures.panel:
        panel.hands.place(ROOM)
    tab.look()
    return panel


def drag(tab, *positions, tool="move"):
    hands = tab.app.pictures.panel.hands
    hands.tool = tool
    hands.place(ROOM)
    first, *others = [hands.lens.on_canvas(tuple(map(float, it))) for it in positions]
    hands.press(1, first)
    for spot in others:
        hands.move(1, spot)
    hands.release(1)
    settled(tab)


def across_a_door(maze):
    door = len(maze.route) // 4 * 2 + 1
    dx, dy = maze.route[door + 1] - maze.route[door]
    return [tuple(maze.route[door] + share * np.array([dy, -dx])) for share in (-1.1, 1.1)]


@pytest.fixture(autouse=True)
def without_sokoban(monkeypatch):
    """Ruling it out takes most of a reading's time, and has its own tests."""

    def nothing(pixels, frame):
        yield

    monkeypatch.setattr(reading, "_sighting", nothing)


@pytest.fixture
def panel(tab):
    return opened(tab, MAZE)


@pytest.fixture
def pictures_sent(monkeypatch):
    sent, hold = [], tracing.hold
    monkeypatch.setattr(tracing, "hold", lambda *given: sent.append(1) or hold(*given))
    return sent


def test_a_round_maze_gets_its_way_and_leaves_the_level_alone(tab):
    before = tab.level
    scene = opened(tab, MAZE).hands.scene()
    assert MAZE.is_followed_by(scene.route)
    assert (tab.app.dialogs.open, tab.app.pictures.kind, tab.level) == ("way", "trace", before)
    assert says(tab.status, "trace_found")


def test_the_pixels_travel_again_only_to_a_worker_that_lacks_them(tab, pictures_sent):
    panel, middle = opened(tab, MAZE), MAZE.route[len(MAZE.route) // 2]
    drag(tab, panel.way.ends[1], middle)
    assert dist(panel.hands.scene().route[-1], middle) < MAZE.half
    assert len(pictures_sent) == 1
    tracing.held.clear()
    tab.workers[0].died("gone")
    panel.way.undo()
    assert panel.hands.scene().is_outdated and not panel.way.can_be_saved
    tab.settle()
    assert MAZE.is_followed_by(panel.hands.scene().route)
    assert (len(pictures_sent), panel.way.can_undo) == (2, False)


def test_ends_that_do_not_show_are_asked_for_by_two_taps(tab):
    closed = drawn_maze("six-sided", doors=False)
    panel = opened(tab, closed)
    assert says(tab.status, "way_needs_ends")
    drag(tab, closed.route[3])
    panel.way.undo()
    drag(tab, closed.route[0])
    assert says(tab.status, "way_tap_exit")
    drag(tab, closed.route[-1])
    assert closed.is_followed_by(panel.hands.scene().route)
    panel.ask_for_ends()
    assert (panel.hands.scene().route, says(tab.status, "way_tap_start")) == ((), True)


def test_keys_move_either_end_in_one_step_for_undo(tab, panel):
    start, exit = panel.way.ends
    for _ in range(3):
        assert panel.hands.key("ArrowLeft", False)
    panel.hands.key("ArrowUp", True)
    assert panel.way.ends[0][0] < start[0] and panel.way.ends[1][1] < exit[1]
    panel.way.undo()
    panel.way.undo()
    assert (settled(tab).way.ends, panel.way.can_undo) == ((start, exit), False)


def test_a_grids_path_shows_on_its_picture_and_follows_pen_and_eraser(tab, pictures_sent):
    opened(tab, SQUARE)
    assert (tab.app.dialogs.open, says(tab.status, "assumed_openings")) == ("picture", True)
    tab.app.pictures.show_grid_path()
    panel = settled(tab)
    assert SQUARE.is_followed_by(panel.hands.scene().route) and not pictures_sent
    tab.reload()
    tab.app.pictures.show_last()
    panel = settled(tab)
    assert SQUARE.is_followed_by(panel.hands.scene().route) and not pictures_sent
    drag(tab, *across_a_door(SQUARE), tool="pen")
    assert (says(tab.status, "way_none"), panel.hands.scene().route) == (True, ())
    drag(tab, np.mean(across_a_door(SQUARE), 0), tool="eraser")
    assert SQUARE.is_followed_by(panel.hands.scene().route)


def test_a_doubtful_place_is_named_and_marked(tab):
    faint = SQUARE._replace(picture=SQUARE.picture.copy())
    ImageDraw.Draw(faint.picture).line(across_a_door(SQUARE), "#bbb", 2)
    opened(tab, faint)
    tab.app.pictures.kind = "trace"
    tab.app.pictures.panel.way.put_ends(*map(tuple, SQUARE.route[[0, -1]].tolist()))
    (doubt,) = settled(tab).hands.scene().doubts
    assert dist(doubt[1:], np.mean(across_a_door(SQUARE), 0)) < SQUARE.half
    assert says(tab.status, "way_faint_lines")


def test_a_second_finger_takes_the_stroke_back_and_zooms(tab, panel):
    hands = panel.hands
    hands.tool = "pen"
    hands.press(1, (150, 250))
    hands.press(2, (250, 250))
    fitted = hands.lens.scale
    hands.move(2, (350, 250))
    hands.release(1)
    hands.release(2)
    assert (hands.lens.scale, panel.way.can_undo) == (pytest.approx(2 * fitted), False)


def test_the_lens_holds_the_zoomed_spot_and_never_loses_the_picture():
    lens = Lens()
    lens.place(ROOM, Crop(100, 100, 900, 1100))
    held = lens.in_picture((120, 300))
    lens.zoom(3, (120, 300))
    assert lens.on_canvas(held) == pytest.approx((120, 300))
    lens.pan(9999, 9999)
    assert lens.on_canvas((100, 100)) == pytest.approx((14, 14))


def test_a_crop_drops_the_ends_that_it_leaves_out(tab, panel):
    panel.swap_ends()
    drag(tab, (0, 0), (90, 80), tool="crop")
    assert panel.way.corrector.now == Corrections(crop=Crop(0, 0, 91, 81))
    assert (panel.hands.tool, panel.hands.scene().bounds) == ("move", (0, 0, 91, 81))


def test_the_flood_plays_to_the_route_and_the_walls_replace_it(tab, panel):
    tab.timers.clear()
    panel.way.shows_flood = True
    scene = settled(tab).hands.scene()
    assert (max(scene.flood.values), scene.revealed, scene.route) == (255, 0, ())
    while tab.timers:
        tab.timers.pop()()
    assert MAZE.is_followed_by(panel.hands.scene().route)
    panel.way.shows_walls = True
    scene = settled(tab).hands.scene()
    assert (set(scene.walls.values), scene.flood) == ({0, 1, 2}, None)


def test_stop_ends_the_job_until_it_is_asked_for_again(tab, panel):
    panel.swap_ends()
    assert tab.app.busy
    tab.app.stop()
    tab.settle()
    assert (tab.app.busy, panel.way.is_halted, tab.status) == (False, True, "Stopped.")
    panel.way.retry()
    assert settled(tab).way.can_be_saved


def test_the_kind_is_overruled_both_ways_and_the_corrections_stay(tab):
    opened(tab, SQUARE)
    tab.app.pictures.kind = "trace"
    settled(tab).swap_ends()
    ends = tab.app.pictures.panel.way.ends
    tab.app.pictures.kind = "maze"
    settled(tab)
    assert tab.app.dialogs.open == "picture"
    tab.app.pictures.kind = "trace"
    assert (settled(tab).way.ends, tab.app.dialogs.open) == (ends, "way")


def test_a_refused_picture_can_be_called_a_maze(tab):
    opened(tab, MAZE._replace(picture=without_board(1)))
    assert tab.app.pictures.was_refused
    tab.app.pictures.trace()
    settled(tab)
    assert says(tab.status, "way_no_maze")


def test_a_scaled_picture_that_is_no_huge_grid_is_still_traced(tab, monkeypatch):
    monkeypatch.setattr(reader, "SCREENSHOT_PIXELS", 100_000)
    large = drawn_maze("round", seed=1, pitch=48, wall=4)
    route = opened(tab, large).hands.scene().route
    assert large.is_followed_by(2 * np.array(route))


@pytest.mark.parametrize(
    ("format", "doors", "tries"), [("jpeg", True, 0), ("jpeg", False, 1), ("png", True, 1)]
)
def test_only_a_cameras_picture_with_a_way_through_is_not_tried_as_sokoban(
    tab, monkeypatch, format, doors, tries
):
    tried, sighting = [], reading._sighting
    monkeypatch.setattr(reading, "_sighting", lambda *given: tried.append(1) or sighting(*given))
    maze = drawn_maze("six-sided", doors=doors, wall=4)
    monkeypatch.setattr(reader, "SCREENSHOT_PIXELS", maze.picture.width * maze.picture.height - 1)
    tab.load(maze.encoded(format), "book")
    assert (bool(settled(tab)), len(tried)) == (True, tries)


def test_the_saved_picture_shows_what_is_revealed(tab, panel):
    panel.way.revealed = 250
    panel.save()
    tab.settle()
    assert (tab.mimes, tab.drawn_scene.revealed) == ({"book-way.jpg": "image/jpeg"}, 0.25)


def test_a_large_picture_is_kept_smaller_with_its_corrections(tab, monkeypatch):
    photo = photographed(drawn_maze("round", seed=1, pitch=48, wall=4), tilt=5, noise=4)
    monkeypatch.setattr(way_panel, "LARGEST_KEPT_FILE", 1000)
    monkeypatch.setattr(way_panel, "PHOTO_PIXELS", photo.picture.width**2 / 4)
    opened(tab, photo).swap_ends()
    drag(tab, (5, 5), (30, 5), tool="pen")
    start = tab.app.pictures.panel.way.ends[0]
    tab.reload()
    assert tab.app.pictures.offers_last
    tab.app.pictures.show_last()
    scene = settled(tab).hands.scene()
    assert scene.pixels.width == photo.picture.width // 2
    assert dist(2 * np.array(scene.start), start) < 2 and len(scene.strokes) == 1
    assert photo.is_followed_by(2 * np.array(scene.route))


def test_the_picture_is_in_no_backup_and_can_be_removed(tab, panel):
    tab.app.dialogs.close()
    assert tab.app.pictures.offers_last
    assert b"book" not in tab.back_up()
    tab.reload()
    assert (tab.app.pictures.offers_last, tab.app.pictures.has_last) == (False, True)
    tab.app.pictures.show_last()
    tab.settle()
    tab.app.pictures.forget_last()
    settled(tab)
    assert (tab.disk.pictures, tab.disk.picture_note) == ({}, "")
    assert (tab.app.dialogs.open, tab.app.pictures.has_last) == ("", False)


def test_of_two_tabs_the_one_used_last_keeps_its_picture(tab, panel):
    opened(tab.another(), drawn_maze("six-sided"), "other.png")
    panel.swap_ends()
    tab.disk.settle()
    note = json.loads(tab.disk.picture_note)
    assert (note["name"], tab.disk.pictures) == ("book.png", {note["key"]: MAZE.encoded()})


@pytest.mark.parametrize("damage", [None, 7, {"width": 0}, {"width": 9, "start": "ab"}])
def test_damaged_corrections_cost_only_themselves(tab, panel, damage):
    tab.disk.picture_note = json.dumps(json.loads(tab.disk.picture_note) | {"corrections": damage})
    tab.reload()
    tab.app.pictures.show_last()
    assert MAZE.is_followed_by(settled(tab).hands.scene().route)


def test_a_picture_that_cannot_be_stored_or_is_lost_says_so(tab, panel):
    tab.disk.pictures.clear()
    tab.reload()
    tab.app.pictures.show_last()
    tab.settle()
    assert says(tab.status, "picture_lost")
    tab.disk.failure = "QuotaExceededError"
    assert opened(tab, MAZE).way.has_route
    assert says(tab.status, "picture_not_kept")
