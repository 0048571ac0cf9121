"""Copying the player's moves, the solution, or the level as text."""

from __future__ import annotations

from app.jobs.pool import Pool
from app.jobs.slot import Slot
from app.jobs.solving import is_small

from ...common.host import Host
from ...common.notices import Dialogs, Notices
from ...common.words import word
from ...modes.mode import Modes
from ...state.game import Game
from ...state.session import Session
from ..files import WriteLevels


class Clipboard:
    def __init__(
        self,
        host: Host,
        pool: Pool,
        notices: Notices,
        dialogs: Dialogs,
        session: Session,
        game: Game,
        modes: Modes,
    ) -> None:
        self._host, self._notices, self._dialogs = host, notices, dialogs
        self._session, self._game, self._modes = session, game, modes
        self._slot = Slot(pool, notices.report)

    def copy_own_moves(self) -> None:
        self._copy(self._game.made, "moves_copied")

    def copy_solution(self) -> None:
        self._copy(self._modes.current.solution, "solution_copied")

    def copy_level(self) -> None:
        """At once where it can be, as some browsers copy only while a click is being handled."""
        session = self._session
        job = WriteLevels([session.entry | {"solutions": []}], {}, session.kind.text_format)
        quick = is_small(session.level)
        self._slot.start(job, lambda text: self._copy(text.decode(), "level_copied"), quick=quick)

    def _copy(self, text: str, code: str) -> None:
        self._dialogs.close()
        self._host.copy(
            text, lambda done: self._notices.say(word(code if done else "copy_refused"))
        )
