"""The address bar and the record of what was last open. Both follow from the owners."""

from __future__ import annotations

from functools import lru_cache

from app.modes.stage import Stage
from app.state.shipped import SHIPPED
from app.state.tab_state import TabState
from solver.formats import link
from solver.formats.link import LONGEST_LINK, Link

LARGEST_LINKED = 300_000
"""Encoding a huge board takes a while, and only a nearly empty one would fit."""


@lru_cache(maxsize=2)
def fragment_for(carried: Link) -> str:
    """Empty if the level is too large for a link."""
    level = carried.level
    fits = 0 < len(level.cells) < LARGEST_LINKED and not level.faults
    fragment = link.encode(carried) if fits else ""
    return fragment if len(fragment) <= LONGEST_LINK else ""


class Address:
    """Of one visit, which has one entry in the tab's history."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._context = stage, stage.context
        self._published: tuple[Link, TabState] | None = None

    def publish(self) -> None:
        session, library = self._context.session, self._context.library
        if session.trouble:
            return
        is_stored = session.ref.shelf not in SHIPPED and library.find(session.ref)
        level = None if is_stored else session.entry
        state = TabState(*session.ref, session.mode, session.tab, session.drew, level)
        moves, step = self._stage.visit.board.playback.linked
        to_beat = (session.link.to_beat, session.link.time_to_beat) if session.link else (0, 0)
        carried = Link(session.level, moves, step, self._stage.mode.watched, *to_beat)
        if (carried, state) == self._published:
            return
        is_new_entry = self._published is None and session.arrival.adds_to_history
        self._published = carried, state
        self._context.host.set_address(fragment_for(carried), state.text, is_new_entry)
        library.note_last_open(state._replace(tab="", drew=0.0).text)
