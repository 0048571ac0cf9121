"""The memory limit counts what the searches hold, and running out costs no answer."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from boards import CROWDED, board
from solver import Level, Status, solve
from solver.sokoban import portfolio
from solver.solving.driver import MEGABYTE, Options, Solving


def huge_room(side, placed):
    """One box is far from its goal, and so many others stand on theirs."""
    done = [(row, column) for row in range(4, side - 4, 2) for column in range(2, side - 4, 2)]
    boxes, goals = [(1, 2), *done[:placed]], [(side - 2, side - 2), *done[:placed]]
    return Level.from_coordinates("sokoban", side, side, player=(0, 0), boxes=boxes, goals=goals)


# In a new process, so that no memory freed by other tests hides the growth. Linux keeps a process's
# peak for free. Elsewhere it takes `tracemalloc`, which makes a search ten times as slow.
MEASURE = """
import pickle, sys, tracemalloc
from solver import solve
from solver.solving import cores

def resident(field):
    with open("/proc/self/status") as status:
        return next(1024 * int(line.split()[1]) for line in status if line.startswith(field))

level, options = pickle.load(sys.stdin.buffer)
if sys.platform == "linux":
    before = resident("VmRSS")
    print(solve(level, **options).status, resident("VmHWM") - before)
else:
    tracemalloc.start()
    print(solve(level, **options).status, tracemalloc.get_traced_memory()[1])
"""


def status_and_peak(level, **options):
    command, task = [sys.executable, "-c", MEASURE], pickle.dumps((level, options))
    status, peak = subprocess.check_output(
        command, input=task, cwd=Path(__file__).parents[4]
    ).split()
    return status.decode(), int(peak)


@pytest.mark.parametrize("optimize", ["moves", "pushes"])
@pytest.mark.parametrize(("side", "placed"), [(80, 1000), (70, 0)])
def test_huge_room_is_solved_within_the_limit(side, placed, optimize):
    level = huge_room(side, placed)
    status, peak = status_and_peak(
        level, optimize=optimize, memory_limit=8, time_limit=0, node_limit=20_000
    )
    assert status == Status.SOLVED
    assert peak < 10 * MEGABYTE


def out_of_memory(*_):
    raise MemoryError
    yield


def test_running_out_of_memory_keeps_the_best_so_far(monkeypatch):
    monkeypatch.setattr(portfolio, "shorten", out_of_memory)
    solving = Solving(board(CROWDED), Options(time_limit=0))
    assert solving.advance()
    assert (solving.result().status, solving.result().optimal) == (Status.SOLVED, None)


def test_running_out_of_memory_before_any_answer_is_a_limit(monkeypatch):
    monkeypatch.setattr(portfolio, "feature_search", out_of_memory)
    result = solve(CROWDED, time_limit=0)
    assert result.status is Status.LIMIT
    assert result.message.startswith("Ran out of memory with no solution yet")
