"""Lanes that tell each other what they find. Here they take turns in one process."""

import itertools

import pytest

from boards import BUSY, HOPELESS, TWO_BOXES, board, maze
from samples import CROWDED_BOARDS, fewest_pushes, for_each
from solver import Status, rules, solve
from solver.search import Progress
from solver.sokoban import portfolio
from solver.sokoban.board import Board
from solver.sokoban.fess import feature_search
from solver.sokoban.fess.styles import styles_for
from solver.sokoban.lanes import Lane, LaneReport
from solver.solving.driver import Solving
from solver.solving.options import MEGABYTE, Options


def lane(number, level, lanes=3, **options):
    return Solving(level, Options(time_limit=0, **options), lane=Lane(number, lanes))


def turns(solving, count):
    for _ in range(count):
        solving.advance(0)


def idle(*_):
    while True:
        yield Progress()


def endless_exact(*_, depth=0):
    for nodes in itertools.count(0, 10_000):
        yield Progress(nodes=nodes, depth=depth)


@pytest.fixture(scope="module")
def busy_solution():
    """It has more pushes than the bound."""
    return (
        "uruulDldRuurrrDldRuurrrDldRdrrrrUluRluluurDrDDuL"
        "LulLulDrdLulLulDrdLuullldRRRRRRRRRRRdrrddlLdlU"
    )


@pytest.mark.parametrize("optimize", ["moves", "pushes", "none"])
@for_each(CROWDED_BOARDS)
def test_helpers_that_are_far_ahead_change_no_proof_tie_or_count(optimize, level):
    options = {"optimize": optimize, "all_shortest": optimize == "moves"}
    alone, fewest = solve(level, **options), fewest_pushes(level)
    lead, *helpers = (lane(number, level, **options) for number in range(3))
    while not lead.advance(0):
        for helper in helpers:
            helper.hear([lead.report()])
            turns(helper, 20)
        lead.hear(helper.report() for helper in helpers)
    result = lead.result()
    assert result.status is alone.status
    if optimize == "moves":
        fields = "solution", "optimal", "count", "solutions", "lower_bound"
        assert [getattr(result, it) for it in fields] == [getattr(alone, it) for it in fields]
    elif result.optimal or optimize == "pushes":
        assert result.pushes == result.lower_bound == fewest
    elif result.solution:
        assert result.lower_bound <= fewest


def test_a_told_solution_is_the_answer_and_a_bound_that_meets_it_is_a_proof(busy_solution):
    lead = lane(0, board(BUSY), optimize="pushes")
    turns(lead, 3)
    own_nodes, pushes = lead.result().nodes, rules.length(busy_solution, "pushes")[0]
    lead.hear([LaneReport(1, busy_solution, nodes=500)] * 2)
    result = lead.result()
    assert (result.solution, result.optimal) == (busy_solution, None)
    assert result.nodes == own_nodes + 500
    lead.hear([LaneReport(2, bound=pushes)])
    assert (lead.result().optimal, lead.wants_help) == ("pushes", False)


def test_a_told_solution_is_replayed():
    with pytest.raises(RuntimeError, match="wrong solution"):
        lane(0, board(TWO_BOXES)).hear([LaneReport(1, "uR")])


def test_a_helper_that_gives_up_proves_nothing_but_one_with_a_proof_does():
    level = board(HOPELESS)
    lead, helper = lane(0, level), lane(1, level, node_limit=5)
    helper.advance()
    lead.hear([helper.report().as_last()])
    assert lead.result().status is Status.LIMIT
    lead.hear([LaneReport(2, bound=None)])
    assert lead.advance()
    assert lead.result().status is Status.UNSOLVABLE


def test_the_lead_leaves_the_guided_search_to_a_helper_while_that_lives(monkeypatch, busy_solution):
    def guided(*_):
        while True:
            guided_turns.append(1)
            yield Progress()

    guided_turns = []
    monkeypatch.setattr(portfolio, "guided_search", guided)
    monkeypatch.setattr(portfolio, "exact_search", endless_exact)
    monkeypatch.setattr(portfolio, "shorten", idle)
    monkeypatch.setattr(portfolio, "least_pushes", lambda *_: (yield from ()) or 0)
    lead = lane(0, board(BUSY), optimize="pushes")
    lead.hear([LaneReport(1, busy_solution)])
    turns(lead, 600)
    assert not guided_turns
    lead.hear([LaneReport(1, busy_solution).as_last()])
    turns(lead, 100)
    assert guided_turns


