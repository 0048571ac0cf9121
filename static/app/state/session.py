"""Owns what this tab has open, and the mode. It opens and closes their scopes."""

from __future__ import annotations

from enum import Enum, auto

from app.common.kinds import KINDS, LevelKind
from app.common.mode_names import DRAW, NO_BOARD, ModeName
from app.jobs.scope import Scope
from app.store import entries, schema
from app.store.entries import Entry
from solver.formats.link import Link
from solver.level import Level
from solver.messages import Message

from .examples import example_entry
from .library import LevelRef, Library


class Arrival(Enum):
    OPENED = auto()
    """From within the page."""
    AFRESH = auto()
    """From within the page, and at its start whatever was played on that board before."""
    ADDRESSED = auto()
    FIRST = auto()
    """With no link, and nothing to reopen."""
    RETURNED = auto()
    """By a reload, Back or Forward: all is to be as it was left."""

    @property
    def adds_to_history(self) -> bool:
        return self in (Arrival.OPENED, Arrival.AFRESH)


class Session:
    visit_scope: Scope
    board_scope: Scope
    """It lasts until the next edit."""
    mode_scope: Scope

    def __init__(self, library: Library, tab_scope: Scope) -> None:
        self._library, self._tab_scope = library, tab_scope
        self.tab = schema.new_id()
        self.has_begun = False
        self.arrival = Arrival.ADDRESSED
        self.ref = LevelRef()
        self.drew = 0.0
        """When this visit last changed its drawing."""
        self.trouble: Message | None = None
        self.entry: Entry = example_entry("corridors")
        self.level = entries.to_level(self.entry)
        self.link: Link | None = None
        """The link that opened this board, with whatever else it carries."""
        self.mode = DRAW
        self._open_scopes()

    @property
    def key(self) -> str:
        return str(self.entry["key"])

    @property
    def kind(self) -> LevelKind:
        return KINDS[self.level.kind]

    @property
    def source(self) -> LevelRef:
        return self._library.source_of(self.ref)

    def enter(
        self, ref: LevelRef, entry: Entry, mode: str, arrival: Arrival, link: Link | None = None
    ) -> None:
        """With no mode, or one that the level cannot have, it opens as its kind does."""
        self.visit_scope.close()
        self._open_scopes()
        self.has_begun = True
        self.ref, self.arrival, self.link = ref, arrival, link
        self.entry, self.level = entry, entries.to_level(entry)
        self.trouble, self.drew = None, 0.0
        self.mode = self._possible(mode)

    def enter_without_board(self, trouble: Message) -> None:
        self.enter(LevelRef(), example_entry("corridors"), DRAW, Arrival.ADDRESSED)
        self.trouble, self.mode = trouble, NO_BOARD

    def switch_mode(self, wanted: str) -> None:
        mode = self._possible(wanted)
        if mode is not self.mode and not self.trouble:
            self.mode_scope.close()
            self.mode, self.mode_scope = mode, self.visit_scope.child()

    def save_edit(self, level: Level) -> None:
        entry = entries.from_level(level)
        if original := self.entry.get("original"):  # Placing the ends must not end that offer.
            entry["original"] = original
        if entry["key"] != self.key:
            self.board_scope.close()
            self.board_scope = self.visit_scope.child()
            self.link = None
        self.entry, self.level = entry, level
        self.take_drawing(self._library.save_drawing(self.ref, entry, self.tab))

    def take_drawing(self, ref: LevelRef) -> None:
        """Go on in a drawing that holds this tab's work."""
        self.ref, self.drew = ref, self._library.drawing(ref).get("edited", 1.0)

    def take_place(self, ref: LevelRef) -> None:
        """The open board turns out to stand here in the library."""
        self.ref, self.drew = ref, 0.0

    def take_details(self, entry: Entry) -> None:
        """The same board, with a new title or the like."""
        if entry is not self.entry:
            self.entry, self.level = entry, entries.to_level(entry)

    def take_tab_name(self, name: str) -> None:
        self.tab = name

    def _possible(self, wanted: str) -> ModeName:
        modes = self.kind.modes
        mode = ModeName(wanted) if wanted in modes else modes[0]
        return DRAW if mode.needs_finished_level and self.level.problems else mode

    def _open_scopes(self) -> None:
        self.visit_scope = self._tab_scope.child()
        self.board_scope = self.visit_scope.child()
        self.mode_scope = self.visit_scope.child()
