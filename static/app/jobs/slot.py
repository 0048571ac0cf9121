"""How the model holds a job, so that no stale reply can arrive."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic

from .job import Failure, Job, JobState, Reply, Update
from .pool import STOP_SECONDS, Pool, Ticket
from .runner import advance

OUTDATED_SECONDS = 10
"""Every stroke changes a query's question, and one slice on a huge board can take seconds."""


class Slot:
    """One job at most, which someone asked for. Starting another cancels it."""

    def __init__(self, pool: Pool, failed: Callable[[Failure], None]) -> None:
        self._pool, self._failed = pool, failed
        self._number: int | None = None

    @property
    def running(self) -> bool:
        return self._number is not None

    def start(
        self,
        job: Job[Update, Reply],
        done: Callable[[Reply], None],
        update: Callable[[Update], None] | None = None,
        quick: bool = False,
        apart: bool = False,
    ) -> None:
        """A `quick` job gets its first slice here and now, and a worker only if it needs more.

        A job that is `apart` gets a spare worker if there is one, though that may have to start.
        """

        def ending(then: Callable[[Any], None]) -> Callable[[Any], None]:
            def end(value: Any) -> None:
                self._number = None
                then(value)

            return end

        self.cancel()
        if quick:
            outcome: tuple[JobState, Any] = advance(job.run())
            if outcome[0] is JobState.DONE:
                done(outcome[1])
                return
        ticket = Ticket(job, ending(done), update, ending(self._failed), apart)
        self._number = self._pool.start(ticket)

    def tell(self, news: object) -> None:
        if self._number is not None:
            self._pool.tell(self._number, news)

    def cancel(self, patience: float = STOP_SECONDS) -> None:
        if self._number is not None:
            self._pool.cancel(self._number, patience)
            self._number = None


class Query(Generic[Update, Reply]):
    """A value that a job derives from its inputs. It is dropped as soon as the job changes."""

    def __init__(self, pool: Pool, failed: Callable[[Failure], None], quick: bool = False) -> None:
        self._slot = Slot(pool, self._take_failure)
        self._failed, self._quick = failed, quick
        self._job: Job[Update, Reply] | None = None
        self.update: Update | None = None
        self.reply: Reply | None = None
        self.failure: Failure | None = None

    @property
    def running(self) -> bool:
        return self._slot.running

    def ask(self, job: Job[Update, Reply] | None) -> None:
        """Does nothing if this is the job already. None asks for nothing."""
        if job == self._job:
            return
        self.forget()
        self._job = job
        if job is not None:
            self._slot.start(job, self._take_reply, self._take_update, self._quick)

    def stop(self) -> None:
        """The same job is not started again, until `forget`."""
        self._slot.cancel()

    def forget(self) -> None:
        self._slot.cancel(patience=OUTDATED_SECONDS)
        self._job = self.update = self.reply = self.failure = None

    def _take_update(self, update: Update) -> None:
        self.update = update

    def _take_reply(self, reply: Reply) -> None:
        self.reply = reply

    def _take_failure(self, failure: Failure) -> None:
        self.failure = failure
        self._failed(failure)
