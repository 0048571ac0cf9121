"""Work that someone has asked for and waits for. The status line names it, and Stop ends it."""

from __future__ import annotations

from typing import Protocol

from app.jobs.scope import Scope


class Task(Protocol):
    @property
    def activity(self) -> str:
        """What it is doing. Empty while it is idle."""

    def stop(self) -> None: ...


class Tasks:
    def __init__(self) -> None:
        self._tasks: list[Task] = []

    def add(self, task: Task, scope: Scope) -> None:
        self._tasks.append(task)
        scope.on_close(lambda: self._tasks.remove(task))

    @property
    def activity(self) -> str:
        return next((task.activity for task in self._tasks if task.activity), "")

    def stop(self) -> None:
        for task in [task for task in self._tasks if task.activity]:
            task.stop()
