from itertools import islice
from math import dist

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from skins import screenshot
from skins.mazes import SHAPES, drawn_maze, photographed
from solver import Kind, ReadError
from solver.pictures.maze import GridMaze
from solver.pictures.pixels import Pixels
from solver.pictures.reading import TRACE, read_picture
from solver.pictures.sighting import Sighting
from solver.pictures.traced import Corrections, Crop, DoubtKind, PenStroke, TraceStatus, Tracing
from solver.pictures.tracing.masks import Blobs, distances_to
from solver.pictures.tracing.tracer import Tracer
from solver.search import finish

MAZE = drawn_maze("square")
ENDS = {"start": tuple(MAZE.route[0]), "exit": tuple(MAZE.route[-1])}
DOOR = len(MAZE.route) // 4 * 2 + 1
"""A door half-way along the route."""


def pixels_of(picture):
    return Pixels.from_rgba(picture.width, picture.convert("RGBA").tobytes())


def traced(picture, **corrections):
    return finish(Tracer(pixels_of(picture)).trace(Corrections(**corrections)))


def across_the_door(first=-1, last=1):
    """A line's ends, in half rooms from the door's middle."""
    dx, dy = MAZE.route[DOOR + 1] - MAZE.route[DOOR]
    return tuple(tuple(MAZE.route[DOOR] + share * np.array([dy, dx])) for share in (first, last))


def barred(colour, *shares):
    picture = MAZE.picture.copy()
    ImageDraw.Draw(picture).line(across_the_door(*shares), colour, 2)
    return picture


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    "camera",
    [
        {},
        {"tilt": 1},
        {"tilt": 33, "perspective": 0.3},
        {"shadow": 0.5},
        {"noise": 12},
        {"tilt": -8, "shadow": 0.3, "noise": 5, "blur": 0.8, "quality": 50},
    ],
    ids=str,
)
def test_a_photograph_is_traced_unaided(shape, camera):
    photo = photographed(drawn_maze(shape, seed=1), **camera)
    assert photo.is_followed_by(traced(photo.picture).route)


def test_the_route_of_another_maze_is_not_accepted():
    assert not drawn_maze("square", seed=1).is_followed_by(traced(MAZE.picture).route)


@pytest.mark.parametrize(
    "look",
    [
        {"ink": "white", "paper": "black"},
        {"ink": "gold"},
        {"ink": "#ccc"},
        {"ink": "navy", "paper": "orange"},
        {"wall": 11},
        {"pitch": 8, "wall": 1.5},
        {"pitch": 90, "wall": 3},
    ],
    ids=str,
)
def test_walls_may_have_any_colour_and_size(look):
    maze = drawn_maze("square", **look)
    assert maze.is_followed_by(traced(maze.picture).route)


def test_the_route_is_smooth_and_keeps_to_the_middle():
    tracing = traced(MAZE.picture)
    route = np.array(tracing.route)
    clearance = distances_to(np.asarray(MAZE.picture)[..., 0] < 128)
    assert clearance[*route.round().astype(int).T[::-1]].min() > 0.6 * MAZE.half
    steps = np.diff(route[:-1], axis=0) @ (1, 1j)
    assert np.abs(np.angle(steps[1:] / steps[:-1], deg=True)).max() < 45
    assert tracing.corridor == pytest.approx(2 * MAZE.half, rel=0.2)
    assert tracing.doubts == ()


@pytest.mark.parametrize("colours", [("lime", "red"), ("black", "black")])
def test_two_dots_are_the_ends_of_a_closed_maze(colours):
    maze = drawn_maze("square", doors=False)
    assert traced(maze.picture).status is TraceStatus.NEEDS_ENDS
    assert maze.is_followed_by(traced(maze.picture, **ENDS).route)
    for (x, y), colour in zip(ENDS.values(), colours, strict=True):
        ImageDraw.Draw(maze.picture).ellipse((x - 5, y - 5, x + 5, y + 5), colour)
    assert maze.is_followed_by(traced(maze.picture).route)


def test_a_colour_beyond_the_outer_wall_is_no_end():
    picture = MAZE.picture.copy()
    ImageDraw.Draw(picture).ellipse((218, 60, 230, 72), "red")
    assert MAZE.is_followed_by(traced(picture).route)


