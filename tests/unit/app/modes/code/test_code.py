import pytest

from boards import CHECKIO, ONE_PUSH
from fakes import Tab


@pytest.fixture
def learner(tab):
    tab.app.navigator.open_example("corridors")
    tab.app.show_code()
    tab.settle()
    return tab


def returning(answer):
    return f"def checkio(maze_map):\n    return {answer}\n"


def press(tab, action, source):
    tab.app.mode.scripts.source = source
    getattr(tab.app.mode, action)()
    tab.settle()
    tab.look()
    return tab.status


def requests(tab):
    return [request for worker in tab.code_workers for request in worker.requests]


def test_run_gives_each_verdict(learner):
    assert "shortest" in press(learner, "run", CHECKIO)
    assert "step 1" in press(learner, "run", returning("'N'"))
    detour = CHECKIO.replace("return path", "return 'SNSN' + path")
    assert "4 moves too long" in press(learner, "run", detour)
    assert learner.app.bar.length == 22


def test_the_returned_value_is_shown_before_the_verdict(learner):
    assert press(learner, "run", returning("'No path'")) == (
        "Your code returned 'No path'. "
        "Your answer: says that there is no solution, but there is one of 18 moves."
    )
    assert learner.app.bar.length == 0


def test_an_error_shows_its_line_and_what_was_printed(learner):
    press(learner, "run", "print('<b>')\n" + returning("1 / 0"))
    code = learner.app.mode
    assert (code.output, code.faulty_line) == ("<b>\n", 3)
    assert "return 1 / 0" in code.traceback
    assert "ZeroDivisionError" in code.traceback


def test_a_missing_package_says_what_there_is(learner):
    assert "Only the standard library" in press(learner, "run", "import no_such_package")


def test_a_failing_board_is_shown_beside_a_shortest_solution_and_can_be_opened(learner):
    assert "right on all 20 boards" in press(learner, "test", CHECKIO)
    assert "right on all 20 boards" in press(learner, "test", CHECKIO + "    return 'No path'\n")
    always_a_path = CHECKIO + "    return 'S'\n"
    assert "fails, after" in press(learner, "test", always_a_path)
    assert learner.app.mode.captions == ["Yours: 1 move made", "There is no solution"]
    assert learner.app.heading.title.startswith("Generated board")
    learner.app.mode.open_exercise()
    assert (learner.level.width, learner.level.height) == (12, 12)
    assert learner.solve() == ""


def test_code_that_hangs_is_ended_with_its_worker_and_keeps_its_output(learner):
    (worker,) = learner.code_workers
    worker.hangs = True
    press(learner, "run", CHECKIO)
    worker.tell("printed", "so far")
    learner.settle()
    learner.timers.pop()()
    assert "stopped after 10 s" in learner.status
    assert (worker.has_ended, learner.app.mode.output) == (True, "so far")
    assert "shortest" in press(learner, "run", CHECKIO)


def test_the_clock_of_an_earlier_run_does_not_end_a_later_one(learner):
    press(learner, "run", CHECKIO)
    learner.code_workers[0].hangs = True
    press(learner, "run", CHECKIO)
    learner.timers[0]()
    assert learner.app.busy


@pytest.mark.parametrize("reply", ["", "[]", '{"answer": 1, "visits": [1e99], "frames": 3}'])
def test_a_garbled_reply_is_a_message(learner, reply):
    (worker,) = learner.code_workers
    worker.hangs = True
    press(learner, "run", CHECKIO)
    worker.tell("outcome", reply)
    learner.settle()
    learner.look()
    assert (learner.app.busy, worker.has_ended) == (False, True)
    assert "unexpectedly" not in learner.status


def test_leaving_ends_the_run(learner):
    (worker,) = learner.code_workers
    worker.hangs = True
    press(learner, "run", CHECKIO)
    learner.app.stage.mode_name = "play"
    assert (worker.has_ended, learner.app.busy) == (True, False)


def test_code_is_kept_for_each_kind_and_never_runs_by_itself(learner):
    learner.app.mode.scripts.source = CHECKIO
    learner.settle()
    backup = learner.back_up()
    learner.reload()
    other = Tab()
    other.load(backup, "backup.json")
    other.app.show_code()
    for tab in learner, other:
        tab.settle()
        assert (tab.app.mode.scripts.source, requests(tab)) == (CHECKIO, [])
    learner.load(ONE_PUSH)
    learner.app.show_code()
    assert "def solve(rows)" in learner.app.mode.scripts.source


def test_prose_around_a_pasted_script_stays_out_of_the_editor(learner):
    learner.load(f"Here's my solution:\n\n```python\n{CHECKIO}```\n\nIt finds the shortest way.\n")
    learner.app.opener.take_script()
    assert learner.app.mode.scripts.source == CHECKIO


def test_a_pasted_script_replaces_the_code_only_on_request_and_loses_none(learner):
    scripts = learner.app.mode.scripts
    scripts.source = mine = returning("'mine'")
    learner.load(f"{CHECKIO}assert checkio([[1,1,1,1],[1,0,0,1],[1,1,0,1],[1,1,1,1]])\n")
    assert (learner.level.width, scripts.source) == (4, mine)
    learner.app.opener.take_script()
    learner.settle()
    assert ("popleft" in scripts.source, requests(learner)) == (True, [])
    learner.app.mode.bring_back()
    assert scripts.source == mine
