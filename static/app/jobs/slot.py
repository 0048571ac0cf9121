"""How the model holds a job, so that no stale reply can arrive."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic

from .job import Failure, Job, Reply, State, Update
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
            outcome: tuple[State, Any] = advance(job.run())
            if outcome[0] is State.DONE:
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
    """A value that a job derives from the state. It is dropped as soon as its question changes."""

    def __init__(self, pool: Pool, failed: Callable[[Failure], None]) -> None:
        self._slot = Slot(pool, failed)
        self._question: object = None
        self.update: Update | None = None
        self.reply: Reply | None = None

    @property
    def running(self) -> bool:
        return self._slot.running

    def ask(
        self, question: object, make_job: Callable[[], Job[Update, Reply]], quick: bool = False
    ) -> None:
        """Does nothing if this is the question already. None is no question."""
        if question == self._question:
            return
        self.forget()
        self._question = question
        if question is not None:
            self._slot.start(make_job(), self._take_reply, self._take_update, quick)

    def keep_asking(self, job: Job[Update, Reply] | None, quick: bool = False) -> None:
        """For a job that is cheap to make and to compare, and so is its own question."""
        if job is None:
            self.forget()
        else:
            self.ask(job, lambda: job, quick)

    def stop(self) -> None:
        """The question stands, so it is not asked again."""
        self._slot.cancel()

    def forget(self) -> None:
        self._slot.cancel(patience=OUTDATED_SECONDS)
        self._question = self.update = self.reply = None

    def _take_update(self, update: Update) -> None:
        self.update = update

    def _take_reply(self, reply: Reply) -> None:
        self.reply = reply
