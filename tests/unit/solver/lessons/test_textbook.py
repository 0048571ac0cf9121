"""The Sokoban searches that people watch, and their traces."""

import pickle
import subprocess
import sys
import tracemalloc
from collections import Counter
from itertools import permutations, product

import pytest
from hypothesis import given, settings

import reference
from boards import CROWDED, ONE_PUSH, THREE_BOXES, TWO_BOXES, board, sokoban_levels
from codes import codes_in
from fakes import ROOT
from solver import Level, Status, rules, verify
from solver.lessons.methods import ALGORITHMS, Method
from solver.lessons.mission import mission_level
from solver.lessons.recording import record
from solver.lessons.trace import MAX_DETAILED, Fate, Totals, Trace
from solver.lessons.warehouse import Warehouse
from solver.messages import Refusal
from solver.search import finish

METHODS = [Method(*it) for it in product(ALGORITHMS, [False, True], [False, True])]
MISSION = mission_level("three_boxes")


def traced(level, method, limit=MAX_DETAILED, **limits):
    trace = Trace(level, method, limit)
    finish(record(trace, **limits))
    return trace


def fates(trace, step):
    return {child.move: child.fate for child in trace.expansion(step).children}


@settings(max_examples=80)
@given(sokoban_levels(side=4))
def test_every_method_agrees_with_the_oracle(level):
    shortest = reference.fewest_moves(level)
    for method in METHODS:
        result = traced(level, method).result
        assert result.status is (Status.UNSOLVABLE if shortest is None else Status.SOLVED)
        if method.algorithm == "bfs":
            assert result.solution == shortest
        elif shortest is not None:
            assert rules.is_solved(level, rules.play(level, result.solution).position)
            assert result.optimal == ("moves" if method.algorithm == "astar" else None)
            assert result.moves == len(shortest) or not result.optimal


@settings(max_examples=40)
@given(sokoban_levels(side=3))
def test_what_is_called_dead_has_no_solution(level):
    trace = traced(level, Method("bfs", True, True))
    for step in range(min(trace.length, 30)):
        for child in trace.expansion(step).children:
            if child.fate is Fate.DEAD:
                assert child.box in child.position.boxes - level.goals
                assert reference.fewest_moves(rules.level_at(level, child.position)) is None


@settings(max_examples=60)
@given(sokoban_levels())
def test_the_bound_is_the_cheapest_matching(level):
    warehouse = Warehouse(level)
    boxes = warehouse.start[1]
    assert warehouse.matching_bound(boxes) == min(
        sum(abs(a - c) + abs(b - d) for (a, b), (c, d) in zip(boxes, goals, strict=True))
        for goals in permutations(warehouse.goals)
    )


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_kind_of_pruning_saves_positions(algorithm):
    plain, frozen, squares, both = (
        traced(MISSION, method).length for method in METHODS if method.algorithm == algorithm
    )
    assert plain > 2 * max(frozen, squares) and both <= min(frozen, squares)


def test_breadth_first_gives_the_missions_answer_and_the_bound_saves_positions():
    bfs, astar, greedy = (traced(MISSION, Method(name, True)) for name in ALGORITHMS)
    assert bfs.result.solution == THREE_BOXES
    assert bfs.length > astar.length > greedy.length
    assert verify(MISSION, greedy.result.solution).coded.code == "valid_longer"


def test_a_dead_square_is_named_only_where_that_pruning_is_on():
    level = board("""
        #######
        #     #
        #  $  #
        #  @ .#
        #######
    """)
    assert fates(traced(level, Method(frozen_boxes=True)), 0)["U"] is Fate.NEW
    trace = traced(level, Method(dead_squares=True))
    child = trace.expansion(0).children[0]
    assert (child.move, child.fate, child.box) == ("U", Fate.DEAD, level.square((1, 3)))
    assert str(child.reason) == "dead: the box at row 2, column 4 can reach no goal"
    assert child.box in trace.dead_squares


