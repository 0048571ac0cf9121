"""Several workers on one level, and on a shelf. Each slice is one turn, so nothing is timed."""

import pytest

from app.jobs import solving as jobs
from app.jobs.pool import LONG_JOB_SLICES, workers_for
from boards import BUSY, HOPELESS, TWO_BOXES, board
from fakes import Tab
from solver.search import Progress
from solver.sokoban import portfolio
from wording import says


@pytest.fixture
def tab(monkeypatch):
    monkeypatch.setattr(jobs, "SLICE_SECONDS", 0)
    tab = Tab(most_workers=3)
    tab.app.choices.warns = False  # That is a job too, and would count in the loads.
    return tab


@pytest.fixture
def idle_lead(monkeypatch):
    """The first finder, which is the lead's, finds nothing."""

    def idle():
        while True:
            yield Progress()

    def finder(*given):
        calls.append(given)
        return real(*given) if len(calls) > 1 else idle()

    calls, real = [], portfolio.feature_search
    monkeypatch.setattr(portfolio, "feature_search", finder)


def run(tab, until=lambda: False, calls=20_000):
    """Whether it came about within so many calls."""
    left = iter(range(calls))
    tab.settle(until=lambda: until() or next(left, None) is None)
    return bool(until())


def loads(tab):
    return [len(worker._runner._running) for worker in tab.workers if worker._runner]


def solve_with_helpers(tab, level):
    tab.app.navigator.open(board(level))
    tab.app.visit.solver.solve()
    assert run(tab, lambda: loads(tab) == [1, 1, 1])


@pytest.mark.parametrize(
    ("cores", "gigabytes", "workers"),
    [(1, 8, 1), (2, 8, 2), (4, 8, 3), (16, 8, 4), (8, 4, 2), (8, 0.5, 1)],
)
def test_workers_go_by_cores_and_memory(cores, gigabytes, workers):
    assert workers_for(cores, gigabytes) == workers


def test_an_easy_level_and_a_long_maze_take_one_worker():
    tab = Tab(most_workers=3)
    tab.app.navigator.open(board(TWO_BOXES))
    assert tab.solve()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jobs, "SLICE_SECONDS", 0)
        tab.load("\n".join(["costs", "S" + "2" * 299, *["1" * 300] * 298, "1" * 299 + "E"]))
        tab.app.visit.solver.solve()
        run(tab, calls=LONG_JOB_SLICES + 10)
    assert (tab.app.visit.solver.searching, len(tab.workers)) == (True, 1)


def test_a_helpers_answer_is_shown_and_stop_ends_every_lane(tab, idle_lead):
    solve_with_helpers(tab, BUSY)
    assert run(tab, lambda: tab.model.visit.solver.solution)
    tab.app.stop()
    run(tab, calls=10)
    assert (loads(tab), len(tab.pending)) == ([0, 0, 0], 0)
    assert tab.app.visit.solver.solution


def test_a_hint_has_helpers_too(tab, idle_lead):
    tab.app.navigator.open(board(BUSY))
    tab.app.stage.mode_name = "play"
    tab.app.mode.coach.hint()
    assert run(tab, lambda: tab.status.startswith("Hint:"))
    run(tab, calls=10)
    assert loads(tab) == [0, 0, 0]


def test_a_short_job_does_not_wait_for_the_team(tab):
    solve_with_helpers(tab, HOPELESS)
    tab.app.visit.answers.take("L")
    assert run(tab, lambda: not tab.model.visit.answers.activity, calls=12)


@pytest.mark.parametrize("is_up", [True, False])
def test_a_dead_helper_costs_nothing_and_is_not_started_again(tab, idle_lead, is_up):
    tab.app.navigator.open(board(BUSY))
    tab.app.visit.solver.solve()
    assert run(tab, lambda: loads(tab) == [1, 1, 1] if is_up else len(tab.workers) == 3)
    tab.workers[-1].died("lost")
    assert "lost" not in tab.status
    assert run(tab, lambda: tab.model.visit.solver.solution)
    assert (tab.app.visit.solver.searching, len(tab.workers)) == (True, 3)


