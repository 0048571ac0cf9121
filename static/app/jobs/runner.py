"""The worker's side: each call gives every running job one slice, and replies with their news."""

from __future__ import annotations

import pickle
from collections.abc import Callable

from solver.messages import Refusal

from .job import Crashed, JobState, Refused, Running
from .libraries import archives_for


class Runner:
    def __init__(self, install: Callable[[str, bytes], None]) -> None:
        self._install = install
        self._running: dict[int, Running] = {}

    def handle(self, request: bytes) -> bytes:
        starts, cancels, told, archives = pickle.loads(request)
        for archive in archives.items():
            self._install(*archive)
        self._running |= {number: _run(job) for number, job in starts.items()}
        for number in cancels:
            self._running.pop(number, None)
        return pickle.dumps({n: self._turn(n, told.get(n)) for n in list(self._running)})

    def _turn(self, number: int, told: object) -> tuple[JobState, object]:
        running = self._running.pop(number)
        state, value = advance(running, told)
        if state is JobState.RUNNING:
            self._running[number] = running
        return state, value


def advance(running: Running, told: object = None) -> tuple[JobState, object]:
    """One slice. Whatever a job raises ends that job alone."""
    try:
        return JobState.RUNNING, running.send(told)
    except StopIteration as end:
        return JobState.DONE, end.value
    except Refusal as refusal:
        return JobState.FAILED, Refused(refusal.message)
    except MemoryError:
        return JobState.OUT_OF_MEMORY, Crashed(MemoryError.__name__)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and (archives := archives_for(error.name or "")):
            return JobState.LACKS_LIBRARY, archives
        return JobState.FAILED, Crashed(f"{type(error).__name__} {error}".strip())


def _run(job: bytes) -> Running:
    return (yield from pickle.loads(job).run())