def test_a_frozen_pair_is_named_only_where_that_pruning_is_on():
    level = board("""
        #######
        #.$  .#
        #  $  #
        #  @  #
        #######
    """)
    assert fates(traced(level, Method(dead_squares=True)), 0)["U"] is Fate.NEW
    child = traced(level, Method(frozen_boxes=True)).expansion(0).children[0]
    assert str(child.reason) == "dead: the box at row 2, column 3 is frozen off the goals"


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_trace_tells_every_step(algorithm):
    trace = pickle.loads(pickle.dumps(traced(MISSION, Method(algorithm, True))))
    waiting, met = {rules.start(MISSION)}, {rules.start(MISSION)}
    counts, depths, warehouse = Counter(), Counter(), Warehouse(MISSION)
    for step in range(trace.length):
        assert trace.totals(step) == (step, len(waiting), counts[Fate.SEEN], counts[Fate.DEAD])
        assert +Counter(dict(enumerate(trace.by_depth(step)))) == depths
        expansion = trace.expansion(step)
        waiting.remove(expansion.position)
        depths[expansion.depth] += 1
        boxes = frozenset(divmod(box, MISSION.width) for box in expansion.position.boxes)
        assert expansion.h == (None if algorithm == "bfs" else warehouse.matching_bound(boxes))
        for child in expansion.children:
            counts[child.fate] += 1
            assert (child.position in met) == (child.fate is Fate.SEEN)
            if child.fate is Fate.NEW:
                waiting.add(child.position)
                met.add(child.position)
    assert (expansion.moves, expansion.children) == (trace.result.solution, ())


def test_a_star_takes_a_shorter_way_to_a_waiting_position():
    level = board("""
        #######
        ##   ##
        #  *  #
        # $   #
        #  #+ #
        #######
    """)
    trace = traced(level, Method("astar"))
    expansions = [trace.expansion(step) for step in range(trace.length)]
    depths = {it.position: it.depth for it in expansions}
    shorter = [
        depths[child.position] <= parent.depth + 1
        for parent in expansions
        for child in parent.children
        if child.reason.code == "child_shorter" and child.position in depths
    ]
    assert shorter and all(shorter) and len(depths) == trace.length


def test_past_the_traces_limit_the_counts_go_on():
    whole, cut = (traced(MISSION, Method(), limit) for limit in (MAX_DETAILED, 10))
    assert (cut.detailed, cut.result) == (10, whole.result)
    assert cut.expansion(9) == whole.expansion(9)
    assert (cut.totals(3000), cut.by_depth(3000)) == (whole.totals(3000), whole.by_depth(3000))
    assert sum(cut.by_depth(cut.length)) == cut.length == whole.length > 6000
    with pytest.raises(IndexError):
        cut.expansion(10)


def test_the_search_stops_at_its_limit_of_positions():
    trace = traced(board(CROWDED), Method(), most_expanded=300)
    assert (trace.result.status, trace.length) == (Status.LIMIT, 300)
    assert "position_limit_reached" in codes_in(trace.result.coded)


def test_a_limit_that_is_just_enough_is_not_reached():
    assert traced(board(ONE_PUSH), Method(), most_expanded=2).result.solution == "R"


def test_a_huge_board_keeps_to_the_memory_limit_and_leaves_a_small_trace():
    boxes = list(product(range(2, 126, 3), repeat=2))
    goals = [(row + 1, column + 1) for row, column in boxes]
    level = Level.from_coordinates("sokoban", 128, 128, player=(60, 60), boxes=boxes, goals=goals)
    tracemalloc.start()
    trace = traced(level, Method(), megabytes=16)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "memory_limit_reached" in codes_in(trace.result.coded) and peak < 24 << 20
    assert len(pickle.dumps(trace)) < 80_000 + 40 * trace.length
    with pytest.raises(Refusal, match="up to 50 boxes"):
        traced(level, Method("astar"))


def test_a_solved_level_is_one_step():
    trace = traced(board("#@*#"), Method("astar"))
    assert (trace.result.solution, trace.totals(1)) == ("", Totals(1, 0, 0, 0))


def test_what_cannot_be_searched_is_refused():
    with pytest.raises(Refusal, match="1 box but 0 goals"):
        traced(board("#@$ #"), Method())
    with pytest.raises(Refusal, match="Choose bfs, astar, greedy"):
        traced(board(TWO_BOXES), Method("dfs"))


def test_the_pages_types_come_without_the_searches():
    names = ", ".join(f"solver.lessons.{it}" for it in ("trace", "outcome", "scripts", "mission"))
    probe = f"import sys, {names}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, text=True).split()
    assert not {"solver.lessons.textbook", "solver.sokoban", "solver.formats"} & set(loaded)
