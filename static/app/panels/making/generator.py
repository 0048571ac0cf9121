"""The dialog that makes a Sokoban level from a seed."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from app.common.words import word
from app.jobs.generating import GenerateSokoban
from app.state.context import Context
from app.state.made_mazes import new_seed
from solver.level import Level
from solver.making.difficulties import DIFFICULTIES

MOST_BOXES_AHEAD = 3
"""A larger level would keep a phone busy for too long, unasked."""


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
        self.share_done = 0.0
        self._ahead_slot = context.scope.slot()
        self._made_ahead: dict[GenerateSokoban, Level] = {}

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
        ready = next(iter(self._made_ahead), None)
        self.seed = ready.seed if ready else new_seed()
        self._dialogs.show("generate")
        self._slot = self._dialogs.scope.slot()

    def generate(self) -> None:
        job = GenerateSokoban(self.width, self.height, self.boxes, self.difficulty, self.seed)
        self._notices.clear()
        self._ahead_slot.cancel()
        self.share_done = 0.0
        if job in self._made_ahead:
            self._open(job, self._made_ahead[job])
        else:
            self._slot.start(job, partial(self._open, job), self._take_progress)

    def stop(self) -> None:
        self._slot.cancel()

    def _take_progress(self, share: float) -> None:
        self.share_done = share

    def _open(self, job: GenerateSokoban, level: Level) -> None:
        grade, boxes = word(f"difficulty_{job.difficulty}"), word("boxes", n=job.boxes)
        title = word("generated_sokoban", difficulty=grade, boxes=boxes, seed=job.seed)
        self._navigator.open(replace(level, title=title))
        self._made_ahead = {}
        if job.boxes <= MOST_BOXES_AHEAD:
            following = job._replace(seed=job.seed + 1)
            self._ahead_slot.start(following, partial(self._keep_ahead, following))

    def _keep_ahead(self, job: GenerateSokoban, level: Level) -> None:
        self._made_ahead = {job: level}
