"""The dialog that makes a level from a seed."""

from __future__ import annotations

import time
from dataclasses import replace

from app.common.words import word
from app.jobs.generating import GenerateMaze, GenerateSokoban
from app.jobs.job import Job
from app.state.context import Context
from solver.level import Kind, Level
from solver.making.difficulties import DIFFICULTIES
from solver.making.mazes import GENERATORS

SIZES: dict[str, tuple[int, int]] = {Kind.MAZE: (31, 21), Kind.SOKOBAN: (9, 9)}


class GeneratorDialog:
    def __init__(self, context: Context) -> None:
        self._notices, self._dialogs = context.notices, context.dialogs
        self._session, self._navigator = context.session, context.navigator
        self._slot = context.dialogs.scope.slot()
        context.tasks.add(self, context.scope)
        self.kind = Kind.MAZE.value
        self.method = "backtracker"
        self.loops = 0.0
        self.boxes = 3
        self.difficulty = "medium"
        self.seed = 1

    @property
    def kind(self) -> str:
        return self._kind

    @kind.setter
    def kind(self, kind: str) -> None:
        self._kind = kind
        self.width, self.height = SIZES[kind]

    @property
    def methods(self) -> list[tuple[str, str]]:
        return [(name, word(f"method_{name}")) for name in GENERATORS]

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
        if (kind := self._session.level.kind) != self._kind and kind in SIZES:
            self.kind = kind.value
        self.seed = time.time_ns() // 1_000_000 % 100_000
        self._dialogs.show("generate")
        self._slot = self._dialogs.scope.slot()

    def generate(self) -> None:
        size, seed = (self.width, self.height), self.seed
        self._notices.clear()
        if self._kind == Kind.SOKOBAN:
            grade, boxes = word(f"difficulty_{self.difficulty}"), word("boxes", n=self.boxes)
            title = word("generated_sokoban", difficulty=grade, boxes=boxes, seed=seed)
            self._start(GenerateSokoban(*size, self.boxes, self.difficulty, seed), title)
        elif 0 <= self.loops <= 100:
            title = word("generated_maze", method=word(f"titled_{self.method}"), seed=seed)
            self._start(GenerateMaze(self.method, *size, self.loops / 100, seed), title)
        else:
            self._notices.complain(word("bad_percent"))

    def stop(self) -> None:
        self._slot.cancel()

    def _start(self, job: Job[None, Level], title: str) -> None:
        self._slot.start(job, lambda level: self._navigator.open(replace(level, title=title)))
