"""The planner, and the styles that lean on its plans."""

from unittest.mock import patch

import pytest

from boards import CROWDED, HOPELESS, board
from movers import CORRIDOR, mover_of, points
from samples import CROWDED_BOARDS, fewest_moves, for_each
from solver import rules
from solver.search import Progress, finish
from solver.sokoban.board import Board
from solver.sokoban.deadlocks.detector import Deadlocks
from solver.sokoban.fess import feature_search as styles_at_work
from solver.sokoban.fess.feature_search import feature_search
from solver.sokoban.fess.mover import Mover
from solver.sokoban.fess.plan import find_plan
from solver.sokoban.fess.sinks import SinkRule, Sinks
from solver.sokoban.fess.styles import PULLING_TREE


def is_complete(plan, mover):
    return not plan[0] & ~mover.origins


@pytest.mark.parametrize("rule", SinkRule)
def test_plan_fills_a_corridor_from_its_far_end(rule):
    mover = mover_of(CORRIDOR)
    plan = finish(find_plan(mover, rule))
    assert [len(points(mover.board, stage)) for stage in plan] == [0, 1, 2, 3]
    assert points(mover.board, plan[1]) == [(2, 1)]


def test_plan_parks_a_box_whose_goal_is_in_the_way():
    mover = mover_of("""
        #######
        ####.+#
        ## $$$#
        ##  . #
        ##    #
        ##    #
        #######
    """)
    plan = [points(mover.board, stage) for stage in finish(find_plan(mover, SinkRule.MATCHED))]
    assert plan[1:4] == [[(4, 3)], [(1, 4), (4, 3)], [(1, 4), (3, 4)]]


def test_plan_has_no_step_where_only_a_jam_would_get_a_box_out():
    mover = mover_of("#########\n#   @# .#\n#  #$$ .#\n# ##   .#\n# $ $  .#\n#########", True)
    assert finish(find_plan(mover, SinkRule.MATCHED)) == [mover.board.boxes]


def test_plan_jams_no_boxes_to_get_others_out():
    mover = mover_of("#######\n#   .##\n#@ $# #\n#.$ # #\n#.$ $.#\n#######", pulling=True)
    is_frozen = Deadlocks(mover.board).freeze.is_dead
    assert not any(map(is_frozen, finish(find_plan(mover, SinkRule.MATCHED))))
    with patch.object(Deadlocks, "is_jammed", return_value=False):
        assert any(map(is_frozen, finish(find_plan(mover, SinkRule.MATCHED))))


def test_plan_leaves_every_box_a_sink_that_it_can_get_to():
    mover = mover_of("""
        #########
        # .   # #
        #@  $  .#
        #      $#
        #    $ .#
        #########
    """)
    assert is_complete(finish(find_plan(mover, SinkRule.MATCHED)), mover)
    with patch.object(Sinks, "can_take", return_value=True):
        assert not is_complete(finish(find_plan(mover, SinkRule.MATCHED)), mover)


@for_each(CROWDED_BOARDS)
def test_sinks_can_take_the_boxes_of_every_position_on_a_solution(level):
    if solution := fewest_moves(level):
        it = Board(level)
        for pulling in False, True:
            mover = Mover(it, Progress(), pulling)
            finish(
                (sinks := Sinks(mover, SinkRule.MATCHED, mover.distances(mover.targets))).prepare()
            )
            assert all(sinks.can_take(boxes, mover.origins) for boxes in it.trail(solution))


def test_planner_stops_when_it_gains_no_more_and_gives_its_memory_back():
    mover = mover_of(HOPELESS)
    with (
        patch.object(Sinks, "_left_unused", return_value=None),  # So it could go on for ever.
        patch("solver.sokoban.fess.plan.PATIENCE", 50),
    ):
        memories = [it.memory for it in find_plan(mover, SinkRule.MATCHED)]
    assert 50 <= len(memories) < 60
    assert mover.progress.memory == 0 < memories[-1]


def test_pulling_tree_follows_an_opening_to_a_solution():
    level = board(CROWDED)
    with patch.object(styles_at_work, "Opening", wraps=styles_at_work.Opening) as opening:
        *_, progress = feature_search(Board(level), [PULLING_TREE])
    assert rules.is_solved(level, rules.play(level, progress.answer.solution).position)
    assert opening.call_args.args[1][-1] == Board(level).goals
