"""The address bar and the record of what was last open. Both follow from the owners."""

from __future__ import annotations

from functools import lru_cache

from solver.formats import link
from solver.formats.link import LONGEST_LINK, Link

from ..common.host import Host
from ..modes.mode import Modes
from ..state.history_state import State
from ..state.library import STARTER, Library
from ..state.playback import Playback
from ..state.session import Arrival, Session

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
    def __init__(
        self, host: Host, library: Library, session: Session, playback: Playback, modes: Modes
    ) -> None:
        self._host, self._library = host, library
        self._session, self._playback, self._modes = session, playback, modes
        self._published: tuple[int, Link | None, State] = 0, None, State()

    def follow(self) -> None:
        session = self._session
        if session.trouble:
            return
        is_stored = session.ref.shelf != STARTER and self._library.find(session.ref)
        level = None if is_stored else session.entry
        state = State(*session.ref, session.mode, session.tab, session.drew, level)
        to_beat = session.link.to_beat if session.link else 0
        carried = Link(session.level, *self._playback.linked, self._modes.current.watched, to_beat)
        if (session.visit, carried, state) == self._published:
            return
        new_entry = session.visit != self._published[0] and session.arrival is Arrival.OPENED
        self._published = session.visit, carried, state
        self._host.set_address(fragment_for(carried), state.text, new_entry)
        if (last_open := state._replace(tab="", drew=0.0).text) != self._library.last_open:
            self._library.last_open = last_open
