"""On Windows before Python 3.14, Ctrl-C cannot end a wait. So no wait may be long."""

import threading
import time
from concurrent.futures import Executor, Future

from boards import ONE_PUSH
from solver import solve_many
from solver.cli.workers import Workers


def test_results_are_awaited_in_short_waits(monkeypatch):
    timeouts, future, work = [], Future(), []

    class Slow(Executor):
        def submit(self, fn, *args):
            work.append(lambda: future.set_result(fn(*args)))
            return future

    def wait(event, timeout=None):
        timeouts.append(timeout)
        if len(timeouts) == 3:
            work.pop()()
        return event.is_set()

    monkeypatch.setattr(threading.Event, "wait", wait)
    assert [(at, it.solution) for at, it in solve_many([ONE_PUSH], Slow())] == [(0, "R")]
    assert all(timeout is not None and timeout < 1 for timeout in timeouts)


def test_shutting_down_ends_a_worker_that_is_only_just_starting():
    with Workers(1) as workers:
        task = workers.submit(time.sleep, 30)
    assert task.cancelled() or task.exception()
