"""Runs one job for each board of a shelf. Solve all and Rate all both use it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Generic

from app.jobs.job import Failure, Job, Reply
from app.jobs.pool import LONG_JOB_SLICES
from app.jobs.slot import Slot
from app.state.context import Context
from app.store.entries import Entry


class ShelfRunner(Generic[Reply]):
    def __init__(
        self,
        context: Context,
        make_job: Callable[[Entry], Job[Any, Reply]],
        take: Callable[[str, Reply | None], None],
    ) -> None:
        """`take` gets each board's key and its reply, or None if its job has failed twice."""
        self._context, self._make_job, self._take = context, make_job, take
        self.shelf = ""
        self._wanted: set[str] = set()
        self._waiting: dict[str, Entry] = {}
        """The boards that have no reply yet, those under way too."""
        self._under_way: dict[str, Slot] = {}
        self._lost: set[str] = set()
        self._slices = 0

    @property
    def running(self) -> bool:
        return bool(self._under_way)

    @property
    def progress(self) -> tuple[int, int]:
        """The level that it is at, and of how many. Only those count that the shelf still has."""
        boards = [entry["key"] for entry in self._context.library.levels(self.shelf)]
        total = sum(board in self._wanted for board in boards)
        left = sum(board in self._waiting for board in boards)
        return min(total, total - left + 1), total

    def start(self, shelf: str, is_wanted: Callable[[str], bool]) -> None:
        self.stop()
        self.shelf, self._lost, self._slices = shelf, set(), 0
        levels = self._context.library.levels(shelf)
        self._waiting = {entry["key"]: entry for entry in levels if is_wanted(entry["key"])}
        self._wanted = set(self._waiting)
        self._go_on()

    def stop(self) -> None:
        for slot in self._under_way.values():
            slot.cancel()
        self._waiting, self._under_way = {}, {}

    def _go_on(self) -> None:
        """One level at a time, until the run has taken long enough to be worth more workers."""
        is_long = self._slices > LONG_JOB_SLICES
        while not self._under_way or (is_long and self._context.pool.spare_workers):
            board = next((it for it in self._waiting if it not in self._under_way), None)
            if board is None:
                return
            if board in self._context.library.shelf(self.shelf).boards:
                self._start_board(board, apart=is_long)
            else:
                del self._waiting[board]

    def _start_board(self, board: str, apart: bool) -> None:
        slot = self._under_way[board] = Slot(self._context.pool, partial(self._lose, board))
        job = self._make_job(self._waiting[board])
        slot.start(job, partial(self._finish, board), self._count_slice, apart=apart)

    def _count_slice(self, update: object) -> None:
        self._slices += 1
        self._go_on()

    def _lose(self, board: str, failure: Failure) -> None:
        """A level whose worker dies has one more try. After that it is the likely cause."""
        if board in self._lost:
            self._context.notices.report(failure)
            self._finish(board, None)
        else:
            self._lost.add(board)
            del self._under_way[board]
            self._go_on()

    def _finish(self, board: str, reply: Reply | None) -> None:
        del self._waiting[board], self._under_way[board]
        self._take(board, reply)
        self._go_on()
