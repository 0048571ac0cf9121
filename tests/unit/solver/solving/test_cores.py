"""Helpers as real processes."""

import json
import subprocess
import sys

import pytest

from boards import BUSY, HOPELESS, ONE_PUSH, board
from fakes import ROOT
from solver import Status, solve, solve_many
from solver.cli import main
from solver.search import Progress
from solver.sokoban import portfolio
from solver.solving import cores
from solver.solving.options import Options


def idle(*_):
    while True:
        yield Progress()


@pytest.fixture
def started(monkeypatch):
    """The helpers' processes, which here start after the first slice."""

    class Recorded(subprocess.Popen):
        def __init__(self, *given, **named):
            super().__init__(*given, **named)
            processes.append(self)

    processes = []
    monkeypatch.setattr(subprocess, "Popen", Recorded)
    monkeypatch.setattr(cores, "ALONE_SECONDS", 0)
    monkeypatch.setattr(cores, "SLICE_SECONDS", 0)
    return processes


@pytest.fixture
def idle_lead(monkeypatch):
    """Any answer must come from a helper, which has the real searches."""
    for name in "feature_search", "exact_search", "shorten", "guided_search":
        monkeypatch.setattr(portfolio, name, idle)


def have_ended(processes):
    return [process.poll() is not None for process in processes]


def test_a_helper_finds_the_answer_and_is_ended(started, idle_lead):
    ((_, result),) = solve_many([BUSY], optimize="none", cores=3)
    assert (result.status, have_ended(started)) == (Status.SOLVED, [True, True])


def test_a_helper_is_told_the_answer_and_proves_a_better_one(started, idle_lead):
    level = board("------\n-$$..-\n@--###\n---###")
    result = solve(level, optimize="pushes", cores=2)
    assert (result.optimal, result.pushes) == ("pushes", result.lower_bound)


def test_no_helper_starts_for_an_easy_level_a_maze_or_one_core(started, monkeypatch):
    solve([[0] * 300] * 300, algorithm="dijkstra", cores=2)
    solve(HOPELESS, node_limit=2000)
    monkeypatch.setattr(cores, "ALONE_SECONDS", 1000)
    solve(BUSY, optimize="none", cores=2)
    assert started == []


def test_a_dead_helper_costs_no_answer(started):
    with cores.solving_on_cores(board(BUSY), Options(optimize="none", cores=2)) as solving:
        solving.advance(0)
        started[0].kill()
        solving.advance()
    assert solving.result().solution == solve(BUSY, optimize="none").solution


def test_ctrl_c_ends_the_helpers(started, monkeypatch):
    def interrupted(*_):
        yield Progress()
        raise KeyboardInterrupt

    monkeypatch.setattr(portfolio, "feature_search", interrupted)
    with pytest.raises(KeyboardInterrupt):
        solve(HOPELESS, cores=2)
    assert have_ended(started) == [True]


def test_one_core_serves_where_no_process_can_start(started, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    assert solve(BUSY, optimize="none", cores=2).status is Status.SOLVED


@pytest.mark.parametrize(("name", "value"), [("platform", "emscripten"), ("frozen", True)])
def test_none_is_tried_in_pyodide_or_a_frozen_program(started, monkeypatch, name, value):
    monkeypatch.setattr(sys, name, value, raising=False)
    assert (solve(BUSY, optimize="none", cores=2).status, started) == (Status.SOLVED, [])


def test_a_script_without_a_guard_runs_once_and_its_sudden_end_ends_the_helper(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(f"""
import os, sys
sys.path.insert(0, {str(ROOT)!r})
import solver, solver.solving.cores
print("ran", file=sys.stderr, flush=True)
solver.solving.cores._Lead.hear = lambda self, reports: reports and os._exit(7)
solver.solve({HOPELESS!r}, cores=2, time_limit=0, memory_limit=0)
""")
    # The helper has the same standard error, so this returns only once it has ended too.
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (7, "ran\n")


def test_the_flag_starts_helpers_and_goes_with_jobs(started, tmp_path, capfd):
    path = tmp_path / "levels.xsb"
    path.write_text(f"{BUSY}\n{ONE_PUSH}")
    command = ["solve", str(path), "--optimize", "none", "--json", "--cores", "2"]
    assert main([*command, "--level", "1"]) == 0
    assert have_ended(started) == [True]
    assert main([*command, "--jobs", "2"]) == 0
    output = capfd.readouterr().out
    assert [json.loads(line)["index"] for line in output.splitlines()] == [1, 1, 2]
    assert main([*command, "--cores", "-1"]) == 2
    assert "number of cores" in capfd.readouterr().err
