import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.common import drawing
from app.visit.history import History
from boards import TWO_BOXES, board, maze, mazes
from solver import Kind, solve

POINTS = st.tuples(st.integers(-9, 9), st.integers(-9, 9))


@pytest.fixture
def room(tab):
    tab.app.navigator.open(drawing.blank(Kind.SOKOBAN, 6, 5))
    return tab


@given(POINTS, POINTS)
def test_a_line_has_no_gaps(start, end):
    points = list(drawing.line(start, end))
    assert (points[0], points[-1]) == (start, end)
    assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(points))


def test_one_stroke_is_one_undo(room):
    before = room.picture()
    room.stroke((1, 1), (1, 4), (3, 4))
    assert room.picture() == ["######", "######", "#   ##", "#   ##", "######"]
    room.app.mode.controls.undo()
    assert (room.picture(), room.app.mode.controls.can_undo) == (before, False)
    room.app.mode.controls.redo()
    assert room.picture()[1] == "######"


def test_a_second_click_takes_it_away(room):
    room.stroke((2, 2), tool="box")
    room.stroke((2, 2), tool="goal")
    assert room.picture()[2] == "# *  #"
    room.stroke((2, 2), tool="goal")
    assert room.picture()[2] == "# $  #"


def test_there_is_one_player_and_walls_spare_it(room):
    room.stroke((1, 1), tool="player")
    room.stroke((2, 2))
    room.stroke((2, 1), (2, 4), tool="wall")
    assert room.picture()[1:3] == ["#    #", "##@###"]


def test_a_mazes_ends_can_be_dragged_over_walls(tab):
    tab.app.navigator.open(maze("S# #E"))
    tab.stroke((0, 0), (0, 1), (0, 2), (0, 3), tool="wall")
    assert tab.picture() == [" #@#."]


@pytest.mark.parametrize(
    ("shape", "picture"),
    [
        ("line", ["##   #", "###  #", "# ## #"]),
        ("rectangle", ["#### #", "## # #", "#### #"]),
        ("fill", ["######"] * 3),
    ],
)
def test_shapes_follow_the_pointer(room, shape, picture):
    room.app.mode.controls.editor.shape = shape
    room.stroke((1, 1), (1, 4), (3, 3))
    assert room.picture()[1:4] == picture


def test_fill_stops_at_walls():
    filled = drawing.fill(board(" # \n  #\n#  "), (0, 0), drawing.brush("goal", Kind.SOKOBAN))
    assert filled == board(".# \n..#\n#..")


def test_select_move_copy_and_paste(room):
    editor = room.app.mode.controls.editor
    room.stroke((1, 1), (1, 2), tool="box")
    editor.shape = "select"
    room.stroke((1, 1), (1, 2))
    room.stroke((1, 1), (2, 2), (3, 3))
    assert room.picture()[1:4] == ["#    #", "#    #", "#  $$#"]
    editor.selection.copy()
    room.stroke((1, 2))
    editor.paste()
    assert room.picture()[1:4] == ["# $$ #", "#    #", "#  $$#"]


def test_rotate_mirror_and_trim():
    assert drawing.rotate(board("@$.\n## ")) == board("#@\n#$\n .")
    assert drawing.mirror(board("@$.")) == board(".$@")
    assert drawing.trim(board("-------\n######-\n######-\n##@$.#-\n######-")) == board(
        "#####\n#@$.#\n#####"
    )


def test_resizing_moves_the_border():
    assert drawing.resize(board("####\n#@$#\n####"), 5, 4) == board("#####\n#@$ #\n#   #\n#####")
    assert drawing.resize(board("#####\n#@$ #\n#   #\n#####"), 4, 3) == board("####\n#@$#\n####")


def test_a_refused_size_changes_nothing(room):
    room.app.mode.controls.form.width = 129
    assert (room.level.width, room.status) == (6, "Width and height run from 1 to 128.")


def test_problems_are_named_and_marked(room):
    room.stroke((2, 2), tool="box")
    assert "1 box but 0 goals" in room.app.mode.controls.form.problems[1]
    assert room.app.mode.scenes()[0].faults == [14]


def test_test_play_leaves_the_drawing_alone(tab):
    tab.app.navigator.open(board(TWO_BOXES))
    tab.keys("up right")
    tab.app.stage.mode_name = "draw"
    assert tab.level == board(TWO_BOXES)
    assert tab.app.mode.scenes()[0].players == board(TWO_BOXES).players


def test_drawing_by_keyboard(room):
    keyboard = room.app.keyboard
    room.keys("down right 5 Enter")
    assert room.app.notices.announcement == "Row 2, column 2: box"
    room.keys("down 1")
    for _ in range(2):
        keyboard.press("ArrowRight", shift=True)
    room.app.mode.controls.release_shift()
    assert room.picture()[1:3] == ["#$   #", "#### #"]
    assert len(room.app.visit.edits.history.past) == 2


def test_undo_does_not_copy_a_huge_board():
    noise = bytes(random.Random(1).choices([0, 1], k=1025 * 1025))
    before = drawing.Level(Kind.MAZE, 1025, 1025, noise)
    after = drawing.paint(
        before, drawing.line((0, 0), (1024, 1024)), drawing.brush("wall", Kind.MAZE)
    )
    history = History()
    history.record(before, after)
    assert len(history.past[0].difference) < len(noise) / 50
    assert history.undo(after) == before


def test_a_title_is_stored_as_it_is_typed_and_is_one_step(tab):
    form = tab.draw().form
    for typed in "M", "Mi", "Mine":
        form.title = typed
    assert tab.duplicate().level.title == "Mine"
    tab.app.mode.controls.undo()
    assert tab.level.title == "Corridors"


@pytest.mark.parametrize("pasted", [False, True])
def test_a_selection_floats_until_it_is_dropped(room, pasted):
    editor = room.app.mode.controls.editor
    room.stroke((1, 1), tool="box")
    room.stroke((2, 2), tool="goal")
    editor.shape = "select"
    room.stroke((1, 1))
    if pasted:
        editor.selection.copy()
        editor.selection.erase()
        room.stroke((2, 2))
        editor.paste()
    else:
        room.stroke((1, 1), (2, 2))
    assert room.picture()[2] == "# $  #"
    room.stroke((2, 2), (3, 3))
    assert room.picture()[1:4] == ["#    #", "# .  #", "#  $ #"]


def test_select_ends_when_it_is_folded_away(room):
    editor = room.app.mode.controls.editor
    editor.unfolded, editor.shape = True, "select"
    editor.unfolded = False
    room.stroke((1, 1))
    assert room.picture()[1] == "##   #"


@given(mazes())
def test_trim_never_changes_a_mazes_path(level):
    assert solve(drawing.trim(level)).solution == solve(level).solution


def test_undo_still_works_on_coming_back_to_a_drawing(tab):
    tab.stroke((3, 1))
    drawn = tab.level
    tab.app.mode.controls.form.clear()
    tab.app.navigator.open_example("pillars")
    tab.travel(-1)
    tab.app.mode.controls.undo()
    assert tab.level == drawn