def test_a_new_lead_goes_on_from_the_best_so_far_but_only_once(tab):
    solve_with_helpers(tab, BUSY)
    assert run(tab, lambda: tab.model.visit.solver.solution)
    best = tab.app.visit.solver.solution
    tab.workers[0].died("lost")
    assert run(tab, lambda: loads(tab) == [1, 1, 1])
    assert (tab.app.visit.solver.searching, "lost" in tab.status) == (True, False)
    assert len(tab.workers[-1]._runner._running) == 1
    assert tab.model.visit.solver._request.progress.result.moves <= len(best)
    tab.workers[-1].died("lost")
    run(tab, calls=10)
    assert (tab.app.visit.solver.searching, loads(tab)) == (False, [0, 0])
    assert len(tab.app.visit.solver.solution) <= len(best)


def test_the_bound_stands_beside_the_answer_until_they_meet(tab):
    level = board("------\n-$$..-\n@--###\n---###")
    tab.app.navigator.open(level)
    tab.app.choices.optimize = "pushes"
    assert tab.solve()
    assert says(tab.status, "proven_pushes")
    assert "fewer than" not in tab.app.visit.solver.details
    for level in HOPELESS, BUSY:
        tab.app.navigator.open(board(level))
        tab.app.visit.solver.solve()
        assert run(tab, lambda: says(tab.model.visit.solver.details, "at_least_pushes"))
    assert run(tab, lambda: tab.model.visit.solver.solution)
    assert says(tab.app.visit.solver.details, "at_least_pushes")


def shelf_of(tab, levels):
    tab.load("\n".join(levels), "set.xsb")
    tab.app.shelves.show()
    tab.app.shelves.solve_all()
    return tab.app.shelves.solver


def busy_levels(count):
    """The player starts elsewhere in each, so that they are different boards."""
    return [BUSY.replace("@" + " " * gap, " " * gap + "@") for gap in range(count)]


@pytest.fixture
def unlimited(monkeypatch):
    monkeypatch.setattr("app.panels.library.solve_all.FIRST_SECONDS", 0)


def test_solve_all_of_easy_levels_takes_one_worker():
    tab = Tab(most_workers=3)
    solve_all = shelf_of(
        tab, [f"#@{' ' * gap}$.#\n".join(["#" * (gap + 5) + "\n"] * 2) for gap in range(40)]
    )
    tab.settle()
    assert (solve_all.summary[:15], len(tab.workers)) == ("40 of 40 solved", 1)


def test_solve_all_spreads_out_and_outlasts_a_death_and_removals(tab, unlimited):
    solve_all = shelf_of(tab, busy_levels(6))
    assert run(tab, lambda: loads(tab) == [1, 1, 1])
    shelves = tab.app.shelves
    ids = tab.ids(shelves.shelf)
    for under_way_or_waiting in ids[2], ids[5]:
        shelves.delete(under_way_or_waiting)
    tab.workers[1].died("lost")
    assert run(tab, lambda: not tab.model.shelves.solver.runner.running)
    assert solve_all.summary.startswith("4 of 4 solved")


def test_solve_all_does_without_a_worker_that_cannot_start(tab, unlimited):
    solve_all = shelf_of(tab, busy_levels(3))
    assert run(tab, lambda: len(tab.workers) == 3)
    for worker in tab.workers[1:]:
        worker.died("no room")
    assert run(tab, lambda: not tab.model.shelves.solver.runner.running)
    assert (solve_all.summary[:13], len(tab.workers)) == ("3 of 3 solved", 3)


def test_stopping_solve_all_ends_every_level(tab, unlimited):
    solve_all = shelf_of(tab, busy_levels(4))
    assert run(tab, lambda: loads(tab) == [1, 1, 1])
    solve_all.runner.stop()
    run(tab, calls=10)
    assert (loads(tab), solve_all.runner.running, solve_all.can_retry) == ([0, 0, 0], False, True)
