"""Opening a level: from the library, from a link, or from the address and its history entry."""

from __future__ import annotations

from app.common import drawing, words
from app.common.dialogs import Dialogs
from app.common.kinds import KINDS
from app.common.mode_names import DRAW, PLAY, WATCH
from app.common.notices import Notices
from app.common.words import tell, word
from app.jobs.scope import Scope
from app.store import entries
from app.store.entries import Entry
from app.store.records import Records
from solver.formats import link
from solver.formats.link import Link
from solver.level import Kind, Level
from solver.messages import ReadError

from .choices import Choices
from .examples import example_entry, retitled
from .library import DRAWINGS, LevelRef, Library
from .session import Arrival, Session
from .sets import LinkedSet, Sets
from .tab_state import TabState


class Navigator:
    def __init__(
        self,
        scope: Scope,
        notices: Notices,
        dialogs: Dialogs,
        choices: Choices,
        records: Records,
        library: Library,
        sets: Sets,
        session: Session,
    ) -> None:
        self._notices, self._dialogs, self._choices = notices, dialogs, choices
        self._records, self._library, self._sets, self._session = records, library, sets, session
        scope.on_update(self._keep_up_with_library)
        scope.on_change(words.language, self._retitle)

    def start(self, fragment: str, state: str, own_set: LinkedSet | None = None) -> None:
        """A site that was built for a set opens on that, unless the address says otherwise."""
        if name := TabState.parse(state, self._records.get).tab:
            self._session.take_tab_name(name)
        if own_set and not fragment and not state:
            self.open_set(own_set, Arrival.ADDRESSED)
        else:
            self.follow_address(fragment, state)

    def follow_address(self, fragment: str, state: str) -> None:
        """After Back, Forward, a reload, or a link in the address bar."""
        try:
            if link.is_collection(fragment):
                self.open_set(LinkedSet(fragment), Arrival.ADDRESSED)
                return
            carried = link.decode(fragment) if fragment else None
        except ReadError as error:
            self._dialogs.close()
            self._session.enter_without_board(error.message)
            return
        if self._resume(TabState.parse(state, self._records.get), carried, Arrival.RETURNED):
            return
        if carried:
            self.open_link(carried, Arrival.ADDRESSED)
        elif not self._resume(self._last_open):
            self._enter(LevelRef(), example_entry("corridors"), PLAY, Arrival.FIRST)

    def open(self, level: Level, mode: str = "") -> None:
        self.open_entry(entries.from_level(level), mode)

    def open_entry(self, entry: Entry, mode: str = "") -> None:
        session = self._session
        if not mode and session.mode.is_lesson and entry["kind"] == session.level.kind:
            mode = session.mode
        self._enter(LevelRef(), entry, mode)

    def open_to_keep(self, level: Level, instead_of: LevelRef) -> None:
        """As a drawing, at its start. One that has this board already serves."""
        entry, library = entries.from_level(level), self._library
        same = (it["id"] for it in library.levels(DRAWINGS) if it["key"] == entry["key"])
        ref = LevelRef(DRAWINGS, next(same, ""))
        ref = ref if ref.id else library.save_drawing(instead_of, entry, self._session.tab)
        self._enter(ref, entry, "", Arrival.AFRESH)

    def open_link(self, carried: Link, arrival: Arrival = Arrival.OPENED) -> None:
        mode = WATCH if self._choices.take_watched(carried.watch, carried.level.kind) else PLAY
        self._enter(LevelRef(), entries.from_level(carried.level), mode, arrival, carried)

    def open_set(self, linked: LinkedSet, arrival: Arrival = Arrival.OPENED) -> None:
        ref = self._sets.keep(linked, self._last_open.ref)
        if entry := self._library.find(ref):
            self._enter(ref, entry, PLAY, arrival)

    def open_example(self, name: str) -> None:
        self.open_entry(example_entry(name))

    def open_new(self, kind: str) -> None:
        self.open(drawing.blank(Kind(kind), *KINDS[Kind(kind)].new_size), DRAW)

    def open_kept(self, ref: LevelRef, mode: str = "") -> None:
        if not (entry := self._library.find(ref)):
            return
        if (level := entries.to_level(entry)).cells:
            self._enter(ref, entry, DRAW if ref.drawing_key else mode)
            return
        number = self._library.shelf(ref.shelf).numbers[ref.id] + 1
        line = word("on_line", line=level.line) if level.line else ""
        problem = tell(level.problems[0].coded)
        self._notices.complain(word("level_unreadable", n=number, line=line, problem=problem))

    def turn(self, direction: str) -> None:
        """A maze opens to be drawn on, but whoever plays, watches or codes goes on with that."""
        mode = self._session.mode
        if ref := self._neighbour(int(direction)):
            self.open_kept(ref, mode if mode.goes_on_to_next_level else "")

    @property
    def has_previous(self) -> bool:
        return self._neighbour(-1) is not None

    @property
    def has_next(self) -> bool:
        return self._neighbour(1) is not None

    @property
    def is_last(self) -> bool:
        return not self.has_next

    def _keep_up_with_library(self) -> None:
        """The open level may have been changed in the library: renamed, or by another tab."""
        session = self._session
        kept = self._library.find(session.ref)
        if not kept:
            self._find_place()
        elif kept["key"] == session.key:
            session.take_details(kept)
        elif session.drew:
            self._keep_both(session.entry)
        else:
            session.enter(session.ref, kept, session.mode, Arrival.ADDRESSED)

    def _find_place(self) -> None:
        """A link holds only its level. If the library has that one, it opens there."""
        session = self._session
        is_loose = session.link and not session.ref.shelf
        if is_loose and (ref := self._library.place_of(session.entry)):
            session.take_place(ref)
            self._keep_up_with_library()

    def _retitle(self) -> None:
        if not self._session.ref.shelf:
            self._session.take_details(retitled(self._session.entry))

    @property
    def _last_open(self) -> TabState:
        return TabState.parse(self._library.last_open, self._records.get)

    def _resume(
        self, state: TabState, carried: Link | None = None, arrival: Arrival = Arrival.ADDRESSED
    ) -> bool:
        linked = entries.from_level(carried.level) if carried else None
        kept = self._library.find(state.ref)
        entry = kept or (state.level and retitled(state.level)) or linked
        if not state.mode or not entry or not entry["width"]:
            return False
        differs = linked and linked["key"] != entry["key"]
        if differs and not state.tab:  # The first release named a level by its place.
            return False
        if carried:
            self._choices.take_watched(carried.watch, carried.level.kind)
        record = self._library.drawing(state.ref)
        self._enter(state.ref, entry, state.mode, arrival, None if differs else carried)
        is_later_work = record.get("by") == state.tab and record.get("edited", 0) >= state.drew
        if linked and differs and record and state.drew and not is_later_work:
            self._enter(state.ref, linked, state.mode, arrival, carried)
            self._keep_both(linked)
        elif record and state.drew:
            self._session.take_drawing(state.ref)
        return True

    def _keep_both(self, mine: Entry) -> None:
        """Another tab has changed what this one drew. This one's version goes on as a copy."""
        session = self._session
        session.take_drawing(self._library.keep_copy(session.ref, mine, session.tab))
        self._notices.say(word("kept_both"))

    def _enter(
        self,
        ref: LevelRef,
        entry: Entry,
        mode: str,
        arrival: Arrival = Arrival.OPENED,
        carried: Link | None = None,
    ) -> None:
        self._dialogs.close()
        self._notices.announce("")
        self._session.enter(ref, entry, mode, arrival, carried)
        self._notices.say(tell(*self._session.level.coded_notes))

    def _neighbour(self, direction: int) -> LevelRef | None:
        source = self._session.source
        shelf = self._library.shelf(source.shelf)
        if (number := shelf.numbers.get(source.id)) is None:
            return None
        for at in range(number + direction, len(shelf.levels) if direction > 0 else -1, direction):
            if shelf.levels[at]["width"]:
                return LevelRef(source.shelf, shelf.levels[at]["id"])
        return None