@pytest.mark.parametrize("given", ["start", "exit"])
@pytest.mark.parametrize("at", [0, -1])
def test_one_end_may_be_given_and_the_other_found(given, at):
    route = traced(MAZE.picture, **{given: tuple(MAZE.route[at])}).route
    assert MAZE.is_followed_by(route)
    assert dist(route[0 if given == "start" else -1], MAZE.route[at]) < MAZE.half


def test_an_end_in_the_margin_goes_to_its_opening():
    found = traced(MAZE.picture)
    assert MAZE.is_followed_by(traced(MAZE.picture, start=(20, 20), exit=found.exit).route)


def test_a_barred_maze_has_no_way_round_the_outside():
    assert traced(barred("black"), **ENDS).status is TraceStatus.NO_WAY


@pytest.mark.parametrize(
    ("picture", "kind"),
    [(barred("#bbb"), DoubtKind.FAINT_LINE), (barred("black", -1, 0.4), DoubtKind.NARROW_GAP)],
)
def test_a_doubtful_place_is_marked(picture, kind):
    tracing = traced(picture, **ENDS)
    assert MAZE.is_followed_by(tracing.route)
    (doubt,) = tracing.doubts
    assert doubt.kind is kind
    assert dist((doubt.x, doubt.y), MAZE.route[DOOR]) < MAZE.half


@pytest.mark.parametrize("flaw", [{"fill": "#aaa", "width": 200}, {"fill": "white", "width": 4}])
def test_pale_or_broken_walls_are_no_short_cut(flaw):
    over = MAZE.picture.copy()
    for at in range(60, 210, 24) if flaw["fill"] == "white" else [200]:
        ImageDraw.Draw(over).line((at, 52, at, 212), **flaw)
    picture = Image.fromarray(np.maximum(MAZE.picture, over))
    assert MAZE.is_followed_by(traced(picture, **ENDS).route)


def test_corrections_are_followed_and_can_be_taken_back():
    tracer = Tracer(pixels_of(MAZE.picture))
    pen = PenStroke(across_the_door(), 3)
    eraser = PenStroke(across_the_door(-0.5, 0.5), 9, erases=True)
    found = [
        finish(tracer.trace(Corrections(**ENDS, strokes=strokes))).status
        for strokes in [(), (pen,), (pen, eraser), (eraser, pen), ()]
    ]
    assert found == ["found", "no_way", "found", "no_way", "found"]


def test_a_stroke_may_leave_the_picture():
    strokes = PenStroke(((-50, -50), (-20, 900)), 4), PenStroke(((900, 900),), 4)
    assert MAZE.is_followed_by(traced(MAZE.picture, strokes=strokes).route)


def test_a_frame_chooses_one_of_two_mazes():
    page = Image.new("RGB", (700, 420), "white")
    page.paste(drawn_maze("square", size=12).picture, (0, 0))
    page.paste(MAZE.picture, (420, 100))
    route = traced(page, crop=Crop(420, 100, 900, 400)).route
    assert MAZE.is_followed_by(np.array(route) - (420, 100))


def test_either_end_can_be_dragged():
    tracer = Tracer(pixels_of(MAZE.picture))
    for first, last in (0, 40), (0, 20), (4, 20), (8, 20), (8, 30):
        part = MAZE._replace(route=MAZE.route[first : last + 1])
        route = finish(tracer.trace(Corrections(*map(tuple, part.route[[0, -1]])))).route
        assert part.is_followed_by(route)
        assert dist(route[0], part.route[0]) < 3


def test_a_tracer_that_was_stopped_anywhere_still_works():
    expected = traced(MAZE.picture)
    slices = sum(1 for _ in Tracer(pixels_of(MAZE.picture)).trace(Corrections()))
    assert slices > 30
    for stop in range(1, slices, 7):
        tracer = Tracer(pixels_of(MAZE.picture))
        list(islice(tracer.trace(Corrections()), stop))
        assert finish(tracer.trace(Corrections())) == expected


