"""The parts of the feature search on drawn boards, and all of it against the oracle."""

import gc
import tracemalloc
import weakref
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from math import exp
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference
from boards import CROWDED, HOPELESS, TWO_BOXES, board, symmetric_levels
from movers import CORRIDOR, mover_of, points
from samples import CROWDED_BOARDS, UNSOLVED_BOARDS, fewest_moves, fewest_pushes, for_each
from solver import Level, Status, rules, solve, solve_many
from solver.search import Progress, finish
from solver.sokoban import optimizer
from solver.sokoban.board import Board, bits, reachable, regions
from solver.sokoban.bounds.assignment import NEVER
from solver.sokoban.deadlocks.corrals import Corrals
from solver.sokoban.deadlocks.detector import Deadlocks
from solver.sokoban.deadlocks.matching import Matching, can_match
from solver.sokoban.exact.two_way import TwoWay
from solver.sokoban.fess.cells import TreeNode
from solver.sokoban.fess.feature_search import feature_search
from solver.sokoban.fess.features import Features, Outlook
from solver.sokoban.fess.half import Half
from solver.sokoban.fess.macro import route
from solver.sokoban.fess.mover import MOVE_BITS, Mover
from solver.sokoban.fess.opening import Opening
from solver.sokoban.fess.packing import Packing
from solver.sokoban.fess.plan import find_plan
from solver.sokoban.fess.policy import Policy, Tables, fitted_tables, joint_weight
from solver.sokoban.fess.sinks import SinkRule
from solver.sokoban.fess.styles import (
    GREEDY_STYLES,
    NARROW_STYLES,
    PULLING_STYLES,
    PUSHING_STYLES,
    STYLES,
    styles_for,
    views_for,
)
from solver.sokoban.fess.terrain import Terrain
from solver.sokoban.pi_corrals import pi_corral_fence


def position_of(it):
    return it.boxes, reachable(it.player, it.floor ^ it.boxes, it.stride)


def last_answer(search):
    *_, progress = search
    return progress.answer


def search_alone(it):
    return feature_search(it, styles_for(it, lane=0))


def solves(level, solution):
    played = rules.play(level, solution)
    return played.moves == solution and rules.is_solved(level, played.position)


def test_macro_moves_reach_round_corners_but_not_into_them():
    mover = mover_of("######\n#    #\n# $  #\n#@   #\n#   .#\n######")
    it, position = mover.board, position_of(mover.board)
    (option,) = finish(mover.options(it.boxes, position, [position[1]]))
    expected = [(row, column) for row in (2, 3, 4) for column in (2, 3, 4)][1:]
    assert points(it, option.squares) == expected


@for_each(CROWDED_BOARDS)
def test_macro_moves_are_all_that_single_pushes_of_one_box_reach(level):
    mover = Mover(Board(level), Progress(), pulling=False)
    it, start = mover.board, position_of(mover.board)
    puzzle = reference.Puzzle(level)
    expected = set()
    for box in points(it, it.boxes):
        others = puzzle.start[1] - {box}
        seen = [puzzle.start]
        for state in seen:
            seen += (new for _, new in puzzle.moves(state) if others < new[1] and new not in seen)
        expected |= {state for state in seen if box not in state[1]}
    outside = puzzle.start[1] - set(points(it, it.boxes))
    parts = list(regions(it.floor ^ it.boxes, it.stride))
    found = set()
    for option in finish(mover.options(it.boxes, start, parts)):
        for move, square, side in mover.moves(option):
            count = mover.regions_after(option, square, side)
            boxes, region = mover.after(it.boxes, move)
            assert (side, count) == (region, len(list(regions(it.floor ^ boxes, it.stride))))
            found |= {(at, outside | set(points(it, boxes))) for at in points(it, region)}
    assert found == expected


