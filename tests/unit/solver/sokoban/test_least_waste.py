"""The bound that counts walking, and the A* search that it guides, against the oracle."""

from itertools import islice
from unittest.mock import patch

import pytest

from boards import CROWDED, board
from samples import (
    CROWDED_BOARDS,
    ROOMY_BOARDS,
    UNSOLVED_BOARDS,
    fewest_moves,
    fewest_pushes,
    for_each,
)
from solver import Level, rules, solve
from solver.search import Progress, finish
from solver.sokoban.board import Board, shift
from solver.sokoban.bounds.push_graph import PushGraph
from solver.sokoban.bounds.walking import find_heights
from solver.sokoban.bounds.waste import DOWNHILL_WASTE, find_waste
from solver.sokoban.exact import choice, sides
from solver.sokoban.exact import fewest_moves as breadth_first
from solver.sokoban.exact.least_waste import _Frontier, least_waste

BOARDS = UNSOLVED_BOARDS | ROOMY_BOARDS.filter(
    lambda level: level.boxes != level.goals and not Board(level).walled_off
)
HAUL = """
    ##############
    #    ######  #
    #@$         .#
    # $  ###### .#
    # $$ ###### .#
    #    ###### .#
    ##############
"""


def graph_of(level):
    graph = PushGraph(Board(level), Progress())
    finish(graph.build())
    return graph


def walking_bound(level):
    heights = finish(find_heights(graph_of(level), progress := Progress()))
    return progress.depth if heights else None


def last_of(search):
    *_, progress = search
    return progress


@for_each(BOARDS)
def test_walking_bound_never_exceeds_the_fewest_moves(level):
    if (solution := fewest_moves(level)) is not None:
        assert walking_bound(level) <= len(solution)


def test_walking_bound_counts_the_way_back_to_the_next_box():
    boxes, goals = ([(row, column) for row in range(3)] for column in (1, 11))
    level = Level.from_coordinates("sokoban", 12, 3, player=(0, 0), boxes=boxes, goals=goals)
    pushes, ways_back = 3 * 10, 2 * 10
    assert walking_bound(level) == pushes + ways_back


@pytest.mark.parametrize("unit", ["moves", "pushes"])
@for_each(BOARDS)
def test_a_solutions_length_is_the_base_plus_its_waste(unit, level):
    if (solution := fewest_moves(level)) is None:
        return
    graph = graph_of(level)
    it = graph.board
    heights = finish(find_heights(graph, Progress())) if unit == "moves" else None
    waste = finish(find_waste(graph, heights))
    assert min(waste.pushes.values()) >= 0
    player, total = it.player, waste.base
    for letter in solution:
        offset = it.offsets[letter.lower()]
        before, player = player, shift(player, offset)
        if letter.isupper():
            total += waste.pushes[player, shift(player, offset)]
        elif heights and heights[player] < heights[before]:
            total += DOWNHILL_WASTE
    (at_end,) = (cost for cost, squares in waste.ends.items() if squares & player)
    assert total + at_end == waste.scale * rules.length(solution, unit)[0]


@for_each(BOARDS)
def test_it_finds_the_oracles_first_solution_and_counts_the_same_ties(level):
    first, it = fewest_moves(level), Board(level)
    it.batch = 2  # So that the sides change over, and meet, with layers unfinished.
    for progress in least_waste(it, "moves", count_ties=True):
        assert first is None or progress.depth <= len(first)
    assert progress.answer.solution == first
    assert progress.answer == last_of(breadth_first.fewest_moves(it, count_ties=True)).answer


@for_each(BOARDS)
def test_it_finds_the_oracles_fewest_pushes(level):
    best, it = fewest_pushes(level), Board(level)
    it.batch = 2
    for progress in least_waste(it, "pushes"):
        assert best is None or progress.depth <= best
    solution = progress.answer.solution
    assert (solution and rules.count_pushes(level, solution)) == best
    assert best is None or rules.is_solved(level, rules.play(level, solution).position)


@pytest.mark.parametrize("plain", [False, True])
@for_each(BOARDS)
def test_changing_over_from_breadth_first_search_keeps_the_answer(monkeypatch, plain, level):
    monkeypatch.setattr(choice, "QUICK_BATCHES", 0)
    answer = last_of(choice.exact_search(Board(level), "moves", plain=plain)).answer
    assert answer.solution == fewest_moves(level)


def test_it_searches_fewer_positions_than_breadth_first_search():
    it = Board(board(HAUL))
    guided, blind = last_of(least_waste(it, "moves")), last_of(breadth_first.fewest_moves(it))
    assert guided.answer == blind.answer
    assert guided.answer.solution
    assert guided.nodes < blind.nodes / 2


@for_each(CROWDED_BOARDS | ROOMY_BOARDS)
def test_dropping_every_dead_corral_keeps_the_first_solution_and_the_count(monkeypatch, level):
    it = Board(level)
    if it.boxes != it.goals and not it.walled_off:
        monkeypatch.setattr(sides, "CORRAL_ALLOWANCE", 10**9)
        answer = last_of(least_waste(it, "moves", count_ties=True)).answer
        assert answer.solution == fewest_moves(level)
        assert answer == last_of(breadth_first.fewest_moves(it, count_ties=True)).answer


def test_a_start_with_a_dead_corral_is_not_expanded(monkeypatch):
    it = Board(board("########\n#  #   #\n#$$#   #\n#    $ #\n#... @ #\n#      #\n########"))
    with_corrals = last_of(least_waste(it, "moves"))
    monkeypatch.setattr(sides, "CORRAL_ALLOWANCE", 0)
    without = last_of(least_waste(it, "moves"))
    assert with_corrals.answer == without.answer
    assert with_corrals.nodes < without.nodes


def test_a_huge_layer_at_one_end_does_not_hold_up_the_other():
    """In an open room, millions of positions waste nothing."""
    boxes, goals = ([(row, column) for row in range(1, 9)] for column in (2, 12))
    level = Level.from_coordinates("sokoban", 15, 10, player=(0, 0), boxes=boxes, goals=goals)
    with patch.object(_Frontier, "_expand", autospec=True, side_effect=_Frontier._expand) as expand:
        list(islice(least_waste(Board(level), "pushes"), 20))
    in_first_layer = {call.args[0] for call in expand.call_args_list if call.args[2] == 0}
    assert len(in_first_layer) == 2


@pytest.mark.parametrize("algorithm", [None, "bfs"])
def test_an_unproven_result_has_the_walking_bound(algorithm):
    result = solve(CROWDED, algorithm=algorithm, node_limit=10_000, time_limit=0)
    pushes = solve(CROWDED, optimize="pushes", node_limit=1).lower_bound
    assert result.lower_bound >= walking_bound(board(CROWDED)) > pushes + 1
