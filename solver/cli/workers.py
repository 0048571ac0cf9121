"""Worker processes that fail one at a time."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, ParamSpec, TypeVar

from ..solving.batch import WAIT_SECONDS

P = ParamSpec("P")
T = TypeVar("T")


class Workers(Executor):
    """A process pool fails all its tasks when one process dies, so each worker has its own."""

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._pools: dict[int, ProcessPoolExecutor] = {}
        self._tasks: list[Future[Any]] = []

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        def run() -> T:
            thread = threading.get_ident()
            if thread not in self._pools:
                context = multiprocessing.get_context("spawn")
                self._pools[thread] = ProcessPoolExecutor(1, context, _follow_parent)
            try:
                return self._pools[thread].submit(fn, *args, **kwargs).result()
            except BrokenProcessPool:
                # Waits for its thread, which could else close a pipe that Python uses at exit.
                self._pools.pop(thread).shutdown()
                raise

        task = self._threads.submit(run)
        self._tasks.append(task)
        return task

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Ends the work in hand too: nobody is left to read its results."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        # A thread may still be starting its process, so one round is not always enough.
        while running := [task for task in self._tasks if not task.done()]:
            for process in multiprocessing.active_children():
                process.terminate()
            futures.wait(running, timeout=WAIT_SECONDS)
        self._threads.shutdown()
        for pool in self._pools.values():
            pool.shutdown()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
