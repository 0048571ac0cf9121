"""The dialog that makes a Sokoban level from a seed."""

from __future__ import annotations

import time
from dataclasses import replace

from app.common.words import word
from app.jobs.generating import GenerateSokoban
from app.jobs.job import Job
from app.state.context import Context
from solver.level import Level
from solver.making.difficulties import DIFFICULTIES


class GeneratorDialog:
    def __init__(self, context: Context) -> None:
        self._notices, self._dialogs = context.notices, context.dialogs
        self._navigator = context.navigator
        self._slot = context.dialogs.scope.slot()
        context.tasks.add(self, context.scope)
        self.width = self.height = 9
        self.boxes = 3
        self.difficulty = "medium"
        self.seed = 1

    @property
    def difficulties(self) -> list[tuple[str, str]]:
        return [(name, word(f"difficulty_{name}")) for name in DIFFICULTIES]

    @property
    def running(self) -> bool:
        return self._slot.running

    @property
    def activity(self) -> str:
        return word("generating") if self.running else ""

    def show(self) -> None:
        self.seed = time.time_ns() // 1_000_000 % 100_000
        self._dialogs.show("generate")
        self._slot = self._dialogs.scope.slot()

    def generate(self) -> None:
        size, seed = (self.width, self.height), self.seed
        self._notices.clear()
        grade, boxes = word(f"difficulty_{self.difficulty}"), word("boxes", n=self.boxes)
        title = word("generated_sokoban", difficulty=grade, boxes=boxes, seed=seed)
        self._start(GenerateSokoban(*size, self.boxes, self.difficulty, seed), title)

    def stop(self) -> None:
        self._slot.cancel()

    def _start(self, job: Job[None, Level], title: str) -> None:
        self._slot.start(job, lambda level: self._navigator.open(replace(level, title=title)))
