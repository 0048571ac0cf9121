"""No bound exceeds the optimum, and an answer that meets its bound is proven."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards import CROWDED, HOPELESS, board, maze, sokoban_levels
from samples import CROWDED_BOARDS, fewest_moves, fewest_pushes, for_each
from solver import Status, rules, solve
from solver.search import Progress, finish
from solver.sokoban import portfolio
from solver.sokoban.board import Board
from solver.sokoban.bounds import pushes
from solver.sokoban.bounds.assignment import Assignment
from solver.sokoban.bounds.guided import guided_search
from solver.solving.driver import Options, Solving


def bound_of(level):
    return finish(pushes.least_pushes(Board(level), Progress()))


@given(sokoban_levels(most_boxes=1))
def test_bound_of_a_lone_box_is_the_optimum(level):
    if not Board(level).walled_off:
        assert bound_of(level) == fewest_pushes(level)


@given(st.integers(1, 5), st.randoms(use_true_random=True))
def test_assignment_is_the_cheapest(size, random):
    rows = [random.choices(range(9), k=size) for _ in range(size)]
    assignment = Assignment(size)
    for costs in rows:
        assignment.add(costs)
    totals = (sum(map(list.__getitem__, rows, goals)) for goals in permutations(range(size)))
    assert assignment.cost == min(totals)


@pytest.mark.parametrize(
    ("optimize", "most_boxes"), [("moves", 9), ("pushes", 9), ("pushes", 0), ("none", 9)]
)
@for_each(CROWDED_BOARDS)
def test_no_bound_on_the_way_exceeds_the_optimum(optimize, most_boxes, level):
    best = fewest_pushes(level)
    if optimize == "moves" and best is not None:
        best = len(fewest_moves(level))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(portfolio, "SHARES", [it._replace(head_start=0) for it in portfolio.SHARES])
        patch.setattr(pushes, "MOST_BOXES", most_boxes)
        solving = Solving(level, Options(optimize=optimize, time_limit=0))
        while not solving.advance(0):
            assert best is None or solving.lower_bound <= best
    result = solving.result()
    if best is None or result.optimal or optimize != "none":
        assert result.lower_bound == best
    else:
        assert result.lower_bound <= best


@given(sokoban_levels(most_boxes=4, side=4) | sokoban_levels())
def test_guided_search_finds_the_fewest_pushes_and_never_claims_more(level):
    best, it = fewest_pushes(level), Board(level)
    if it.walled_off or best == 0:
        return
    solution = None
    for progress in guided_search(it):
        assert best is None or progress.depth <= best
        solution = progress.answer and progress.answer.solution
    assert (solution and rules.count_pushes(level, solution)) == best
    assert best is None or rules.is_solved(level, rules.play(level, solution).position)


def test_two_boxes_cannot_both_count_the_nearest_goal():
    assert bound_of(board("#########\n#       #\n#@$.$  .#\n#       #\n#########")) == 1 + 3


def test_box_that_nobody_can_get_behind_is_unsolvable_without_a_search():
    result = solve(HOPELESS.replace("*", "#"), node_limit=1)
    assert (result.status, result.lower_bound) == (Status.UNSOLVABLE, None)


def test_bound_is_there_at_the_earliest_limit():
    result = solve(CROWDED, optimize="pushes", node_limit=1)
    assert result.status is Status.LIMIT
    assert result.lower_bound == bound_of(board(CROWDED)) > 14


def test_answer_that_meets_the_bound_is_proven_without_a_search():
    level = board("\n".join(["@" + " " * 15] + [" $ .  $ .  $ .  ", " " * 16] * 3))
    own = "d" + "RRurrrdRRurrrdRRdlllllllllllld" * 2 + "RRurrrdRRurrrdRR"
    result = solve(level, optimize="pushes", shorten=own)
    assert (result.optimal, result.pushes, result.lower_bound, result.nodes) == (
        "pushes",
        18,
        18,
        0,
    )


def test_guided_search_alone_takes_an_answer_to_a_proof(monkeypatch):
    def idle(*_):
        yield Progress()

    level = board("------\n-$$..-\n@--###\n---###")
    best = fewest_pushes(level)
    monkeypatch.setattr(portfolio, "exact_search", idle)
    monkeypatch.setattr(portfolio, "shorten", idle)
    result = solve(level, optimize="pushes")
    assert bound_of(level) < best
    assert (result.optimal, result.pushes, result.lower_bound) == ("pushes", best, best)


def test_bound_of_a_maze():
    level = maze("S#E\n---")
    assert solve(level).lower_bound == 4
    assert solve(level, algorithm="dfs").lower_bound == 2
    assert solve(maze("S5E")).lower_bound == 6
    assert solve(maze("S#E")).lower_bound is solve(board("@$")).lower_bound is None