def outlook_of(picture):
    terrain = Terrain(mover := mover_of(picture))
    finish(terrain.prepare())
    packing = Packing(finish(find_plan(mover, SinkRule.MATCHED)))
    finish(packing.prepare(mover))
    return terrain, Outlook(terrain, packing, position_of(mover.board), None)


DOORWAY = """
    ##########
    #   #    #
    #.  $  $ #
    #.  #  @ #
    ##########
"""


def test_features_count_regions_cuts_and_blockers():
    assert outlook_of(DOORWAY)[1].features == Features(
        stranded=0,
        unpacked=2,
        off_targets=2,
        regions=2,
        cuts=1,
        loose_cuts=1,
        blockers=1,
        distance=10,
        cut_off=0,
        at_origins=2,
    )


def test_opening_offers_its_next_step_only_to_a_position_on_the_plan():
    terrain, now = outlook_of(DOORWAY)
    mover, start = terrain.mover, position_of(terrain.mover.board)
    in_the_door, in_the_room = bits(start[0])

    def offered(*plan):
        node = TreeNode(start)
        node.untried = [usual := 1 << MOVE_BITS]
        finish(Opening(mover, plan).add(node, now))
        return {mover.after(start[0], move)[0] for move in node.untried if move < usual}

    aside = in_the_door | in_the_room >> 1
    assert offered(0, in_the_door, aside, start[0]) == {aside}
    assert offered(0, in_the_door, aside) == set()
    (packed,) = offered(0, in_the_room, start[0])
    assert packed == in_the_room | now.stage.wanted


def test_styles_that_wait_for_one_plan_share_it():
    half = Half(Mover(Board(board(CROWDED)), Progress(), pulling=False))
    with patch("solver.sokoban.fess.mover.WORK_PER_YIELD", 1):
        next(given_up := half.plan(SinkRule.MATCHED))
        given_up.close()
        assert finish(half.plan(SinkRule.MATCHED)) is finish(half.plan(SinkRule.MATCHED))


def test_half_with_an_unfinished_plan_is_freed_without_the_collector():
    half = Half(Mover(Board(board(CROWDED)), Progress(), pulling=False))
    finish(half.prepare())
    with patch("solver.sokoban.fess.mover.WORK_PER_YIELD", 1):
        next(half.plan(SinkRule.MATCHED))
    watched = weakref.ref(half)
    del half
    assert watched() is None


def test_box_in_a_corridors_mouth_cuts_off_the_goals_behind_it():
    jammed = CORRIDOR.replace("...  $", "..*   ")
    assert outlook_of(jammed)[1].features.cut_off == 4  # Two goals, and two boxes.
    assert outlook_of(CORRIDOR.replace("...  $", "*..   "))[1].features.cut_off == 0


def test_pulling_tree_gains_by_parking_a_box_outside_the_goal_room():
    terrain = Terrain(mover := mover_of(CORRIDOR, pulling=True))
    finish(terrain.prepare())
    finish((packing := Packing([mover.targets])).prepare(mover))
    it, (region,) = mover.board, mover.first_regions
    *_, outermost = bits(it.goals)
    parked = it.goals ^ outermost | outermost << 2
    before, after = (
        Outlook(terrain, packing, (boxes, reachable(at, it.floor ^ boxes, it.stride)), None)
        for boxes, at in ((it.goals, region), (parked, outermost << 3))
    )
    assert after.features.unpacked == before.features.unpacked
    assert (before.features.at_origins, after.features.at_origins) == (3, 2)
    assert views_for(pulling=True)[0](after.features) < views_for(pulling=True)[0](before.features)


def test_policy_would_rather_pack_a_box_than_leave_it_anywhere_else():
    terrain, now = outlook_of(DOORWAY)
    mover, policy = terrain.mover, Policy(terrain, fitted_tables(pulling=False))
    (option,) = finish(mover.options(now.movable, position_of(mover.board), now.parts))
    boxes, _ = mover.after(now.boxes, min(policy.moves(now, option))[1])
    assert boxes & mover.targets


