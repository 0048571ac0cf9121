"""Copying the player's moves, the solution, or the level as text."""

from __future__ import annotations

from app.common.words import word
from app.jobs.job import is_small
from app.modes.stage import Stage
from app.panels.files import WriteLevels


class Clipboard:
    def __init__(self, stage: Stage) -> None:
        context = stage.context
        self._stage, self._session = stage, context.session
        self._host, self._notices, self._dialogs = context.host, context.notices, context.dialogs
        self._slot = context.scope.slot()

    def copy_own_moves(self) -> None:
        self._copy(self._stage.visit.board.game.made, "moves_copied")

    def copy_solution(self) -> None:
        self._copy(self._stage.mode.solution, "solution_copied")

    def copy_level(self) -> None:
        """At once where it can be, as some browsers copy only while a click is being handled."""
        session = self._session
        job = WriteLevels([self._stage.entry | {"solutions": []}], {}, session.kind.text_format)
        quick = is_small(session.level)
        self._slot.start(job, lambda text: self._copy(text.decode(), "level_copied"), quick=quick)

    def _copy(self, text: str, code: str) -> None:
        self._dialogs.close()
        self._host.copy(
            text, lambda done: self._notices.say(word(code if done else "copy_refused"))
        )
