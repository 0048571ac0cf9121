"""The page's side: hands jobs to workers, and their news to whoever asked.

A worker's next call follows its reply, never a timer, which a hidden tab would stall.
"""

from __future__ import annotations

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Protocol

from .job import Crashed, Failure, Job, JobState, Unavailable

LONG_JOB_SLICES = 30
"""About a second. Behind a shorter job, waiting is quicker than starting another interpreter."""

STOP_SECONDS = 1
"""A worker that is still silent so long after its job was cancelled is replaced."""

MOST_WORKERS = 4
GIGABYTES_PER_WORKER = 2
"""A search may fill half a gigabyte, which its worker never gives back. The rest is for others."""


def workers_for(cores: int, gigabytes: float) -> int:
    """How many a device can bear. Of three cores or more, one is left to the page."""
    by_cores = cores - 1 if cores > 2 else cores
    return max(1, min(by_cores, int(gigabytes / GIGABYTES_PER_WORKER), MOST_WORKERS))


class Worker(Protocol):
    def send(self, request: bytes, replied: Callable[[bytes], None]) -> None: ...

    def end(self) -> None:
        """Nothing more is heard of it."""


StartWorker = Callable[[Callable[[str], None]], Worker]
"""Takes what to call, with the cause, if the worker dies."""
Fetch = Callable[[str, Callable[[bytes | None], None]], None]
After = Callable[[float, Callable[[], None]], None]
"""Takes a number of seconds, and what to call then."""


@dataclass(eq=False)
class Ticket:
    job: Job[Any, Any]
    done: Callable[[Any], None]
    update: Callable[[Any], None] | None
    failed: Callable[[Failure], None]
    apart: bool = False
    slices: int = 0
    told: object = None
    """Goes with the next call."""
    supplied: tuple[str, ...] = ()

    @property
    def is_open_ended(self) -> bool:
        from .solving import OPEN_ENDED

        return isinstance(self.job, OPEN_ENDED)

    @property
    def suspicion(self) -> tuple[bool, int]:
        return self.is_open_ended, self.slices


class _Connection:
    """One worker, and the jobs that it has or is about to get."""

    def __init__(self, start_worker: StartWorker, died: Callable[[_Connection, str], None]) -> None:
        self.worker = start_worker(lambda cause: died(self, cause))
        self.tickets: dict[int, Ticket] = {}
        self.sent: set[int] = set()
        self.held: set[int] = set()
        """Jobs that wait for an archive."""
        self.archives: dict[str, bytes] = {}
        self.awaits_reply = False
        self.replies = 0

    @property
    def is_up(self) -> bool:
        return self.replies > 0

    @property
    def has_long_job(self) -> bool:
        return any(ticket.slices > LONG_JOB_SLICES for ticket in self.tickets.values())

    @property
    def is_taken(self) -> bool:
        """Whether it has a job that is long, or likely to be."""
        return self.has_long_job or any(it.is_open_ended for it in self.tickets.values())