def test_fitted_weights_find_a_solution_in_fewer_positions_than_none():
    def positions():
        *_, progress = feature_search(Board(board(CROWDED)), STYLES[:1])
        return progress.nodes

    blind = Tables(*(defaultdict(int) for _ in Tables._fields))
    with patch("solver.sokoban.fess.feature_search.fitted_tables", return_value=blind):
        without = positions()
    assert positions() < without


@pytest.mark.parametrize("lanes", [2, 4, 16])
def test_each_lane_grows_other_trees(lanes):
    it = Board(board(CROWDED))
    assert len({styles_for(it, lane) for lane in range(lanes)}) == lanes


def test_matching_sees_two_boxes_that_need_one_goal():
    it = Board(board("########\n# $ $ .#\n#  .   #\n#@     #\n########"))
    assert not it.boxes & ~it.live
    assert Matching(it).is_dead(*position_of(it))


def test_matching_passes_boxes_along():
    assert can_match([(0b011, 1), (0b110, 1), (0b001, 1)], 0b111)
    assert not can_match([(0b011, 1), (0b010, 1), (0b001, 1)], 0b111)


def test_corral_that_cannot_be_opened_is_dead():
    it = Board(board("#######\n#  #  #\n#$$   #\n#   @ #\n#..   #\n#######"))
    assert points(it, Corrals(it).dead_fence(*position_of(it))) == [(2, 1), (2, 2)]


def test_fence_that_can_only_move_inwards_is_a_pi_corral():
    it = Board(board(DOORWAY))
    assert points(it, pi_corral_fence(it, *position_of(it))) == [(2, 4)]


@pytest.mark.parametrize("pulling", [False, True])
@for_each(CROWDED_BOARDS)
def test_no_deadlock_rule_rejects_a_position_on_a_solution(pulling, level):
    solution, it = fewest_moves(level), Board(level)
    deadlocks = Deadlocks(it, pulling)
    for step in range(0 if solution is None else len(solution) + 1):
        now = Board(rules.level_at(level, rules.play(level, solution[:step]).position))
        assert not deadlocks.is_dead(*position_of(now))


@given(CROWDED_BOARDS, st.randoms(use_true_random=True))
def test_no_deadlock_rule_rejects_a_position_that_the_oracle_solves(level, random):
    position = rules.start(level)
    for _ in range(random.randrange(30)):
        position = rules.play(level, random.choice("lurd"), position).position
    level = rules.level_at(level, position)
    if Deadlocks(it := Board(level)).is_dead(*position_of(it)):
        assert fewest_moves(level) is None


THOROUGH_STYLES = [it for it in STYLES if not it.is_relay]


@pytest.mark.parametrize("style", [*THOROUGH_STYLES, NARROW_STYLES[0]])
@for_each(UNSOLVED_BOARDS)
def test_each_style_alone_decides_as_the_oracle(style, level):
    it = Board(level)
    solution = last_answer(feature_search(it, [style])).solution
    assert (solution is None) == (fewest_moves(level) is None)
    assert solution is None or solves(level, solution)


@pytest.mark.parametrize("styles", [PUSHING_STYLES, PULLING_STYLES])
def test_relay_finds_the_way_through_a_waypoint(styles):
    level, (tree, relay) = board(CROWDED), styles
    waypoints = patch.object(Half, "towards", autospec=True, side_effect=Half.towards)
    with patch("solver.sokoban.fess.feature_search.FIRST_WAYPOINT", 3), waypoints as towards:
        search = feature_search(Board(level), [tree._replace(turns=1), relay._replace(turns=5000)])
        assert solves(level, last_answer(search).solution)
    assert towards.call_args.args[1][0] not in (Board(level).boxes, Board(level).goals)


