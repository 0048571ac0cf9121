import pytest

from boards import HOPELESS, ONE_PUSH, TWO_BOXES
from solver import read


def test_solve_all_finds_any_solution_then_improves_or_retries(tab):
    dead = "#####\n#$ .#\n#@  #\n#####\n"
    tab.load("\n".join([TWO_BOXES, HOPELESS, dead, ONE_PUSH]), "set.xsb")
    app, solve_all = tab.app, tab.app.shelves.solver
    app.shelves.show()
    app.shelves.solve_all()
    tab.settle(until=lambda: "2 of 4" in solve_all.summary)
    tab.workers[-1].died("lost")
    tab.settle()
    assert solve_all.summary == "2 of 4 solved by Pushpath. 0 cannot be done any shorter."
    assert "No solution" in app.shelves.rows(0, 4)[2].details
    solve_all.improve()
    tab.settle()
    assert (solve_all.summary, solve_all.can_improve) == (
        "2 of 4 solved by Pushpath. 2 cannot be done any shorter.",
        False,
    )
    solve_all.retry()
    solve_all.runner.stop()
    assert solve_all.can_retry
    app.sending.export(tab.app.shelves.shelf)
    app.sending.exporter.download()
    tab.settle()
    assert [bool(level.solutions) for level in read(tab.downloads["set.sok"])] == [1, 0, 0, 1]


@pytest.mark.parametrize("finishes_first", [True, False])
def test_the_count_is_of_the_levels_that_are_there(tab, finishes_first):
    tab.load(
        "\n".join(f"#@{' ' * gap}$.#\n".join(["#" * (gap + 5) + "\n"] * 2) for gap in range(4)), "a"
    )
    shelves = tab.app.shelves
    shelves.show()
    shelves.solve_all()
    tab.settle(until=lambda: not finishes_first)
    shelves.delete(tab.ids(shelves.shelf)[2])
    assert " of 3" in tab.app.shelves.solver.summary
    tab.settle()
    assert tab.app.shelves.solver.summary.startswith("3 of 3 solved")
