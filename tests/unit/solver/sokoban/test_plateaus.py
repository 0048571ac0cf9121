"""What keeps the feature search from spending all of its time in one place."""

from collections import Counter
from itertools import islice
from unittest.mock import patch

import pytest
from hypothesis import given

from boards import CROWDED, board, sokoban_levels
from samples import UNSOLVED_BOARDS, fewest_moves, for_each
from solver import rules
from solver.search import Progress, finish
from solver.sokoban.board import Board, bits, regions
from solver.sokoban.fess import leftovers
from solver.sokoban.fess.cells import Cells, TreeNode, turns_by_rank
from solver.sokoban.fess.feature_search import feature_search
from solver.sokoban.fess.features import Features
from solver.sokoban.fess.greedy import STALE_PENALTY, Novelty
from solver.sokoban.fess.mover import MOVE_BITS, Mover
from solver.sokoban.fess.repeats import DELAY, Repeats
from solver.sokoban.fess.styles import PULLING_STYLES, PUSHING_TREE
from solver.sokoban.fess.terrain import Terrain

MOVE = 3 << MOVE_BITS | 77


def cuts_on(it):
    return Terrain(Mover(it, Progress(), pulling=False)).cuts(it.boxes)


@pytest.mark.parametrize(
    ("rows", "cuts"),
    [
        (("@    ", "  $  ", "    ."), 0),  # An island.
        (("@ $  ", "     ", "    ."), 0),  # A bulge in the wall.
        (("@ #  ", "  $  ", "  # ."), 1),  # A door.
        (("@ $  ", "  #  ", "    ."), 1),  # One of the two ways round a pillar.
        (("@ $  ", "  #  ", ". $ ."), 2),
        (("@$  .", "  $ .", "   $."), 1),  # A slanting chain.
    ],
)
def test_cuts_count_the_ways_that_boxes_bar(rows, cuts):
    picture = "\n".join(["#######", *(f"#{row}#" for row in rows), "#######"])
    assert cuts_on(Board(board(picture))) == cuts


@given(sokoban_levels(side=5, most_boxes=5))
def test_each_region_more_takes_a_cut(level):
    it = Board(level)
    assert cuts_on(it) >= len(list(regions(it.floor ^ it.boxes, it.stride))) - 1


def node_with_a_move(boxes=0):
    node = TreeNode((boxes, 0))
    node.untried = [MOVE]
    return node


def test_better_cells_get_more_turns_and_none_starves():
    cells = Cells(turns_by_rank)
    for rank in range(20):
        cells.add(node_with_a_move(rank), (rank,))
    turns = Counter(next(cells.turn()).state[0] for _ in range(3000))
    assert turns[0] > turns[1] > turns[5] > turns[19] > 0
    assert turns[2] / turns[14] == pytest.approx(4**1.5, rel=0.2)


def play_often(repeats, stage):
    """The delay that the move has earned by then."""
    for _ in range(7):
        node = TreeNode((0, 0))
        if repeats.admit(node, MOVE, stage) is None:
            assert repeats.admit(node, node.untried.pop(), stage) == MOVE
    return delay_of(repeats, stage)


def delay_of(repeats, stage):
    node = TreeNode((0, 0))
    return 0 if repeats.admit(node, MOVE, stage) else node.untried[0] - MOVE >> MOVE_BITS


def test_futile_move_waits_but_only_at_its_own_stage():
    repeats = Repeats(Progress())
    assert play_often(repeats, stage=5) == 6 * DELAY
    assert delay_of(repeats, stage=4) == 0


def test_move_that_prepared_a_gain_is_excused():
    repeats = Repeats(Progress())
    repeats.record(prepared := TreeNode((0, 0), TreeNode((0, 0))), MOVE, 5, 5)
    repeats.record(TreeNode((0, 0), prepared), MOVE + 1, 5, 4)
    assert play_often(repeats, stage=5) == DELAY


def test_winning_back_a_lost_stage_is_no_gain():
    repeats = Repeats(Progress())
    repeats.record(lost := TreeNode((0, 0), TreeNode((0, 0))), MOVE + 1, 4, 5)
    repeats.record(TreeNode((0, 0), lost), MOVE, 5, 4)
    assert play_often(repeats, stage=5) == 6 * DELAY


def test_stalled_tree_turns_to_the_position_that_cleared_the_leftovers():
    it = Board(board(CROWDED))
    jammed, elsewhere = islice(bits(it.floor & ~it.goals), 2)
    view = leftovers.Leftovers(Mover(it, Progress(), pulling=False))
    best = Features(*[1] * len(Features._fields))
    view.add(cleared := node_with_a_move(elsewhere), best._replace(unpacked=5))
    view.add(node_with_a_move(jammed), best)
    finish(view.learn())
    assert not view.cells
    for _ in range(leftovers.FIRST_STALL):
        view.add(node_with_a_move(jammed), best)
    finish(view.learn())
    turns = Counter(next(view.cells.turn()) is cleared for _ in range(100))
    assert turns[True] > turns[False]


@pytest.mark.parametrize("style", [PUSHING_TREE, PULLING_STYLES[0]])
@for_each(UNSOLVED_BOARDS)
def test_tree_that_learns_at_every_node_decides_as_the_oracle(style, level):
    it = Board(level)
    with patch.multiple(leftovers, FIRST_STALL=1, PATIENCE=1):
        *_, progress = feature_search(it, [style])
    solution = progress.answer.solution
    assert (solution is None) == (fewest_moves(level) is None)
    assert solution is None or rules.is_solved(level, rules.play(level, solution).position)


def test_new_mix_of_old_squares_is_stale():
    novelty = Novelty()
    penalties = [novelty.penalty(0, 1, boxes) for boxes in (0b0011, 0b1100, 0b0101, 0b10001)]
    assert penalties == [0, 1, 2 + STALE_PENALTY, 2]
    assert novelty.penalty(1, 1, 0b0101) == 0