@for_each(UNSOLVED_BOARDS)
def test_waypoint_out_of_reach_proves_nothing(level):
    it = Board(level)
    styles = [style._replace(turns=9 if style.is_relay else 1) for style in STYLES]
    with (
        patch("solver.sokoban.fess.feature_search.FIRST_WAYPOINT", 1),
        patch("solver.sokoban.fess.mover.WORK_PER_YIELD", 100),
        patch("solver.sokoban.fess.greedy.WORK_PER_YIELD", 30),
    ):
        solution = last_answer(feature_search(it, styles)).solution
    assert (solution is None) == (fewest_moves(level) is None)
    assert solution is None or solves(level, solution)


def test_greedy_search_gives_up_within_its_part_of_the_memory_limit_and_proves_nothing():
    limit = 2_000_000
    search = feature_search(Board(board(HOPELESS)), GREEDY_STYLES[:1], memory_limit=limit)
    memories, answers = zip(*((it.memory, it.answer) for it in search), strict=True)
    assert limit / 10 < max(memories) < limit / 4
    assert not any(answers)


def test_greedy_search_has_few_turns_where_many_boxes_have_far_to_go():
    def share(goal_column):
        boxes, goals = ([(row, at) for row in range(1, 11)] for at in (2, goal_column))
        level = Level.from_coordinates("sokoban", 12, 12, player=(0, 0), boxes=boxes, goals=goals)
        styles = styles_for(Board(level), 0)
        return sum(it.turns for it in styles if it.is_greedy) / sum(it.turns for it in styles)

    assert share(goal_column=10) < 0.2 < 0.5 < share(goal_column=4)


def test_joint_weight_makes_chances_add_up_to_one():
    weights = [3, 3, 10, 25]
    assert sum(exp((joint_weight(weights) - it) / 10) for it in weights) == pytest.approx(1, 0.06)
    assert joint_weight([7]) == 7


@given(CROWDED_BOARDS.filter(lambda level: not Board(level).walled_off), st.booleans())
def test_terrains_costs_are_a_lone_boxs_fewest_pushes_from_its_best_side(level, pulling):
    terrain = Terrain(mover := Mover(it := Board(level), Progress(), pulling))
    finish(terrain.prepare())
    for box in bits(mover.origins):
        for target, cost in zip(bits(mover.targets), terrain.costs[box.bit_length()], strict=True):
            start, end = (target, box) if pulling else (box, target)
            alone = copy(it)
            alone.live = it.floor
            ways = [
                finish(route(alone, Progress(), 0, (start, before), (end, after)))[0]
                for before in regions(it.floor ^ start, it.stride)
                for after in regions(it.floor ^ end, it.stride)
            ]
            assert cost == (start != end and min(map(len, filter(None, ways)), default=NEVER))


@for_each(CROWDED_BOARDS)
def test_pruned_fewest_pushes_is_the_oracles(level):
    assert solve(level, optimize="pushes").pushes == fewest_pushes(level)


@settings(max_examples=100)
@given(symmetric_levels())
def test_folding_changes_no_answer(level):
    def answers():
        moves = solve(level, all_shortest=True)
        return moves.solutions, moves.count, solve(level, optimize="pushes").pushes

    assert TwoWay(Board(level), None).symmetry
    folded = answers()
    with patch("solver.sokoban.exact.two_way.FEWEST_IMAGES", 9):
        assert answers() == folded


@pytest.mark.parametrize("goal", ["moves", "pushes"])
@for_each(UNSOLVED_BOARDS)
def test_optimiser_never_lengthens(goal, level):
    it = Board(level)
    first = last_answer(search_alone(it)).solution
    if first is None:
        return
    # A step aside and back is a gain that the optimiser cannot miss.
    detours = (there + back for there, back in ("ud", "du", "lr", "rl"))
    detour = next((it for it in detours if rules.play(level, it).moves == it), "")
    best = given = detour + first
    for progress in optimizer.shorten(it, given, goal):
        if progress.answer and progress.answer.solution != best:
            assert rules.length(progress.answer.solution, goal) < rules.length(best, goal)
            best = progress.answer.solution
            assert solves(level, best)
    assert best != given or not detour


