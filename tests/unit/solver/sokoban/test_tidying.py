"""The quick passes that shorten a solution, and the optimiser's share of the work."""

from hypothesis import given
from hypothesis import strategies as st

from boards import CROWDED, board, sokoban_levels
from samples import fewest_moves
from solver import rules, solve
from solver.search import Progress, finish
from solver.sokoban import portfolio, runs, tidying
from solver.sokoban.board import Board
from solver.sokoban.optimizer import shorten
from solver.sokoban.shares import Turns
from solver.sokoban.tidying import tidy
from solver.solving.driver import Options, Solving


def tidied(level, solution, goal="moves"):
    shorter = finish(tidy(Board(level), Progress(), solution, goal))
    for moves in solution, shorter:
        played = rules.play(level, moves)
        assert played.moves == moves and rules.is_solved(level, played.position)
    return shorter


def test_box_that_was_parked_for_nothing_goes_straight_home():
    level = board("""
        -------
        @$-.---
        -------
        -$.----
    """)
    assert rules.length(tidied(level, "RRRlllddRurrrruL", "pushes"), "pushes")[0] == 3


def test_full_caches_do_not_change_the_result(monkeypatch):
    level, detour = board("-------\n@$-.---\n-------\n-$.----"), "RRRlllddRurrrruL"
    expected = tidied(level, detour)
    for limit in "CACHE_BYTES", "WORK_PER_YIELD":
        monkeypatch.setattr(runs, limit, 0)
    assert tidied(level, detour) == expected != detour


def test_boxes_that_crossed_swap_their_goals():
    level = board("------\n@$---.\n------\n-$---.\n------")
    crossed = "RRurDDldRRdlllluRdrUUluRRR"
    assert rules.length(tidied(level, crossed, "pushes"), "pushes")[0] == 8


def test_box_steps_aside_no_farther_than_it_must(monkeypatch):
    monkeypatch.setattr(tidying, "FARTHEST", 0)  # Or the boxes would swap their goals.
    level = board("-------\n@$-*--.\n-------\n-------\n-------")
    assert rules.length(tidied(level, "urrrDDllluRRRRRdddllUU", "pushes"), "pushes")[0] == 7


def test_nearer_box_is_pushed_first():
    level = board("@------\n$-$---$\n.-.---.")
    assert tidied(level, "rrrrrrDullllllDurrD") == "DurrDurrrrD"


@given(sokoban_levels(), st.randoms(use_true_random=True))
def test_tidying_never_lengthens(level, random):
    wandered = rules.Played(rules.start(level), "", None)
    solution = None
    for _ in range(6):
        step = rules.play(level, wandered.moves + "".join(random.choices("lurd", k=5)))
        if (rest := fewest_moves(rules.level_at(level, step.position))) is not None:
            wandered, solution = step, step.moves + rest
    if solution:
        for goal in "moves", "pushes":
            assert rules.length(tidied(level, solution, goal), goal) <= rules.length(solution, goal)


def test_any_solution_is_tidied_after_it_is_found():
    solving = Solving(board(CROWDED), Options(optimize="none", time_limit=0))
    while not solving.progress.answer:
        solving.advance(0)
    found = solving.result()
    solving.advance()
    assert solving.result().moves < found.moves


def test_new_optimiser_has_as_many_turns_as_the_exact_search(monkeypatch):
    def idle(*_):
        while True:
            turns.append(solving.progress.nodes)
            yield Progress()

    level, turns = board(CROWDED), []
    own = solve(level, optimize="none").solution
    shares = portfolio.SHARES[0]._replace(ways=1e99, improving=Turns(exact=30, optimiser=1))
    monkeypatch.setattr(portfolio, "SHARES", [shares._replace(patience=60)])
    monkeypatch.setattr(portfolio, "shorten", idle)
    solving = Solving(level, Options(shorten=own, time_limit=0))
    while len(turns) < 62:
        solving.advance(0)
    # It had two rounds of 30 turns. As they gained nothing, it now has one turn a round.
    assert [turns.count(nodes) for nodes in sorted(set(turns))] == [30, 30, 1, 1]


def test_thin_layers_do_not_each_cost_the_optimiser_a_turn():
    level = board("@$" + "-" * 60 + ".")
    assert sum(1 for _ in shorten(Board(level), "R" * 61, "moves")) < 61