@pytest.mark.parametrize(("exact_depth", "has_turns"), [(4, True), (8, False)])
def test_the_guided_search_rests_once_the_exact_search_has_the_higher_bound(
    monkeypatch, busy_solution, exact_depth, has_turns
):
    def guided(*_):
        while True:
            guided_turns.append(1)
            yield Progress(depth=6)

    guided_turns = []
    monkeypatch.setattr(portfolio, "guided_search", guided)
    monkeypatch.setattr(portfolio, "exact_search", lambda *_: endless_exact(depth=exact_depth))
    monkeypatch.setattr(portfolio, "shorten", idle)
    monkeypatch.setattr(portfolio, "least_pushes", lambda *_: (yield from ()) or 0)
    lead = lane(0, board(BUSY), optimize="pushes")
    lead.hear([LaneReport(2, busy_solution)])
    turns(lead, 600)
    guided_turns.clear()
    turns(lead, 100)
    assert bool(guided_turns) == has_turns


def test_the_lead_grows_a_helpers_trees_until_that_reports_and_once_it_has_died(monkeypatch):
    def tree(style, *_):
        while True:
            grown.add(style)
            yield Progress()

    def grown_after(*reports):
        lead.hear(reports)
        turns(lead, 30)  # The round that has begun.
        grown.clear()
        turns(lead, 300)
        return grown & own

    grown, level = set(), board(BUSY)
    own = set(styles_for(Board(level), 0))
    monkeypatch.setattr(feature_search, "_start", tree)
    monkeypatch.setattr(portfolio, "exact_search", lambda *_: (yield from ()))
    lead, helpers = lane(0, level, optimize="none"), set(styles_for(Board(level), 1))
    assert grown_after() == grown_after(LaneReport(2)) == own > helpers
    assert grown_after(LaneReport(1)) == own - helpers
    assert grown_after(LaneReport(1).as_last()) == own


def test_a_lead_whose_helpers_never_start_searches_as_one_core_does():
    lead, alone = lane(0, board(BUSY), optimize="none"), solve(BUSY, optimize="none", time_limit=0)
    lead.advance()
    assert (lead.result().solution, lead.result().nodes) == (alone.solution, alone.nodes)


def test_an_optimiser_that_gains_nothing_takes_up_a_shorter_solution(monkeypatch):
    def optimiser(_, solution, *__):
        starts.append(solution)
        return idle()

    def untidied(_, __, solution, ___):
        yield from ()
        return solution

    level, starts = board(TWO_BOXES), []
    short = solve(level).solution
    monkeypatch.setattr(portfolio, "shorten", optimiser)
    monkeypatch.setattr(portfolio, "tidy", untidied)
    helper = lane(1, level)
    helper.hear([LaneReport(0, "ud" + short)])
    turns(helper, 10)
    helper.hear([LaneReport(0, short)])
    turns(helper, 10)
    assert starts == ["ud" + short]
    turns(helper, portfolio.PATIENCE)
    assert starts == ["ud" + short, short]


def test_the_lanes_share_the_memory_limit():
    level = board(HOPELESS)
    lead, helper = (lane(number, level, lanes=4, memory_limit=2) for number in (0, 1))
    helper.advance()
    assert MEGABYTE / 2 <= helper.report().memory < MEGABYTE
    lead.hear([LaneReport(1, memory=2 * MEGABYTE)])
    turns(lead, 3)
    assert "memory limit" in lead.result().message.lower()


def test_a_maze_and_the_exact_search_alone_want_no_help():
    assert lane(0, board(BUSY)).wants_help
    assert not lane(0, board(BUSY), algorithm="bfs").wants_help
    assert not lane(0, maze("S-E")).wants_help
