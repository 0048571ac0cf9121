"""Owns what this tab has open, and the mode."""

from __future__ import annotations

from enum import Enum, auto

from solver.formats.link import Link
from solver.level import Level
from solver.messages import Message

from ..common.kinds import DRAW, KINDS, PLAY, LevelKind
from ..store import entries, schema
from ..store.entries import Entry
from .examples import example
from .library import LevelRef, Library

NO_BOARD = "none"
"""The mode of a tab whose address cannot be read."""


class Arrival(Enum):
    OPENED = auto()
    """From within the page: it needs a history entry."""
    ADDRESSED = auto()
    FIRST = auto()
    """With no link, and nothing to reopen."""
    RETURNED = auto()
    """By a reload, Back or Forward: all is to be as it was left."""


class Session:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.tab = schema.new_id()
        self.visit = 0
        """Counts the levels that were opened."""
        self.arrival = Arrival.ADDRESSED
        self.ref = LevelRef()
        self.drew = 0.0
        """When this visit last changed its drawing."""
        self.trouble: Message | None = None
        self.seen: Entry = entries.from_level(example("corridors"))
        """Serves for a level that the library does not hold, or no longer does."""
        self._link: Link | None = None
        self._mode = DRAW
        self._decoded = self.seen, entries.to_level(self.seen)

    @property
    def entry(self) -> Entry:
        return self._library.find(self.ref) or self.seen

    @property
    def key(self) -> str:
        return str(self.entry["key"])

    @property
    def level(self) -> Level:
        if (entry := self.entry) is not self._decoded[0]:
            self._decoded = entry, entries.to_level(entry)
        return self._decoded[1]

    @property
    def kind(self) -> LevelKind:
        return KINDS[self.level.kind]

    @property
    def source(self) -> LevelRef:
        return self._library.source_of(self.ref)

    @property
    def link(self) -> Link | None:
        """The link that opened this board, with whatever else it carries."""
        same = self._link and self._link.level.cells == self.level.cells
        return self._link if same else None

    @property
    def mode(self) -> str:
        if self.trouble:
            return NO_BOARD
        unplayable = self._mode == PLAY and self.level.problems
        return DRAW if unplayable or self._mode not in self.kind.modes else self._mode

    @mode.setter
    def mode(self, mode: str) -> None:
        self._mode = mode

    def enter(
        self, ref: LevelRef, entry: Entry, mode: str, arrival: Arrival, link: Link | None = None
    ) -> None:
        self.visit += 1
        self.ref, self.seen, self.arrival, self._link = ref, entry, arrival, link
        self.trouble, self.drew = None, 0.0
        self._mode = mode or self.kind.modes[0]
        self._mode = self.mode  # Or the stroke that makes it playable would begin a game.

    def enter_without_board(self, trouble: Message) -> None:
        self.enter(LevelRef(), entries.from_level(example("corridors")), DRAW, Arrival.ADDRESSED)
        self.trouble = trouble

    def save_edit(self, level: Level) -> None:
        self._mode = self.mode
        original = self.entry.get("original")  # Placing the ends must not end the offer.
        self.seen = entries.from_level(level) | ({"original": original} if original else {})
        self._decoded, self._link = (self.seen, level), None
        self.take_drawing(self._library.save_drawing(self.ref, self.seen, self.tab))

    def take_drawing(self, ref: LevelRef) -> None:
        """Go on in a drawing that holds this tab's work."""
        self.ref, self.drew = ref, self._library.drawing(ref).get("edited", 1.0)
