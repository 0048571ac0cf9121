from collections import deque
from typing import NamedTuple

import pytest

from app.jobs.job import Crashed, Refused, Unavailable
from app.jobs.pool import Pool
from app.jobs.slot import OUTDATED_SECONDS, Query, Slot
from app.panels.opening.jobs import ReadLevels
from app.store.source import Source
from fakes import Worker


class Count(NamedTuple):
    to: int

    def run(self):
        yield from range(self.to)
        return self.to


class Raise(NamedTuple):
    error: Exception

    def run(self):
        yield None
        raise self.error


class Bench:
    def __init__(self, most_workers=1):
        self.pending, self.workers, self.outcomes = deque(), [], []
        self.deadlines = []
        self.pool = Pool(self._start_worker, self._fetch, self._after, most_workers)
        self.archive = b"archive"

    def _fetch(self, address, done):
        self.pending.append(lambda: done(self.archive))

    def _after(self, seconds, then):
        self.deadlines.append((seconds, then))

    def wait(self, seconds):
        """Calls what falls due in that time."""
        for due, then in self.deadlines:
            if due <= seconds:
                then()

    def hang(self):
        """The calls that are under way are never answered."""
        self.pending.clear()

    def _start_worker(self, died):
        self.workers.append(Worker(self.pending.append, died))
        return self.workers[-1]

    def start(self, job):
        slot = Slot(self.pool, self.outcomes.append)
        slot.start(job, self.outcomes.append)
        return slot

    def run(self, turns=1000):
        while self.pending and (turns := turns - 1):
            self.pending.popleft()()
        return self.outcomes


def test_a_job_fails_alone_and_a_bug_is_not_bad_input():
    bench = Bench()
    for job in Count(5), Raise(ValueError("bug")), ReadLevels(Source("", "just words")):
        bench.start(job)
    refused, crashed, counted = bench.run()
    assert (type(refused), crashed, counted) == (Refused, Crashed("ValueError bug"), 5)


def test_running_out_of_memory_costs_one_job_and_renews_the_worker():
    bench = Bench()
    bench.start(Count(5))
    bench.start(Raise(MemoryError()))
    assert (bench.run(), len(bench.workers)) == ([Crashed("MemoryError"), 5], 2)


def test_a_dead_worker_costs_the_job_that_ran_longest():
    bench = Bench()
    bench.start(Count(100))
    bench.run(10)
    bench.start(Count(5))
    bench.workers[0].died("lost")
    assert bench.run() == [Crashed("lost"), 5]


@pytest.mark.parametrize(("archive", "failure"), [(b"empty", Crashed), (None, Unavailable)])
def test_a_library_is_fetched_once_and_holds_up_no_other_job(archive, failure):
    bench = Bench()
    bench.archive = archive
    bench.start(Raise(ModuleNotFoundError(name="chardet")))
    bench.start(Count(20))
    assert [*map(type, bench.run())] == [failure, int]
    assert [*bench.workers[0].installed.values()] == [archive] * bool(archive)


def test_nothing_is_heard_of_a_cancelled_job():
    bench = Bench()
    bench.start(Count(0)).cancel()
    assert (bench.run(), len(bench.pending)) == ([], 0)


@pytest.mark.parametrize(("most", "slices", "workers"), [(1, 50, 1), (3, 5, 1), (3, 50, 2)])
def test_the_pool_grows_only_behind_a_long_job(most, slices, workers):
    bench = Bench(most)
    bench.start(Count(200))
    bench.run(slices)
    bench.start(Count(1))
    assert (bench.run(), len(bench.workers)) == ([1, 200], workers)


@pytest.mark.parametrize("turns", [2, 10], ids=["in its first slice", "later"])
def test_a_worker_that_is_silent_a_second_after_stop_is_replaced(turns):
    bench = Bench()
    stopped = bench.start(Count(100))
    bench.start(Count(50))
    bench.run(turns)
    bench.hang()
    stopped.cancel()
    bench.start(Count(5))
    bench.wait(1)
    assert (bench.run(), len(bench.workers)) == ([5, 50], 2)


def test_stopping_a_job_that_waits_behind_a_silent_worker_replaces_it_once():
    bench = Bench()
    bench.pool.warm_up()
    bench.run()
    bench.start(Count(50))
    bench.hang()
    bench.start(Count(1)).cancel()
    bench.start(Count(2)).cancel()
    bench.wait(1)
    assert (bench.run(), len(bench.workers)) == ([50], 2)


def test_a_worker_that_answers_after_stop_is_kept():
    bench = Bench()
    stopped = bench.start(Count(100))
    bench.start(Count(50))
    bench.run(10)
    stopped.cancel()
    bench.run(2)
    bench.wait(1)
    assert (bench.run(), len(bench.workers)) == ([50], 1)


def test_a_worker_that_is_still_starting_is_kept():
    bench = Bench()
    bench.start(Count(1)).cancel()
    bench.wait(OUTDATED_SECONDS)
    assert len(bench.workers) == 1


@pytest.mark.parametrize(("end", "workers_after_a_second"), [(Query.stop, 2), (Query.forget, 1)])
def test_an_outdated_question_leaves_its_worker_more_time_than_stop(end, workers_after_a_second):
    bench = Bench()
    query = Query(bench.pool, bench.outcomes.append)
    query.ask(Count(100))
    bench.run(10)
    bench.hang()
    end(query)
    bench.wait(1)
    assert len(bench.workers) == workers_after_a_second
    bench.wait(OUTDATED_SECONDS)
    assert len(bench.workers) == 2
