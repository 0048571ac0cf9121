import pytest

from boards import board, picture
from solver.level import BOX, GOAL, PLAYER
from solver.pictures.sighting import BoardFrame, Sighting


def seen(row, doubts=()):
    """A corridor, in which squares that were read alike look alike."""
    cells = board(f"{'#' * (len(row) + 2)}\n#{row}#\n{'#' * (len(row) + 2)}").cells
    first = len(row) + 3
    frame = BoardFrame(0, 0, 1, 1, 3, len(row) + 2)
    return Sighting(frame, cells, tuple(cells), frozenset(first + it for it in doubts)), first


def corridor(sighting):
    return picture(sighting.level)[1][1:-1]


def test_swapping_leaves_placed_boxes():
    assert corridor(seen("@$*.")[0].swapped()) == "@.*$"


@pytest.mark.parametrize(("alike", "row", "doubts"), [(True, "@.. .", 0), (False, "@.$ .", 1)])
def test_renaming_settles_the_doubts_of_its_squares(alike, row, doubts):
    sighting, first = seen("@$$ .", doubts=[1, 2])
    mended = sighting.renamed(first + 1, GOAL, alike)
    assert (corridor(mended), len(mended.doubts)) == (row, doubts)


def test_there_is_only_one_player():
    sighting, first = seen("+ $ ")
    assert corridor(sighting.renamed(first + 3, PLAYER, alike=True)) == ". $@"


@pytest.mark.parametrize(
    ("row", "doubts", "at", "cell"),
    [
        ("@$$.", [], 0, PLAYER | GOAL),
        ("+$ .", [], 0, PLAYER),
        ("  $.", [1], 1, PLAYER),
        ("@*$..", [1], 1, BOX),
    ],
)
def test_the_question_is_about_the_likeliest_square(row, doubts, at, cell):
    sighting, first = seen(row, doubts)
    assert sighting.question[:2] == (first + at, cell)


def test_no_question_is_asked_twice_or_of_pieces_that_add_up():
    assert seen("@$.")[0].question is None
    sighting, asked = seen("@$$ .")[0], []
    while question := sighting.question:
        asked.append(question[:2])
        sighting = sighting.declined()
    assert len(asked) == len(set(asked)) == 4
