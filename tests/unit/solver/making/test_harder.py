import pickle

import pytest

import reference
from boards import board, maze
from solver.making.harder import make_harder
from solver.messages import Refusal
from solver.report.measures import exact_measures
from solver.search import finish

SHALLOW = """
    ########
    #      #
    # $ $@ #
    #  #.. #
    #     ##
    #######
"""
FIVE_BOXES = """
    ########
    #      #
    # $ $@ #
    #  #.. #
    #*   **#
    ########
"""


def check_edits(level, offers):
    depths = [edit.measures.depth for edit in offers.edits]
    assert depths == sorted(depths, reverse=True)
    assert min(depths) > offers.before.depth
    for edit in offers.edits:
        changed = {at for at, cell in enumerate(edit.level.cells) if cell != level.cells[at]}
        assert changed == set(edit.squares)
        assert not edit.level.problems
        assert all(str(level.places([square])) in str(edit.message) for square in edit.squares)


def test_each_offer_is_one_small_edit_that_deepens_the_level():
    level = board(SHALLOW)
    offers = finish(make_harder(level))
    check_edits(level, offers)
    assert (len(offers.edits), offers.tried) == (3, offers.possible)
    assert offers.before == finish(exact_measures(level))
    for edit in offers.edits:
        assert reference.fewest_moves(edit.level)
        assert edit.measures == finish(exact_measures(edit.level))
    assert pickle.loads(pickle.dumps(offers)) == offers


def test_a_larger_level_is_measured_by_the_solutions_found():
    level = board(FIVE_BOXES)
    offers = finish(make_harder(level, turns=400))
    check_edits(level, offers)
    assert not any(it.is_exact for it in (offers.before, *(it.measures for it in offers.edits)))


def test_it_stops_when_its_turns_run_out():
    offers = finish(make_harder(board(SHALLOW), turns=24))
    assert 0 < offers.tried < offers.possible


def test_a_level_that_no_edit_deepens_gets_no_offer():
    offers = finish(make_harder(board("#####\n#@$.#\n#####")))
    assert (offers.edits, offers.before.pushes) == ((), 1)


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (board("#####\n#@.$#\n#####"), "no solution"),
        (board("#@$$.#"), "2 boxes"),
        (maze("S.E"), "Only a Sokoban level"),
    ],
)
def test_what_cannot_be_made_harder_is_refused_with_the_cause(level, cause):
    with pytest.raises(Refusal, match=f"(?i){cause}"):
        finish(make_harder(level))