def values_at(overlay, points):
    left, top, right, _ = overlay.covers
    step = (right - left) / overlay.width
    return [
        overlay.values[int((y - top) / step) * overlay.width + int((x - left) / step)]
        for x, y in points
    ]


def test_the_walls_and_the_flood_lie_over_the_picture():
    tracer, corrections = Tracer(pixels_of(MAZE.picture)), Corrections(**ENDS)
    floor, corner, margin = MAZE.route[4], (48, 48), (20, 100)
    assert values_at(finish(tracer.walls(corrections)), [floor, corner, margin]) == [0, 1, 2]
    flood = finish(tracer.flood(corrections))
    times = values_at(flood, MAZE.route[:-1:4])
    assert times == sorted(set(times))
    assert (times[0] < 5, times[-1] > 230, values_at(flood, [corner, margin])) == (
        True,
        True,
        [0, 0],
    )


def test_without_a_way_the_flood_shows_how_far_one_gets():
    flood = finish(Tracer(pixels_of(barred("black"))).flood(Corrections(**ENDS)))
    assert [it > 0 for it in values_at(flood, MAZE.route[[DOOR - 1, DOOR + 1]])] == [True, False]


def page_of_text():
    page = Image.new("RGB", (300, 200), "white")
    ImageDraw.Draw(page).text(
        (10, 10), "The quick brown fox jumps over it\n" * 9, "black", font_size=17
    )
    return page


@pytest.mark.parametrize(
    "picture",
    [
        *(Image.new("RGB", size, "teal") for size in [(1, 1), (2, 900), (900, 2), (60, 60)]),
        *(
            Image.effect_mandelbrot(size, (-2, -1, 1, 1), 50)
            for size in [(3, 3), (200, 2), (99, 99)]
        ),
        ImageOps.expand(Image.new("RGB", (90, 90), "white"), 3, "black"),
        page_of_text(),
    ],
)
def test_other_pictures_hold_no_maze(picture):
    assert traced(picture).status is TraceStatus.NO_MAZE
    assert traced(picture, start=(0, 0), exit=(1, 1)).status is not TraceStatus.NEEDS_ENDS


@pytest.mark.parametrize(
    ("corrections", "cause"),
    [
        ({"start": (5, 900)}, "5,900 lies outside the picture of 264 x 264"),
        ({"exit": (float("nan"), 1)}, "outside the picture"),
        ({"crop": Crop(300, 0, 400, 50)}, "must cover"),
    ],
)
def test_a_correction_outside_the_picture_is_refused(corrections, cause):
    with pytest.raises(ReadError, match=cause):
        traced(MAZE.picture, **corrections)


def test_one_function_chooses_the_kind_and_can_be_overruled():
    def kind_of(picture, kind=None):
        return type(finish(read_picture(pixels_of(picture), kind)))

    tilted = photographed(MAZE, tilt=1).picture
    assert (kind_of(MAZE.picture), kind_of(MAZE.picture, TRACE)) == (GridMaze, Tracing)
    assert (kind_of(tilted), kind_of(screenshot(20).picture)) == (Tracing, Sighting)
    with pytest.raises(ReadError, match="No grid"):
        kind_of(tilted, Kind.MAZE)


def test_a_grid_says_where_its_squares_are():
    maze = finish(read_picture(pixels_of(MAZE.picture)))
    assert maze.xs + maze.ys == pytest.approx(2 * [*range(48, 217, 12)], abs=1)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_blobs_and_distances_agree_with_their_definitions(seed, diagonal):
    mask = np.random.default_rng(seed).random((17, 13)) < 0.2 + 0.2 * seed
    spots = np.argwhere(mask)
    is_joined = np.linalg.norm(spots[:, None] - spots, axis=2) < (1.5 if diagonal else 1.1)
    for _ in range(8):
        is_joined = is_joined @ is_joined
    labels = Blobs(mask, diagonal=diagonal).labels
    assert np.array_equal(labels > 0, mask)
    assert np.array_equal(labels[mask][:, None] == labels[mask], is_joined)
    exact = np.linalg.norm(np.argwhere(mask | True)[:, None] - spots, axis=2).min(1)
    assert distances_to(mask).ravel() == pytest.approx(exact, rel=0.09)
