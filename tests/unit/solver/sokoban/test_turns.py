"""On boards with thousands of boxes, a turn stays short. Work is counted here, never timed."""

import pytest

from boards import board
from codes import codes_in
from solver.search import Progress
from solver.sokoban import pi_corrals
from solver.sokoban.board import Board, reachable
from solver.sokoban.exact.sides import BOXES_PER_YIELD, Side
from solver.solving.driver import Options, Solving


def patterned(side, has_box):
    """Boxes stand on goals in a pattern. One more box, and its goal, are far apart."""
    rows = [["*" if has_box(y, x) else " " for x in range(side)] for y in range(side)]
    rows[0][1], rows[2][1], rows[side - 3][side - 4] = "@", "$", "."
    return board("\n".join("#" + "".join(row) + "#" for row in rows))


def chessboard(side):
    """Each free square is a corral of its own."""
    return patterned(side, lambda y, x: (y + x) % 2 == 0)


def test_the_look_for_a_pi_corral_ends_among_thousands_of_corrals(monkeypatch):
    floods = 0

    def counted(player, free, stride):
        nonlocal floods
        floods += 1
        assert floods < 2000
        return reachable(player, free, stride)

    monkeypatch.setattr(pi_corrals, "reachable", counted)
    it = Board(chessboard(126))
    region = reachable(it.player, it.floor ^ it.boxes, it.stride)
    assert pi_corrals.pi_corral_fence(it, it.boxes, region) == it.boxes


@pytest.mark.parametrize("expand", ["step", "push"])
def test_the_exact_search_yields_within_a_position_that_has_many_moves(expand):
    it = Board(patterned(60, lambda y, x: y % 3 == 0 and x % 3 == 0))
    tested = []
    side = Side(it, Progress(), pulling=True, is_dead=tested.append)
    side.unseen = dict(side.frontier)
    per_turn = []
    for _ in side.grow(getattr(side, expand)):
        per_turn.append(len(tested))
        tested.clear()
    assert sum(per_turn) > 1000
    assert max(per_turn) <= 4 * BOXES_PER_YIELD


def test_the_regions_of_each_position_count_towards_the_memory_limit():
    options = Options(optimize="none", time_limit=0, node_limit=300, memory_limit=10)
    solving = Solving(chessboard(64), options)
    solving.advance()
    assert "memory_limit_reached" in codes_in(solving.result().coded)
    assert solving.result().nodes < 30