class Pool:
    def __init__(
        self, start_worker: StartWorker, fetch: Fetch, after: After, most_workers: int
    ) -> None:
        self._start_worker, self._fetch, self._after = start_worker, fetch, after
        self.most_workers = most_workers
        self._connections: list[_Connection] = []
        self._numbers = count(1)

    @property
    def spare_workers(self) -> int:
        """How many more long jobs could each have a worker, one that is there or a new one."""
        return max(0, self.most_workers - sum(it.is_taken for it in self._connections))

    def warm_up(self) -> None:
        if not self._connections:
            self._call(self._connect())

    def start(self, ticket: Ticket) -> int:
        number = next(self._numbers)
        self._assign(number, ticket)
        return number

    def cancel(self, number: int, patience: float) -> None:
        """Takes effect at once: nothing more is heard of the job.

        Its worker has `patience` seconds to answer the call that is under way.
        """
        for connection in self._connections:
            had_the_job = connection.tickets.pop(number, None) is not None
            if had_the_job and connection.is_up and connection.awaits_reply:
                check = partial(self._replace_if_silent, connection, connection.replies)
                self._after(patience, check)

    def tell(self, number: int, news: object) -> None:
        """The job gets it before its next slice, unless later news has replaced it by then."""
        for connection in self._connections:
            if ticket := connection.tickets.get(number):
                ticket.told = news

    def _assign(self, number: int, ticket: Ticket) -> None:
        if ticket.apart and self.spare_workers:
            free = (connection for connection in self._connections if not connection.is_taken)
            chosen = max(free, key=lambda it: it.is_up, default=None) or self._connect()
            chosen.tickets[number] = ticket
            self._call(chosen)
            return
        connections = self._connections or [self._connect()]
        chosen = min(connections, key=lambda it: (not it.is_up, it.has_long_job, len(it.tickets)))
        crowded = all(connection.has_long_job for connection in connections)
        chosen.tickets[number] = ticket
        self._call(chosen)
        # This job shares a worker rather than wait for a new one, which serves the next.
        if crowded and len(connections) < self.most_workers:
            self._call(self._connect())

    def _connect(self) -> _Connection:
        self._connections.append(_Connection(self._start_worker, self._lose))
        return self._connections[-1]

    def _call(self, connection: _Connection) -> None:
        sent = connection.sent
        tickets = {n: it for n, it in connection.tickets.items() if n not in connection.held}
        if not connection.is_up:  # A first call without jobs tells a slow start from a stuck job.
            tickets = {}
        is_idle = connection.is_up and not tickets and not sent
        if connection.awaits_reply or is_idle or connection not in self._connections:
            return
        starts = {number: pickle.dumps(tickets[number].job) for number in tickets.keys() - sent}
        told = {}
        for number in tickets.keys() & sent:  # A generator can be sent nothing before it starts.
            told[number], tickets[number].told = tickets[number].told, None
        request = pickle.dumps(
            (dict(sorted(starts.items())), sent - tickets.keys(), told, connection.archives)
        )
        connection.sent, connection.archives, connection.awaits_reply = set(tickets), {}, True
        connection.worker.send(request, lambda news: self._receive(connection, news))

    def _receive(self, connection: _Connection, packed: bytes) -> None:
        news: dict[int, tuple[JobState, Any]] = pickle.loads(packed)
        errors = []
        for number, (state, value) in news.items():
            try:
                self._deliver(connection, number, state, value)
            except Exception as error:  # One listener's bug must not leave the others waiting.
                errors.append(error)
        connection.awaits_reply = False
        connection.replies += 1
        if any(state is JobState.OUT_OF_MEMORY for state, _ in news.values()):
            self._replace(connection)  # Only a new worker gets the memory back.
        self._call(connection)
        if errors:
            raise errors[0]

    def _deliver(self, connection: _Connection, number: int, state: JobState, value: Any) -> None:
        if state is JobState.LACKS_LIBRARY:
            self._supply(connection, number, value)
        elif state is not JobState.RUNNING:
            connection.sent.discard(number)
            if ticket := connection.tickets.pop(number, None):
                (ticket.done if state is JobState.DONE else ticket.failed)(value)
        elif ticket := connection.tickets.get(number):
            ticket.slices += 1
            if ticket.update and value is not None:
                ticket.update(value)

    def _supply(self, connection: _Connection, number: int, addresses: tuple[str, ...]) -> None:
        archives: dict[str, bytes] = {}

        def fetched(address: str, content: bytes | None) -> None:
            if not content:
                connection.held.discard(number)
                fail(Unavailable(address.rpartition("/")[2]))
                return
            archives[address] = content
            if len(archives) == len(addresses):
                connection.held.discard(number)
                connection.archives |= archives
                self._call(connection)

        def fail(failure: Failure) -> None:
            if connection in self._connections and (ticket := connection.tickets.pop(number, None)):
                ticket.failed(failure)

        connection.sent.discard(number)
        if not (ticket := connection.tickets.get(number)):
            return
        if {*addresses} <= {*ticket.supplied}:  # It has had them, and still lacks the module.
            fail(Crashed(ModuleNotFoundError.__name__))
            return
        ticket.supplied += addresses
        connection.held.add(number)
        for address in addresses:
            self._fetch(address, partial(fetched, address))

    def _lose(self, connection: _Connection, cause: str) -> None:
        """The likeliest job takes the blame. A worker that never came up fails them all."""
        tickets = connection.tickets
        suspects = sorted(tickets, key=lambda number: tickets[number].suspicion)
        blamed = [tickets.pop(n) for n in (suspects[-1:] if connection.is_up else suspects)]
        if not connection.is_up and any(other.is_up for other in self._connections):
            self.most_workers = len(self._connections) - 1  # The device has no room for it.
        self._replace(connection)
        for ticket in blamed:
            ticket.failed(Crashed(cause))

    def _replace_if_silent(self, connection: _Connection, replies_before: int) -> None:
        if connection in self._connections and connection.replies == replies_before:
            self._replace(connection)
            self.warm_up()

    def _replace(self, connection: _Connection) -> None:
        """Jobs change nothing outside themselves, so they can start over elsewhere."""
        connection.worker.end()
        self._connections.remove(connection)
        for number, ticket in connection.tickets.items():
            ticket.slices, ticket.supplied = 0, ()
            self._assign(number, ticket)