@pytest.mark.parametrize("goal", ["moves", "pushes"])
def test_optimiser_cuts_out_a_box_that_goes_the_long_way_round(goal):
    level = board("""
        #######
        #     #
        #     #
        #@$ . #
        #     #
        #######
    """)
    roundabout = "drUluRRurD"
    assert solves(level, roundabout)
    assert last_answer(optimizer.shorten(Board(level), roundabout, goal)).solution == "RR"


def open_room(side, boxes):
    """Each box is two pushes from its goal."""
    starts = [(row, column) for row in range(2, side - 2, 2) for column in range(2, side - 4, 5)]
    goals = [(row, column + 2) for row, column in starts[:boxes]]
    return Level.from_coordinates(
        "sokoban", side, side, player=(0, 0), boxes=starts[:boxes], goals=goals
    )


def test_vast_board_is_solved_without_listing_every_move_of_a_position():
    level = open_room(50, 41)
    assert Board(level).is_vast and not Board(open_room(50, 40)).is_vast
    with patch.object(Mover, "options", autospec=True, side_effect=Mover.options) as options:
        assert solves(level, last_answer(search_alone(Board(level))).solution)
    assert {call.args[1].bit_count() for call in options.call_args_list} == {1}


@for_each(UNSOLVED_BOARDS)
def test_vast_board_is_never_called_unsolvable_for_moves_that_were_left_out(level):
    it = Board(level)
    it.is_wide = it.is_vast = True
    answers = [step.answer for step in search_alone(it) if step.answer]
    assert all(it.solution and solves(level, it.solution) for it in answers)


def test_large_level_is_solved_at_once_then_improved_but_not_called_shortest():
    first = solve(CROWDED, optimize="none", time_limit=0)
    later = solve(CROWDED, time_limit=0, node_limit=150_000)
    assert (first.status, first.optimal) == (later.status, later.optimal) == (Status.SOLVED, None)
    assert later.moves < first.moves
    assert solve(CROWDED, time_limit=0, node_limit=150_000).solution == later.solution


@for_each(UNSOLVED_BOARDS)
def test_shortcuts_for_wide_boards_decide_as_the_oracle(level):
    it = Board(level)
    it.is_wide = True
    solution = last_answer(search_alone(it)).solution
    assert (solution is None) == (fewest_moves(level) is None)


def test_wide_open_level_takes_few_positions():
    boxes, goals = ([(row, column) for row in range(2, 38, 4)] for column in (3, 30))
    level = Level.from_coordinates("sokoban", 40, 40, player=(0, 0), boxes=boxes, goals=goals)
    *_, progress = search_alone(Board(level))
    assert solves(level, progress.answer.solution)
    assert progress.nodes < 40


def test_players_own_solution_is_shortened():
    own = "udud" + solve(CROWDED, optimize="none").solution.lower()
    assert solve(CROWDED, shorten=own, time_limit=0, node_limit=60_000).moves <= len(own) - 4
    wrong = solve(TWO_BOXES, shorten="l")
    assert (wrong.status, wrong.message) == (
        "invalid",
        "The solution to shorten hits a wall at step 1.",
    )


def test_memory_limit_ends_every_strategy():
    result = solve(HOPELESS, memory_limit=2, time_limit=0)
    assert (result.status, "memory limit" in result.message) == (Status.LIMIT, True)


def test_a_search_that_ends_gives_its_memory_back_without_the_collector():
    gc.disable()
    tracemalloc.start()
    try:
        solve(HOPELESS, memory_limit=1, time_limit=0)
        left, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert left < peak / 3


def test_any_executor_serves():
    with ThreadPoolExecutor(2) as executor:
        results = dict(solve_many([TWO_BOXES, CROWDED], executor, optimize="none"))
    assert [results[at].status for at in (0, 1)] == [Status.SOLVED] * 2
